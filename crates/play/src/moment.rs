//! One tick of a game, as the window remembers it.

use crate::prelude::*;

/// The player whom someone alone at the controls flies, unless the game is online.
pub const FIRST_PLAYER: usize = 0;

/// A state, and the events that led to it.
#[derive(Clone)]
pub struct Moment {
    pub frame: Arc<Frame>,
    pub events: Vec<Stamped>,
}
