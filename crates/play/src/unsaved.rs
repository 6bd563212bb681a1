//! The recording of the game in progress. It is whole after every tick, and is kept outside the
//! app's world, so that it can be saved however the app ends.

use std::mem;

use deflection_game::replay::{Recorder, Replay};
use deflection_platform::{Journal, Shared, timestamp};

use crate::{
    CurrentGame, PlayerGame,
    journal::{self, Batch, Progress},
    prelude::*,
    results::PlayerResult,
    saving::{GameInfo, Saver, Standing},
};

/// The current game, from its start until it is saved. Not every kind is recorded.
#[derive(Resource, Default, Clone)]
pub(super) struct UnsavedGame(Shared<Option<Recording>>);

struct Recording {
    game: GameInfo,
    setup: Arc<Setup>,
    players: Vec<PlayerRecording>,
    /// What the journal has yet to take.
    batch: Shared<Batch>,
    journal: Journal,
    /// A warning about the replay that the player has not been shown yet.
    warning: Option<String>,
}

struct PlayerRecording {
    recorder: Recorder,
    frame: Arc<Frame>,
    standing: Standing,
    end: Stamped,
}

impl UnsavedGame {
    /// Starts to record a game that is at its first tick, or else at the end of the `earlier` replay of that name.
    pub fn start(
        &self,
        current: &mut CurrentGame,
        store: &Store,
        initials: &str,
        earlier: Option<(String, Replay)>,
    ) {
        let record = |player: &mut PlayerGame| PlayerRecording {
            recorder: Recorder::new(player.frame(), &player.latest().events),
            frame: player.frame().clone(),
            standing: Standing::of(player),
            end: player.end(),
        };
        let mut players: Vec<_> = current.games.iter_mut().map(record).collect();
        let (setup, first) = (current.games[0].setup.clone(), &mut players[0]);
        let mut game = GameInfo::new(current, setup.scenario.mode, initials);
        let mut played = Progress::default();
        let start = match earlier {
            None => first.recorder.clone().finish(&setup, first.end.clone()),
            Some((name, replay)) => {
                replay
                    .inputs_after(0)
                    .for_each(|inputs| played.push(inputs));
                played.note(first.standing, &first.end);
                (game.continues, first.recorder) = (Some(name), Recorder::resume(replay));
                Replay::record(&setup, [])
            }
        };

        let batch = Shared::<Batch>::default();
        *batch.lock() = Batch {
            unranked: current.unranked,
            players: vec![played; players.len()],
            ..default()
        };
        let (waiting, mut opening) = (batch.clone(), Some((game.clone(), start)));
        let journal = store.start_journal(&game.id, move || {
            let Some(batch) = take_batch(&waiting) else {
                return Vec::new();
            };
            let opening = (opening.take()).map(|(game, start)| journal::opening(&game, &start));
            [opening.unwrap_or_default(), journal::member(&batch)].concat()
        });
        *self.0.lock() = Some(Recording {
            game,
            setup,
            players,
            batch,
            journal,
            warning: None,
        });
    }

    /// Adds the tick that has just been played, after which the game would stop with `end`.
    pub fn add(&self, current: &CurrentGame, end: &Stamped) {
        let (Some(recording), Some(player)) = (&mut *self.0.lock(), current.active()) else {
            return;
        };
        let (own, latest) = (&mut recording.players[current.turn], player.latest());
        let warning = (own.recorder).add(player.game(), &latest.frame, &latest.events);
        recording.warning = recording.warning.take().or(warning);
        (own.frame, own.end) = (latest.frame.clone(), end.clone());
        own.standing = Standing::of(player);

        let mut batch = recording.batch.lock();
        batch.unranked = current.unranked;
        let progress = &mut batch.players[current.turn];
        progress.push(player.game().inputs());
        progress.note(own.standing, end);
    }

    /// Brings the journal up to the last tick.
    pub fn flush(&self) {
        if let Some(recording) = &*self.0.lock() {
            recording.journal.flush();
        }
    }

    /// Stops the journal as a crash would, and gives its file, which is still claimed.
    #[cfg(test)]
    pub fn stop_journal(&self, store: &Store) -> Option<deflection_platform::ClaimedFile> {
        let idle = store.start_journal("idle", Vec::new);
        mem::replace(&mut self.0.lock().as_mut()?.journal, idle).close()
    }

    /// Marks the game as unranked between two ticks.
    pub fn mark(&self, why: Unranked) {
        if let Some(recording) = &*self.0.lock() {
            recording.batch.lock().unranked = Some(why);
        }
    }

    /// Saves each player's replay and score, unless that has been done. Gives the results, and the
    /// scores if they have been read. If anything fails, the journal stays for the next start.
    pub fn save(&self, store: &mut Store) -> (Vec<PlayerResult>, Option<Scores>) {
        let Some(recording) = self.0.lock().take() else {
            return default();
        };
        let journal = recording.journal.close();
        let unranked = recording.batch.lock().unranked;
        let mut saver = Saver::new(store, &recording.game, unranked, timestamp());
        let mut results = Vec::new();
        for (number, mut player) in recording.players.into_iter().enumerate() {
            if player.end.tick > 0 {
                saver.settle_run(&mut player.standing);
                let replay = player.recorder.finish(&recording.setup, player.end);
                let entry = saver.save(number, player.standing, Some(&replay));
                let frame = player.frame;
                results.push(PlayerResult {
                    score: frame.score(),
                    shares: frame.players.iter().map(|seat| seat.status.score).collect(),
                    is_run: player.standing.run.is_some_and(|run| run.is_over),
                    outcome: frame.outcome,
                    replay: replay.into(),
                    place: None,
                    needs_initials: entry,
                });
            }
        }
        if let Some(journal) = journal.filter(|_| saver.is_complete) {
            journal.delete();
        }
        (results, saver.scores)
    }
}

/// What has been played since the last call, if anything has.
fn take_batch(waiting: &Shared<Batch>) -> Option<Batch> {
    let mut waiting = waiting.lock();
    let take = |player: &mut Progress| Progress {
        inputs: mem::take(&mut player.inputs),
        ..player.clone()
    };
    let players: Vec<_> = waiting.players.iter_mut().map(take).collect();
    let has_played = players.iter().any(|player| player.ticks() > 0);
    has_played.then(|| Batch {
        time: timestamp(),
        unranked: waiting.unranked,
        players,
    })
}

/// Warns that the journal cannot be written, while there is still time to make room, or that the replay is full.
pub(super) fn warn_of_failure(unsaved: Res<UnsavedGame>, mut store: ResMut<Store>) {
    if let Some(recording) = &mut *unsaved.0.lock() {
        let error = recording.journal.take_error();
        let error = error.map(|error| format!("Cannot save this game as it goes: {error}"));
        store
            .warnings
            .extend(error.into_iter().chain(recording.warning.take()));
    }
}
