//! The `closing-speed` planner, after the development log of the game Retrograde: Legends.

use bevy::prelude::*;
use deflection_motion::{DT, Intent, Path};

use crate::{Decision, Goal, PlanRequest};

/// The bounds on the guessed time to intercept, in seconds.
const SOONEST: f32 = 0.2;
const LATEST: f32 = 4.0;

/// The distance that an escort aims for, as a share of its range.
const STATION: f32 = 0.65;

/// The weight that an escort on its way gives to the difference in velocities.
const BLEND: f32 = 0.3;

/// Burns shorter than this many seconds are skipped by an escort.
const SHORTEST_BURN: f32 = 0.05;

pub(crate) fn plan(request: &PlanRequest) -> Decision {
    let (change, shortest) = match request.goal {
        Goal::Strike => (chase(request, None), 0.0),
        Goal::Escort { range } => {
            let change = chase(request, Some(range)).or_else(|| withdraw(request));
            (change, SHORTEST_BURN)
        }
    };
    let change = change.unwrap_or_default();
    let burn = change.length() / request.flight.engine.thrust;
    if burn <= shortest {
        return Decision::default();
    }
    Decision::new(change.to_angle(), burn.min(LATEST))
}

/// The change of velocity that meets the target, or with a `range`, stays near it.
fn chase(request: &PlanRequest, range: Option<f32>) -> Option<Vec2> {
    let (target, mut flight) = (request.target?, request.flight);
    let now = target.position_at(0.0)?;
    let offset = request.torus.delta(flight.position, now);
    let relative = (target.position_at(DT)? - now) / DT - flight.velocity;
    let (distance, line) = (offset.length(), offset.normalize_or_zero());
    if let Some(range) = range.filter(|range| distance <= *range) {
        return Some(relative + line * (distance - STATION * range) / (LATEST / 2.0));
    }

    let speed = (-relative.dot(line)).max(flight.velocity.length());
    let time = (distance / speed.max(f32::MIN_POSITIVE)).clamp(SOONEST, LATEST);
    flight.intent = Intent::default();
    let (own, _) = Path::predict(flight, request.radius, request.gravity, time).at(time);
    let gap = request.torus.delta(own, target.position_at(time)?);
    Some(match range {
        None => gap / time,
        Some(range) => ((gap - line * (STATION * range)) / time).lerp(relative, BLEND),
    })
}

/// The change of velocity that spirals towards the waiting orbit.
fn withdraw(request: &PlanRequest) -> Option<Vec2> {
    let (well, band) = request.waiting_orbit()?;
    let flight = request.flight;
    let outward = request.torus.delta(well.centre, flight.position);
    let sense = outward.perp_dot(flight.velocity).signum();
    let climb = (band.start.midpoint(band.end) - outward.length()) / LATEST;
    let circling = request.gravity.circular_velocity(flight.position) * sense;
    Some(circling + outward.normalize_or_zero() * climb - flight.velocity)
}
