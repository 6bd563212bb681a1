//! A host's choices, before the lobby opens.

use std::net::Ipv4Addr;

use deflection_game::{MAX_PLAYERS, rules::RuleSheet, run::sector_in_words};
use deflection_net::{Code, DEFAULT_PORT, Hosting, Peer, Relay, Terms};
use deflection_platform::IS_BROWSER;
use deflection_play::{Facts, Overrides, Together, saved_hosting};
use deflection_store::{SavedCampaign, SavedRun};
use deflection_ui::cycle;

use super::{
    entry::{Entry, NOTICE},
    tell_trouble,
};
use crate::{campaign::summary, prelude::*, together::TogetherChoices};

pub(super) fn plugin(app: &mut App) {
    let reach = if IS_BROWSER {
        Reach::Internet
    } else {
        Reach::Network
    };
    app.insert_resource(Choices {
        reach,
        port: DEFAULT_PORT,
        run: 0,
        level: 0,
        usual: None,
    })
    .add_systems(
        OnEnter(Screen::Host),
        (deflection_store::read_records, enter),
    )
    .add_screen(Screen::Host, Backdrop::PAGE, host);
}

/// Who can join a host.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Network,
    Machine,
    Internet,
}

/// What has been chosen. It lasts until the window closes.
#[derive(Resource)]
struct Choices {
    reach: Reach,
    port: u16,
    /// In the campaign: which of the saved runs, from the newest. Past the last it is a new run, at this level.
    run: usize,
    level: u32,
    /// The campaign's own rules, if that is the game.
    usual: Option<RuleSheet>,
}

fn enter(mut choices: ResMut<Choices>, plan: Res<TogetherChoices>) {
    let Together {
        mode, difficulty, ..
    } = plan.game;
    let usual = Facts::of(mode)
        .has_sectors
        .then(|| RuleSheet::at(mode, difficulty));
    (choices.run, choices.usual) = (0, usual);
}

impl Choices {
    fn saved<'a>(&self, campaign: &'a SavedCampaign) -> Option<&'a SavedRun> {
        self.usual
            .as_ref()
            .and(campaign.online.iter().nth_back(self.run))
    }

    fn open(
        &self,
        game: &Together,
        overrides: &Overrides,
        campaign: &SavedCampaign,
        relay: Option<Relay>,
    ) -> Result<Peer, String> {
        let sheet = game.sheet(overrides).map_err(|error| error.to_string())?;
        let terms = Terms {
            computers: game.computers.clone(),
            level: self.level,
            closed: campaign.closed(sheet.rules()),
            ..Terms::new(game.mode, sheet)
        };
        let ip = if self.reach == Reach::Machine {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let port = if relay.is_some() { 0 } else { self.port };
        let hosting = Hosting {
            people: game.people,
            starts_when_full: false,
            seed: overrides.seed(),
            relay,
            ..Hosting::new((ip, port).into(), Code::made_up(), terms)
        };
        let hosting = self
            .saved(campaign)
            .into_iter()
            .fold(hosting, |new, saved| saved_hosting(saved, new));
        Peer::host(&hosting).map_err(|error| error.to_string())
    }
}

fn host(
    mut ui: Ui,
    mut entry: Entry,
    mut choices: ResMut<Choices>,
    mut plan: ResMut<TogetherChoices>,
    mut campaign: ResMut<SavedCampaign>,
    overrides: Res<Overrides>,
) {
    let (game, saved) = (&mut plan.game, choices.saved(&campaign).cloned());
    let name = (saved.as_ref()).map_or(game.mode.to_string(), |_| "a saved run".to_owned());
    ui.title(TextStyle::HEADING, &format!("Host {name}"));
    tell_trouble(&mut ui, &entry.state.trouble);
    let relay = (choices.reach == Reach::Internet).then(|| entry.relay());
    if ui.button("Open the lobby", "You get a code to give to your friends.") {
        let opened = (relay.clone().transpose())
            .and_then(|relay| choices.open(game, &overrides, &campaign, relay));
        entry.go_on(opened);
    }
    choose_run(&mut ui, &mut choices, &campaign);
    let note = "You included. You can start with fewer.";
    if saved.is_none()
        && let Some(by) = ui.stepper("People", game.people, note)
    {
        game.people = (game.people.saturating_add_signed(by.into())).clamp(2, MAX_PLAYERS);
    }
    let (reach, note) = match choices.reach {
        Reach::Network => (
            "On this network",
            "Friends need this machine's address too. Nothing is sent to anyone else.",
        ),
        Reach::Machine => ("Here only", "Only another window on this machine can join."),
        Reach::Internet => (
            "Over the internet",
            "Friends anywhere need only the code, and can join from a browser.",
        ),
    };
    if !IS_BROWSER && let Some(by) = ui.stepper("Meet", reach, note) {
        choices.reach = cycle(
            &[Reach::Network, Reach::Internet, Reach::Machine],
            choices.reach,
            by,
        );
    }
    let note = "The UDP port on which this machine listens.";
    if relay.is_some() {
        ui.text(NOTICE, &entry.notice());
    } else if let Some(by) = ui.stepper("Port", choices.port, note) {
        choices.port = choices.port.saturating_add_signed(by.into()).max(1024);
    }
    if let Some(saved) = saved {
        let note = format!(
            "It gets no score here, and its {} salvage is brought home. Your friends keep their saves.",
            saved.salvage()
        );
        if ui.button_that_asks("Give this run up", Some("Give it up?"), &note) {
            (entry.store).update(|campaign: &mut SavedCampaign| _ = campaign.give_up(&saved));
            *campaign = entry.store.load();
        }
    }
    entry.navigator.offer_back(&mut ui);
}

/// In the campaign, the rows that choose a saved run, or a new one's level.
fn choose_run(ui: &mut Ui, choices: &mut Choices, campaign: &SavedCampaign) {
    let Some(rules) = choices.usual.as_ref().map(RuleSheet::rules) else {
        return;
    };
    let (saved, count) = (choices.saved(campaign), campaign.online.len());
    let (name, note) = match saved {
        Some(saved) => (sector_in_words(saved.run.sector), summary(saved, rules)),
        None => ("New".to_owned(), "Your saved runs are kept.".to_owned()),
    };
    if count > 0
        && let Some(by) = ui.stepper("Run", name, &note)
    {
        choices.run = cycle(&Vec::from_iter(0..=count), choices.run.min(count), by);
    }
    let top = campaign.level.min(rules.levels.len() as u32);
    let newest = choices
        .level
        .checked_sub(1)
        .and_then(|below| rules.levels.get(below as usize));
    let note = newest.map_or("The enemy as you first met it.", |level| &level.about);
    if saved.is_none()
        && top > 0
        && let Some(by) = ui.stepper("Level", choices.level, note)
    {
        choices.level = choices.level.saturating_add_signed(by.into()).min(top);
    }
}
