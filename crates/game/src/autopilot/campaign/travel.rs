//! Getting somewhere: each of a few manoeuvres is tried ahead, and the one that gets nearest soonest
//! is taken if it is safe.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_physics::{DT, Flight, ticks, turn_between};

use super::{Display, Manoeuvre, Sighting, Situation, evade};
use crate::{
    Kind,
    autopilot::perception::coast,
    campaign::gear::MainGun,
    world::{Class, Team},
};

/// Courses are compared in this many pieces, each of `PIECE` ticks.
const PIECES: usize = 12;
const PIECE: u32 = 12;
const DIRECTIONS: usize = 10;
const BURNS: [u32; 2] = [22, 55];
/// How many of the best it checks for danger.
const MOST_CHECKED: usize = 4;
/// The costs, in units of distance: of a second's delay, of a tick's burn, and of each unit of speed
/// beyond the one that it is comfortable at.
const DELAY: f32 = 25.0;
const EFFORT: f32 = 0.5;
const HASTE: f32 = 1.0;
const COMFORTABLE: f32 = 230.0;
/// It breaks off a fight for a pickup that is this near.
const DETOUR: f32 = 220.0;
/// Within this distance it counts on a pickup being drawn in.
const DRAWN_IN: f32 = 50.0;
/// It keeps this share of its fighting distance between itself and an enemy, to have time to dodge.
const STANDOFF: f32 = 0.7;

/// Something to fly to, and the least and the greatest distance to end at.
pub(super) struct Goal(Flight, [f32; 2]);

/// A pickup that is near, or its target, or any pickup, or a ghost, or a friend, or else far away.
pub(super) fn goal(
    situation: &Situation,
    display: &Display,
    gun: &MainGun,
    target: Option<Sighting>,
) -> Goal {
    let (ship, torus) = (situation.ship.position, situation.torus);
    let distance = |it: &Flight| torus.distance(ship, it.position);
    let nearest = |flights: &mut dyn Iterator<Item = (u64, Flight)>| {
        let nearest = flights.min_by(|a, b| {
            distance(&a.1)
                .total_cmp(&distance(&b.1))
                .then(a.0.cmp(&b.0))
        });
        nearest.map(|(_, flight)| flight)
    };
    let charted = |is_meant: fn(Team, Class) -> bool| {
        let bodies = display
            .charted
            .iter()
            .filter(|(_, team, class, _)| is_meant(**team, **class));
        nearest(&mut bodies.map(|(body, .., flying)| (body.id.0, flying.flight())))
    };
    let pickup = charted(|_, class| class == Class::Pickup);
    let oldest = (situation.now).saturating_sub(ticks(situation.rules.sensors.memory).into());
    let ghost = || {
        let ghosts = display
            .ghosts
            .iter()
            .filter(|(_, last)| last.tick >= oldest);
        nearest(&mut ghosts.map(|(body, last)| (body.id.0, last.flight)))
    };
    let reach = (0.6 * gun.range()).min(380.0);
    let enemy = target.filter(|it| !matches!(it.kind, Kind::ASTEROID | Kind::TORPEDO));
    let is_detour = |it: &Flight| {
        let is_fighting = enemy.is_some_and(|it| distance(&it.flight) < reach + it.radius);
        let is_guarded = enemy.is_some_and(|enemy| {
            torus.distance(enemy.flight.position, it.position) < STANDOFF * reach
        });
        !is_guarded && distance(it) < if is_fighting { DETOUR } else { 2.0 * DETOUR }
    };
    (pickup.filter(is_detour).map(|it| Goal(it, [0.0, DRAWN_IN])))
        .or(enemy.map(|it| {
            Goal(
                it.flight,
                [STANDOFF * reach, reach].map(|gap| gap + it.radius),
            )
        }))
        .or(target.map(|_| Goal(situation.ship, [0.0, reach])))
        .or(pickup.map(|it| Goal(it, [0.0, DRAWN_IN])))
        .or_else(|| charted(|team, _| team == Team::Players).map(|it| Goal(it, [0.0, reach / 2.0])))
        .or_else(|| ghost().map(|it| Goal(it, [0.0, reach / 2.0])))
        .unwrap_or_else(|| {
            // It looks round the middle, where it sees most and is soonest found.
            let mut middle = Flight::new(torus.centre(), Vec2::ZERO);
            middle.weightless = true;
            Goal(middle, [0.0, torus.size().min_element() / 3.5])
        })
}

/// The manoeuvre to fly from now, or none if coasting is as good.
pub(super) fn plan(
    situation: &Situation,
    seen: &[Sighting],
    Goal(goal, [least, within]): &Goal,
    current: Option<Manoeuvre>,
) -> Option<Manoeuvre> {
    let mut ahead = *goal;
    let places = [(); PIECES].map(|()| {
        coast(&mut ahead, situation, PIECE as f32 * DT);
        ahead.position
    });
    let cost = |manoeuvre: Manoeuvre| {
        let mut trial = evade::Trial::new(situation, manoeuvre);
        let distances = places.map(|place| situation.torus.distance(trial.fly(PIECE), place));
        let pieces = distances.iter().enumerate().map(|(piece, distance)| {
            (distance - within).max(0.0) + DELAY * (piece as u32 * PIECE) as f32 * DT
        });
        let crowding: f32 = distances.iter().map(|it| (least - it).max(0.0)).sum();
        let best = pieces.fold(f32::INFINITY, f32::min) + crowding / PIECES as f32;
        let turn = turn_between(situation.ship.heading, manoeuvre.heading).abs();
        let effort = manoeuvre.burn as f32 + if manoeuvre.is_done() { 0.0 } else { 8.0 * turn };
        best + EFFORT * effort + HASTE * (trial.ship.velocity.length() - COMFORTABLE).max(0.0)
    };
    let coasting = cost(Manoeuvre::COAST);
    if coasting < DELAY {
        return None;
    }
    let first = situation
        .torus
        .delta(situation.ship.position, goal.position)
        .to_angle();
    let options = (0..DIRECTIONS).flat_map(|index| {
        let heading = first + TAU * index as f32 / DIRECTIONS as f32;
        BURNS.map(|burn| Manoeuvre { heading, burn })
    });
    let mut options: Vec<_> = (options.chain(current))
        .map(|it| (cost(it), it))
        .filter(|(cost, _)| *cost < coasting)
        .collect();
    options.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut best = options.into_iter().take(MOST_CHECKED).map(|(_, it)| it);
    best.find(|it| evade::is_safe(situation, seen, *it))
}
