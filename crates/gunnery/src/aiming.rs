//! What the 2D and 3D plugins do alike.

use bevy::{ecs::query::QueryFilter, prelude::*};
use deflection_host::internal::{AnyBodyItem, Motion, Sight, Space};

use crate::{FiringSolution3d, Mount, Weapon, mount::Axes, shot::Shot};

/// A hit is promised only with room for this many standard deviations of error in the target's course.
const DEVIATIONS: f32 = 2.0;
/// Where neither missile nor target has a size, a miss by this share of the distance counts as a hit.
const POINT_SIZE: f32 = 0.01;

/// A gun's position, velocity and weapon in this step.
pub(crate) struct Firing {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Its step is filled in, if that matters.
    pub weapon: Weapon,
    /// The game's step, if it is not known how the game moves the missile within it.
    unknown_step: f32,
}

impl Firing {
    /// `None` until the gun has been seen. It also tells the mount what it stands on.
    #[inline]
    pub fn new(
        body: &AnyBodyItem,
        mut weapon: Weapon,
        (mount, axes): (Option<&mut Mount>, Axes),
        space: &Space,
    ) -> Option<Self> {
        let (position, step) = (body.position()?, space.step().seconds);
        let moves = weapon.inherits_velocity || mount.is_some();
        let motion = moves.then(|| body.motion()).flatten();
        if let Some(mount) = mount {
            if let Some(watched) = body.watched() {
                mount.stand_on(axes, watched);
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
    pub fn is_sure(&self, solution: &FiringSolution3d, sight: &Sight, pull: f32) -> bool {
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
        if self.unknown_step > 0.0 && solution.time > 0.0 {
            // Steps put a body out by up to half a step's worth of its change in velocity. Engines
            // differ in whether drag comes before the move or after it, which can reverse that.
            let shot = Shot::new(&self.weapon, self.weapon.inherited(self.velocity));
            let velocity = |time| shot.at(solution.direction, time).1;
            let change = velocity(solution.time).distance(velocity(0.0)) + pull * solution.time;
            doubt += change * self.unknown_step * if self.weapon.drag > 0.0 { 0.75 } else { 0.25 };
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
    mut mounts: Query<(&Mount, &mut Transform), F>,
) {
    for (mount, mut transform) in &mut mounts {
        let rotation = mount.rotation(axes);
        if rotation.is_finite() {
            transform.rotation = rotation;
        }
    }
}
