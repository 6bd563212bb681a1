//! The pull of planets.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use deflection_snapshot::{Save, StateHasher};

use crate::{
    DT, Moon, Torus,
    lanes::{Lanes, One, Vectors},
};

/// The share of a well's reach beyond which its pull fades.
const FADE_START: f32 = 0.8;

/// Stars that circle each other count as one body of this many times their orbit. The orbits that
/// last round that body are then more than 2.4 times as wide as the stars are apart.
const PAIR_SIZE: f32 = 3.2;

/// Marks a body that ignores gravity.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Weightless;

/// A source of gravity with a solid surface, at which predicted paths end. To be told when
/// something hits it, spawn a weightless body of the same size there.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Well {
    /// Its position, in world units.
    pub centre: Vec2,
    /// At distance r it pulls with `gm` / r².
    pub gm: f32,
    /// The radius of its surface.
    pub radius: f32,
    /// The pull is at full strength out to 0.8 of this distance, and fades smoothly to zero at it.
    #[cfg_attr(
        feature = "serde",
        serde(with = "crate::unlimited", default = "crate::unlimited::value")
    )]
    pub reach: f32,
}

impl Well {
    /// A well whose pull never fades.
    pub fn new(centre: Vec2, gm: f32, radius: f32) -> Self {
        Self {
            centre,
            gm,
            radius,
            reach: f32::INFINITY,
        }
    }

    /// A well in the middle of an arena. Its pull ends at the nearer edges, so that a body feels
    /// no jump in force as it crosses one.
    pub fn central(torus: Torus, gm: f32, radius: f32) -> Self {
        let half = torus.centre().min_element();
        Self {
            reach: if half > 0.0 { half } else { f32::INFINITY },
            ..Self::new(torus.centre(), gm, radius)
        }
    }

    /// The radii of circular orbits that last: clear of the surface, and deep enough that a small
    /// kick does not escape. Where the surface leaves no such room, it is the one best radius.
    pub fn lasting_orbits(&self, body_radius: f32) -> RangeInclusive<f32> {
        let touching = self.radius + body_radius;
        let (low, high) = (1.5 * touching, 0.6 * self.reach);
        if low <= high {
            return low..=high;
        }
        let best = (0.5 * (touching + FADE_START * self.reach)).max(1.05 * touching);
        best..=best
    }

    /// The pull on a body from which the centre lies at `offset`.
    pub(crate) fn pull(&self, offset: Vec2) -> Vec2 {
        self.pulls(One::splat(offset)).into()
    }

    #[inline(always)]
    fn pulls<N: Lanes>(&self, offsets: Vectors<N>) -> Vectors<N> {
        // Under the surface the pull falls off to nothing, so that it is finite at the centre. A well
        // that has no surface does that within one unit.
        let surface = if self.radius > 0.0 { self.radius } else { 1.0 };
        let distance = offsets.length().at_least(surface);
        let strength = N::splat(self.gm) / (distance * distance * distance);
        let fades = distance.exceeds(FADE_START * self.reach);
        if !N::any(fades) {
            return offsets * strength;
        }
        let left = ((N::splat(1.0) - distance / self.reach) / (1.0 - FADE_START)).at_least(0.0);
        let faded = strength * (left * left * (N::splat(3.0) - left * 2.0));
        offsets * faded.or(fades, strength)
    }
}

impl<N: Lanes> Vectors<N> {
    /// The acceleration at each of these points, when the moons have moved on by this many ticks.
    #[inline(always)]
    pub fn pull_after(self, gravity: &Gravity, ticks: i32) -> Self {
        // `sum` is not inlined, and this is the innermost step of every prediction.
        let mut pull = Self::splat(Vec2::ZERO);
        for well in gravity.fixed_wells() {
            pull = pull + well.pulls(self.delta_to(well.centre, &gravity.torus));
        }
        for moon in &gravity.moons {
            let well = moon.well_after(ticks);
            pull = pull + well.pulls(self.delta_to(well.centre, &gravity.torus));
        }
        pull
    }

    /// At which of these points a body of this radius touches a well's surface, when the moons have
    /// moved on by this many ticks.
    #[inline(always)]
    pub fn touch_surface_after(self, gravity: &Gravity, radius: f32, ticks: i32) -> N::Mask {
        let touch = |well: &Well| {
            let offset = (Self::splat(well.centre) - self).shortest(&gravity.torus);
            let reach = well.radius + radius;
            offset.dot(offset).is_at_most(reach * reach)
        };
        let mut touching = N::Mask::default();
        for well in gravity.fixed_wells() {
            touching = touching | touch(well);
        }
        for moon in &gravity.moons {
            touching = touching | touch(&moon.well_after(ticks));
        }
        touching
    }
}

/// Every source of gravity in an arena.
#[derive(Resource, Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Resource))]
pub struct Gravity {
    torus: Torus,
    /// The fixed ones, and then each moon where it is now.
    wells: Vec<Well>,
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "Vec::is_empty")
    )]
    moons: Vec<Moon>,
}

