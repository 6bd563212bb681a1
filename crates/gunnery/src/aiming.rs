//! What the 2D and 3D plugins do alike.

use bevy::{
    ecs::query::{QueryData, QueryFilter},
    prelude::*,
};
use deflection_host::internal::{AnyBodyItem, Motion, Sight, Space, Step};
use deflection_motion::{BodyId, Plane};
use deflection_snapshot::RegisterState;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    FirePolicy, FiringSolution3d, Mount, Movements, Skill, Weapon, mount::Axes, shot::Shot,
};

/// A hit is promised only with room for this many standard deviations of error in the target's course.
const DEVIATIONS: f32 = 2.0;
/// Where neither missile nor target has a size, a miss by this share of the distance counts as a hit.
const POINT_SIZE: f32 = 0.01;

/// The systems that work out the solutions, within `GunnerySystems`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Aiming;

/// Adds what both plugins need, unless the other has.
pub(crate) fn install(app: &mut App) {
    if app.world().contains_resource::<Seed>() {
        return;
    }
    app.insert_resource(Seed(0))
        .register_component_state::<Mount>()
        .register_component_state::<FirePolicy>()
        .register_component_state::<Skill>()
        .register_component_state::<Movements>();
    #[cfg(feature = "reflect")]
    app.register_type::<(Mount, FirePolicy, Skill)>();
    crate::learner::add_recording(app);
}

/// The seed of every gun's random numbers.
#[derive(Resource)]
pub(crate) struct Seed(pub u64);

impl Seed {
    /// A gun's random numbers for one step, from 0 to 1. They do not depend on the order in which
    /// guns are visited.
    pub fn rolls<const N: usize>(&self, gun: BodyId, step: Step) -> [f32; N] {
        let seed = self.0 ^ gun.0.rotate_left(32) ^ step.number;
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        std::array::from_fn(|_| dice.random())
    }
}

/// The components that change how a gun of either kind behaves.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Fittings {
    pub mount: Option<&'static mut Mount>,
    pub skill: Option<&'static mut Skill>,
    policy: Option<&'static FirePolicy>,
}

impl FittingsItem<'_, '_> {
    /// Whether it fires whatever it expects, and at once.
    #[inline]
    pub fn fires_regardless(&self) -> bool {
        self.policy == Some(&FirePolicy::Always) && self.mount.is_none()
    }

    /// Chooses whether to fire, by the shot that was `meant`, and returns that choice with the shot as it is `fired`.
    /// It also turns any mount, whose frame is on these axes.
    #[inline]
    pub fn decide(
        &mut self,
        axes: Axes,
        meant: &FiringSolution3d,
        fired: FiringSolution3d,
        is_sure: bool,
        sight: &Sight,
    ) -> FiringSolution3d {
        let decision = match self.policy.copied().unwrap_or_default() {
            FirePolicy::Sure => meant.expects_hit && is_sure,
            FirePolicy::Likely => {
                meant.expects_hit && (is_sure || sight.motion.estimate().is_known())
            }
            FirePolicy::Always => true,
        };
        if let Some(mount) = &mut self.mount {
            mount.turn(axes, meant.direction, meant.wait);
        }
        FiringSolution3d {
            direction: fired.direction,
            muzzle: fired.muzzle,
            velocity: fired.velocity,
            expects_hit: fired.expects_hit && is_sure,
            decision: Some(decision),
            ..*meant
        }
    }
}

/// A gun's position, velocity and weapon in this step.
pub(crate) struct Firing {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The gun's weapon, with the step that is assumed if it gives none.
    pub weapon: Weapon,
    /// The seconds in the game's step, if it is not known how the game moves the missile within it; otherwise zero.
    unknown_step: f32,
}

impl Firing {
    /// Reads the gun, unless it has not been seen yet. It also tells any mount what it stands on. `axes` and `plane` are
    /// the mount's frame.
    #[inline]
    pub fn new(
        body: &AnyBodyItem,
        mut weapon: Weapon,
        mount: Option<&mut Mount>,
        axes: Axes,
        plane: Plane,
        space: &Space,
    ) -> Option<Self> {
        let (position, step) = (body.position()?, space.step().seconds);
        let moves = weapon.inherits_velocity || mount.is_some();
        let motion = moves.then(|| body.motion()).flatten();
        if let Some(mount) = mount {
            if let Some(watched) = body.watched() {
                mount.stand_on(axes, watched, plane);
            }
            mount.step = step;
        }
        let is_known = weapon.step.is_some() || space.has_our_physics();
        let assumed = if is_known { step } else { step / 2.0 };
        weapon.step = weapon.step.or(Some(assumed));
        Some(Self {
            position,
            velocity: motion.map_or(Vec3::ZERO, |motion| motion.estimate().velocity()),
            weapon,
            unknown_step: if is_known { 0.0 } else { step },
        })
    }

    /// Whether a shot still hits with all that is in doubt against it. `pull` is that of any wells.
    #[inline]
    pub fn is_sure(
        &self,
        solution: &FiringSolution3d,
        sight: &Sight,
        pull: f32,
        target_velocity: impl Fn(f32) -> Vec3,
    ) -> bool {
        let mut doubt = match sight.motion {
            Motion::Exact(_) => 0.0,
            Motion::Estimated(estimate)
                if !estimate.is_trusted_for(solution.wait + solution.time) =>
            {
                return false;
            }
            Motion::Estimated(estimate) => {
                DEVIATIONS * estimate.doubt(solution.wait + solution.time)
            }
        };
        if self.unknown_step > 0.0
            && solution.time > 0.0
            && (pull > 0.0 || !self.weapon.is_steady())
        {
            // Steps put a body out by up to half a step's worth of its change in velocity. Engines
            // differ in whether drag comes before the move or after it, which can reverse that.
            let shot = Shot::new(&self.weapon, self.weapon.inherited(self.velocity));
            let velocity = |time| shot.at(solution.direction, time).1;
            let (end, fall) = (velocity(solution.time), self.weapon.gravity * solution.time);
            // An error along the shot's way to the target only makes it early or late.
            let closing = end + self.weapon.inherited(self.velocity)
                - target_velocity(solution.wait + solution.time);
            let across = |error: Vec3| {
                error
                    .reject_from_normalized(closing.normalize_or_zero())
                    .length()
            };
            let change = across(fall) + across(end - velocity(0.0) - fall) + pull * solution.time;
            let has_drag = self.weapon.drag > 0.0 || self.weapon.air_drag > 0.0;
            doubt += change * self.unknown_step * if has_drag { 0.75 } else { 0.25 };
        }
        let reach = match self.weapon.radius + sight.radius {
            0.0 => POINT_SIZE * solution.aim_point.distance(self.position),
            reach => reach,
        };
        doubt == 0.0 || solution.miss_distance + doubt <= reach
    }
}

/// Shows each mount's barrel in its `Transform`.
pub(crate) fn turn_barrels<F: QueryFilter>(
    axes: Axes,
    plane: Plane,
    mut mounts: Query<(&Mount, &mut Transform), F>,
) {
    for (mount, mut transform) in &mut mounts {
        let rotation = plane.rotation() * mount.rotation(axes) * plane.rotation().conjugate();
        if rotation.is_finite() {
            transform.rotation = rotation;
        }
    }
}
