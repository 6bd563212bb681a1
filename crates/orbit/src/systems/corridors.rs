//! Rules out most pairs of paths cheaply, for a tick in which many have to be compared.

use std::array::from_fn;

use bevy::prelude::*;
use deflection_motion::Torus;

use super::{compare::LOOK_AHEAD, grid::Grid};
use crate::Forecast;

/// The straight legs that stand for a path, in fours, so that one instruction tests four.
const FOURS: usize = 3;
const LEGS: usize = 4 * FOURS;
const LEG: f32 = LOOK_AHEAD / LEGS as f32;

/// A path as straight legs, which begin and end at the same times for every body.
struct Corridor {
    /// For each axis, the middle of each leg, and the move from there to its end.
    middles: [[Vec4; FOURS]; 2],
    halves: [[Vec4; FOURS]; 2],
    /// On each axis, all of the body keeps within this distance of its place on a leg.
    width: Vec2,
    /// The box round all of it: its centre, and half its size.
    centre: Vec2,
    extent: Vec2,
}

impl Corridor {
    fn of(path: &Forecast) -> Option<Self> {
        path.position_at(0.0).filter(|_| !path.is_empty())?;
        let ends: [Vec2; LEGS + 1] =
            from_fn(|end| path.position_at(end as f32 * LEG).unwrap_or_default());
        let mut bend = Vec2::ZERO;
        for point in path.points().take_while(|point| point.time < LOOK_AHEAD) {
            let legs = point.time.max(0.0) / LEG;
            let leg = (legs as usize).min(LEGS - 1);
            let straight = ends[leg].lerp(ends[leg + 1], legs - leg as f32);
            bend = bend.max((point.position - straight).abs());
        }
        let (low, high) = (ends.iter()).fold((ends[0], ends[0]), |(low, high), end| {
            (low.min(*end), high.max(*end))
        });
        // The margin covers rounding, so that the exact test alone decides.
        let width = 1.01 * (bend + path.radius) + 1e-4 * (low.abs() + high.abs());
        let each_leg = |sign: f32| {
            let half = |axis: usize, leg: usize| 0.5 * (ends[leg + 1] + sign * ends[leg])[axis];
            from_fn(|axis| {
                from_fn(|four| Vec4::from_array(from_fn(|lane| half(axis, 4 * four + lane))))
            })
        };
        Some(Self {
            middles: each_leg(1.0),
            halves: each_leg(-1.0),
            width,
            centre: 0.5 * (low + high),
            extent: 0.5 * (high - low) + width,
        })
    }

    fn may_meet(&self, other: &Self, torus: &Torus) -> bool {
        let is_apart = |axis: usize, four: usize| {
            let offset = other.middles[axis][four] - self.middles[axis][four];
            let offset = torus.shortest_along(axis, offset);
            let drift = (other.halves[axis][four] - self.halves[axis][four]).abs();
            (offset.abs()).cmpgt(drift + (self.width[axis] + other.width[axis]))
        };
        (0..FOURS).any(|four| !(is_apart(0, four) | is_apart(1, four)).all())
    }
}

/// Every body's corridor.
pub(super) struct Corridors {
    torus: Torus,
    all: Vec<Option<Corridor>>,
    grid: Grid,
    largest: Vec2,
}

impl Corridors {
    pub fn new<'a>(torus: Torus, paths: impl Iterator<Item = &'a Forecast>) -> Self {
        let all: Vec<_> = paths.map(Corridor::of).collect();
        Self {
            torus,
            grid: Grid::new(torus, all.iter().map(|it| Some(it.as_ref()?.centre))),
            largest: (all.iter().flatten()).fold(Vec2::ZERO, |most, it| most.max(it.extent)),
            all,
        }
    }

    /// Fills `found` with every body that may touch this one in the time looked ahead, in order.
    pub fn search(&mut self, body: usize, found: &mut Vec<usize>) {
        let Some(own) = &self.all[body] else {
            return found.clear();
        };
        let reach = own.extent + self.largest;
        self.grid.search(own.centre, reach, found);
        let may_meet = |other: &Corridor| own.may_meet(other, &self.torus);
        found.retain(|&other| self.all[other].as_ref().is_some_and(may_meet));
    }
}
