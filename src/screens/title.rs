//! The title, and the small menus that it leads to.

use bevy::prelude::*;
use deflection_game::Mode;

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    canvas::palette,
    play::GameKind,
    store::{Scores, Settings, Store},
    ui::{TextStyle, Ui},
};

const PAGES: [(&str, Screen, &str); 4] = [
    (
        "Challenges",
        Screen::Challenges,
        "Twelve short tests, with medals.",
    ),
    (
        "Learn",
        Screen::Learn,
        "The lesson, the range and the help.",
    ),
    ("Records", Screen::Records, "Best scores, and every replay."),
    ("Settings", Screen::Settings, ""),
];

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Title, Backdrop::DEMO, title)
        .add_screen(Screen::Learn, Backdrop::PAGE, learn)
        .add_screen(Screen::Records, Backdrop::PAGE, records);
}

pub(super) fn title(
    mut ui: Ui,
    mut navigator: Navigator,
    (settings, scores, store): (Res<Settings>, Res<Scores>, Res<Store>),
    mut exits: MessageWriter<AppExit>,
) {
    ui.make_room_for_picture();
    ui.title(TextStyle::new(66.0, palette::SHIP.wide(3.4)), "Deflection");
    ui.title(TextStyle::NOTE, "They really aim. Watch them think.");
    if ui.button("Play", "Three games, at three difficulties.") {
        let has_played = settings.lesson_done
            || *scores != Scores::default()
            || !store.replay_names().is_empty();
        match has_played {
            true => navigator.open(Screen::Games),
            false => navigator.start(GameKind::Lesson),
        }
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

fn learn(mut ui: Ui, mut navigator: Navigator) {
    ui.title(TextStyle::HEADING, "Learn");
    if ui.button(
        "Lesson",
        "One minute: fly, shoot, and outwit an enemy that learns.",
    ) {
        navigator.start(GameKind::Lesson);
    }
    if ui.button(
        "Range",
        "Practise against each aimer and each torpedo, with endless ships.",
    ) {
        navigator.start(GameKind::Solo(Mode::Range));
    }
    if ui.button("How to play", "The controls, and what each enemy does.") {
        navigator.open(Screen::Help);
    }
    if ui.back() {
        navigator.back();
    }
}

fn records(mut ui: Ui, mut navigator: Navigator) {
    ui.title(TextStyle::HEADING, "Records");
    if ui.button("Scores", "The top ten of each game, at each difficulty.") {
        navigator.open(Screen::Scores);
    }
    if ui.button(
        "Replays",
        "Watch a game again, and take over at any moment.",
    ) {
        navigator.open(Screen::Replays);
    }
    if ui.back() {
        navigator.back();
    }
}
