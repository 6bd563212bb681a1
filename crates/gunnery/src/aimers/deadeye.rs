//! The earliest true intercept of a straight shot.
//!
//! The places that a missile could be at time t form a ring round the gun, of radius muzzle +
//! speed × t. An intercept is a time at which the target is on that ring, and the first image that
//! the growing ring meets is the one nearest the gun just then. So one function of time covers
//! every image: the *gap* from the ring to the nearest. Each step of the search is the longest in
//! which the gap cannot close, so it never passes the earliest root, and near a root it is
//! Newton's method.

use bevy::prelude::*;
use deflection_motion::DT;

use crate::{AimRequest, Aimer, FiringSolution, intercept::unit, quartic, trial_shots};

/// A gap of this share of the size of the problem counts as closed.
const CLOSED: f32 = 1e-3 / 256.0;
/// The shortest step, in seconds. An `f32` time as late as the horizon still moves by it.
const SHORTEST_STEP: f32 = 1e-5;
/// Bounds a search on extreme input. A typical search takes fewer than ten steps.
const MAX_STEPS: usize = 4096;

/// The target's nearest image at one instant.
#[derive(Clone, Copy)]
struct Probe {
    time: f32,
    offset: Vec2,
    velocity: Vec2,
    distance: f32,
    gap: f32,
}

#[inline]
pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    by_formula(request).unwrap_or_else(|| by_search(request))
}

/// A straight shot at a target that flies straight, in open space, is the root of a quadratic.
#[inline]
fn by_formula(request: &AimRequest) -> Option<FiringSolution> {
    let is_open = request.torus.size() == Vec2::ZERO && request.gravity.wells().is_empty();
    if !(is_open && request.path.is_none() && request.error == 0.0 && request.is_simple())
        || request.is_beam()
    {
        return None;
    }
    let (offset, velocity, weapon) = (
        request.target - request.gun,
        request.velocity,
        &request.weapon,
    );
    let course = [offset.extend(0.0), velocity.extend(0.0), Vec3::ZERO];
    let time = quartic::first_root(course, weapon.muzzle, weapon.speed)
        .filter(|time| *time <= request.horizon())?;
    let line = offset + velocity * time;
    let direction = unit(line.extend(0.0))?.truncate();
    Some(request.solution(
        Aimer::Deadeye,
        direction,
        (request.gun + line, time),
        (0.0, true),
    ))
}

fn by_search(request: &AimRequest) -> FiringSolution {
    if request.is_beam() {
        return request.shot_at(Aimer::Deadeye, request.near(request.target));
    }
    if !request.is_simple() {
        return aim_curved(request);
    }
    let search = Search::new(request);
    let (start, reach) = (search.probe(0.0), request.reach());
    // The ring never meets a target that is deep inside it, unless that target outruns it.
    let inside = start.gap < -reach;
    let best = match search.close_to(reach, start) {
        Ok(touch) if !inside => search
            .close_to(0.0, touch)
            .unwrap_or_else(|_| search.graze(touch)),
        Ok(nearest) | Err(nearest) => nearest,
    };
    let aim_point = request.gun + best.offset;
    let direction = request.direction_to(aim_point);
    if inside || !request.gravity.wells().is_empty() {
        return trial_shots::aim(request, direction);
    }
    let direction = request.as_fired(direction);
    let miss_distance = match request.error {
        0.0 => best.gap.abs(),
        _ => trial_shots::miss_distance(request, direction),
    };
    let hits = miss_distance <= reach + 2.0 * search.closed;
    request.solution(
        Aimer::Deadeye,
        direction,
        (aim_point, best.time),
        (miss_distance, hits),
    )
}

