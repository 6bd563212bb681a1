//! Orbit: a series of one-planet systems, each with its rings and its raiders.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_orbit::Planner;
use deflection_physics::{Body, Gravity, Well};
use deflection_spawn_safety::ShipMaker;

use crate::{
    Event, Kind, Size, Thing,
    frame::Frame,
    play::{
        self, Arms, Asteroid, Chance, Describe, Detail, Dice, Owner, Raider, Ship, Spawner, Stage,
        Wave,
    },
    rules::{Rules, for_wave},
};

/// There are no more rings than this, and none holds more asteroids, however wide it is.
const MOST_RINGS: u32 = 15;
const FULLEST_RING: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrival>()
        .add_systems(
            FixedUpdate,
            (
                next_system.in_set(Stage::Waves),
                raid.in_set(Stage::Enemies),
            ),
        )
        .add_systems(Describe, describe.in_set(Detail::Mode));
}

/// When this system's raiders come, and once that has been announced, where.
#[derive(Resource, Default)]
struct Arrival {
    tick: u64,
    places: Vec<Vec2>,
}

fn next_system(
    mut spawner: Spawner,
    (mut wave, mut dice, mut gravity, mut arrival): (
        ResMut<Wave>,
        ResMut<Dice>,
        ResMut<Gravity>,
        ResMut<Arrival>,
    ),
    mut bodies: Query<(Entity, &mut Body, &Thing)>,
    mut makers: Query<&mut ShipMaker>,
    ships: Query<(&Owner, &Transform), With<Ship>>,
    (raiders, asteroids): (Query<(), With<Raider>>, Query<(), With<Asteroid>>),
) {
    // A ring need not be cleared, but a scenario's own asteroids come before the first system.
    let is_clear = raiders.is_empty() && (wave.number > 0 || asteroids.is_empty());
    if !wave.is_due(is_clear, &spawner) {
        return;
    }
    wave.begin(&mut spawner);
    let (rules, chance) = (spawner.rules.clone(), &mut dice.waves);
    wave.to_come = *for_wave(&rules.orbit.raiders, wave.number);
    *arrival = Arrival {
        tick: spawner.after(*for_wave(&rules.orbit.grace, wave.number)),
        places: Vec::new(),
    };

    let mut ship_at = ships
        .iter()
        .map(|(_, transform)| transform.translation.truncate())
        .next();
    if wave.number > 1 {
        let well = rules.well().map(|well| vary(well, &rules, chance));
        *gravity = Gravity::new(rules.torus(), well);
        for (_, mut body, _) in bodies
            .iter_mut()
            .filter(|(.., thing)| **thing == Thing::Planet)
        {
            body.radius = well.map_or(body.radius, |well| well.radius);
        }
        spawner.remove(bodies.iter().filter(|(.., thing)| **thing != Thing::Planet));

        let home = rules.home(well.as_ref());
        makers
            .iter_mut()
            .for_each(|mut maker| maker.site.home = home);
        for (owner, _) in &ships {
            play::spawn_ship(
                &mut spawner,
                *owner,
                home,
                gravity.circular_velocity(home),
                0.0,
            );
        }
        ship_at = None;
    }
    let home = rules.home(gravity.wells().first());
    lay_rings(
        &mut spawner,
        &gravity,
        wave.number,
        ship_at.unwrap_or(home),
        chance,
    );
}

fn vary(well: Well, rules: &Rules, chance: &mut Chance) -> Well {
    let mut factor = || 1.0 + rules.orbit.variety * chance.between([-1.0, 1.0]);
    // A planet that already crowds its arena is not made larger.
    let (gm, largest) = (well.gm * factor(), well.radius.max(well.reach / 3.0));
    Well::central(rules.torus(), gm, largest.min(well.radius * factor()))
}

fn lay_rings(
    spawner: &mut Spawner,
    gravity: &Gravity,
    system: u32,
    ship: Vec2,
    chance: &mut Chance,
) {
    let rules = spawner.rules.clone();
    let (centre, well) = (rules.torus().centre(), gravity.wells().first());
    let mut radius = well.map_or(rules.spawn.orbit, |well| {
        rules.home(Some(well)).distance(centre)
    });
    let highest = well.map_or(centre.min_element(), |well| {
        *well.lasting_orbits(rules.asteroid.medium.radius).end()
    });
    for _ in 0..MOST_RINGS.min(*for_wave(&rules.orbit.rings, system)) {
        let count = (TAU * radius / rules.orbit.ring_spacing).min(FULLEST_RING) as u32;
        for slot in 0..count {
            let angle = (ship - centre).to_angle()
                + TAU * (slot as f32 + chance.between([-0.2, 0.2])) / count as f32;
            let position = centre + Vec2::from_angle(angle) * radius * chance.between([0.97, 1.03]);
            let size = if chance.happens(0.6) {
                Size::Medium
            } else {
                Size::Small
            };
            if position.distance(ship) > 2.0 * rules.spawn.clearance {
                spawner.spawn(
                    Thing::Asteroid(size),
                    position,
                    gravity.circular_velocity(position),
                );
            }
        }
        radius *= rules.orbit.ring_step;
        if radius > highest {
            break;
        }
    }
}

fn raid(
    mut spawner: Spawner,
    (mut wave, mut dice, mut arrival): (ResMut<Wave>, ResMut<Dice>, ResMut<Arrival>),
    gravity: Res<Gravity>,
    ships: Query<&Transform, With<Ship>>,
) {
    let rules = &spawner.rules;
    if wave.to_come == 0 || spawner.after(rules.saucer.announce) < arrival.tick {
        arrival.places.clear();
        return;
    }
    let (centre, rockets_from) = (spawner.torus.centre(), rules.orbit.rockets_from);
    if arrival.places.is_empty() {
        // They are spread round the planet, with the widest gap on the ship's side.
        let ship = ships
            .iter()
            .next()
            .map_or(Vec2::X, |ship| ship.translation.truncate() - centre);
        let radius = rules.orbit.raiders_at * centre.min_element();
        let angle =
            |slot: u32| ship.to_angle() + TAU * (slot + 1) as f32 / (wave.to_come + 1) as f32;
        let place = |slot| {
            spawner
                .torus
                .wrap(centre + Vec2::from_angle(angle(slot)) * radius)
        };
        arrival.places = (0..wave.to_come).map(place).collect();
        for &position in &arrival.places {
            spawner.log(Event::Incoming {
                kind: Kind::Raider,
                position,
            });
        }
    }
    if spawner.now() >= arrival.tick {
        let arms = if wave.number >= rockets_from {
            Arms::GunAndRockets
        } else {
            Arms::Gun
        };
        for position in arrival.places.drain(..) {
            let course = (position, gravity.circular_velocity(position));
            play::spawn_raider(
                &mut spawner,
                course,
                Planner::Predictive,
                arms,
                dice.enemies.fork(),
            );
        }
        wave.to_come = 0;
    }
}

fn describe(arrival: Res<Arrival>, mut frame: ResMut<Frame>) {
    frame
        .incoming
        .extend(arrival.places.iter().map(|place| (Kind::Raider, *place)));
}
