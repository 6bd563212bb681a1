//! A model of the target's motion, fitted to what has been observed.
//!
//! The target is taken to be a craft: it thrusts along a nose that yaws and pitches, against drag.

use bevy::math::{Vec2, Vec3};
use deflection_snapshot::Save;

use crate::Request;

/// A nose that turns slower than this, in radians a second, is being held still.
pub(super) const STILL_RATE: f32 = 2e-3;

/// A value, and for how many seconds its size has been about the same.
#[derive(Debug, Default, Clone, Copy, Save)]
pub(super) struct Trend {
    pub value: f32,
    age: f32,
}

impl Trend {
    fn observe(&mut self, value: f32, dt: f32) {
        let (before, now) = (self.value.abs(), value.abs());
        let steady = (now - before).abs() <= 0.5 * now.max(before);
        self.age = if steady { self.age + dt } else { 0.0 };
        self.value = value;
    }

    /// Seconds for which it is expected to go on. A steady circle is soon trusted to the end of the
    /// forecast, and a brief turn is not.
    pub fn expected_life(&self) -> f32 {
        4.0 * self.age
    }
}

/// Where a back-and-forth motion last reversed, at each end.
#[derive(Debug, Default, Clone, Copy, Save)]
pub(super) struct Oscillation {
    /// The last rate that was not zero.
    pub rate: f32,
    pub low: Option<f32>,
    pub high: Option<f32>,
}

impl Oscillation {
    fn observe(&mut self, rate: f32, place: f32) {
        if rate.abs() < STILL_RATE {
            return;
        }
        if rate * self.rate < 0.0 {
            let end = if rate > 0.0 {
                &mut self.low
            } else {
                &mut self.high
            };
            *end = Some(place);
        }
        self.rate = rate;
    }

    /// Returns this swing, measured with `place` as zero.
    pub fn measured_from(self, place: f32) -> Self {
        let [low, high] = [self.low, self.high].map(|end| end.map(|end| end - place));
        Self { low, high, ..self }
    }

    /// The end that it is moving towards, if it has turned back there before.
    pub fn end_ahead(&self) -> Option<f32> {
        if self.rate > 0.0 { self.high } else { self.low }
    }

    /// Reverses the rate if `place` is beyond the end that it is moving towards.
    pub fn turns_back(&mut self, place: f32) -> bool {
        let beyond = self
            .end_ahead()
            .is_some_and(|end| (place - end) * self.rate > 0.0);
        if beyond {
            self.rate = -self.rate;
        }
        beyond
    }
}

/// The fitted craft.
#[derive(Debug, Default, Clone, Save)]
pub(super) struct TargetModel {
    /// The unit direction of its nose, or zero while that is unknown.
    pub nose: Vec3,
    /// Acceleration along the nose.
    pub thrust: Trend,
    /// Acceleration that neither thrust nor drag explains, such as gravity's.
    pub drift: Vec3,
    pub drag: f32,
    /// How fast it yaws, in radians a second anticlockwise.
    pub yaw: Trend,
    /// How fast its nose rises, in radians a second.
    pub pitch: f32,
    /// The sine of the largest angle from the level that its nose has made.
    pub steepest: f32,
    /// How far it has yawed since it was first seen.
    pub bearing: f32,
    /// The bearings at which its yaw has reversed.
    pub yaw_swing: Oscillation,
    /// How far it has risen since it was first seen.
    pub height: f32,
    /// The heights at which its pitching has reversed.
    pub pitch_swing: Oscillation,
    /// The two sums of a least-squares fit of the drag.
    drag_fit: Vec2,
}

impl TargetModel {
    /// Takes in one step of the target's motion.
    pub fn observe(&mut self, request: &Request, acceleration: Vec3) {
        let (velocity, dt) = (request.target_velocity, request.dt);
        if let Some(nose) = request.target_heading {
            // Across the nose there is no thrust, so what slows the target there is drag.
            let slip = velocity.reject_from_normalized(nose);
            self.drag_fit += Vec2::new(-acceleration.dot(slip), slip.length_squared());
            let least = (1e-4 * request.dynamics.speed * request.dynamics.speed).clamp(1e-30, 1e-6);
            self.drag = (self.drag_fit.x / self.drag_fit.y.max(least)).clamp(0.0, 2.0);
        }
        let push = acceleration + velocity * self.drag;
        let nose = request.target_heading.unwrap_or(push.normalize_or_zero());
        self.thrust.observe(push.dot(nose), dt);
        self.drift = push - nose * self.thrust.value;

        // One step's turn is small, so its sine serves for the angle.
        let (before, now) = (self.nose.truncate(), nose.truncate());
        let level = before.length() * now.length();
        let (yawed, pitched) = if level > 1e-6 {
            (
                before.perp_dot(now) / level,
                (nose.z - self.nose.z) / level.sqrt(),
            )
        } else {
            (0.0, 0.0)
        };
        self.yaw.observe(yawed / dt, dt);
        self.pitch = pitched / dt;
        self.bearing += yawed;
        self.height += velocity.z * dt;
        self.yaw_swing.observe(self.yaw.value, self.bearing);
        self.pitch_swing.observe(self.pitch, self.height);
        self.steepest = self.steepest.max(nose.z.abs());
        self.nose = nose;
    }
}
