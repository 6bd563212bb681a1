//! Ends a game that has been decided, and saves it.

use bevy::ecs::system::SystemParam;
use deflection_store::Entry;

use crate::{
    CurrentGame, GameReport, Moment, PlayerGame, Results, prelude::*, results::PlayerResult,
    unsaved::UnsavedGame,
};

/// Ticks from the deciding event to the end: time to see the wreck, and for the last shots to land.
const END_DELAY: u64 = 90;

/// Ticks from the loss of the first ship to the end of practice.
const PRACTICE_DELAY: u64 = 45;

pub(super) fn end_if_decided(
    mut game: NonSendMut<CurrentGame>,
    mut saves: Saves,
    mut results: ResMut<Results>,
    mut reports: MessageWriter<GameReport>,
) {
    let is_decided = |player: &PlayerGame| player.ticks_since_decided().is_some();
    let is_over = game.is_due_to_end() && game.games.iter().all(is_decided);
    let has_failed_practice = game.practice().is_some()
        && game.active().is_some_and(|player| {
            let is_own = |loss: &Moment| loss.frame.ship(game.own_player()).is_none();
            player.ticks_since_loss() >= Some(PRACTICE_DELAY)
                && player.last_loss.last().is_some_and(is_own)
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
        let delay = if self.has_rounds() { 0 } else { END_DELAY };
        self.active().and_then(PlayerGame::ticks_since_decided) >= Some(delay)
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
            let board = |entry: &Entry| self.scores.board(entry.table());
            let place = |entry: &Entry| board(entry).position(|other| other == entry);
            result.place = result.needs_initials.as_ref().and_then(place);
            result.needs_initials.take_if(|_| result.place.is_none());
        }
        results
    }
}
