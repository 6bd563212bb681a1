//! The campaign, from its menu to the end of a run.

mod choices;
mod copies;
mod menu;
mod runs;
mod saving;

use deflection_game::{
    Mode,
    run::{Pick, RunShip},
};
use deflection_input::Nav::*;
use deflection_store::{Board, SavedCampaign, SavedRun};

use super::{player::Player, *};

const CONTINUE: Opening = Opening::Game(GameKind::Solo(Mode::Campaign));
/// A run with one point of hull left, at the start of a sector that an idle ship does not survive.
pub(super) const DOOMED: &str = "sector = 5\ncollected = 130\nroute = { kind = 'fortress', threat = 3 }\n\
    ship = [{ model = 'scout', damage = 9, score = 4200 }]";

/// Saves a run with these keys, and a sphere with this much salvage.
pub(super) fn save(saves: &TempDir, brought_home: u32, run: &str) {
    let text = format!(
        "version = 2\nbrought_home = {brought_home}\n[current]\nid = 'a'\nseed = 1\n\
        difficulty = 'normal'\n[current.run]\n{run}\n[end]"
    );
    std::fs::write(saves.path().join("campaign.toml"), text).unwrap();
}

impl Player {
    /// Opens the game again, and continues a run with these keys.
    fn continuing(self, run: &str) -> Self {
        save(&self.rig.saves, 300, run);
        let mut player = self.reopen(CONTINUE);
        player.rig.wait(1.2);
        player.settle();
        player
    }

    /// Takes the first mod on offer, which leads to this screen.
    pub(super) fn take_mod(&mut self, then: Screen) {
        self.settle();
        assert_eq!(self.rig.screen(), Screen::Mods);
        let waiting = self.rig.game().waiting().unwrap();
        let name = waiting.offer.options.iter().find_map(|pick| match pick {
            Pick::Mod { key } => Some(waiting.rules.mods[key].name.clone()),
            _ => None,
        });
        self.choose(&name.unwrap(), then);
    }

    /// Chooses the row that repairs one point, and not the shortcut that repairs more.
    pub(super) fn repair(&mut self) {
        let row = if self.has_pointer() {
            "One point of hull"
        } else {
            "Repair"
        };
        self.choose(row, Screen::Refit);
    }

    /// Goes from the loss of the ship to the end screen.
    pub(super) fn see_the_end(&mut self) {
        self.rig.wait_for(Screen::Debrief);
        self.rig.wait(1.0);
        self.shortcut(Confirm, "Results");
        self.sign();
    }

    /// Keeps the initials that are offered, if any are.
    fn sign(&mut self) {
        if self.rig.screen() == Screen::Initials {
            if self.has_pointer() {
                self.click("Done")
            } else {
                self.press(KeyCode::Enter, GamepadButton::Start)
            }
        }
        assert_eq!(self.rig.screen(), Screen::RunOver);
    }
}

impl Rig {
    fn store(&self) -> Store {
        Store::new(Some(self.saves.path().into()))
    }

    /// What `campaign.toml` holds.
    fn campaign(&self) -> SavedCampaign {
        self.store().load()
    }

    pub(super) fn saved_run(&self) -> SavedRun {
        self.campaign().current.expect("a saved run")
    }

    pub(super) fn saved_ship(&self) -> RunShip {
        self.saved_run().run.ships.remove(0)
    }
}
