//! The raid on each of Orbit's systems.

use std::f32::consts::TAU;

use deflection_enemies::{Enemies, Orders, enable_raiders};
use deflection_sensors::Known;
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    enable_raiders(app);
    app.init_resource::<Raid>()
        .register_resource_state::<Raid>()
        .add_to_phase(Phase::Arrive, raid)
        .add_to_phase(Phase::Describe, describe);
}

#[derive(Resource, Default, Clone, Save)]
struct Raid {
    /// The system that it is on.
    wave: u32,
    /// When the raiders come.
    tick: u64,
    /// Where, once that has been announced.
    places: Vec<Vec2>,
}

fn raid(
    mut spawner: Spawner,
    mut wave: ResMut<Wave>,
    mut dice: ResMut<Dice>,
    mut raid: ResMut<Raid>,
    gravity: Res<Gravity>,
    roster: Roster,
    known: Known,
    enemies: Res<Enemies>,
) {
    let rules = &spawner.rules;
    if raid.wave != wave.number {
        wave.to_come = roster.scaled_for_players(*for_wave(&rules.orbit.raiders, wave.number));
        *raid = Raid {
            wave: wave.number,
            tick: spawner.after(*for_wave(&rules.orbit.grace, wave.number)),
            places: Vec::new(),
        };
    }
    if wave.to_come == 0 || spawner.after(rules.arrival_warning()) < raid.tick {
        raid.places.clear();
        return;
    }
    let torpedoes = (wave.number >= rules.orbit.rockets_from)
        .then(|| (Steered::best(rules), rules.torpedo.turn_rate));
    if raid.places.is_empty() {
        // They are spread round the planet, with the widest gap on the first ship's side.
        let (torus, first) = (*spawner.torus, known.all().min_by_key(|ship| ship.owner.0));
        let ship = first.map_or(Vec2::X, |ship| ship.position - torus.centre());
        let radius = rules.orbit.raiders_at * torus.centre().min_element();
        let place = |slot: u32| {
            let angle = ship.to_angle() + TAU * (slot + 1) as f32 / (wave.to_come + 1) as f32;
            torus.wrap(torus.centre() + Vec2::from_angle(angle) * radius)
        };
        raid.places = (0..wave.to_come).map(place).collect();
        for &position in &raid.places {
            spawner.log(Event::Incoming {
                kind: Kind::RAIDER,
                position,
            });
        }
    }
    if spawner.now() >= raid.tick {
        for position in raid.places.drain(..) {
            let course = (position, gravity.circular_velocity(position));
            let orders = Orders {
                torpedoes,
                ..Orders::new(course, wave.number, dice.enemies.fork())
            };
            (enemies.get(Kind::RAIDER).spawn)(&mut spawner, orders);
        }
        wave.to_come = 0;
    }
}

fn describe(raid: Res<Raid>, mut frame: ResMut<Frame>) {
    let places = raid.places.iter().map(|place| (Kind::RAIDER, *place));
    frame.incoming.extend(places);
}
