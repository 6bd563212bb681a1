//! The bodies that an escort could meet, and the cost of passing close to them.

use bevy::prelude::*;

use super::STEPS;
use crate::{Forecast, PlanRequest};

/// Traffic is followed for this many steps. Later than that, everyone will have decided again.
const TRAFFIC_STEPS: usize = 14;

/// Only this many of the nearest obstacles are weighed, which bounds the cost of a decision.
pub(crate) const MAX_OBSTACLES: usize = 96;

/// The gap that an escort tries to keep, in its own radii.
const CLEARANCE: f32 = 2.0;

/// The cost of passing through the centre of a body in the first step, and the factor by which it
/// shrinks in each later step.
const COLLISION: f32 = 40.0;
const FADE: f32 = 0.72;

/// Four bodies' moves through one step, side by side so that one instruction tests them all.
#[derive(Clone, Copy)]
struct FourMoves {
    x: Vec4,
    y: Vec4,
    dx: Vec4,
    dy: Vec4,
    /// The square of the distance to keep from each; zero in an unused lane.
    keep: Vec4,
}

/// Where a body is at the start of each step.
struct Course {
    places: [Vec2; TRAFFIC_STEPS + 1],
    radius: f32,
    /// When it meets a surface; infinite if it does not.
    crash: f32,
}

impl Course {
    fn of(&(body, now): &(&Forecast, Vec2), step: f32) -> Self {
        let mut places = [now; TRAFFIC_STEPS + 1];
        for (index, place) in places.iter_mut().enumerate().skip(1) {
            *place = body.roughly_at(index as f32 * step).unwrap_or(now);
        }
        Self {
            places,
            radius: body.radius,
            crash: body.impact().map_or(f32::INFINITY, |impact| impact.time),
        }
    }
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
            let gaps = bodies.iter().map(gap).collect::<Vec<_>>();
            let furthest = *(gaps.clone())
                .select_nth_unstable_by(MAX_OBSTACLES - 1, f32::total_cmp)
                .1;
            let mut gaps = gaps.into_iter();
            bodies.retain(|_| gaps.next().is_some_and(|gap| gap <= furthest));
            bodies.truncate(MAX_OBSTACLES);
        }

        let courses: Vec<_> = bodies.iter().map(|it| Course::of(it, step)).collect();
        let mut traffic = Self::default();
        (traffic.moves).reserve(TRAFFIC_STEPS * courses.len().div_ceil(4));
        // A move is written down before it is known to count, since a branch there cannot be foreseen.
        let mut moves = [[0.0; MAX_OBSTACLES + 4]; 5];
        for index in 0..TRAFFIC_STEPS {
            let (start, end) = (index as f32 * step, (index + 1) as f32 * step);
            let own = coast[index + 1] - coast[index];
            // Tidal forces amplify a burn's effect, so this exceeds ½ × thrust × time².
            let freedom = 0.6 * request.flight.engine.thrust * end * end;
            let mut count = 0;
            for course in &courses {
                let (at, next) = (course.places[index], course.places[index + 1]);
                let (from, movement) = (torus.nearest_image(coast[index], at), next - at);
                let keep = course.radius + (1.0 + CLEARANCE) * request.radius;
                let near = keep + freedom + (movement - own).abs().element_sum();
                let far = from.distance_squared(coast[index]) > near * near;
                let values = [from.x, from.y, movement.x, movement.y, keep * keep];
                (0..5).for_each(|part| moves[part][count] = values[part]);
                count += usize::from(!(far | (course.crash < start)));
            }
            (moves.iter_mut()).for_each(|part| part[count..count + 4].fill(0.0));
            traffic.moves.extend((0..count).step_by(4).map(|first| {
                let four = |part: usize| Vec4::from_slice(&moves[part][first..]);
                let [x, y, dx, dy, keep] = [four(0), four(1), four(2), four(3), four(4)];
                FourMoves { x, y, dx, dy, keep }
            }));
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
