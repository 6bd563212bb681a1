//! The seeker of the source's torpedoes, which can lose its target.

use bevy::math::Vec3;
use deflection_guidance::{Dynamics, Law, Memory, Request};

use super::submarine::DT;

/// A torpedo that has lost its target looks again after this many steps.
const LOOK_EVERY: u32 = 50;
/// The speed at which it leaves the tube.
pub(super) const LAUNCH_SPEED: f32 = 2.0;

pub(super) struct Seeker {
    /// The cosine of the angle from its nose within which it sees.
    cone: f32,
    last_seen: Vec3,
    /// If it has lost the target, the steps until it looks again.
    blind_for: u32,
}

impl Seeker {
    pub fn new(law: Law, target: Vec3) -> Self {
        Self {
            cone: if law == Law::Intercept { 0.5 } else { 0.0 },
            last_seen: target,
            blind_for: 0,
        }
    }

    /// Looks, if it is time to, and says whether it sees the target.
    pub fn sees(&mut self, position: Vec3, heading: Vec3, target: Vec3) -> bool {
        self.blind_for = self.blind_for.saturating_sub(1);
        if self.blind_for == 0 {
            if heading.dot(target - position) >= self.cone * target.distance(position) {
                self.last_seen = target;
            } else {
                self.blind_for = LOOK_EVERY;
            }
        }
        self.blind_for == 0
    }

    /// `naive`'s torque for where the target was last seen, and one that levels the torpedo. Neither is limited yet.
    pub fn search(&self, position: Vec3, heading: Vec3, up: Vec3) -> Vec3 {
        // `naive` never asks for more than 1.
        let unlimited = Dynamics::inertial(1.0, 1.0, 1.0, 1.0, 1.0);
        let request =
            Request::new(unlimited, heading, DT).chasing(self.last_seen - position, Vec3::ZERO);
        Law::Naive.steer(&request, &mut Memory::default()).turn + up.cross(Vec3::Z)
    }
}
