//! A missile's flight under uniform gravity, thrust and drag.
//!
//! The motion is linear in the line of fire, so the places that a missile could be at one time form a
//! sphere. Its centre falls, and its radius grows. Positions here are from the gun, in a frame that
//! moves with the velocity that the missile inherits.

use bevy::prelude::*;

use crate::{Weapon, air::Air};

/// A weapon's flight, ready to be evaluated.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shot {
    muzzle: f32,
    speed: f32,
    /// The first acceleration of the sphere's centre, and of its radius.
    pub pull: Vec3,
    push: f32,
    thrust: f32,
    burn: f32,
    /// Steps make drag act as if it were this share of its size, and a steady force as if it had
    /// begun `lead` seconds early.
    share: f32,
    decay: f32,
    lead: f32,
    /// With this, there is a sphere for each line of fire.
    pub air: Option<Air>,
}

/// Where a missile could be at one time, and how fast that is changing.
#[derive(Clone, Copy)]
pub(crate) struct Sphere {
    pub centre: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    pub growth: f32,
}

impl Shot {
    #[inline]
    pub fn new(weapon: &Weapon, inherited: Vec3) -> Self {
        let (drag, step) = (weapon.drag.max(0.0), weapon.step.unwrap_or(0.0).max(0.0));
        let x = drag * step;
        let lead = step
            * if x < 0.05 {
                0.5 - x * (1.0 / 3.0 - x * (0.25 - x * 0.2))
            } else {
                (x - ops::ln(1.0 + x)) / (x * x)
            };
        let share = 1.0 - drag * lead;
        Self {
            muzzle: weapon.muzzle,
            speed: weapon.speed,
            pull: weapon.gravity - inherited * drag,
            push: weapon.thrust - weapon.speed * drag,
            thrust: weapon.thrust,
            burn: weapon.burn.unwrap_or(f32::INFINITY).max(0.0),
            share,
            decay: drag * share,
            lead,
            air: Air::of(weapon, inherited),
        }
    }

    /// Whether the centre's acceleration is always `pull`.
    #[inline]
    pub fn has_steady_pull(&self) -> bool {
        self.decay == 0.0
    }

    /// The most that the radius ever accelerates.
    #[inline]
    pub fn top_push(&self) -> f32 {
        self.push.max(0.0) - self.thrust.min(0.0)
    }

    #[inline]
    pub fn sphere(&self, time: f32) -> Sphere {
        let (distance, gain) = self.response(time);
        let mut sphere = Sphere {
            centre: self.pull * distance,
            velocity: self.pull * gain,
            radius: self.muzzle + self.speed * time + self.push * distance,
            growth: self.speed + self.push * gain,
        };
        if time > self.burn {
            let (distance, gain) = self.response(time - self.burn);
            sphere.radius -= self.thrust * distance;
            sphere.growth -= self.thrust * gain;
        }
        sphere
    }

    /// The position and velocity of a missile that was fired along `direction`.
    #[inline]
    pub fn at(&self, direction: Vec3, time: f32) -> (Vec3, Vec3) {
        let sphere = (self.air.as_ref())
            .map_or_else(|| self.sphere(time), |air| air.sphere(direction, time));
        (
            sphere.centre + direction * sphere.radius,
            sphere.velocity + direction * sphere.growth,
        )
    }

    /// The distance and the speed that a unit of acceleration gives in `time`, against the drag.
    #[inline]
    fn response(&self, time: f32) -> (f32, f32) {
        if self.decay == 0.0 {
            return (time * (self.lead + time / 2.0), self.lead + time);
        }
        // (1 − e^−x) / x and (x − 1 + e^−x) / x², which for a small x need a series.
        let x = self.decay * time;
        let (once, twice) = if x < 0.5 {
            let terms = [8.0, 7.0, 6.0, 5.0, 4.0, 3.0].into_iter();
            let twice = terms.fold(1.0, |sum, n: f32| 1.0 - x * sum / n) / 2.0;
            (1.0 - x * twice, twice)
        } else {
            let once = (1.0 - ops::exp(-x)) / x;
            (once, (1.0 - once) / x)
        };
        let scaled = self.share * self.share * time;
        (
            time * (self.lead + scaled * twice),
            self.lead + scaled * once,
        )
    }
}
