//! Saves the games that a crash or a power cut left unfinished.
//!
//! A replay is made by playing the game again, which for a long one takes seconds, so this goes on
//! in the background. If it is cut short, the next start finishes it.

use std::iter::repeat_n;

use bevy::prelude::*;
use deflection_game::{
    Event, Setup,
    replay::{HASH_VERSION, Replay},
};

use super::{
    journal::{Progress, Unfinished, Unreadable},
    saving::Saver,
};
use crate::{
    platform::{Shared, in_background},
    store::{SavedCampaign, Scores, Store},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recovered>()
        .add_systems(Startup, start)
        .add_systems(PreUpdate, announce);
}

/// Notices from the background.
#[derive(Resource, Default)]
struct Recovered(Shared<Vec<String>>);

fn start(store: Res<Store>, recovered: Res<Recovered>) {
    let (names, mut store, notices) = (store.journal_names(), store.another(), recovered.0.clone());
    if !names.is_empty() {
        in_background(move || {
            for name in names {
                recover(&mut store, &name);
                notices.lock().append(&mut store.warnings);
            }
        });
    }
}

fn announce(
    recovered: Res<Recovered>,
    mut store: ResMut<Store>,
    mut scores: ResMut<Scores>,
    mut campaign: ResMut<SavedCampaign>,
) {
    let mut notices = std::mem::take(&mut *recovered.0.lock());
    if !notices.is_empty() {
        store.warnings.append(&mut notices);
        *scores = store.load();
        *campaign = store.load();
    }
}

/// Saves the game in a journal and deletes that, unless a running game has it.
pub(super) fn recover(store: &mut Store, name: &str) {
    let Some((file, bytes)) = store.claim_journal(name) else {
        return;
    };
    if bytes.is_empty() {
        return file.delete();
    }
    let read = Unfinished::read(&bytes).and_then(|it| match it.start.setup("its setup") {
        Ok(setup) => Ok((it, setup)),
        Err(error) => Err(Unreadable::Damaged(error.to_string())),
    });
    let (unfinished, setup) = match read {
        Ok(read) => read,
        Err(Unreadable::Damaged(why)) => return store.set_journal_aside(name, &why),
        Err(Unreadable::Newer(version)) => {
            return store.warnings.push(format!(
                "An unfinished game is from a newer release (format {version}), so this one leaves it alone"
            ));
        }
    };

    let Unfinished {
        game,
        start,
        mut played,
    } = unfinished;
    let mut saver = Saver::new(store, &game, played.unranked, played.time);
    saver.is_retry = true;
    let mut results = Vec::new();
    for (number, player) in played.players.iter_mut().enumerate() {
        if player.ticks() > 0 {
            saver.settle_run(&mut player.standing);
            let replay = play_again(&setup, player, start.hash_version);
            saver.save(number, player.standing, replay.as_ref());
            if player.standing.run.is_some_and(|run| !run.is_over) {
                results.extend(replay.map(|_| "its replay so far".to_owned()));
                continue;
            }
            let lack = replay.map_or(
                " but no replay, since this release plays it differently",
                |_| "",
            );
            results.push(format!("{} points{lack}", player.standing.score));
        }
    }
    if saver.is_complete {
        file.delete();
        if !results.is_empty() {
            let (name, results) = (game.name.replace('-', " "), results.join(" and "));
            (store.warnings).push(format!("Recovered an unfinished game: {name}, {results}"));
        }
    }
}

/// A player's replay, if their inputs still lead where they did.
fn play_again(setup: &Setup, player: &Progress, hash_version: u32) -> Option<Replay> {
    let inputs = (player.inputs.iter()).flat_map(|(ticks, it)| repeat_n(it, *ticks as usize));
    let replay = Replay::record(setup, inputs);
    let is_same = matches!(&replay.end.event, Event::End { score, hash, .. }
        if *score == player.standing.score && (hash_version != HASH_VERSION || *hash == player.hash));
    is_same.then_some(replay)
}
