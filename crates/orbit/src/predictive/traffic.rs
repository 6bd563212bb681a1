//! The bodies that an escort could meet, and the cost of passing close to them.

use bevy::prelude::*;

use super::STEPS;
use crate::{Forecast, PlanRequest};

/// Traffic is followed for this many steps. Later than that, everyone will have decided again.
const TRAFFIC_STEPS: usize = 14;

/// Only this many of the nearest obstacles are weighed, which bounds the cost of a decision.
const MAX_OBSTACLES: usize = 96;

/// The gap that an escort tries to keep, in its own radii.
const CLEARANCE: f32 = 2.0;

/// The cost of passing through the centre of a body in the first step, and the factor by which it
/// shrinks in each later step.
const COLLISION: f32 = 40.0;
const FADE: f32 = 0.72;

/// Four bodies' moves through one step, side by side so that one instruction tests them all.
#[derive(Default, Clone, Copy)]
struct FourMoves {
    x: Vec4,
    y: Vec4,
    dx: Vec4,
    dy: Vec4,
    /// The square of the distance to keep from each; zero in an unused lane.
    keep: Vec4,
}

#[derive(Default)]
pub(super) struct Traffic {
    moves: Vec<FourMoves>,
    /// Step `n` owns the moves from `starts[n]` up to `starts[n + 1]`.
    starts: [usize; TRAFFIC_STEPS + 1],
}

impl Traffic {
    /// Gathers what any burn could bring the craft near, given where it would `coast`.
    pub fn new(request: &PlanRequest, coast: &[Vec2; STEPS + 1], step: f32) -> Self {
        let torus = request.torus;
        let bodies = request.obstacles.iter().copied().chain(request.target);
        let mut bodies: Vec<(&Forecast, Vec2)> = bodies
            .filter_map(|body| Some((body, body.roughly_at(0.0)?)))
            .collect();
        if bodies.len() > MAX_OBSTACLES {
            let gap = |(body, at): &(&Forecast, Vec2)| torus.distance(coast[0], *at) - body.radius;
            let mut gaps = bodies.iter().map(gap).collect::<Vec<_>>();
            let furthest = *gaps
                .select_nth_unstable_by(MAX_OBSTACLES - 1, f32::total_cmp)
                .1;
            bodies.retain(|body| gap(body) <= furthest);
            bodies.truncate(MAX_OBSTACLES);
        }

        let mut traffic = Self::default();
        for index in 0..TRAFFIC_STEPS {
            let (start, end) = (index as f32 * step, (index + 1) as f32 * step);
            let own = coast[index + 1] - coast[index];
            // Tidal forces amplify a burn's effect, so this exceeds ½ × thrust × time².
            let freedom = 0.6 * request.flight.engine.thrust * end * end;
            let mut lane = 0;
            for (body, at) in &mut bodies {
                let next = body.roughly_at(end).unwrap_or(*at);
                let (from, movement) = (torus.nearest_image(coast[index], *at), next - *at);
                *at = next;
                let keep = body.radius + (1.0 + CLEARANCE) * request.radius;
                let near = keep + freedom + (movement - own).abs().element_sum();
                let far = from.distance_squared(coast[index]) > near * near;
                if far || body.impact().is_some_and(|impact| impact.time < start) {
                    continue;
                }
                if lane == 0 {
                    traffic.moves.push(FourMoves::default());
                }
                if let Some(four) = traffic.moves.last_mut() {
                    (four.x[lane], four.y[lane]) = from.into();
                    (four.dx[lane], four.dy[lane]) = movement.into();
                    four.keep[lane] = keep * keep;
                }
                lane = (lane + 1) % 4;
            }
            traffic.starts[index + 1] = traffic.moves.len();
        }
        traffic
    }

    /// The cost of flying through these places. It stops counting once past `limit`.
    pub fn cost(&self, places: &[Vec2; STEPS + 1], limit: f32) -> f32 {
        let tiny = Vec4::splat(1e-12);
        let (mut cost, mut weight) = (0.0, COLLISION);
        for index in 0..TRAFFIC_STEPS {
            let (from, own) = (places[index], places[index + 1] - places[index]);
            let mut sum = Vec4::ZERO;
            for four in &self.moves[self.starts[index]..self.starts[index + 1]] {
                let (x, y) = (four.x - from.x, four.y - from.y);
                let (dx, dy) = (four.dx - own.x, four.dy - own.y);
                let share = -(x * dx + y * dy) / (dx * dx + dy * dy).max(tiny);
                let share = share.clamp(Vec4::ZERO, Vec4::ONE);
                let (x, y) = (x + dx * share, y + dy * share);
                let depth = (four.keep - x * x - y * y).max(Vec4::ZERO) / four.keep.max(tiny);
                sum += depth * depth * depth;
            }
            cost += weight * sum.element_sum();
            if cost > limit {
                break;
            }
            weight *= FADE;
        }
        cost
    }
}
