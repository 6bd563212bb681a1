//! The choice of a game and its difficulty, for one player or for two.

use bevy::ecs::system::SystemParam;
use deflection_catalogue::HELP;
use deflection_play::{Overrides, daily_seed};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Games, Backdrop::PAGE, games)
        .add_screen(Screen::TwoPlayers, Backdrop::PAGE, two_players);
}

/// The choice of a difficulty, which is kept in the settings.
#[derive(SystemParam)]
pub(super) struct DifficultyTabs<'w> {
    settings: SettingsEditor<'w>,
    overrides: ResMut<'w, Overrides>,
}

impl DifficultyTabs<'_> {
    /// Offers the difficulties as tabs, and gives the one that is selected.
    pub fn choose(&mut self, ui: &mut Ui) -> Difficulty {
        let saved = self.settings.get().difficulty;
        let before = self.overrides.difficulty.unwrap_or(saved);
        let mut chosen = before;
        let title = |difficulty: Difficulty| difficulty.to_string();
        ui.tabs("difficulty", Difficulty::ALL, &mut chosen, title);
        if chosen != before {
            // The player's own choice outranks the command line's.
            self.overrides.difficulty = None;
            self.settings.edit(|settings| settings.difficulty = chosen);
        }
        chosen
    }
}

/// Offers the difficulties and the arcade games, and gives what was chosen.
fn choose(ui: &mut Ui, tabs: &mut DifficultyTabs) -> Option<(Mode, Difficulty)> {
    let difficulty = tabs.choose(ui);
    let about = match difficulty {
        Difficulty::Easy => "A tougher ship, and slower enemies.",
        Difficulty::Normal => "One hit, and the ship is lost.",
        Difficulty::Hard => "Squads, and enemies that learn.",
    };
    ui.title(TextStyle::QUIET, about);

    let (notes, mut chosen) = (&HELP.notes, None);
    for (mode, note) in [
        (Mode::Classic, &notes.classic),
        (Mode::Hunter, &notes.hunter),
        (Mode::Orbit, &notes.orbit),
    ] {
        if ui.button(&deflection_canvas::font::capitalised(mode.name()), note) {
            chosen = Some((mode, difficulty));
        }
    }
    chosen
}

fn games(mut ui: Ui, mut navigator: Navigator, mut tabs: DifficultyTabs) {
    ui.title(TextStyle::HEADING, "Choose a game");
    if let Some((mode, difficulty)) = choose(&mut ui, &mut tabs) {
        navigator.start(GameKind::Chosen(mode, difficulty));
    }
    let note = "Classic at normal, with the same rocks for everyone today.";
    if ui.button("Daily game", note) {
        navigator.start(GameKind::Daily(daily_seed()));
    }
    navigator.offer(
        &mut ui,
        Screen::TwoPlayers,
        "Two players",
        "Take turns, a ship each.",
    );
    navigator.offer_back(&mut ui);
}

fn two_players(mut ui: Ui, mut navigator: Navigator, mut tabs: DifficultyTabs) {
    ui.title(TextStyle::HEADING, "Two players");
    ui.title(
        TextStyle::PLAIN,
        "Take turns at the same controls. The turn passes when a ship is lost.",
    );
    if let Some((mode, difficulty)) = choose(&mut ui, &mut tabs) {
        navigator.start(GameKind::TakingTurns(mode, difficulty));
    }
    navigator.offer_back(&mut ui);
}
