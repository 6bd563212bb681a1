//! The score tables.

use bevy::{prelude::*, state::state::PreviousState};

use super::{AddScreen, Backdrop, Navigator, Screen, WatchReplay};
use crate::{
    play::CurrentGame,
    store::{Board, Scores, Store},
    ui::{TextStyle, Ui},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShownBoard(Board::Classic))
        .add_systems(OnEnter(Screen::Scores), enter)
        .add_screen(Screen::Scores, Backdrop::PAGE, scores);
}

#[derive(Resource)]
struct ShownBoard(Board);

fn enter(
    mut scores: ResMut<Scores>,
    mut store: ResMut<Store>,
    mut shown: ResMut<ShownBoard>,
    game: NonSend<CurrentGame>,
    previous: Res<PreviousState<Screen>>,
) {
    // Another copy of the game may have added to them.
    *scores = store.load();
    if **previous == Screen::GameOver {
        shown.0 = game.kind.board().unwrap_or(shown.0);
    }
}

fn scores(
    mut ui: Ui,
    mut navigator: Navigator,
    scores: Res<Scores>,
    mut store: ResMut<Store>,
    mut shown: ResMut<ShownBoard>,
    mut watch: MessageWriter<WatchReplay>,
) {
    ui.heading("Scores");
    ui.tabs(&Board::ALL, &mut shown.0, |board| format!("{board:?}"));
    let round = if shown.0 == Board::Orbit {
        "system"
    } else {
        "wave"
    };
    for (place, entry) in (1..).zip(scores.board(shown.0)) {
        let line = format!(
            "{place:>2}  {:<3.3} {:>8}  {round} {:<3} {:.10}",
            entry.initials, entry.score, entry.wave, entry.time
        );
        if ui.button(&line, "Choose a score to watch its replay.") {
            watch.write_batch(store.load_replay(&entry.replay).map(WatchReplay::from));
        }
    }
    if scores.board(shown.0).next().is_none() {
        ui.text(TextStyle::PLAIN, "No scores yet");
    }
    if ui.back() {
        navigator.back();
    }
}
