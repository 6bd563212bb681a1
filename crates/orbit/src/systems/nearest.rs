//! Picks out the obstacles that `predictive` would weigh, so that in a crowd a decision does not
//! begin with a look at everyone.

use bevy::prelude::*;
use deflection_motion::Torus;

use super::grid::Grid;
use crate::{Forecast, predictive::MAX_OBSTACLES};

/// Among fewer bodies than this, it costs less to look at them all.
const CROWD: usize = 2 * MAX_OBSTACLES;

pub(super) struct Nearest {
    torus: Torus,
    grid: Grid,
    /// Each body's radius, and where its path has it now, as the planner would find it.
    bodies: Vec<Option<(Vec2, f32)>>,
    /// No body's edge is further than this from where the grid has its centre.
    slack: f32,
    /// The gap at which the next search begins. It changes the work, and not the answer.
    guess: f32,
}

impl Nearest {
    /// For these paths, if there is a crowd of them.
    pub fn among<'a>(
        torus: Torus,
        paths: impl ExactSizeIterator<Item = &'a Forecast>,
    ) -> Option<Self> {
        if paths.len() < CROWD {
            return None;
        }
        let bodies: Vec<_> = paths.map(body).collect();
        let slack = (bodies.iter().flatten()).fold(f32::MIN_POSITIVE, |most, it| it.1.max(most));
        Some(Self {
            torus,
            grid: Grid::new(torus, bodies.iter().map(|it| Some(it.as_ref()?.0))),
            bodies,
            slack,
            guess: 8.0 * slack,
        })
    }

    /// Notes that a body, which had a path, has a new one.
    pub fn update(&mut self, index: usize, path: &Forecast) {
        let before = std::mem::replace(&mut self.bodies[index], body(path));
        if let Some(((was, _), (is, radius))) = before.zip(self.bodies[index]) {
            self.slack = self.slack.max(radius + self.torus.distance(was, is));
        }
    }

    /// Fills `found` with the nearest [`MAX_OBSTACLES`] of the bodies that count, and a few more, in
    /// order.
    pub fn search(&mut self, from: Vec2, counts: impl Fn(usize) -> bool, found: &mut Vec<usize>) {
        loop {
            let reach = Vec2::splat(self.guess + self.slack);
            if self.grid.search(from, reach, found) {
                self.guess = self.guess.min(f32::MAX) / 2.0;
                return found.retain(|&index| counts(index));
            }
            let is_near = |(at, radius)| self.torus.distance(from, at) - radius <= self.guess;
            found.retain(|&index| self.bodies[index].is_some_and(is_near) && counts(index));
            let shortfall = 1.3 * MAX_OBSTACLES as f32 / (found.len() + 1) as f32;
            self.guess = self.guess.max(self.slack) * shortfall.sqrt().min(2.0);
            if found.len() >= MAX_OBSTACLES {
                return;
            }
        }
    }
}

fn body(path: &Forecast) -> Option<(Vec2, f32)> {
    Some((path.roughly_at(0.0)?, path.radius))
}
