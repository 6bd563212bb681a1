//! Where the target is expected to be.

use bevy::math::Vec3;
use deflection_snapshot::Save;

use super::{
    attitude::{Pitch, Yaw},
    model::TargetModel,
};
use crate::Request;

/// How many steps a forecast looks ahead.
pub(super) const STEPS: usize = 128;

/// Thrust that has only just begun is expected to last this many seconds.
const SHORTEST_BURN: f32 = 1.0;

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
