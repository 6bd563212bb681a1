//! Saves the games that a crash or a power cut left unfinished.
//!
//! A replay is made by playing the game again, which for a long one takes seconds, so this goes on
//! in the background. If it is cut short, the next start finishes it.

use std::iter::repeat_n;

use deflection_game::{
    Game,
    replay::{Recorder, Replay},
};

use crate::{
    journal::{Progress, Unfinished, Unreadable},
    prelude::*,
    saving::Saver,
};

/// Ticks that are played again between two reports of progress.
const SLICE: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start);
}

fn start(store: Res<Store>) {
    let names = store.journal_names();
    if !names.is_empty() {
        store.start_job(async move |store| {
            for name in names {
                recover(store, &name).await;
            }
        });
    }
}

/// Saves the game in a journal and deletes that, unless a running game has it.
pub async fn recover(store: &mut Store, name: &str) {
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

    let reporter = store.another();
    let mut saver = Saver::new(store, &game, played.unranked, played.time);
    saver.is_retry = true;
    let (mut results, mut has_every_replay) = (Vec::new(), true);
    for (number, mut player) in played.players.into_iter().enumerate() {
        if player.ticks() == 0 {
            continue;
        }
        let replay = play_again(&start, &player, &reporter).await;
        let goes_on = saver.settle_run(&mut player.standing);
        saver.save(number, player.standing, replay.as_ref());
        has_every_replay &= replay.is_some();
        let (score, run) = (player.standing.score, player.standing.run);
        results.push(match (run.is_some_and(|run| !run.is_over), replay) {
            (true, _) if goes_on => "a run to continue".to_owned(),
            (true, Some(_)) => "its replay so far".to_owned(),
            (true, None) => "a run that cannot be continued".to_owned(),
            (false, _) if run.is_some() && player.standing.has_won => {
                format!("a victory with {score} points")
            }
            (false, _) => format!("{score} points"),
        });
    }
    if !saver.is_complete {
        return;
    }
    let (title, results) = (
        game.name.replace('-', " ").replace("co op", "co-op"),
        results.join(" and "),
    );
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
            "{recovered}. It has no replay, since it was played in another release. Its journal is kept as {}",
            kept.as_deref().unwrap_or(name)
        ));
    }
}

/// A player's replay, if their inputs still lead where they did. `start` is the game's replay at tick 0.
async fn play_again(start: &Replay, player: &Progress, store: &Store) -> Option<Replay> {
    if !start.can_rerun() {
        return None;
    }
    let setup = start.setup("its setup").ok()?;
    let runs = player.inputs.iter();
    let inputs = runs.flat_map(|(ticks, inputs)| repeat_n(inputs, *ticks as usize));
    let (mut game, ticks) = (Game::new(&setup), player.ticks() as usize);
    let mut recorder = Recorder::new(&game.frame(), &game.take_events());
    for (done, inputs) in (1_usize..).zip(inputs) {
        recorder.play(&mut game, inputs);
        if done.is_multiple_of(SLICE) {
            store
                .report_progress("Recovering a game", done, ticks)
                .await;
        }
    }
    let replay = recorder.finish(&setup, game.end());
    let is_same = matches!(&replay.end.event, Event::End { score, hash, .. }
        if *score == player.standing.score && *hash == player.hash);
    is_same.then_some(replay)
}
