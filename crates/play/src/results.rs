//! The end of a game, and each player's result.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_game::{
    frame::{Frame, Outcome},
    replay::Replay,
};
use deflection_store::{Entry, Scores, Settings, Store};

use crate::{CurrentGame, FIRST_PLAYER, GameReport, Moment, PlayerGame, unsaved::UnsavedGame};

/// Ticks from the deciding event to the end: time to see the wreck, and for the last shots to land.
const END_DELAY: u64 = 90;
/// The same for practice, which ends with the first ship that is lost.
const PRACTICE_DELAY: u64 = 45;

/// How the last game ended, for each player.
#[derive(Resource, Default)]
pub struct Results(pub Vec<PlayerResult>);

/// How a game ended for one player.
pub struct PlayerResult {
    /// The points of all the ships that flew together, and of each.
    pub score: u64,
    pub shares: Vec<u64>,
    /// Whether the game was a run of the campaign, and was played to its end.
    pub is_run: bool,
    pub outcome: Option<Outcome>,
    pub replay: Arc<Replay>,
    /// The place that it took on its score table, from 0.
    pub place: Option<usize>,
    /// Its entry there, until the player has entered initials for it.
    pub needs_initials: Option<Entry>,
}

impl Results {
    /// The first player who has a high score and has not entered initials for it.
    pub fn next_to_enter_initials(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|result| result.needs_initials.is_some())
    }

    /// Whether the game was a run of the campaign.
    pub fn is_run(&self) -> bool {
        self.0.first().is_some_and(|result| result.is_run)
    }

    /// How the challenge ended, if the game was one, or that the run was won.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.first()?.outcome
    }
}

pub(super) fn end_if_decided(
    mut game: NonSendMut<CurrentGame>,
    mut saves: Saves,
    mut results: ResMut<Results>,
    mut reports: MessageWriter<GameReport>,
) {
    let is_decided = |player: &PlayerGame| player.ticks_since_decided().is_some();
    let is_over = game.is_due_to_end() && game.games.iter().all(is_decided);
    let has_failed_practice = game.practice().is_some()
        && game.active().is_some_and(|it| {
            let is_own = |loss: &Moment| loss.frame.ship(FIRST_PLAYER).is_none();
            it.ticks_since_loss() >= Some(PRACTICE_DELAY) && it.last_loss.last().is_some_and(is_own)
        });
    if !game.has_ended && (has_failed_practice || game.is_cut_short || is_over) {
        game.has_ended = true;
        if game.kind.is_recorded() {
            results.0 = saves.save_all();
        }
        reports.write(GameReport::Ended);
    }
}

impl CurrentGame {
    /// Whether the game of the player whose turn it is has been decided for long enough.
    pub(super) fn is_due_to_end(&self) -> bool {
        // A match has had its last moment by the time that its game is over.
        let delay = if self.is_versus() { 0 } else { END_DELAY };
        self.active().and_then(PlayerGame::ticks_since_decided) >= Some(delay)
    }
}

impl PlayerResult {
    pub(super) fn new(frame: &Frame, is_run: bool, replay: Replay, entry: Option<Entry>) -> Self {
        Self {
            score: frame.score(),
            shares: frame.players.iter().map(|it| it.status.score).collect(),
            is_run,
            outcome: frame.outcome,
            replay: replay.into(),
            place: None,
            needs_initials: entry,
        }
    }
}

/// What saving a game needs.
#[derive(SystemParam)]
pub(super) struct Saves<'w> {
    pub store: ResMut<'w, Store>,
    pub settings: Res<'w, Settings>,
    pub unsaved: Res<'w, UnsavedGame>,
    pub scores: ResMut<'w, Scores>,
}

impl Saves<'_> {
    /// Saves each player's replay and score, whether or not the game has ended, unless that has been
    /// done.
    pub fn save_all(&mut self) -> Vec<PlayerResult> {
        let (mut results, scores) = self.unsaved.save(&mut self.store);
        if let Some(scores) = scores {
            *self.scores = scores;
        }
        // The second player's score may have moved the first's down, or off the table.
        for result in &mut results {
            let place = |entry: &Entry| {
                self.scores
                    .board(entry.table())
                    .position(|other| other == entry)
            };
            result.place = result.needs_initials.as_ref().and_then(place);
            result.needs_initials.take_if(|_| result.place.is_none());
        }
        results
    }
}
