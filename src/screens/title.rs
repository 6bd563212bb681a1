//! The title, and the choice of a game for two.

use bevy::prelude::*;
use deflection_game::Mode;

use super::{Screen, add, menu::Ui};
use crate::{draw::palette, input::Nav, play::Plan};

const GAMES: [(Mode, &str); 3] = [
    (
        Mode::Classic,
        "Rocks, and saucers that lead their shots across the edges.",
    ),
    (
        Mode::Hunter,
        "Torpedoes that fly real guidance laws. Learn each one's weakness.",
    ),
    (
        Mode::Orbit,
        "Fight round a planet, against raiders that plan their burns.",
    ),
];

pub fn plugin(app: &mut App) {
    add(app, Screen::Title, title);
    add(app, Screen::TwoPlayers, two_players);
}

fn title(mut ui: Ui, mut exits: MessageWriter<AppExit>) {
    ui.canvas
        .centred(262.0, 66.0, palette::SHIP.wide(3.4), "Deflection");
    ui.canvas.centred(
        196.0,
        12.0,
        palette::PATH,
        "They really aim. You can watch them think.",
    );
    let mut menu = ui.menu();
    let solos = GAMES.map(|(mode, note)| (mode.name(), Plan::Solo(mode), note));
    for (label, plan, note) in solos.into_iter().chain([
        (
            "Daily game",
            Plan::Daily,
            "Classic, with the same rocks for everyone today.",
        ),
        (
            "Range",
            Plan::Solo(Mode::Range),
            "Practise against each aimer and each torpedo, with endless ships.",
        ),
    ]) {
        if menu.item(label, note) {
            ui.start(plan);
        }
    }
    for (label, screen, note) in [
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
    ] {
        if menu.item(label, note) {
            ui.open(screen);
        }
    }
    if menu.item("Quit", "") {
        exits.write(AppExit::Success);
    }
    ui.hints(&[(Nav::Up, "move"), (Nav::Confirm, "choose")], "");
    ui.show(menu, 128.0);
}

fn two_players(mut ui: Ui) {
    let mut menu = ui.menu();
    for (mode, note) in GAMES {
        if menu.item(mode.name(), note) {
            ui.start(Plan::Pair(mode));
        }
    }
    ui.page("Two players", menu);
}
