//! The carrier. It comes with each of Hunter's waves, and launches that wave's law of torpedo.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_physics::{Body, Flying, FlyingItem, Tick, Torus, Velocity};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use crate::{
    Event, Kind, Mode, Steered,
    frame::Frame,
    play::{Asteroid, Bounty, EdgeCourses, Wave, WaveMember},
    players::Roster,
    rules::{Rules, for_wave},
    scenario::Scenario,
    sensors::Unseen,
    weapons::Launcher,
    world::{AddToPhase, Blueprint, Class, Dice, HitByOwnTorpedoes, Phase, Spawner, Team},
};

/// Ticks between a carrier's decisions.
const STEER_EVERY: u64 = 12;
/// How many seconds ahead it looks, and the room that it wants, in its own radii.
const LOOKAHEAD: f32 = 3.0;
const ROOM: f32 = 1.5;
/// The most that it turns in one decision, in radians.
const TURN: f32 = TAU / 12.0;
/// Ticks for which it looks for a clear way in.
const PATIENCE: u64 = 60;

pub(super) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    if scenario.mode == Mode::Hunter && scenario.waves {
        app.init_resource::<Fleet>()
            .register_resource_state::<Fleet>()
            .register_component_state::<Carrier>()
            .add_to_phase(Phase::Steer, steer)
            .add_to_phase(Phase::Arrive, arrive)
            .add_to_phase(Phase::Describe, describe);
    }
}

#[derive(Component, Clone, Save)]
struct Carrier;

#[derive(Resource, Default, Clone, Save)]
struct Fleet {
    /// The wave whose carriers have been ordered.
    wave: u32,
    /// The first tick at which the next may be announced.
    next: u64,
    /// The tick, position and velocity of an arrival that has been announced.
    announced: Option<(u64, Vec2, Vec2)>,
}

fn spawn(spawner: &mut Spawner, wave: u32, position: Vec2, velocity: Vec2) {
    let rules = &spawner.rules;
    let law = Steered::Law(for_wave(&rules.hunter.laws, wave).0);
    let turn_rate = rules.torpedo.turn_rate * for_wave(&rules.hunter.turn, wave);
    let body = Blueprint::new(
        Kind::CARRIER,
        Team::Enemies,
        Class::Craft,
        rules.carrier.radius,
    );
    let parts = (
        (Carrier, HitByOwnTorpedoes, BlocksSpawn::Hazard),
        WaveMember { is_awaited: true },
        Bounty::of(rules.carrier.points),
        Launcher::new((law, turn_rate), rules.carrier.reload, spawner.now()),
    );
    spawner.spawn(body, position, velocity).insert(parts);
}

fn arrive(
    mut spawner: Spawner,
    (mut fleet, mut wave, mut dice): (ResMut<Fleet>, ResMut<Wave>, ResMut<Dice>),
    (edges, roster): (EdgeCourses, Roster),
    carriers: Query<(), With<Carrier>>,
    asteroids: Query<(&Body, Flying), With<Asteroid>>,
) {
    let (now, rules) = (spawner.now(), &spawner.rules);
    if fleet.wave != wave.number {
        wave.to_come = roster.scaled_for_players(*for_wave(&rules.hunter.carriers, wave.number));
        *fleet = Fleet {
            wave: wave.number,
            next: spawner.after(rules.wave.delay),
            announced: None,
        };
    }
    let at_once = roster.scaled_for_players(*for_wave(&rules.hunter.at_once, wave.number));
    if wave.to_come == 0 || carriers.count() >= at_once as usize || roster.is_waiting() {
        fleet.announced = None;
        fleet.next = fleet.next.max(spawner.after(rules.wave.delay));
        return;
    }
    match fleet.announced {
        None if now >= fleet.next => {
            let Some((position, course)) = edges.find_for_enemy(&mut dice.enemies) else {
                return;
            };
            let warning = rules.arrival_warning();
            let is_in_the_way = |(body, rock): (&Body, FlyingItem)| {
                let offset = rock.position() + rock.velocity() * warning - position;
                let (_, miss) =
                    (spawner.torus).closest_approach(offset, rock.velocity(), LOOKAHEAD / 2.0);
                miss < body.radius + (1.0 + ROOM) * rules.carrier.radius
            };
            // It waits for a way in that is clear of asteroids, but not for ever.
            if now < fleet.next + PATIENCE && asteroids.iter().any(is_in_the_way) {
                return;
            }
            let velocity = course.normalize_or(Vec2::X) * rules.carrier.speed;
            fleet.announced = Some((spawner.after(warning), position, velocity));
            spawner.log(Event::Incoming {
                kind: Kind::CARRIER,
                position,
            });
        }
        Some((arrives, position, velocity)) if now >= arrives => {
            (fleet.announced, fleet.next) = (None, spawner.after(rules.carrier.interval));
            wave.to_come -= 1;
            spawn(&mut spawner, wave.number, position, velocity);
        }
        _ => {}
    }
}

/// A carrier turns slowly away from whatever would hit it, but it does not watch its own torpedoes.
fn steer(
    (rules, tick, torus): (Res<Rules>, Res<Tick>, Res<Torus>),
    mut carriers: Query<(&Body, &Transform, &mut Velocity), With<Carrier>>,
    others: Query<(&Body, &Team, Flying), (Without<Carrier>, Without<Unseen>)>,
) {
    if !tick.0.is_multiple_of(STEER_EVERY) {
        return;
    }
    for (body, transform, mut velocity) in &mut carriers {
        let room = |course: Vec2| {
            (others.iter())
                .filter(|(_, team, _)| **team != Team::Enemies)
                .map(|(other, _, flying)| {
                    let offset = flying.position() - transform.translation.truncate();
                    let (_, miss) =
                        torus.closest_approach(offset, flying.velocity() - course, LOOKAHEAD);
                    miss - other.radius - body.radius
                })
                .fold(ROOM * body.radius, f32::min)
        };
        let ahead = velocity.linear.normalize_or(Vec2::X) * rules.carrier.speed;
        let turned = |steps: f32| Vec2::from_angle(steps * TURN).rotate(ahead);
        // Of equals the last is taken, so the smallest turn comes last.
        let turns =
            [4.0, -4.0, 2.0, -2.0, 1.0, -1.0, 0.0].map(|steps| (room(turned(steps)), steps));
        if let Some((_, steps)) = turns.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            velocity.linear = turned(steps.clamp(-1.0, 1.0));
        }
    }
}

fn describe(fleet: Res<Fleet>, mut frame: ResMut<Frame>) {
    frame.incoming.extend(
        fleet
            .announced
            .map(|(_, position, _)| (Kind::CARRIER, position)),
    );
}
