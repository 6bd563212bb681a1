//! A law's input.

use bevy::math::Vec3;
use deflection_physics::Torus;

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
        }
    }

    /// The target's centre is `offset` from the torpedo, and `velocity` is the target's own.
    #[must_use]
    pub fn chasing(mut self, offset: Vec3, velocity: Vec3) -> Self {
        self.offset = finite::vector(offset);
        self.target_velocity = finite::vector(velocity);
        self
    }

    /// Where the target points, which lets `predictive` tell its thrust from its drag.
    #[must_use]
    pub fn with_target_heading(mut self, heading: Vec3) -> Self {
        self.target_heading = finite::vector(heading).try_normalize();
        self
    }

    /// A hit is coming within `reach` of a line that runs `half_length` each way from the
    /// target's centre along its heading. Without this the target is a point.
    #[must_use]
    pub fn with_hull(mut self, reach: f32, half_length: f32) -> Self {
        self.reach = finite::size(reach);
        self.half_length = finite::size(half_length);
        self
    }

    /// The velocity and the spin, in radians a second about its axis, of a torpedo with
    /// [momentum](Dynamics::inertial).
    #[must_use]
    pub fn with_motion(mut self, velocity: Vec3, spin: Vec3) -> Self {
        self.velocity = finite::vector(velocity);
        self.spin = finite::vector(spin);
        self
    }

    /// For the next `seconds` the torpedo can turn, but has no thrust and cannot hit.
    #[must_use]
    pub fn with_stall(mut self, seconds: f32) -> Self {
        self.stall = finite::size(seconds);
        self
    }

    /// The torpedo survives a hit: it stops dead, [stalls](Self::with_stall) for `seconds` and then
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

    /// The offset to the image of the target that is closest to the offset `near`.
    pub(crate) fn image_near(&self, near: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = self.offset;
        let image = self.torus.nearest_image(near.truncate(), (x, y).into());
        finite::vector(image.extend(z))
    }
}
