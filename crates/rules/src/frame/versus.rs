//! What a frame holds of Versus. A round's number is the frame's wave, and a player's score is the
//! rounds that they have won.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{ArenaKind, MAX_PLAYERS};

/// The round in progress.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VersusView {
    /// What it is fought among.
    pub arena: ArenaKind,
    /// The rounds that win the match.
    pub wins: u32,
    /// How far it has got.
    pub phase: RoundPhase,
    /// The ring that closes on the centre.
    pub ring: RingView,
    /// For each player, the share that their ship has used of its time outside the ring.
    pub exposure: [f32; MAX_PLAYERS],
}

/// How far a round has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoundPhase {
    /// The ships can only fly.
    Truce,
    /// They can shoot too.
    Fight,
    /// This player has won it, or nobody has.
    RoundOver(Option<usize>),
    /// The last round is over, and this player has won the match, or nobody has.
    MatchOver(Option<usize>),
}

/// How a round's ring closes.
#[derive(Debug, Default, Clone, Copy, PartialEq, Save)]
pub struct RingView {
    /// The ticks at which it starts to close, and stops.
    pub ticks: [u64; 2],
    /// Its radius at each of those.
    pub radii: [f32; 2],
}

impl RingView {
    /// Its radius at a tick. Until it starts to close it reaches the arena's corners.
    pub fn radius(&self, tick: u64) -> f32 {
        let [from, to] = self.ticks;
        let share = tick.saturating_sub(from) as f32 / to.saturating_sub(from).max(1) as f32;
        self.radii[0].lerp(self.radii[1], share.min(1.0))
    }
}
