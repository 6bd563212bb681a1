//! Sources of gravity that go round on rails.

use std::{f64::consts::TAU, sync::LazyLock};

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{DT, Well};

/// A whole turn, in the units of a phase. Whole numbers wrap exactly, so a moon never drifts.
const TURN: f64 = u64::MAX as f64;
/// The top this many bits of a phase choose a direction from the table.
const BITS: u32 = 10;

/// Evenly spaced unit vectors. Every step of every prediction places each moon, and a sine for
/// each would be most of its cost.
static DIRECTIONS: LazyLock<[Vec2; 1 << BITS]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        Vec2::from_angle((TAU * index as f64 / f64::from(1 << BITS)) as f32)
    })
});

/// A well that goes round a fixed point at a steady rate: a moon, or one of twin stars. Nothing
/// pulls it off its rail. Give it to [`Gravity::with_moons`](crate::Gravity::with_moons).
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Moon {
    /// Its pull and its size, with the point that it goes round as the centre.
    hub: Well,
    orbit: f32,
    /// Its angle now, and what each tick adds to that.
    phase: u64,
    step: u64,
}

fn phase(radians: f64) -> u64 {
    ((radians / TAU).rem_euclid(1.0) * TURN) as u64
}

impl Moon {
    /// A moon with this `gm` and `radius`, at `orbit` from the centre of `planet` and at `angle`. It
    /// goes anticlockwise at the speed of a circular orbit, and its pull reaches as far as the planet's.
    pub fn orbiting(planet: &Well, orbit: f32, angle: f32, gm: f32, radius: f32) -> Self {
        let pull = planet.pull(Vec2::X * orbit).x;
        let rate = (f64::from(pull) / f64::from(orbit)).sqrt();
        let hub = Well {
            gm,
            radius,
            ..*planet
        };
        Self::new(hub, orbit, angle, rate)
    }

    /// Two stars like `star` that circle each other about its centre, each `orbit` from it. The
    /// first is at `angle`.
    pub fn twins(star: &Well, orbit: f32, angle: f32) -> [Self; 2] {
        let pull = star.pull(Vec2::X * 2.0 * orbit).x;
        let rate = (f64::from(pull) / f64::from(orbit)).sqrt();
        let first = Self::new(*star, orbit, angle, rate);
        let phase = first.phase.wrapping_add(1 << 63);
        [first, Self { phase, ..first }]
    }

    fn new(hub: Well, orbit: f32, angle: f32, rate: f64) -> Self {
        Self {
            hub,
            orbit,
            phase: phase(angle.into()),
            step: phase(rate * f64::from(DT)),
        }
    }

    /// The point that it goes round.
    pub fn hub(&self) -> Vec2 {
        self.hub.centre
    }

    /// Its distance from that point.
    pub fn orbit(&self) -> f32 {
        self.orbit
    }

    /// Its speed along its orbit, in world units a second.
    pub fn speed(&self) -> f32 {
        (self.step as f64 / TURN * TAU) as f32 * self.orbit / DT
    }

    /// The well that it is, this many ticks from now. Its centre is not wrapped.
    #[inline]
    pub fn well_after(&self, ticks: i32) -> Well {
        let phase = (self.phase).wrapping_add(self.step.wrapping_mul(i64::from(ticks) as u64));
        let rest =
            (phase << BITS >> 40) as u32 as f32 * (TAU / (1_u64 << (24 + BITS)) as f64) as f32;
        let nearest = DIRECTIONS[(phase >> (64 - BITS)) as usize];
        let direction = nearest.rotate(Vec2::new(1.0 - 0.5 * rest * rest, rest));
        Well {
            centre: self.hub.centre + direction * self.orbit,
            ..self.hub
        }
    }

    pub(crate) fn advance(&mut self) {
        self.phase = self.phase.wrapping_add(self.step);
    }

    /// Whether it is the same moon, wherever each has got to.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.hub, self.orbit, self.step) == (other.hub, other.orbit, other.step)
    }
}
