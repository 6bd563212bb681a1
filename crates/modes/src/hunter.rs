//! Hunter: Classic, with carriers that come with each wave and launch that wave's law of torpedo.

use std::f32::consts::TAU;

use deflection_enemies::{Cruise, Cruiser, Orders, spawn_carrier};
use deflection_world::prelude::*;

use crate::{classic::HoldsWave, edges::EdgeCourses};

/// How many seconds ahead a carrier looks, and the room that it wants, in its own radii.
const LOOKAHEAD: f32 = 3.0;
const ROOM: f32 = 1.5;
/// Ticks for which it looks for a clear way in.
const PATIENCE: u64 = 60;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().waves {
        app.init_resource::<Fleet>()
            .register_resource_state::<Fleet>()
            .register_component_state::<HoldsWave>()
            .add_to_phase(Phase::Arrive, arrive)
            .add_to_phase(Phase::Describe, describe);
    }
}

#[derive(Resource, Default, Clone, Save)]
struct Fleet {
    /// The wave whose carriers have been ordered.
    wave: u32,
    /// The first tick at which the next may be announced.
    next: u64,
    /// The tick, position and velocity of an arrival that has been announced.
    announced: Option<(u64, Vec2, Vec2)>,
}

/// A carrier turns slowly away from whatever would hit it, but it does not watch its own torpedoes.
fn send(spawner: &mut Spawner, wave: u32, position: Vec2, velocity: Vec2) {
    let rules = &spawner.rules;
    let law = Steered::Law(for_wave(&rules.hunter.laws, wave).0);
    let turn_rate = rules.torpedo.turn_rate * for_wave(&rules.hunter.turn, wave);
    let cruise = Cruise {
        range: None,
        agility: TAU / 12.0,
        lookahead: LOOKAHEAD,
        room: ROOM * rules.carrier.radius,
        is_wary: true,
        has_nose: true,
    };
    // It leaves nothing to chance.
    let chance = Chance::of(0, 0);
    let cruiser = Cruiser::new(cruise, velocity, chance.clone());
    let orders = Orders {
        torpedoes: Some((law, turn_rate)),
        ..Orders::new((position, velocity), wave, chance)
    };
    spawn_carrier(spawner, &orders, 0.0).insert((cruiser, WaveMember, HoldsWave));
}

fn arrive(
    mut spawner: Spawner,
    mut fleet: ResMut<Fleet>,
    mut wave: ResMut<Wave>,
    mut dice: ResMut<Dice>,
    edges: EdgeCourses,
    roster: Roster,
    carriers: Query<(), With<HoldsWave>>,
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
            send(&mut spawner, wave.number, position, velocity);
        }
        _ => {}
    }
}

fn describe(fleet: Res<Fleet>, mut frame: ResMut<Frame>) {
    frame.incoming.extend(
        fleet
            .announced
            .map(|(_, position, _)| (Kind::CARRIER, position)),
    );
}
