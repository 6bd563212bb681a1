//! One tick of a game, as the window remembers it.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_game::{Stamped, frame::Frame};

/// The player whom someone alone at the controls flies, unless the game is online.
pub const FIRST_PLAYER: usize = 0;

/// A state, and the events that led to it.
#[derive(Clone)]
pub struct Moment {
    pub frame: Arc<Frame>,
    pub events: Vec<Stamped>,
}
