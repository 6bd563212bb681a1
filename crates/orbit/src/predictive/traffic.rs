//! The bodies that an escort could meet, and the cost of passing close to them.

use std::array::from_fn;

use bevy::{math::BVec4A, prelude::*};
use deflection_motion::lanes::Four;

use super::{
    STEPS,
    course::{Course, TRAFFIC_STEPS},
};
use crate::PlanRequest;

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
    from: Four,
    movement: Four,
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
        let torus = &request.torus;
        let gap = |at: Vec2, radius: f32| torus.distance(coast[0], at) - radius;
        let paths = request.obstacles.iter().copied().chain(request.target);
        let mut paths: Vec<_> =
            (paths.filter_map(|path| Some((path, path.roughly_at(0.0)?)))).collect();
        keep_nearest(&mut paths, |(path, at)| gap(*at, path.radius));
        let own: Vec<_> = (paths.iter().filter_map(|(path, _)| Course::of(path, step))).collect();
        let mut courses: Vec<_> = request.courses.iter().copied().chain(&own).collect();
        keep_nearest(&mut courses, |course| gap(course.places[0], course.radius));

        let mut traffic = Self::default();
        (traffic.moves).reserve(TRAFFIC_STEPS * courses.len().div_ceil(4));
        // The last four are padded with a crash time of -1, so that the padding is never weighed.
        let mut bodies: Vec<_> = (courses.chunks(4))
            .map(|four| {
                let lanes = [0, 1, 2, 3].map(|lane| four[lane.min(four.len() - 1)]);
                let crash = from_fn(|lane| four.get(lane).map_or(-1.0, |course| course.crash));
                let keep = lanes.map(|course| course.radius + (1.0 + CLEARANCE) * request.radius);
                let at = Four::from(lanes.map(|course| course.places[0]));
                (lanes, Vec4::from_array(crash), Vec4::from(keep), at)
            })
            .collect();
        let mut kept = Kept::new();
        for index in 0..TRAFFIC_STEPS {
            let (start, end) = (index as f32 * step, (index + 1) as f32 * step);
            let own = Four::splat(coast[index + 1] - coast[index]);
            // Tidal forces amplify a burn's effect, so this exceeds ½ × thrust × time².
            let freedom = 0.6 * request.flight.engine.thrust * end * end;
            for ([a, b, c, d], crash, keep, at) in &mut bodies {
                let place = |course: &Course| course.places[index + 1];
                let next = Four::from([place(a), place(b), place(c), place(d)]);
                let (from, movement) = (at.nearest_images(coast[index], torus), next - *at);
                let near = *keep + freedom + (movement - own).length_along_axes();
                let offset = from - Four::splat(coast[index]);
                let ignored =
                    offset.dot(offset).cmpgt(near * near) | crash.cmplt(Vec4::splat(start));
                let keep = *keep * *keep;
                kept.add(
                    FourMoves {
                        from,
                        movement,
                        keep,
                    },
                    !ignored,
                );
                *at = next;
            }
            kept.move_to(&mut traffic.moves);
            traffic.starts[index + 1] = traffic.moves.len();
        }
        traffic
    }

    /// The cost of flying through the place of each step. It stops counting once past `limit`.
    pub fn cost(&self, place: impl Fn(usize) -> Vec2, limit: f32) -> f32 {
        let tiny = Vec4::splat(1e-12);
        let (mut cost, mut weight) = (0.0, COLLISION);
        for index in 0..TRAFFIC_STEPS {
            let from = Four::splat(place(index));
            let own = Four::splat(place(index + 1)) - from;
            let mut sum = Vec4::ZERO;
            for four in &self.moves[self.starts[index]..self.starts[index + 1]] {
                let (offset, movement) = (four.from - from, four.movement - own);
                let share = -offset.dot(movement) / movement.dot(movement).max(tiny);
                let miss = offset + movement * share.clamp(Vec4::ZERO, Vec4::ONE);
                let (x, y) = (miss.x, miss.y);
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

/// Leaves the [`MAX_OBSTACLES`] bodies with the least gaps, in their order.
fn keep_nearest<Body>(bodies: &mut Vec<Body>, gap: impl Fn(&Body) -> f32) {
    if bodies.len() > MAX_OBSTACLES {
        let gaps = bodies.iter().map(gap).collect::<Vec<_>>();
        let furthest = *(gaps.clone())
            .select_nth_unstable_by(MAX_OBSTACLES - 1, f32::total_cmp)
            .1;
        let mut gaps = gaps.into_iter();
        bodies.retain(|_| gaps.next().is_some_and(|gap| gap <= furthest));
        bodies.truncate(MAX_OBSTACLES);
    }
}

/// The moves that count in one step, with no lanes unused between them.
struct Kept {
    parts: [[f32; MAX_OBSTACLES + 4]; 5],
    count: usize,
}

impl Kept {
    fn new() -> Self {
        let parts = [[0.0; MAX_OBSTACLES + 4]; 5];
        Self { parts, count: 0 }
    }

    #[inline(always)]
    fn add(
        &mut self,
        FourMoves {
            from,
            movement,
            keep,
        }: FourMoves,
        counts: BVec4A,
    ) {
        let values = [from.x, from.y, movement.x, movement.y, keep];
        if counts.all() {
            for (part, values) in self.parts.iter_mut().zip(values) {
                values.write_to_slice(&mut part[self.count..]);
            }
            self.count += 4;
        } else if counts.any() {
            // A move is written down before it is known to count, since a branch there cannot be foreseen.
            for lane in 0..4 {
                for (part, values) in self.parts.iter_mut().zip(values) {
                    part[self.count] = values[lane];
                }
                self.count += usize::from(counts.test(lane));
            }
        }
    }

    fn move_to(&mut self, moves: &mut Vec<FourMoves>) {
        let count = std::mem::take(&mut self.count);
        (self.parts.iter_mut()).for_each(|part| part[count..count + 4].fill(0.0));
        moves.extend((0..count).step_by(4).map(|first| {
            let four = |part: usize| Vec4::from_slice(&self.parts[part][first..]);
            FourMoves {
                from: Four::new(four(0), four(1)),
                movement: Four::new(four(2), four(3)),
                keep: four(4),
            }
        }));
    }
}
