//! Picks out the obstacles that `predictive` would weigh, so that in a crowd a decision does not
//! begin with everyone's course.

use bevy::prelude::*;
use deflection_motion::Torus;

use super::scan::Boxes;
use crate::{Forecast, predictive::MAX_OBSTACLES};

/// Among fewer bodies than this, it costs less to take them all.
const CROWD: usize = 3 * MAX_OBSTACLES / 2;

pub(super) struct Nearest {
    /// Where each body's path has it now, as the planner would find it.
    bodies: Boxes,
    /// The gap at which the next search begins. It changes the work, and not the answer.
    guess: f32,
}

impl Nearest {
    /// Prepares to search these paths; `None` if they are too few to be worth it.
    pub fn among<'a>(
        torus: Torus,
        paths: impl ExactSizeIterator<Item = &'a Forecast> + Clone,
    ) -> Option<Self> {
        (paths.len() >= CROWD).then(|| Self {
            guess: 8.0 * (paths.clone()).fold(1e-6, |most, path| path.radius.max(most)),
            bodies: Boxes::new(torus, paths.map(body)),
        })
    }

    /// Notes that a body has a new path.
    pub fn update(&mut self, index: usize, path: &Forecast) {
        self.bodies.set(index, body(path));
    }

    /// Fills `found` with the nearest [`MAX_OBSTACLES`] of the bodies that count, and a few more, in
    /// order.
    pub fn search(&mut self, from: Vec2, counts: impl Fn(usize) -> bool, found: &mut Vec<usize>) {
        // The last try takes everything, so that the search ends where too few bodies count.
        for is_last in [false, false, false, false, false, true] {
            let gap = if is_last { f32::INFINITY } else { self.guess };
            found.clear();
            self.bodies.within(from, gap, |index| {
                if counts(index) {
                    found.push(index);
                }
            });
            let shortfall = 1.3 * MAX_OBSTACLES as f32 / (found.len() + 1) as f32;
            self.guess = (self.guess * shortfall.sqrt().min(4.0)).clamp(1e-6, f32::MAX);
            if found.len() >= MAX_OBSTACLES {
                return;
            }
        }
    }
}

fn body(path: &Forecast) -> Option<[Vec2; 2]> {
    Some([path.roughly_at(0.0)?, Vec2::splat(path.radius)])
}
