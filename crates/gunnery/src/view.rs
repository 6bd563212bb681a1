//! What a gun of either kind takes its target to be doing.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_host::{
    Waypoints,
    internal::{AnyBody, Leg, SensorItem, Sight, Space},
};
use deflection_motion::Estimate;

use crate::{
    FiringSolution3d, Skill,
    aiming::Firing,
    learner::{Gunner, Learning},
};

/// A target, as one gun sees it in one step.
pub(crate) struct View<'a> {
    /// It is after the gun's delay. For a learner it flies straight to where the gun expects it.
    pub sight: Sight,
    /// Whether a learner is sure of its guess, if it has made one.
    pub verdict: Option<bool>,
    /// Whether this is the target as it is now, and so the same for every gun.
    pub is_present: bool,
    /// The way that it will go, if the gun can use that.
    pub road: Option<&'a Waypoints>,
}

/// What a gun that learns must tell of itself.
pub(crate) struct Learns {
    /// The axis about which its target's turns are alike.
    pub up: Vec3,
    /// Whether all that is off the plane does not count.
    pub is_flat: bool,
    /// Whether it fired in the last step, and the seconds until its next shot can leave.
    pub has_fired: bool,
    pub wait: f32,
}

/// The guns' way to all that is known of their targets.
#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    bodies: Query<'w, 's, AnyBody>,
    roads: Query<'w, 's, &'static Waypoints>,
    learning: Learning<'w, 's>,
}

impl Targets<'_, '_> {
    /// `None` if the gun has no target, or has not noticed it yet.
    #[inline(always)]
    pub fn view(
        &mut self,
        sensor: &SensorItem,
        firing: &Firing,
        skill: Option<&mut Skill>,
        learns: Option<Learns>,
        space: &Space,
    ) -> Option<View<'_>> {
        let (present, step) = (sensor.look(&self.bodies), space.step().seconds);
        let (delay, mut sight) = match skill {
            Some(skill) => (skill.lateness(), skill.perceive(present, step)?),
            None => (0.0, present?),
        };
        let mut verdict = None;
        if let (Some(learns), Some(present)) = (learns, &present) {
            let gunner =
                Gunner::new(firing, present, learns.is_flat, space).late(delay, learns.wait);
            let fired = learns.has_fired.then_some(step);
            verdict = (self.learning).guess(present, &mut sight, &gunner, learns.up, fired);
        }
        let is_present = delay == 0.0 && verdict.is_none();
        let target = sensor.target().filter(|_| is_present);
        Some(View {
            sight,
            verdict,
            is_present,
            road: target.and_then(|target| self.roads.get(target).ok()),
        })
    }
}

/// The first shot that meets a target while it is on one of these legs. `aim` is for a target that flies straight.
#[inline]
pub(crate) fn round_corners(
    legs: impl Iterator<Item = Leg>,
    horizon: f32,
    mut aim: impl FnMut(&Estimate) -> FiringSolution3d,
) -> Option<(Estimate, FiringSolution3d)> {
    let mut nearest = None::<(f32, Estimate, FiringSolution3d)>;
    for leg in legs.take_while(|leg| leg.from <= horizon) {
        let shot = aim(&leg.motion);
        let meets = shot.wait + shot.time;
        // A shot that meets it just at a corner may be a rounding past the end of one leg and before the next.
        let outside = (leg.from - meets).max(meets - leg.until).max(0.0);
        if shot.expects_hit && outside <= 1e-4 * meets {
            return Some((leg.motion, shot));
        }
        let miss = shot.miss_distance + outside * leg.motion.velocity().length();
        if nearest.is_none_or(|(least, ..)| miss < least) {
            nearest = Some((miss, leg.motion, shot));
        }
    }
    let (miss_distance, motion, shot) = nearest?;
    let expects_hit = false;
    Some((
        motion,
        FiringSolution3d {
            miss_distance,
            expects_hit,
            ..shot
        },
    ))
}
