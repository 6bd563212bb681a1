//! The score tables and the list of replays.

use bevy::prelude::*;

use super::{
    Screen, Watch, add,
    menu::{Ui, cycle},
};
use crate::{
    draw::palette,
    play::Play,
    store::{Board, Scores, Store},
};

pub fn plugin(app: &mut App) {
    add(app, Screen::Scores, scores);
    add(app, Screen::Replays, replays);
}

fn scores(
    mut ui: Ui,
    (mut scores, mut store): (ResMut<Scores>, ResMut<Store>),
    mut watch: MessageWriter<Watch>,
    play: NonSend<Play>,
    (mut shown, mut was_watching): (Local<Option<Board>>, Local<bool>),
) {
    if ui.screens.is_fresh {
        // Another copy of the game may have added to them.
        *scores = store.load();
        if !std::mem::take(&mut *was_watching) {
            *shown = play.plan.board().or(*shown);
        }
    }
    let (mut menu, board) = (ui.menu(), shown.get_or_insert(Board::Classic));
    *board = cycle(
        &Board::ALL,
        *board,
        menu.dial("Game", format!("{board:?}"), ""),
    );
    for (place, entry) in (1..).zip(scores.board(*board)) {
        let line = format!(
            "{place:>2}  {:<3.3} {:>8}  wave {:<3} {:.10}",
            entry.initials, entry.score, entry.wave, entry.time
        );
        if menu.item(&line, "Choose it to watch the replay.") {
            let replay = store.load_replay(&entry.replay);
            *was_watching = replay.is_some();
            watch.write_batch(replay.map(|replay| Watch(replay.into())));
        }
    }
    if scores.board(*board).next().is_none() {
        ui.canvas
            .centred(60.0, 13.0, palette::QUIET, "No scores yet");
    }
    ui.page("Scores", menu);
}

fn replays(
    mut ui: Ui,
    mut store: ResMut<Store>,
    mut watch: MessageWriter<Watch>,
    mut names: Local<Vec<String>>,
) {
    if ui.screens.is_fresh {
        *names = store.replay_names();
    }
    let mut menu = ui.menu();
    for name in names.iter() {
        let title = Store::replay_title(name);
        // The game's own names start with a time, as 2026-12-25T083000Z.
        let line = match title
            .split_once("Z-")
            .filter(|(time, _)| time.len() == 17 && time.is_ascii())
        {
            Some((time, label)) => format!(
                "{} {}:{}  {}",
                &time[..10],
                &time[11..13],
                &time[13..15],
                label.replace('-', " ")
            ),
            None => title.to_owned(),
        };
        if menu.item(&format!("{line:<40.40}"), "") {
            watch.write_batch(store.load_replay(name).map(|replay| Watch(replay.into())));
        }
    }
    if names.is_empty() {
        ui.canvas.centred(
            60.0,
            13.0,
            palette::QUIET,
            "Every game that you play is kept here",
        );
    }
    ui.page("Replays", menu);
}
