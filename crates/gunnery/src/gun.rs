//! The component that makes a body aim.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use deflection_host::internal::{Motion, Sight, needs};
use deflection_motion::{Flight, Gravity, Target, Torus};
use deflection_snapshot::Save;

use crate::{AimRequest, Aimer, FiringSolution, GunneryPlugin, Weapon};

/// Keeps an entity's [`FiringSolution`] on its [`Target`], or on its `Observation` if it has one. With
/// no target it expects no hit. It then keeps its direction, except on `deflection_physics`, where it gives a random shot.
#[derive(Component, Debug, Clone, PartialEq, Save)]
#[require(Transform, Target, FiringSolution, AimedFrom)]
#[component(on_add = needs::<GunneryPlugin>, on_remove = stand_down)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Gun {
    /// The missile's speed, life and size.
    pub weapon: Weapon,
    /// The method that chooses the line of fire.
    pub aimer: Aimer,
    /// How many passes `iterative` makes.
    pub passes: u8,
    /// A deliberate error, in radians anticlockwise. For one that is random, use a [`Skill`](crate::Skill).
    pub error: f32,
    #[cfg_attr(feature = "serde", serde(skip))]
    #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
    belief: Belief,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) has_fired: bool,
}

fn stand_down(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut solution) = world.get_mut::<FiringSolution>(context.entity) {
        (solution.expects_hit, solution.decision) = (false, None);
    }
}

/// What a [`Gun`]'s present [`FiringSolution`] was worked out from, for drawing it.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct AimedFrom {
    /// Where the gun was.
    pub position: Vec2,
    /// The target as the gun believed it to be, and its radius; `None` if it had none.
    pub target: Option<(Flight, f32)>,
}

/// Whether a gun observes its target or extrapolates it.
#[derive(Debug, Default, Clone, Copy, PartialEq, Save)]
enum Belief {
    /// It observes the target in every tick.
    #[default]
    Live,
    /// It will observe the target once more, and then commit.
    Committing,
    /// It has stopped observing, and extrapolates what it last saw of this target.
    Committed(Entity, Motion),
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
            has_fired: false,
        }
    }

    /// Tells a learner that you have just fired its shot. It can then learn how its target reacts to being shot at,
    /// as well as the target's rhythms.
    pub fn note_shot(&mut self) {
        self.has_fired = true;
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
            Belief::Committed(_, motion) => Some(motion.flight(Gravity::NONE)),
            Belief::Live | Belief::Committing => None,
        }
    }

    /// Whether its aimer goes by the target's whole path.
    pub(crate) fn needs_path(&self) -> bool {
        matches!(self.aimer, Aimer::Deadeye | Aimer::Learner)
    }

    /// Whether it watches its target, and has not committed.
    #[inline]
    pub(crate) fn is_live(&self) -> bool {
        matches!(self.belief, Belief::Live)
    }

    /// Commits, or moves its belief on by one step of this many seconds.
    #[inline]
    pub(crate) fn update_belief(&mut self, sight: &Sight, gravity: &Gravity, seconds: f32) {
        match &mut self.belief {
            Belief::Live => {}
            Belief::Committing => self.belief = Belief::Committed(sight.source, sight.motion),
            Belief::Committed(target, _) if *target != sight.source => self.release(),
            Belief::Committed(_, Motion::Exact(flight)) => flight.step_after(gravity, -1),
            Belief::Committed(_, Motion::Estimated(estimate)) => {
                *estimate = estimate.after(seconds)
            }
        }
    }

    /// The motion that it aims by.
    pub(crate) fn believed(&self, sight: &Sight) -> Motion {
        match self.belief {
            Belief::Committed(_, motion) => motion,
            Belief::Live | Belief::Committing => sight.motion,
        }
    }

    /// This gun's request, from `position`, for a target of this flight and radius.
    #[inline]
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
