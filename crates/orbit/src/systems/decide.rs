//! Gives navigators their turns to decide, a few in each tick.

use std::cmp::Reverse;

use bevy::prelude::*;
use deflection_physics::{Body, Flight, Flying};

use super::{Member, Space};
use crate::{Conflicts, Decision, Forecast, Goal, PlanRequest};

/// The ticks between an escort's decisions.
const CRUISING: u32 = 15;

/// The ticks between the decisions of a strike, or of an escort that is about to hit something.
const PRESSED: u32 = 6;

/// A conflict that is this many seconds off or less is about to happen.
const IMMINENT: f32 = 1.2;

/// Another pilot's burn is taken to last this many more seconds. Its own forecast holds the burn
/// for ever, which would send its pursuers far astray.
const OTHERS_BURN: f32 = 0.4;

pub(super) fn decide(
    members: &mut [&mut Member],
    space: &Space,
    conflicts: &Conflicts,
    bodies: &Query<(&Body, Flying)>,
) {
    let turns = take_turns(members, conflicts);
    if turns.is_empty() {
        return;
    }
    let guess = |flight: Flight, radius| {
        let burn = Decision::new(flight.heading, OTHERS_BURN * flight.intent.thrust.min(1.0));
        Forecast::predict(&space.request(flight, radius).flying(burn))
    };
    let burning = members.iter().enumerate().filter(|(_, member)| {
        member.obstacle && member.navigator.is_none() && member.flight.intent.thrust > 0.0
    });
    let guesses: Vec<_> = burning
        .map(|(index, member)| (index, guess(member.flight, member.radius)))
        .collect();

    // One at a time, so that each sees what those before it have just chosen.
    for turn in turns {
        let own = &members[turn];
        let Some(navigator) = &own.navigator else {
            continue;
        };
        let chased = own.target.filter(|target| *target != own.entity);
        let (mut target, mut obstacles) = (None, Vec::with_capacity(members.len()));
        for (index, other) in members.iter().enumerate() {
            let guessed = guesses.binary_search_by_key(&index, |(index, _)| *index);
            let path = guessed.map_or(&*other.forecast, |found| &guesses[found].1);
            if Some(other.entity) == chased {
                let holds = other.navigator.is_some() || other.flight.intent.thrust <= 0.0;
                target = Some(path).filter(|path| !path.is_empty() && (holds || guessed.is_ok()));
            } else if other.obstacle && index != turn && other.forecast.known >= navigator.reaction
            {
                obstacles.push(path);
            }
        }
        let unlisted = chased
            .filter(|_| target.is_none())
            .and_then(|entity| bodies.get(entity).ok())
            .map(|(body, flying)| guess(flying.flight(), body.radius));

        let (torus, gravity) = (space.torus, space.gravity);
        let mut request = PlanRequest::new(own.flight, own.radius, navigator.goal, torus, gravity)
            .with_obstacles(&obstacles)
            .with_previous(navigator.decision);
        if let Some(target) = target.or(unlisted.as_ref()) {
            request = request.with_target(target);
        }
        let decision = navigator.planner.plan(&request);
        adopt(members[turn], decision, space);
    }
}

fn adopt(member: &mut Member, decision: Decision, space: &Space) {
    if let Some(navigator) = &mut member.navigator {
        (navigator.decision, navigator.waited) = (decision, 0);
    }
    let request = member.request(space);
    if member.forecast.controls_changed(&request.pilot) {
        member.forecast.restart(&request);
        member.refreshed = true;
    }
}

/// The members that decide now: the most overdue, and no more than keeps everyone on time.
fn take_turns(members: &mut [&mut Member], conflicts: &Conflicts) -> Vec<usize> {
    let imminent = conflicts
        .iter()
        .filter(|conflict| conflict.time <= IMMINENT);
    let mut pressed: Vec<_> = imminent
        .flat_map(|conflict| [Some(conflict.body), conflict.other])
        .collect();
    pressed.sort_unstable();

    let (mut due, mut demand) = (Vec::new(), 0);
    for (index, member) in members.iter_mut().enumerate() {
        let Some(navigator) = &mut member.navigator else {
            continue;
        };
        let hurried =
            navigator.goal == Goal::Strike || pressed.binary_search(&Some(member.id)).is_ok();
        let interval = if hurried { PRESSED } else { CRUISING };
        // Counted in a time that both intervals divide, so that the sum is exact.
        let rate = CRUISING * PRESSED / interval;
        demand += rate;
        navigator.waited = navigator.waited.saturating_add(1);
        if navigator.waited >= interval {
            due.push((Reverse(navigator.waited.saturating_mul(rate)), index));
        }
    }
    due.sort_unstable();
    due.truncate(demand.div_ceil(CRUISING * PRESSED) as usize);
    due.into_iter().map(|(_, index)| index).collect()
}
