//! Hunter: Classic's waves, each with carriers that launch its own law of torpedo.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_physics::{Body, Flying, FlyingItem, Tick, Torus, Velocity};

use super::classic::{self, InTheWave};
use crate::{
    Event, Kind, Thing,
    frame::Frame,
    play::{
        Asteroid, Describe, Detail, Dice, EdgeSpawner, Launcher, Player, Spawner, Stage, Steered,
        Wave,
    },
    rules::{Rules, for_wave},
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
    app.add_plugins(classic::plugin)
        .init_resource::<Fleet>()
        .add_systems(
            FixedUpdate,
            (steer.in_set(Stage::Carriers), arrive.in_set(Stage::Enemies)),
        )
        .add_systems(Describe, describe.in_set(Detail::Mode));
}

#[derive(Component)]
#[require(InTheWave)]
struct Carrier;

#[derive(Resource, Default)]
struct Fleet {
    /// The wave whose carriers have been ordered.
    wave: u32,
    /// The first tick at which the next may be announced.
    next: u64,
    /// The tick, position and velocity of an arrival that has been announced.
    announced: Option<(u64, Vec2, Vec2)>,
}

fn arrive(
    mut spawner: Spawner,
    (mut fleet, mut wave, mut dice): (ResMut<Fleet>, ResMut<Wave>, ResMut<Dice>),
    edges: EdgeSpawner,
    players: Query<&Player>,
    carriers: Query<(), With<Carrier>>,
    asteroids: Query<(&Body, Flying), With<Asteroid>>,
) {
    let (now, rules) = (spawner.now(), &spawner.rules);
    if fleet.wave != wave.number {
        wave.to_come = *for_wave(&rules.hunter.carriers, wave.number);
        *fleet = Fleet {
            wave: wave.number,
            next: spawner.after(rules.wave.delay),
            announced: None,
        };
    }
    let has_room = carriers.count() < *for_wave(&rules.hunter.at_once, wave.number) as usize;
    if wave.to_come == 0 || !has_room || players.iter().any(Player::is_waiting) {
        fleet.announced = None;
        fleet.next = fleet.next.max(spawner.after(rules.wave.delay));
        return;
    }
    match fleet.announced {
        None if now >= fleet.next => {
            let Some(&[(position, course)]) = edges.courses(1, &mut dice.enemies).as_deref() else {
                return;
            };
            let is_in_the_way = |(body, rock): (&Body, FlyingItem)| {
                let offset = rock.position() + rock.velocity() * rules.saucer.announce - position;
                let (_, miss) =
                    spawner
                        .torus
                        .closest_approach(offset, rock.velocity(), LOOKAHEAD / 2.0);
                miss < body.radius + (1.0 + ROOM) * rules.carrier.radius
            };
            // It waits for a way in that is clear of asteroids, but not for ever.
            if now < fleet.next + PATIENCE && asteroids.iter().any(is_in_the_way) {
                return;
            }
            let velocity = course.normalize_or(Vec2::X) * rules.carrier.speed;
            fleet.announced = Some((spawner.after(rules.saucer.announce), position, velocity));
            spawner.log(Event::Incoming {
                kind: Kind::Carrier,
                position,
            });
        }
        Some((arrives, position, velocity)) if now >= arrives => {
            let turn_rate = rules.torpedo.turn_rate * for_wave(&rules.hunter.turn, wave.number);
            let steered = Steered::ByLaw(for_wave(&rules.hunter.laws, wave.number).0, turn_rate);
            let launcher = Launcher::new(steered, rules.carrier.reload, now);
            (fleet.announced, fleet.next) = (None, spawner.after(rules.carrier.interval));
            wave.to_come -= 1;
            spawner
                .spawn(Thing::Carrier, position, velocity)
                .insert((Carrier, launcher));
        }
        _ => {}
    }
}

/// A carrier turns slowly away from whatever would hit it, but it does not watch its own torpedoes.
fn steer(
    (rules, tick, torus): (Res<Rules>, Res<Tick>, Res<Torus>),
    mut carriers: Query<(&Body, &Transform, &mut Velocity), With<Carrier>>,
    others: Query<(&Body, &Thing, Flying), Without<Carrier>>,
) {
    if !tick.0.is_multiple_of(STEER_EVERY) {
        return;
    }
    for (body, transform, mut velocity) in &mut carriers {
        let room = |course: Vec2| {
            (others.iter())
                .filter(|(_, thing, _)| {
                    thing.is_friendly() || matches!(thing, Thing::Asteroid(_) | Thing::Planet)
                })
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
            .map(|(_, position, _)| (Kind::Carrier, position)),
    );
}
