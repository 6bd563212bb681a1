//! The pause menu.

use deflection_draw::{Hud, View};
use deflection_input::{Device, Party};
use deflection_platform::IS_BROWSER;
use deflection_play::KeptRun;

use crate::{
    campaign::{Panel, pause_summary},
    fixed_keys::RETRY,
    lesson,
    prelude::*,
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
    mut online: NonSendMut<Online>,
    mut view: ResMut<View>,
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
        if let Some(host) = online
            .peer
            .as_ref()
            .filter(|peer| peer.is_host() && !ui.is_short())
        {
            let way = host.invitation();
            ui.title(
                TextStyle::QUIET.sized(10.0),
                &format!("Code {}, at {}", way.code, way.place()),
            );
        }
    }
    let ship_note = pause_summary(&mut ui, &game, &mut panel);
    // Beside a panel, the menu is where the scores would be.
    view.hud = if matches!(*panel, Panel::Build(_)) {
        Hud::None
    } else {
        Hud::Paused
    };
    // One key must not throw a run away. The campaign's menu asks first.
    let can_restart = !matches!(game.kind, GameKind::Campaign(_) | GameKind::Online(_));
    let is_practice = game.practice().is_some();
    let restart = if is_practice { "Try again" } else { "Restart" };
    // A finger has the row, and the button would come where the gizmos button has just been.
    let has_key = can_restart && *ui.prompts.device != Device::Touch;
    let wants_restart = has_key && ui.shortcut(RETRY, restart);
    if ui.button_with(Shortcut::PAUSE, "Resume", "") || ui.nav() == Some(Nav::Back) {
        navigator.back();
    }
    let is_host = online.peer.as_ref().is_some_and(|peer| peer.is_host());
    if let Some(peer) = online.peer.as_mut().filter(|_| game.is_online() && is_host) {
        // When the first row goes, the focus falls on the second, which is harmless.
        crate::online::offer_to_go_on(&mut ui, peer);
        crate::online::offer_invitation(&mut ui, peer.invitation(), &mut settings.store);
        crate::online::offer_removals(&mut ui, peer);
    }
    let is_range = game.frame().is_some_and(|frame| frame.range.is_some());
    if is_range && ui.button("Range controls", "") {
        navigator.open(Screen::Range);
    }
    if is_range
        && ui.button(
            "Freeze and drag",
            "Opens the workbench on the range as it is now.",
        )
    {
        navigator.open(Screen::Workbench);
    }
    if game.opens_on_workbench()
        && ui.button(
            "Back to your scene",
            "Opens it on the workbench, as it began.",
        )
    {
        navigator.start(game.kind.again());
    }
    if ship_note.is_some_and(|note| ui.button("Your ship", &note)) {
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
    let note = "Who flies which ship, and with what.";
    if has_seats && (!game.is_online() || game.people() > 1) && ui.button("Players", note) {
        navigator.open(Screen::Join);
    }
    navigator.offer(&mut ui, Screen::Help, "How to play", "");
    navigator.offer(&mut ui, Screen::Settings, "Settings", "");
    if matches!(game.kind, GameKind::Challenge(_)) && ui.button("Challenges", "") {
        navigator.leave_for(Screen::Challenges);
    }
    if is_practice && ui.button("Stop practising", "") {
        navigator.stop_practice();
    }
    let is_kept = game.run.as_ref().is_some_and(KeptRun::can_be_continued);
    let is_overtaken = game.run.as_ref().is_some_and(KeptRun::is_overtaken);
    let is_won = game
        .frame()
        .is_some_and(|frame| frame.run.is_some() && frame.is_won());
    let (leave, note) = match game.kind {
        GameKind::Online(_) if is_host && is_kept => (
            "Leave",
            "The game stops for everyone. Any of you can host the run again.",
        ),
        GameKind::Online(_) if is_host => {
            ("Leave", "You are the host, so the game ends for everyone.")
        }
        GameKind::Online(_) => (
            "Leave",
            "The others play on. You can come back with the code.",
        ),
        _ if is_won => ("Main menu", "The run is won."),
        _ if is_kept => ("Save and leave", "The run will go on from this moment."),
        _ if is_overtaken => (
            "Main menu",
            "The run will go on from the other copy's save.",
        ),
        GameKind::Campaign(_) => ("Main menu", "This run cannot be continued."),
        _ => ("Main menu", ""),
    };
    let is_going_on = game
        .frame()
        .is_some_and(|frame| !frame.is_over() && !frame.is_won());
    let ends_a_run =
        matches!(game.kind, GameKind::Campaign(_)) && is_going_on && !is_kept && !is_overtaken;
    let question = ends_a_run.then_some("End this run?");
    if !is_practice && ui.button_that_asks(leave, question, note) {
        navigator.leave_game();
    }
    if !IS_BROWSER && ui.button_that_asks("Quit", question, note) {
        exits.write(AppExit::Success);
    }
}
