//! The pause menu.

use bevy::prelude::*;
use deflection_canvas::palette;
use deflection_input::{Device, Nav, Party};
use deflection_platform::IS_BROWSER;
use deflection_play::{CurrentGame, GameKind, KeptRun};
use deflection_store::{Action, SettingsEditor};
use deflection_ui::{Shortcut, TextStyle, Ui};

use crate::{
    campaign::{Panel, pause_summary},
    fixed_keys::RETRY,
    lesson,
    navigation::{AddScreen, Backdrop, Navigator, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Pause, Backdrop::PAUSED, pause);
}

fn pause(
    mut ui: Ui,
    mut navigator: Navigator,
    game: NonSend<CurrentGame>,
    mut settings: SettingsEditor,
    mut panel: ResMut<Panel>,
    party: Res<Party>,
    mut exits: MessageWriter<AppExit>,
) {
    ui.title(TextStyle::new(34.0, palette::TEXT.wide(2.6)), "Paused");
    if let Some(player) = party.unplugged() {
        let words = format!(
            "Player {}'s pad is unplugged. Plug it in, or press a button on another.",
            player + 1
        );
        ui.title(TextStyle::new(12.0, palette::player(player).thin()), &words);
    } else if game.is_online() {
        ui.title(TextStyle::QUIET, "The game is paused for everyone.");
    }
    let offers_ship = pause_summary(&mut ui, &game, &mut panel);
    // One key must not throw a run away. The campaign's menu asks first.
    let can_restart = !matches!(game.kind, GameKind::Campaign(_) | GameKind::Online { .. });
    let is_practice = game.practice().is_some();
    let restart = if is_practice { "Try again" } else { "Restart" };
    // A finger has the row, and the button would come where the gizmos button has just been.
    let has_key = can_restart && *ui.prompts.device != Device::Touch;
    let wants_restart = has_key && ui.shortcut(RETRY, restart);
    let wants_resume = ui.shortcut(Shortcut::Action(Action::Pause), "Resume");
    if ui.button("Resume", "") || wants_resume || ui.nav() == Some(Nav::Back) {
        navigator.back();
    }
    let is_range = game.frame().is_some_and(|frame| frame.range.is_some());
    if is_range && ui.button("Range controls", "") {
        navigator.open(Screen::Range);
    }
    if offers_ship && ui.button("Your ship", "") {
        navigator.open(Screen::Ship);
    }
    if can_restart && (ui.button(restart, "") || wants_restart) {
        navigator.retry(&game);
    }
    if matches!(game.kind, GameKind::Lesson) && ui.button("Skip the lesson", "") {
        lesson::leave(&mut navigator, &mut settings);
    }
    if !is_practice && game.briefed_goal().is_some() && ui.button("Briefing", "") {
        navigator.open(Screen::Briefing);
    }
    let has_seats = (1..game.ships()).any(|player| game.computer(player).is_none());
    if has_seats
        && !game.is_online()
        && ui.button("Players", "Who flies which ship, and with what.")
    {
        navigator.open(Screen::Join);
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
    if is_practice && ui.button("Stop practising", "") {
        navigator.stop_practice();
    }
    let is_kept = game.run.as_ref().is_some_and(KeptRun::can_be_continued);
    let (leave, note) = match (is_kept, game.offer()) {
        _ if matches!(game.kind, GameKind::Online { player: 0, .. }) => {
            ("Leave", "You are the host, so the game ends for everyone.")
        }
        _ if game.is_online() => ("Leave", "The others play on."),
        (true, None) => (
            "Save and leave",
            "The run will go on from the start of this sector.",
        ),
        (true, Some(_)) => ("Save and leave", "The run will go on from here."),
        (false, _) if !can_restart => ("Main menu", "This run cannot be continued."),
        (false, _) => ("Main menu", ""),
    };
    if !is_practice && ui.button(leave, note) {
        navigator.leave_game();
    }
    if !IS_BROWSER && ui.button("Quit", note) {
        exits.write(AppExit::Success);
    }
}
