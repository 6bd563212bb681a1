//! How the campaign's enemies fly where there is no gravity.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_physics::{Body, Flying, Heading, Tick, Torus, Velocity, ticks};
use deflection_snapshot::{RegisterState, Save};

use super::foes::Besieger;
use crate::{
    players::{Friend, Quarry},
    sensors::{Known, Unseen},
    world::{AddToPhase, Chance, Class, Owner, Phase},
};

/// Ticks between a cruiser's looks round, the seconds that it looks ahead, and the room that it wants.
const LOOK_EVERY: u64 = 12;
const LOOKAHEAD: f32 = 1.6;
const ROOM: f32 = 25.0;
/// The seconds for which it holds a course. That is what lets a player lead it.
const LEG: [f32; 2] = [1.4, 2.6];

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Cruiser>()
        .add_to_phase(Phase::Steer, cruise);
}

/// Flies straight legs round its target, at a distance.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Cruiser {
    speed: f32,
    range: f32,
    /// The most that it turns at one look, in radians.
    agility: f32,
    /// Its course, and the tick at which it chooses another.
    wish: Vec2,
    until: u64,
    chance: Chance,
}

impl Cruiser {
    pub fn new(velocity: Vec2, range: [f32; 2], agility: f32, mut chance: Chance) -> Self {
        Self {
            speed: velocity.length(),
            range: chance.between(range),
            agility,
            wish: velocity.normalize_or(Vec2::X),
            until: 0,
            chance,
        }
    }
}

fn cruise(
    (tick, torus, known): (Res<Tick>, Res<Torus>, Known),
    mut cruisers: Query<(
        (&Body, &Transform, &Quarry, Has<Besieger>),
        (&mut Cruiser, &mut Velocity, Option<&mut Heading>),
    )>,
    others: Query<
        (&Body, &Class, Flying, Has<Friend>),
        (Without<Cruiser>, Or<(Without<Owner>, Without<Unseen>)>),
    >,
) {
    if !tick.0.is_multiple_of(LOOK_EVERY) {
        return;
    }
    let friend = others.iter().find(|it| it.3).map(|it| it.2.position());
    // Each sees the others' courses as they were, so the order in which they choose does not matter.
    let fellows = (cruisers.iter())
        .map(|((body, at, ..), (_, velocity, _))| (body, at.translation.xy(), velocity.linear));
    let obstacles: Vec<_> = (others.iter())
        .filter(|(_, class, ..)| matches!(class, Class::Rock | Class::Craft | Class::Terrain))
        .map(|(body, _, flying, _)| (body, flying.position(), flying.velocity()))
        .chain(fellows)
        .map(|(body, position, velocity)| (body.id, body.radius, position, velocity))
        .collect();
    for ((body, at, quarry, is_besieger), (mut it, mut velocity, heading)) in &mut cruisers {
        let position = at.translation.xy();
        let ship = known.get(quarry.0);
        let goal = match friend.filter(|_| is_besieger) {
            Some(friend) => Some((friend, it.range)),
            // It flies right over a place that it is searching.
            None => ship.map(|ship| (ship.position, if ship.is_lost { 1.0 } else { it.range })),
        };
        if let Some((goal, range)) = goal.filter(|_| tick.0 >= it.until) {
            let offset = torus.delta(position, goal);
            let toward = offset.normalize_or(Vec2::X);
            let onward = toward.perp() * toward.perp().dot(velocity.linear).signum();
            let round = if it.chance.happens(0.25) {
                -onward
            } else {
                onward
            };
            let closing = (2.5 * (offset.length() / range - 0.9)).clamp(-1.5, 4.0);
            it.wish = (round + toward * closing).normalize_or(toward);
            it.until = tick.0 + u64::from(ticks(it.chance.between(LEG)));
        }

        let room = |course: Vec2| {
            (obstacles.iter().filter(|(id, ..)| *id != body.id))
                .map(|&(_, radius, place, velocity)| {
                    let (offset, closing) = (place - position, velocity - course * it.speed);
                    torus.closest_approach(offset, closing, LOOKAHEAD).1 - radius - body.radius
                })
                .fold(ROOM, f32::min)
        };
        // Of equals the last is taken, so the smallest turn comes last.
        let courses = [6.0, 4.0, -4.0, 2.0, -2.0, 1.0, -1.0, 0.0]
            .map(|steps: f32| Vec2::from_angle(steps * TAU / 12.0).rotate(it.wish))
            .map(|course| (room(course), course));
        let best = courses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        it.wish = best.map_or(it.wish, |(_, course)| course);

        let ahead = (heading.as_ref()).map_or(velocity.linear.normalize_or(Vec2::X), |it| {
            Vec2::from_angle(it.0)
        });
        let turn = ahead.angle_to(it.wish).clamp(-it.agility, it.agility);
        let course = Vec2::from_angle(turn).rotate(ahead);
        velocity.linear = course * it.speed;
        if let Some(mut heading) = heading {
            heading.0 = course.to_angle();
        }
    }
}
