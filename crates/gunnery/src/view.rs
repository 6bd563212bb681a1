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
    /// The target as the gun sees it after its delay. Where a learner has made a guess, the target flies straight to that.
    pub sight: Sight,
    /// Whether a learner is sure of its guess, if it has made one.
    pub is_guess_sure: Option<bool>,
    /// Whether this is the target as it is now, and so the same for every gun.
    pub is_present: bool,
    /// The target's waypoints, if it has some and the gun sees it as it is now.
    pub road: Option<&'a Waypoints>,
}

/// What the learner needs to know of a gun, besides its weapon and its place.
pub(crate) struct LearningGun {
    /// The axis about which its target's turns are alike.
    pub up: Vec3,
    /// Whether it is a 2D gun, which ignores how far its target is off the plane.
    pub is_flat: bool,
    /// Whether it fired in the last step.
    pub has_fired: bool,
    /// The seconds until its next shot can leave.
    pub wait: f32,
}

/// Reads all that is known of the guns' targets.
#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    bodies: Query<'w, 's, AnyBody>,
    roads: Query<'w, 's, &'static Waypoints>,
    learning: Learning<'w, 's>,
}

impl Targets<'_, '_> {
    /// Returns a gun's view of its target; `None` if it has no target, or has not noticed it yet.
    #[inline(always)]
    pub fn view(
        &mut self,
        sensor: &SensorItem,
        firing: &Firing,
        skill: Option<&mut Skill>,
        learns: Option<LearningGun>,
        space: &Space,
    ) -> Option<View<'_>> {
        let (present, step) = (sensor.look(&self.bodies), space.step().seconds);
        let (delay, mut sight) = match skill {
            Some(skill) => (skill.lateness(), skill.perceive(present, step)?),
            None => (0.0, present?),
        };
        let (mut is_guess_sure, mut is_present) = (None, delay == 0.0);
        if let (Some(learns), Some(present)) = (learns, &present) {
            let gunner =
                Gunner::new(firing, present, learns.is_flat, space).late(delay, learns.wait);
            let fired = learns.has_fired.then_some(step);
            is_guess_sure = (self.learning).guess(
                present,
                &mut sight,
                &gunner,
                learns.up,
                sensor.target().is_some(),
                fired,
            );
            is_present &= sight.motion == present.motion;
        }
        let target = (sensor.target()).filter(|_| delay == 0.0 && is_guess_sure.is_none());
        Some(View {
            sight,
            is_guess_sure,
            is_present,
            road: target.and_then(|target| self.roads.get(target).ok()),
        })
    }
}

/// Finds the first shot that meets a target while it is on one of these legs, or else the nearest miss. It returns that
/// leg's motion with the shot. `aim` is for a target that flies straight.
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
    Some((
        motion,
        FiringSolution3d {
            miss_distance,
            expects_hit: false,
            ..shot
        },
    ))
}
