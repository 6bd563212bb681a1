//! Takes one group of bodies back to its first touch, and through the rest of the tick again.

use std::f32::consts::TAU;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use deflection_motion::{DT, Torus};

use super::{
    groups::{Bond, Link},
    member::{Member, Solid},
    step::{Tie, step},
};

/// How long a blow is given to act. The bodies spend the rest of the tick on their new courses.
const BLOW: f32 = DT / 16.0;

/// No step is shorter than this.
const SHORTEST_STEP: f32 = DT / 1024.0;

/// Contacts that begin within this time of a step's start share that step, which bounds their number.
const TOGETHER: f32 = DT / 4.0;

/// After a blow, a body moves no more than this share of its radius on a course that nothing has
/// searched for contacts. A faster one loses the rest of the tick, and so cannot tunnel.
const UNSEARCHED: f32 = 0.5;

/// Settles a group's links, which are in order of time, and writes the outcome to its bodies.
pub(super) fn resolve(links: &[Link], bodies: &mut Query<Solid>, torus: &Torus) {
    let (mut entities, mut indices) = (Vec::new(), EntityHashMap::new());
    let mut index_of = |entity| {
        *indices.entry(entity).or_insert_with(|| {
            entities.push(entity);
            entities.len() - 1
        })
    };
    let tie = |link: &Link<'_>| link.entities.map(&mut index_of);
    let pairs: Vec<_> = links.iter().map(tie).collect();
    let ties: Vec<Tie> = (pairs.into_iter().zip(links.iter().map(|link| link.bond))).collect();
    let member = |entity: &Entity| bodies.get_mut(*entity).ok().map(|body| body.member());
    let Some(mut before) = entities.iter().map(member).collect::<Option<Vec<_>>>() else {
        return;
    };
    let times: Vec<_> = links.iter().map(|link| link.time).collect();
    unwrap_arena(&mut before, &ties, &times, torus);
    let mut after = before.clone();
    move_again(&mut after, &ties, &times);

    for ((entity, before), after) in entities.into_iter().zip(before).zip(after) {
        let (shift, velocity) = (after.position - before.position, after.velocity);
        let is_finite = (shift + velocity.linear + velocity.angular + after.heading).is_finite();
        if !(after.is_dynamic && is_finite) {
            continue;
        }
        let Ok(mut body) = bodies.get_mut(entity) else {
            continue;
        };
        let translation = body.transform.translation;
        body.transform.translation = torus.wrap(translation.xy() + shift).extend(translation.z);
        *body.velocity = velocity;
        if let Some(heading) = &mut body.heading
            && after.heading != before.heading
        {
            heading.0 = after.heading.rem_euclid(TAU);
        }
    }
}

/// Lays the members out on the open plane, with the first at the origin. Each is put the shortest way
/// round from one that it is tied to, as the two were when their tie began to act.
fn unwrap_arena(members: &mut [Member], ties: &[Tie], times: &[f32], torus: &Torus) {
    let mut places = vec![None; members.len()];
    places[0] = Some(Vec2::ZERO);
    while places.contains(&None) {
        for (([first, second], _), time) in ties.iter().zip(times) {
            for (from, to) in [(*first, *second), (*second, *first)] {
                if let (Some(place), None) = (places[from], places[to]) {
                    let velocity = members[to].velocity.linear - members[from].velocity.linear;
                    let since = velocity * (DT - time);
                    let offset = members[to].position - members[from].position - since;
                    places[to] = Some(place + torus.shortest(offset) + since);
                }
            }
        }
    }
    for (member, place) in members.iter_mut().zip(places.into_iter().flatten()) {
        member.position = place;
    }
}

/// Replaces the members' straight moves, from the first tie on, with moves that respect the ties.
fn move_again(members: &mut [Member], ties: &[Tie], times: &[f32]) {
    // Joints, and bodies that overlapped from the start, act all through the tick.
    let is_lasting = times[0] == 0.0;
    let start = times[0].min(DT - BLOW);
    let last = times[times.len() - 1];
    let end = if is_lasting { DT } else { DT.min(last + BLOW) };
    let end = end.min(safe_until(members, ties, times));

    // The search for a blow held each body at its final heading, so the blow must find it there.
    let turned = if is_lasting { 0.0 } else { DT - start };
    let extra_turns: Vec<_> = (members.iter())
        .map(|member| member.velocity.angular * turned)
        .collect();
    for (member, extra_turn) in members.iter_mut().zip(&extra_turns) {
        coast(member, start - DT);
        member.heading += extra_turn;
    }

    let mut now = start;
    while now < end {
        let begun = times.partition_point(|time| *time < now + TOGETHER);
        let next = times.get(begun).filter(|time| **time + SHORTEST_STEP < end);
        let until = next.copied().unwrap_or(end);
        step(members, &ties[..begun], until - now);
        now = until;
    }

    // In time that is lost, the members keep their places among themselves.
    let drift = common_velocity(members);
    let free = (members.iter().filter(|member| member.is_dynamic))
        .map(|member| UNSEARCHED * member.radius / member.velocity.linear.distance(drift))
        .fold(DT - end, f32::min);
    for (member, extra_turn) in members.iter_mut().zip(&extra_turns) {
        coast(member, free);
        member.position += drift * (DT - end - free);
        member.heading -= extra_turn;
    }
}

/// The time up to which no blow has turned a body too far from the course that was searched. A joint
/// would stretch if its bodies lost time, so a group that has one never does.
fn safe_until(members: &[Member], ties: &[Tie], times: &[f32]) -> f32 {
    let mut safe = DT;
    for ((pair, bond), time) in ties.iter().zip(times) {
        let Bond::Touch(normal) = bond else {
            return DT;
        };
        let [first, second] = pair.map(|index| &members[index]);
        let closing = (first.velocity.linear - second.velocity.linear).dot(*normal);
        for member in [first, second] {
            if member.is_dynamic && closing > 0.0 {
                safe = safe.min(time + SHORTEST_STEP.max(UNSEARCHED * member.radius / closing));
            }
        }
    }
    safe
}

/// The velocity of the first member that nothing can move, or else of the group's centre of mass.
fn common_velocity(members: &[Member]) -> Vec2 {
    if let Some(immovable) = members.iter().find(|member| !member.is_dynamic) {
        return immovable.velocity.linear;
    }
    let mass: f32 = members.iter().map(|member| member.mass).sum();
    let share = |member: &Member| member.velocity.linear * (member.mass / mass);
    members.iter().map(share).sum()
}

fn coast(member: &mut Member, seconds: f32) {
    member.position += member.velocity.linear * seconds;
    member.heading += member.velocity.angular * seconds;
}
