//! The score tables.

use bevy::{prelude::*, state::state::PreviousState};

use super::{AddScreen, Backdrop, Navigator, Screen, WatchReplay};
use crate::{
    play::CurrentGame,
    store::{Board, Scores, Settings, Store, Table},
    ui::{Shortcut, TextStyle, Ui, cycle},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShownTable(Board::Classic.into()))
        .add_systems(OnEnter(Screen::Scores), enter)
        .add_screen(Screen::Scores, Backdrop::PAGE, scores);
}

#[derive(Resource)]
struct ShownTable(Table);

fn enter(
    mut scores: ResMut<Scores>,
    mut store: ResMut<Store>,
    mut shown: ResMut<ShownTable>,
    game: NonSend<CurrentGame>,
    settings: Res<Settings>,
    previous: Res<PreviousState<Screen>>,
) {
    // Another copy of the game may have added to them.
    *scores = store.load();
    match **previous {
        Screen::GameOver => shown.0 = game.table().unwrap_or(shown.0),
        Screen::Records => shown.0.difficulty = settings.difficulty,
        _ => {}
    }
}

fn scores(
    mut ui: Ui,
    mut navigator: Navigator,
    scores: Res<Scores>,
    mut store: ResMut<Store>,
    mut shown: ResMut<ShownTable>,
    mut watch: MessageWriter<WatchReplay>,
) {
    ui.heading("Scores");
    ui.tabs(&Board::ALL, &mut shown.0.board, |board| {
        format!("{board:?}")
    });
    // The daily game's one table leaves the choice for the others as it is.
    let (mut table, difficulties) = (shown.0, shown.0.board.difficulties());
    table.difficulty = cycle(difficulties, table.difficulty, 0);
    ui.tabs_without_keys(difficulties, &mut table.difficulty, |it| it.to_string());
    if ui.shortcut(
        Shortcut::Either(KeyCode::Tab, GamepadButton::West),
        "Difficulty",
    ) {
        table.difficulty = cycle(difficulties, table.difficulty, 1);
    }
    if difficulties.len() > 1 {
        shown.0 = table;
    }
    let round = if table.board == Board::Orbit {
        "system"
    } else {
        "wave"
    };
    for (place, entry) in (1..).zip(scores.board(table)) {
        let line = format!(
            "{place:>2}  {:<3.3} {:>8}  {round} {:<3} {:.10}",
            entry.initials, entry.score, entry.wave, entry.time
        );
        if ui.button(&line, "Choose a score to watch its replay.") {
            watch.write_batch(store.load_replay(&entry.replay).map(WatchReplay::from));
        }
    }
    if scores.board(table).next().is_none() {
        ui.text(TextStyle::PLAIN, "No scores yet");
    }
    if ui.back() {
        navigator.back();
    }
}
