//! The choice of a game and its difficulty, for one player or for two.

use bevy::prelude::*;
use deflection_catalogue::HELP;
use deflection_game::{Difficulty, Mode};
use deflection_play::{GameKind, Overrides};
use deflection_store::SettingsEditor;
use deflection_ui::{TextStyle, Ui};

use crate::navigation::{AddScreen, Backdrop, Navigator, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Games, Backdrop::PAGE, games)
        .add_screen(Screen::TwoPlayers, Backdrop::PAGE, two_players);
}

/// Offers the difficulties as tabs, and gives the one that is selected.
pub(super) fn choose_difficulty(
    ui: &mut Ui,
    settings: &mut SettingsEditor,
    overrides: &mut Overrides,
) -> Difficulty {
    let before = overrides.difficulty.unwrap_or(settings.get().difficulty);
    let mut difficulty = before;
    ui.tabs_for("difficulty", Difficulty::ALL, &mut difficulty, |level| {
        level.to_string()
    });
    if difficulty != before {
        // The player's own choice outranks the command line's.
        overrides.difficulty = None;
        settings.edit(|settings| settings.difficulty = difficulty);
    }
    difficulty
}

/// Offers the difficulties and the arcade games, and gives what was chosen.
fn choose(
    ui: &mut Ui,
    settings: &mut SettingsEditor,
    overrides: &mut Overrides,
) -> Option<(Mode, Difficulty)> {
    let difficulty = choose_difficulty(ui, settings, overrides);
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
        if ui.button(mode.name(), note) {
            chosen = Some((mode, difficulty));
        }
    }
    chosen
}

fn games(
    mut ui: Ui,
    mut navigator: Navigator,
    mut settings: SettingsEditor,
    mut overrides: ResMut<Overrides>,
) {
    ui.title(TextStyle::HEADING, "Choose a game");
    if let Some((mode, difficulty)) = choose(&mut ui, &mut settings, &mut overrides) {
        navigator.start(GameKind::Chosen(mode, difficulty));
    }
    let note = "Classic at normal, with the same rocks for everyone today.";
    if ui.button("Daily game", note) {
        navigator.start(GameKind::Daily);
    }
    if ui.button("Two players", "Take turns, a ship each.") {
        navigator.open(Screen::TwoPlayers);
    }
    navigator.offer_back(&mut ui);
}

fn two_players(
    mut ui: Ui,
    mut navigator: Navigator,
    mut settings: SettingsEditor,
    mut overrides: ResMut<Overrides>,
) {
    ui.title(TextStyle::HEADING, "Two players");
    ui.title(
        TextStyle::PLAIN,
        "Take turns at the same controls. The turn passes when a ship is lost.",
    );
    if let Some((mode, difficulty)) = choose(&mut ui, &mut settings, &mut overrides) {
        navigator.start(GameKind::TakingTurns(mode, difficulty));
    }
    navigator.offer_back(&mut ui);
}
