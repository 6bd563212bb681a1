//! What a track stores of the display of Versus.

use serde::{Deserialize, Serialize};

use crate::{
    ArenaKind,
    frame::{RingView, RoundPhase, VersusView},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct VersusRecord {
    arena: ArenaKind,
    wins: u32,
    phase: PhaseRecord,
    /// The ticks between which the ring closes, and its radius at each.
    ring: ([u64; 2], [f32; 2]),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhaseRecord {
    Truce,
    Fight,
    RoundOver(Option<u8>),
    MatchOver(Option<u8>),
}

impl VersusRecord {
    pub fn of(view: &VersusView) -> Self {
        let short = |winner: Option<usize>| winner.map(|player| player as u8);
        Self {
            arena: view.arena,
            wins: view.wins,
            phase: match view.phase {
                RoundPhase::Truce => PhaseRecord::Truce,
                RoundPhase::Fight => PhaseRecord::Fight,
                RoundPhase::RoundOver(winner) => PhaseRecord::RoundOver(short(winner)),
                RoundPhase::MatchOver(winner) => PhaseRecord::MatchOver(short(winner)),
            },
            ring: (view.ring.ticks, view.ring.radii),
        }
    }

    pub fn view(&self) -> VersusView {
        let (ticks, radii) = (
            self.ring.0,
            self.ring.1.map(|radius| radius.clamp(0.0, 32_768.0)),
        );
        VersusView {
            arena: self.arena,
            wins: self.wins,
            phase: match self.phase {
                PhaseRecord::Truce => RoundPhase::Truce,
                PhaseRecord::Fight => RoundPhase::Fight,
                PhaseRecord::RoundOver(winner) => RoundPhase::RoundOver(winner.map(usize::from)),
                PhaseRecord::MatchOver(winner) => RoundPhase::MatchOver(winner.map(usize::from)),
            },
            ring: RingView { ticks, radii },
            exposure: Default::default(),
        }
    }
}
