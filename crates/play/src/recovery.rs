//! Saves the games that a crash or a power cut left unfinished.
//!
//! A replay is made by playing the game again, which for a long one takes seconds, so this goes on
//! in the background. If it is cut short, the next start finishes it.

use std::iter::repeat_n;

use deflection_game::replay::Replay;
use deflection_platform::{Shared, in_background};

use crate::{
    journal::{Progress, Unfinished, Unreadable},
    prelude::*,
    saving::Saver,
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
    let Unfinished {
        game,
        start,
        played,
    } = match Unfinished::read(&bytes) {
        Ok(unfinished) => unfinished,
        Err(Unreadable::Damaged(why)) => return store.set_journal_aside(name, &why),
        Err(Unreadable::Newer(version)) => {
            return store.warnings.push(format!(
                "An unfinished game is from a newer release (format {version}), so this one leaves it alone"
            ));
        }
    };

    let mut saver = Saver::new(store, &game, played.unranked, played.time);
    saver.is_retry = true;
    let (mut results, mut has_every_replay) = (Vec::new(), true);
    for (number, mut player) in played.players.into_iter().enumerate() {
        if player.ticks() == 0 {
            continue;
        }
        saver.settle_run(&mut player.standing);
        let replay = play_again(&start, &player);
        saver.save(number, player.standing, replay.as_ref());
        has_every_replay &= replay.is_some();
        let goes_on = player.standing.run.is_some_and(|run| !run.is_over);
        results.push(match (goes_on, replay) {
            (true, Some(_)) => "its replay so far".to_owned(),
            (true, None) => "a run to continue".to_owned(),
            (false, _) => format!("{} points", player.standing.score),
        });
    }
    if !saver.is_complete {
        return;
    }
    let (title, results) = (game.name.replace('-', " "), results.join(" and "));
    let recovered = format!("Recovered an unfinished game: {title}, {results}");
    if has_every_replay {
        file.delete();
        if !results.is_empty() {
            store.warnings.push(recovered);
        }
    } else {
        // The inputs are all that there is of the replay, and the release that wrote them can use them.
        let kept = store.retire_journal(name, "old");
        store.warnings.push(format!(
            "{recovered} but no replay, since this release plays it differently. Its journal is kept as {}",
            kept.as_deref().unwrap_or(name)
        ));
    }
}

/// A player's replay, if their inputs still lead where they did. `start` is the game's replay at tick 0.
fn play_again(start: &Replay, player: &Progress) -> Option<Replay> {
    if !start.can_rerun() {
        return None;
    }
    let setup = start.setup("its setup").ok()?;
    let runs = player.inputs.iter();
    let inputs = runs.flat_map(|(ticks, inputs)| repeat_n(inputs, *ticks as usize));
    let replay = Replay::record(&setup, inputs);
    let is_same = matches!(&replay.end.event, Event::End { score, hash, .. }
        if *score == player.standing.score && *hash == player.hash);
    is_same.then_some(replay)
}
