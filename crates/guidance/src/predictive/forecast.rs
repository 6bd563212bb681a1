//! Where the target is expected to be.

use bevy::math::{Vec2, Vec3};
use deflection_motion::Estimate;
use deflection_snapshot::Save;

use super::{
    attitude::{Pitch, Yaw},
    model::TargetModel,
};
use crate::{Request, finite};

/// How many steps a forecast looks ahead.
pub(super) const STEPS: usize = 128;

/// Thrust that has only just begun is expected to last this many seconds.
const SHORTEST_BURN: f32 = 1.0;

/// For a target that is known only by noisy positions: the seconds in which its turn, its climb, and the
/// rest of its acceleration are expected to fade.
const TURN_LASTS: f32 = 80.0;
const CLIMB_LASTS: f32 = 20.0;
const PUSH_LASTS: f32 = 3.0;
/// Its nose is guessed to point where it will be going in this many seconds. Since that is a guess, only
/// this share of its length counts.
const NOSE_LEAD: f32 = 2.0;
const SURE_LENGTH: f32 = 0.6;

/// The target's hull at one time.
#[derive(Debug, Default, Clone, Copy, Save)]
pub(super) struct Pose {
    /// The centre, from where it was when the forecast was made.
    pub centre: Vec3,
    /// From the centre to the bow.
    pub bow: Vec3,
}

/// The target's poses at even steps of time.
#[derive(Debug, Default, Clone, Save)]
pub(super) struct TargetForecast {
    pub poses: Vec<Pose>,
    /// Seconds between poses.
    pub step: f32,
    pub top_speed: f32,
}

impl TargetForecast {
    /// Flies the fitted craft ahead from its present state.
    pub fn refresh(&mut self, request: &Request, model: &TargetModel, step: f32) {
        let thrust_ends = model.thrust.expected_life() + SHORTEST_BURN;
        let half_length = request.target_heading.map_or(0.0, |_| request.half_length);
        let damping = model.drag * step / 2.0;
        let (mut yaw, mut pitch) = (Yaw::new(model, step), Pitch::new(model, step));
        let (mut centre, mut velocity) = (Vec3::ZERO, request.target_velocity);
        let mut nose = model.nose;
        let mut top_speed_squared = 0.0_f32;
        self.poses.clear();
        for index in 0..=STEPS {
            let bow = nose * half_length;
            self.poses.push(Pose { centre, bow });
            let time = index as f32 * step;
            let course = yaw.advance();
            let slope = pitch.advance(centre.z + velocity.z * step / 2.0);
            let turned = (course * slope.x).extend(slope.y);
            let share = ((thrust_ends - time) / step).clamp(0.0, 1.0);
            let push = (nose.midpoint(turned) * model.thrust.value + model.drift) * share;
            let after = (velocity * (1.0 - damping) + push * step) / (1.0 + damping);
            centre += velocity.midpoint(after) * step;
            top_speed_squared = top_speed_squared.max(velocity.length_squared());
            (nose, velocity) = (turned, after);
        }
        self.step = step;
        self.top_speed = top_speed_squared.sqrt();
    }

    /// Goes by a tracker's estimate, where positions are too noisy to fit a craft to. The target is
    /// taken to keep its speed and go on turning.
    pub fn follow(&mut self, estimate: &Estimate, half_length: f32, step: f32) {
        let [mut velocity, acceleration] =
            [estimate.velocity(), estimate.acceleration()].map(finite::vector);
        let left = |velocity: Vec3| velocity.truncate().perp().extend(0.0);
        let mut yaw =
            left(velocity).dot(acceleration) / velocity.length_squared().max(f32::MIN_POSITIVE);
        let (mut centre, mut push) = (Vec3::ZERO, acceleration - left(velocity) * yaw);
        let fade = |seconds: f32| (1.0 + step / seconds).recip();
        self.poses.clear();
        self.top_speed = 0.0;
        for _ in 0..=STEPS {
            let nose = velocity + (push + left(velocity) * yaw) * NOSE_LEAD;
            let bow = nose.normalize_or_zero() * (half_length * SURE_LENGTH);
            self.poses.push(Pose { centre, bow });
            let level = Vec2::from_angle(yaw * step).rotate(velocity.truncate());
            let after = finite::vector(level.extend(velocity.z * fade(CLIMB_LASTS)) + push * step);
            centre += velocity.midpoint(after) * step;
            (velocity, push, yaw) = (after, push * fade(PUSH_LASTS), yaw * fade(TURN_LASTS));
            self.top_speed = self.top_speed.max(velocity.length());
        }
        self.step = step;
    }

    /// Seconds to the last pose.
    pub fn horizon(&self) -> f32 {
        self.step * STEPS as f32
    }

    /// The point of the hull at `station`, from −1 at the stern to 1 at the bow, after `time`.
    #[inline]
    pub fn point(&self, time: f32, station: f32) -> Vec3 {
        let steps = time / self.step;
        let index = (steps as usize).min(STEPS - 1);
        let [from, to] = [index, index + 1].map(|index| {
            let pose = self.poses[index];
            pose.centre + pose.bow * station
        });
        from + (to - from) * (steps - index as f32)
    }
}
