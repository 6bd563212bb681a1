//! The component that makes a body aim.

use bevy::prelude::*;
use deflection_physics::{Flight, Target, Torus};
use deflection_snapshot::Save;

use crate::{AimRequest, Aimer, FiringSolution, Weapon};

/// Keeps a body's [`FiringSolution`] pointed at its [`Target`]. With no target the solution is a
/// random shot.
#[derive(Component, Debug, Clone, PartialEq, Save)]
#[require(Target, FiringSolution, AimedFrom)]
pub struct Gun {
    /// The missile's speed, life and size.
    pub weapon: Weapon,
    /// The method that chooses the line of fire.
    pub aimer: Aimer,
    /// How many passes `iterative` makes.
    pub passes: u8,
    /// A deliberate error, in radians anticlockwise.
    pub error: f32,
    pub(crate) belief: Belief,
}

/// What a [`Gun`]'s present [`FiringSolution`] was worked out from, for drawing it.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
pub struct AimedFrom {
    /// Where the gun was.
    pub position: Vec2,
    /// The target as the gun believed it to be, and its radius; `None` if it had none.
    pub target: Option<(Flight, f32)>,
}

/// Whether a gun observes its target or extrapolates it.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
pub(crate) enum Belief {
    /// It observes the target in every tick.
    Live,
    /// It will observe the target once more, and then commit.
    Committing,
    /// It has stopped observing, and extrapolates what it last saw of this target.
    Committed(Entity, Flight),
}

impl Gun {
    /// A gun that makes three passes and no deliberate error.
    pub fn new(weapon: Weapon, aimer: Aimer) -> Self {
        Self {
            weapon,
            aimer,
            passes: 3,
            error: 0.0,
            belief: Belief::Live,
        }
    }

    /// From its next look on, the gun assumes that the target's pilot keeps the controls as they
    /// are, and stops watching. Call this when you signal a shot, so that a pilot who reacts to
    /// the signal escapes even [`Aimer::Deadeye`]. It ends if the target changes.
    pub fn commit(&mut self) {
        self.belief = Belief::Committing;
    }

    /// Ends a [`commit`](Self::commit): the gun watches its target again.
    pub fn release(&mut self) {
        self.belief = Belief::Live;
    }

    /// Where a committed gun believes that its target is. The position is not wrapped.
    pub fn belief(&self) -> Option<Flight> {
        match self.belief {
            Belief::Committed(_, flight) => Some(flight),
            Belief::Live | Belief::Committing => None,
        }
    }

    /// This gun's request, from `position`, for a target of this flight and radius.
    pub fn request<'a>(
        &self,
        position: Vec2,
        target: &Flight,
        target_radius: f32,
        torus: Torus,
    ) -> AimRequest<'a> {
        AimRequest::new(self.weapon, position, target.position, target.velocity)
            .on(torus)
            .with_target_radius(target_radius)
            .with_passes(self.passes)
            .with_error(self.error)
    }
}
