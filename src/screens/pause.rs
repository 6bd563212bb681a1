//! The pause menu.

use bevy::prelude::*;

use super::{AddScreen, Backdrop, Navigator, Screen, challenges::briefed_goal};
use crate::{
    canvas::palette,
    input::Nav,
    play::{CurrentGame, GameKind},
    store::Action,
    ui::{Shortcut, TextStyle, Ui},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Pause, Backdrop::PAUSED, pause);
}

fn pause(
    mut ui: Ui,
    mut navigator: Navigator,
    game: NonSend<CurrentGame>,
    mut exits: MessageWriter<AppExit>,
) {
    ui.title(TextStyle::new(34.0, palette::TEXT.wide(2.6)), "Paused");
    let wants_restart = ui.shortcut(Shortcut::Retry, "Restart");
    let wants_resume = ui.shortcut(Shortcut::Action(Action::Pause), "Resume");
    if ui.button("Resume", "") || wants_resume || ui.nav() == Some(Nav::Back) {
        navigator.back();
    }
    let is_range = game
        .player()
        .is_some_and(|player| player.frame().range.is_some());
    if is_range && ui.button("Range controls", "") {
        navigator.open(Screen::Range);
    }
    if ui.button("Restart", "") || wants_restart {
        navigator.retry(&game);
    }
    if briefed_goal(&game).is_some() && ui.button("Briefing", "") {
        navigator.open(Screen::Briefing);
    }
    if ui.button("How to play", "") {
        navigator.open(Screen::Help);
    }
    if ui.button("Settings", "") {
        navigator.open(Screen::Settings);
    }
    if matches!(game.kind, GameKind::Challenge(_)) && ui.button("Challenges", "") {
        navigator.leave_challenge();
    }
    if ui.button("Main menu", "") {
        navigator.leave_game();
    }
    if ui.button("Quit", "") {
        exits.write(AppExit::Success);
    }
}