impl Save for Gravity {
    fn digest(&self, hasher: &mut StateHasher) {
        self.torus.digest(hasher);
        self.wells.digest(hasher);
        self.moons.iter().for_each(|moon| moon.digest(hasher));
    }
}

impl Gravity {
    /// No gravity at all. Pass it to a prediction in open space.
    pub const NONE: &'static Self = &Self {
        torus: Torus::UNBOUNDED,
        wells: Vec::new(),
        moons: Vec::new(),
    };

    /// The sum of these wells' pulls.
    pub fn new(torus: Torus, wells: impl IntoIterator<Item = Well>) -> Self {
        Self {
            torus,
            wells: wells.into_iter().collect(),
            moons: Vec::new(),
        }
    }

    /// Adds wells that move. `PhysicsPlugin` moves them; without it, call [`advance`](Self::advance)
    /// sixty times a second.
    #[must_use]
    pub fn with_moons(mut self, moons: impl IntoIterator<Item = Moon>) -> Self {
        for moon in moons {
            self.wells.push(moon.well_after(0));
            self.moons.push(moon);
        }
        self
    }

    /// Moves each moon on by one tick.
    pub fn advance(&mut self) {
        for (moon, well) in self.moons.iter_mut().rev().zip(self.wells.iter_mut().rev()) {
            moon.advance();
            *well = moon.well_after(0);
        }
    }

    /// The wells that move.
    #[inline]
    pub fn moons(&self) -> &[Moon] {
        &self.moons
    }

    /// The wells that stay where they are.
    #[inline]
    pub fn fixed_wells(&self) -> &[Well] {
        &self.wells[..self.wells.len().saturating_sub(self.moons.len())]
    }

    /// What lasting orbits go round: each fixed well or, where all of them move, one well that
    /// stands for them all.
    pub fn primaries(&self) -> impl Iterator<Item = Well> {
        let pair = self.moons.first().filter(|_| self.fixed_wells().is_empty());
        let pair = pair.map(|first| Well {
            centre: first.hub(),
            gm: self.wells.iter().map(|well| well.gm).sum(),
            radius: (self.moons.iter()).fold(0.0, |most, moon| {
                let clear = moon.orbit() + moon.well_after(0).radius;
                clear.max(PAIR_SIZE * moon.orbit()).max(most)
            }),
            ..first.well_after(0)
        });
        let pair = pair.filter(|_| self.moons.iter().any(|moon| moon.speed() > 0.0));
        let wells = match pair {
            None if self.fixed_wells().is_empty() => self.wells(),
            _ => self.fixed_wells(),
        };
        wells.iter().copied().chain(pair)
    }

    /// Whether the two have the same wells and moons, wherever the moons have got to.
    pub fn is_same_system(&self, other: &Self) -> bool {
        (self.torus, self.fixed_wells()) == (other.torus, other.fixed_wells())
            && self.moons.len() == other.moons.len()
            && (self.moons.iter().zip(&other.moons)).all(|(ours, theirs)| ours.is_same(theirs))
    }

    /// The sources, with each moon where it is now; empty where there is no gravity.
    #[inline]
    pub fn wells(&self) -> &[Well] {
        &self.wells
    }

    /// The acceleration at `position`, which need not be wrapped.
    #[inline]
    pub fn pull(&self, position: Vec2) -> Vec2 {
        self.pull_after(position, 0)
    }

    /// The acceleration at `position` when the moons have moved on by this many ticks. Use it to look
    /// ahead.
    #[inline(always)]
    pub fn pull_after(&self, position: Vec2, ticks: i32) -> Vec2 {
        One::splat(position).pull_after(self, ticks).into()
    }

    /// Whether a body of this radius touches a well's surface.
    #[inline]
    pub fn touches_surface(&self, position: Vec2, radius: f32) -> bool {
        self.touches_surface_after(position, radius, 0)
    }

    /// Whether a body of this radius touches a well's surface when the moons have moved on by this
    /// many ticks. Use it to look ahead.
    #[inline]
    pub fn touches_surface_after(&self, position: Vec2, radius: f32, ticks: i32) -> bool {
        One::splat(position).touch_surface_after(self, radius, ticks)
    }

    /// The velocity that puts a body at `position` in an anticlockwise circular orbit of the
    /// nearest [primary](Self::primaries); zero where nothing pulls.
    pub fn circular_velocity(&self, position: Vec2) -> Vec2 {
        let offsets = self.primaries();
        let Some(inward) = offsets
            .map(|well| self.torus.delta(position, well.centre))
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        else {
            return Vec2::ZERO;
        };
        // What a moon adds to the pull comes and goes, and is left out.
        let mut pull = Vec2::ZERO;
        for well in self.primaries() {
            // A pair's radius is no surface, and its pull does not fall off within it.
            let is_pair = !self.wells.contains(&well);
            let radius = if is_pair { 0.0 } else { well.radius };
            let offset = self.torus.delta(position, well.centre);
            pull += Well { radius, ..well }.pull(offset);
        }
        let speed = pull.dot(inward).max(0.0).sqrt();
        // A body's velocity is that of its last step, so half a tick's pull is taken off.
        -inward.perp().normalize_or_zero() * speed - pull * (DT / 2.0)
    }
}
