//! Gives navigators their turns to decide, a few in each tick.

use std::cmp::Reverse;

use bevy::prelude::*;
use deflection_host::internal::{AnyBody, Motion};
use deflection_motion::Flight;

use super::{Environment, TrackedBody, nearest::Nearest};
use crate::{Conflicts, Decision, Forecast, Goal, PlanRequest, Planner, predictive::Courses};

/// The ticks between an escort's decisions.
const NORMAL_INTERVAL: u32 = 15;

/// The ticks between the decisions of a strike, or of an escort that is about to hit something.
const URGENT_INTERVAL: u32 = 6;

/// A conflict that is this many seconds off or less is about to happen.
const IMMINENT: f32 = 1.2;

/// Another pilot's burn is taken to last this many more seconds. Its own forecast holds the burn
/// for ever, which would mislead its pursuers.
const ASSUMED_BURN: f32 = 0.4;

pub(super) fn decide(
    tracked: &mut [&mut TrackedBody],
    environment: &Environment,
    conflicts: &Conflicts,
    bodies: &Query<AnyBody>,
) {
    let turns = take_turns(tracked, conflicts, environment.elapsed);
    if turns.is_empty() {
        return;
    }
    let guess = |flight: Flight, radius| {
        let burn = Decision::new(flight.heading, ASSUMED_BURN * flight.intent.thrust.min(1.0));
        Forecast::predict(&environment.request(flight, radius).flying(burn))
    };
    let burning = tracked.iter().enumerate().filter(|(_, body)| {
        body.obstacle && body.navigator.is_none() && body.flight.intent.thrust > 0.0
    });
    let guesses: Vec<_> = burning
        .map(|(index, body)| (index, guess(body.flight, body.radius)))
        .collect();

    let guessed = |index: usize| {
        let found = guesses.binary_search_by_key(&index, |(index, _)| *index);
        found.ok().map(|found| &guesses[found].1)
    };
    let paths = tracked.iter().enumerate();
    let paths = paths.map(|(index, body)| guessed(index).unwrap_or(&body.forecast));
    let mut nearest = Nearest::among(environment.torus, paths);
    let entities: Vec<_> = tracked.iter().map(|body| body.entity).collect();
    // How long each obstacle has had a path, side by side, since every decision goes through them.
    let known = |body: &&mut TrackedBody| body.obstacle.then(|| body.forecast.known);
    let known: Vec<_> = tracked.iter().map(known).collect();
    let (mut listed, mut courses) = (Vec::new(), Courses::new(tracked.len()));

    // One at a time, so that each sees what those before it have just chosen.
    for turn in turns {
        let own = &tracked[turn];
        let (Some(navigator), Some(sensor)) = (&own.navigator, &own.sensor) else {
            continue;
        };
        let path = |index: usize| guessed(index).unwrap_or(&tracked[index].forecast);
        let chases_itself = sensor.target() == Some(own.entity);
        let chased = (sensor.target().filter(|_| !chases_itself))
            .and_then(|entity| entities.iter().position(|other| *other == entity));
        let has_known_course = |&index: &usize| {
            let other = &tracked[index];
            let holds = other.navigator.is_some() || other.flight.intent.thrust <= 0.0;
            holds || guessed(index).is_some()
        };
        let target = (chased.filter(has_known_course).map(path)).filter(|path| !path.is_empty());

        let is_obstacle = |index: usize| {
            known[index] >= Some(navigator.reaction) && index != turn && Some(index) != chased
        };
        // A planner of the user's own may want more than the nearest.
        match nearest.as_mut().filter(|_| own.custom.is_none()) {
            Some(nearest) => nearest.search(own.flight.position, is_obstacle, &mut listed),
            None => {
                listed.clear();
                listed.extend((0..tracked.len()).filter(|&index| is_obstacle(index)));
            }
        }
        let sight = (target.is_none() && !chases_itself).then(|| sensor.look(bodies));
        let unlisted = sight.flatten().map(|sight| {
            let mut flight = sight.motion.flight(environment.gravity);
            if let Motion::Estimated(estimate) = sight.motion {
                // One that does not accelerate at all is not pulled, rather than holding itself up.
                flight.weightless = estimate.acceleration() == Vec3::ZERO;
                flight.intent.thrust = f32::from(!flight.weightless);
            }
            guess(flight, sight.radius)
        });

        let (torus, gravity) = (environment.torus, environment.gravity);
        let mut request = PlanRequest::new(own.flight, own.radius, navigator.goal, torus, gravity)
            .with_previous(navigator.decision);
        if let Some(target) = target.or(unlisted.as_ref()) {
            request = request.with_target(target);
        }
        let decision = match own.custom {
            Some(custom) => {
                let obstacles: Vec<_> = listed.iter().copied().map(path).collect();
                custom.plan(&request.with_obstacles(&obstacles))
            }
            // A new planner must say here whether it needs the obstacles.
            None => match (navigator.planner, navigator.goal) {
                (Planner::ClosingSpeed | Planner::Custom, _)
                | (Planner::Predictive, Goal::Strike) => navigator.planner.plan(&request),
                (Planner::Predictive, _) => {
                    let courses = &courses.of(&listed, path, &request);
                    navigator.planner.plan(&PlanRequest { courses, ..request })
                }
            },
        };
        adopt(tracked[turn], decision, environment);
        courses.forget(turn);
        if let Some(nearest) = &mut nearest {
            nearest.update(turn, &tracked[turn].forecast);
        }
    }
}

fn adopt(body: &mut TrackedBody, decision: Decision, environment: &Environment) {
    if let Some(navigator) = &mut body.navigator {
        (navigator.decision, navigator.waited) = (decision, 0);
    }
    let request = body.request(environment);
    if body.forecast.controls_changed(&request.body) {
        body.forecast.restart(&request);
        body.refreshed = true;
    }
}

/// The indices of the navigators that decide now: the most overdue, and only as many as are needed
/// to keep all on schedule.
fn take_turns(tracked: &mut [&mut TrackedBody], conflicts: &Conflicts, elapsed: u32) -> Vec<usize> {
    let imminent = conflicts
        .iter()
        .filter(|conflict| conflict.time <= IMMINENT);
    let mut urgent: Vec<_> = imminent
        .flat_map(|conflict| [Some(conflict.body), conflict.other])
        .collect();
    urgent.sort_unstable();

    let (mut due, mut demand) = (Vec::new(), 0);
    for (index, body) in tracked.iter_mut().enumerate() {
        let Some(navigator) = &mut body.navigator else {
            continue;
        };
        let is_urgent =
            navigator.goal == Goal::Strike || urgent.binary_search(&Some(body.id)).is_ok();
        let interval = if is_urgent {
            URGENT_INTERVAL
        } else {
            NORMAL_INTERVAL
        };
        // Counted in a time that both intervals divide, so that the sum is exact.
        let rate = NORMAL_INTERVAL * URGENT_INTERVAL / interval;
        demand += rate * elapsed.min(NORMAL_INTERVAL);
        navigator.waited = navigator.waited.saturating_add(elapsed);
        if navigator.waited >= interval {
            due.push((Reverse(navigator.waited.saturating_mul(rate)), index));
        }
    }
    due.sort_unstable();
    due.truncate(demand.div_ceil(NORMAL_INTERVAL * URGENT_INTERVAL) as usize);
    due.into_iter().map(|(_, index)| index).collect()
}
