//! A law's input.

use bevy::math::Vec3;
use deflection_motion::{Estimate, Torus};

use crate::{Dynamics, finite};

/// A torpedo and its target at one instant, with z up. In 2D every z is zero.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Request {
    pub(crate) dynamics: Dynamics,
    pub(crate) dt: f32,
    pub(crate) heading: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) spin: Vec3,
    pub(crate) stall: f32,
    pub(crate) recovery: Option<f32>,
    pub(crate) gain: f32,
    pub(crate) torus: Torus,
    pub(crate) offset: Vec3,
    pub(crate) target_velocity: Vec3,
    pub(crate) target_heading: Option<Vec3>,
    pub(crate) half_length: f32,
    pub(crate) reach: f32,
    pub(crate) target_acceleration: Option<Vec3>,
    pub(crate) estimate: Option<Estimate>,
    pub(crate) gravity: Vec3,
}

impl Request {
    /// The navigation gain of the two `pn3d` laws, unless [`with_gain`](Self::with_gain) sets it.
    pub const DEFAULT_GAIN: f32 = 5.0;

    /// A torpedo at full speed along `heading`, which is steered every `dt` seconds. Name its
    /// target with [`chasing`](Self::chasing). A heading of no length counts as +x.
    pub fn new(dynamics: Dynamics, heading: Vec3, dt: f32) -> Self {
        let heading = finite::vector(heading).normalize_or(Vec3::X);
        Self {
            dynamics,
            dt: finite::size(dt).max(1e-6),
            heading,
            velocity: heading * dynamics.speed,
            spin: Vec3::ZERO,
            stall: 0.0,
            recovery: None,
            gain: Self::DEFAULT_GAIN,
            torus: Torus::UNBOUNDED,
            offset: Vec3::ZERO,
            target_velocity: Vec3::ZERO,
            target_heading: None,
            half_length: 0.0,
            reach: 0.0,
            target_acceleration: None,
            estimate: None,
            gravity: Vec3::ZERO,
        }
    }

    /// Sets the target, whose centre is `offset` from the torpedo. `velocity` is the target's own.
    #[must_use]
    pub fn chasing(mut self, offset: Vec3, velocity: Vec3) -> Self {
        self.offset = finite::vector(offset);
        self.target_velocity = finite::vector(velocity);
        (self.target_acceleration, self.estimate) = (None, None);
        self
    }

    /// Sets a target that is known only by a `Tracker`'s estimate. Use it in place of
    /// [`chasing`](Self::chasing). The estimate's position is the offset from the torpedo: see [`Estimate::relative_to`].
    #[must_use]
    pub fn tracking(self, target: Estimate) -> Self {
        Self {
            target_acceleration: Some(finite::vector(target.acceleration())),
            estimate: Some(target),
            ..self.chasing(target.position(), target.velocity())
        }
    }

    /// Tells a law of your own the pull of gravity on the torpedo. Ours take it to be weightless.
    #[must_use]
    pub fn with_gravity(mut self, pull: Vec3) -> Self {
        self.gravity = finite::vector(pull);
        self
    }

    /// Sets where the target points, which lets `predictive` tell its thrust from its drag.
    #[must_use]
    pub fn with_target_heading(mut self, heading: Vec3) -> Self {
        self.target_heading = finite::vector(heading).try_normalize();
        self
    }

    /// Sets the target's size. A hit is coming within `reach` of a line that runs `half_length` each way from the
    /// target's centre along its heading. Without this the target is a point.
    #[must_use]
    pub fn with_hull(mut self, reach: f32, half_length: f32) -> Self {
        self.reach = finite::size(reach);
        self.half_length = finite::size(half_length);
        self
    }

    /// Sets the velocity and the spin, in radians a second about its axis, of a torpedo with
    /// [momentum](Dynamics::inertial).
    #[must_use]
    pub fn with_motion(mut self, velocity: Vec3, spin: Vec3) -> Self {
        self.velocity = finite::vector(velocity);
        self.spin = finite::vector(spin);
        self
    }

    /// Says that for the next `seconds` the torpedo can turn, but has no thrust and cannot hit.
    #[must_use]
    pub fn with_stall(mut self, seconds: f32) -> Self {
        self.stall = finite::size(seconds);
        self
    }

    /// Says that the torpedo survives a hit: it stops dead, [stalls](Self::with_stall) for `seconds` and then
    /// attacks again. `predictive` then prefers a hit that sets up the next.
    #[must_use]
    pub fn with_recovery(mut self, seconds: f32) -> Self {
        self.recovery = Some(finite::size(seconds));
        self
    }

    /// Sets the navigation gain of the two `pn3d` laws.
    #[must_use]
    pub fn with_gain(mut self, gain: f32) -> Self {
        self.gain = finite::size(gain);
        self
    }

    /// Makes x and y wrap, so the offset may be to any image of the target.
    #[must_use]
    pub fn on_torus(mut self, torus: Torus) -> Self {
        self.torus = torus;
        self
    }

    /// Where the torpedo points, of length 1.
    pub fn heading(&self) -> Vec3 {
        self.heading
    }

    /// The torpedo's velocity.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Its fastest steady turn, in radians a second.
    pub fn turn_rate(&self) -> f32 {
        self.dynamics.turn_rate()
    }

    /// The seconds until it is next steered.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The pull of gravity where it is.
    pub fn gravity(&self) -> Vec3 {
        self.gravity
    }

    /// How close it must come to hit.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The target's velocity.
    pub fn target_velocity(&self) -> Vec3 {
        self.target_velocity
    }

    /// The target's acceleration; zero until it has been seen twice.
    pub fn target_acceleration(&self) -> Vec3 {
        self.target_acceleration.unwrap_or_default()
    }

    /// The target's path: the offset from where the torpedo is now to where the target's nearest image
    /// will be in `seconds`.
    pub fn target_at(&self, seconds: f32) -> Vec3 {
        let steady = Estimate::new(self.offset, self.target_velocity)
            .with_acceleration(self.target_acceleration());
        let target = self.estimate.unwrap_or(steady);
        finite::vector(self.image_near(Vec3::ZERO) + target.at(seconds).0 - target.position())
    }

    /// The offset to the image of the target that is closest to the offset `near`.
    pub(crate) fn image_near(&self, near: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = self.offset;
        let image = self.torus.nearest_image(near.truncate(), (x, y).into());
        finite::vector(image.extend(z))
    }
}