/// Aims by the 3D search, where the missile drifts or accelerates, or the target accelerates with no path given.
fn aim_curved(request: &AimRequest) -> FiringSolution {
    let Some((lap, meeting)) = request.true_meeting() else {
        return FiringSolution::default();
    };
    let direction = unit(meeting.offset.with_z(0.0)).map_or(Vec2::X, Vec3::truncate);
    if !request.gravity.wells().is_empty() {
        return trial_shots::aim(request, direction);
    }
    let meets = (request.target_at(meeting.time).0 + lap, meeting.time);
    if request.error != 0.0 {
        return request.shot_along(Aimer::Deadeye, request.as_fired(direction), meets);
    }
    let miss = meeting.gap.abs();
    request.solution(
        Aimer::Deadeye,
        direction,
        meets,
        (miss, miss <= request.reach()),
    )
}

struct Search<'a> {
    request: &'a AimRequest<'a>,
    horizon: f32,
    /// The gap that counts as closed, and the shortest step in seconds.
    closed: f32,
    shortest_step: f32,
    top_speed: f32,
    top_acceleration: f32,
    /// The distance between images on each axis.
    arena: Vec2,
}

impl<'a> Search<'a> {
    fn new(request: &'a AimRequest) -> Self {
        let spacing = |side: f32| if side > 0.0 { side } else { f32::INFINITY };
        let (top_speed, top_acceleration) = match request.path {
            Some(path) => (path.top_speed(), path.top_acceleration()),
            None => (request.velocity.length(), 0.0),
        };
        let closed = CLOSED * request.size();
        // A very fast shot must not step right past its target.
        let shortest_step = SHORTEST_STEP.min(closed / request.weapon.speed);
        Self {
            request,
            closed,
            shortest_step,
            horizon: request.horizon(),
            top_speed,
            top_acceleration,
            arena: request.torus.size().map(spacing),
        }
    }

    #[inline]
    fn probe(&self, time: f32) -> Probe {
        let AimRequest {
            weapon, torus, gun, ..
        } = self.request;
        let (position, velocity) = self.request.target_at(time);
        let offset = torus.delta(*gun, position);
        let distance = offset.length();
        Probe {
            time,
            offset,
            velocity,
            distance,
            gap: distance - weapon.muzzle - weapon.speed * time,
        }
    }

    /// The first instant from `at` on when the gap is no more than `goal`; failing that, the
    /// nearest to it that was seen.
    fn close_to(&self, goal: f32, mut at: Probe) -> Result<Probe, Probe> {
        let mut nearest = at;
        for _ in 0..MAX_STEPS {
            if at.gap <= goal + self.closed {
                return Ok(at);
            }
            if at.time >= self.horizon || at.gap.is_nan() {
                break;
            }
            let step = self.safe_step(&at, at.gap - goal).max(self.shortest_step);
            at = self.probe((at.time + step).max(at.time.next_up()).min(self.horizon));
            if at.gap < nearest.gap {
                nearest = at;
            }
        }
        Err(nearest)
    }

    /// A time in which the gap cannot shrink by more than `room`.
    #[inline]
    fn safe_step(&self, at: &Probe, room: f32) -> f32 {
        let (speed, acceleration) = (self.request.weapon.speed, self.top_acceleration);
        // This image closes no faster than it does now, plus what it can gain. A path's velocity
        // changes in steps, so one tick's gain may come at once.
        let closing = speed - at.velocity.dot(at.offset) / at.distance + acceleration * DT;
        let root = (closing * closing + 2.0 * acceleration * room).sqrt();
        let this_image = 2.0 * room / (closing + root);
        // Another image cannot close the gap until it has come as near as the ring will be.
        let mirror = self.arena - at.offset.abs();
        let (mirror, own) = (mirror * mirror, at.offset * at.offset);
        let next = (mirror.x + own.y).min(mirror.y + own.x).sqrt();
        let other_images = (room + next - at.distance) / (speed + self.top_speed);
        this_image.min(other_images)
    }

    /// The closest pass of a target that comes within reach at `touch` but never onto the ring.
    fn graze(&self, touch: Probe) -> Probe {
        let (mut best, mut at) = (touch, touch);
        while at.time < self.horizon && at.gap <= self.request.reach() + self.closed {
            at = self.probe((at.time + DT / 2.0).min(self.horizon));
            if at.gap.abs() < best.gap.abs() {
                best = at;
            }
        }
        best
    }
}
