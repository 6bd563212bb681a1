//! Each player's result in the last game.

use deflection_game::{frame::Outcome, replay::Replay};
use deflection_store::Entry;

use crate::prelude::*;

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
