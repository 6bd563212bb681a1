//! The title, and the choice of a game for two.

use bevy::prelude::*;
use deflection_game::Mode;

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    canvas::palette,
    help_text::HELP,
    play::{CurrentGame, GameKind},
    ui::{TextStyle, Ui},
};

const PAGES: [(&str, Screen, &str); 6] = [
    (
        "Challenges",
        Screen::Challenges,
        "Twelve short tests. Each teaches one thing.",
    ),
    (
        "Two players",
        Screen::TwoPlayers,
        "Take turns, a ship each.",
    ),
    ("How to play", Screen::Help, ""),
    ("Scores", Screen::Scores, ""),
    ("Replays", Screen::Replays, ""),
    ("Settings", Screen::Settings, ""),
];

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Title, Backdrop::DEMO, (restart_demo, title).chain())
        .add_screen(Screen::TwoPlayers, Backdrop::PAGE, two_players);
}

/// The modes that have a score table, each with its note.
fn modes() -> [(Mode, &'static str); 3] {
    let notes = &HELP.notes;
    [
        (Mode::Classic, &notes.classic),
        (Mode::Hunter, &notes.hunter),
        (Mode::Orbit, &notes.orbit),
    ]
}

fn restart_demo(game: NonSend<CurrentGame>, mut navigator: Navigator) {
    if game.has_ended {
        navigator.start(GameKind::Demo);
    }
}

fn title(mut ui: Ui, mut navigator: Navigator, mut exits: MessageWriter<AppExit>) {
    ui.title(TextStyle::new(66.0, palette::SHIP.wide(3.4)), "Deflection");
    ui.title(
        TextStyle::new(12.0, palette::PATH),
        "They really aim. You can watch them think.",
    );
    for (mode, note) in modes() {
        if ui.button(mode.name(), note) {
            navigator.start(GameKind::Solo(mode));
        }
    }
    if ui.button(
        "Daily game",
        "Classic, with the same rocks for everyone today.",
    ) {
        navigator.start(GameKind::Daily);
    }
    if ui.button(
        "Range",
        "Practise against each aimer and each torpedo, with endless ships.",
    ) {
        navigator.start(GameKind::Solo(Mode::Range));
    }
    for (label, screen, note) in PAGES {
        if ui.button(label, note) {
            navigator.open(screen);
        }
    }
    if ui.button("Quit", "") {
        exits.write(AppExit::Success);
    }
}

fn two_players(mut ui: Ui, mut navigator: Navigator) {
    ui.title(TextStyle::HEADING, "Two players");
    ui.title(
        TextStyle::PLAIN,
        "Take turns at the same controls. The turn passes when a ship is lost.",
    );
    for (mode, note) in modes() {
        if ui.button(mode.name(), note) {
            navigator.start(GameKind::TakingTurns(mode));
        }
    }
    if ui.back() {
        navigator.back();
    }
}
