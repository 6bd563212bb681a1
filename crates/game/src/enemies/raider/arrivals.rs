//! When raiders come: a scenario's own, and a raid on each of Orbit's systems.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_orbit::Planner;
use deflection_physics::Gravity;
use deflection_snapshot::{RegisterState, Save};

use super::{Arms, spawn};
use crate::{
    Event, Kind, Mode,
    frame::Frame,
    play::{Wave, WaveMember},
    players::Roster,
    rules::for_wave,
    scenario::{Scenario, Table},
    sensors::Known,
    world::{AddToPhase, Dice, Phase, Spawner},
};

pub(super) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    if scenario.mode == Mode::Orbit && scenario.waves {
        app.init_resource::<Raid>()
            .register_resource_state::<Raid>()
            .add_to_phase(Phase::Arrive, raid)
            .add_to_phase(Phase::Describe, describe);
    }
    app.add_systems(Startup, place.in_set(Table::Raiders));
}

fn place(mut spawner: Spawner, scenario: Res<Scenario>, mut dice: ResMut<Dice>) {
    let is_awaited = scenario.mode == Mode::Orbit;
    for given in &scenario.raiders {
        let planner = given.planner.map_or(Planner::Predictive, |named| named.0);
        let arms = match given.armed {
            Some(false) => Arms::None,
            _ => Arms::GunAndRockets,
        };
        let course = (spawner.rules.place(given.position), given.velocity);
        let member = WaveMember { is_awaited };
        spawn(
            &mut spawner,
            course,
            (planner, arms),
            (member, 1),
            dice.enemies.fork(),
        );
    }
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
    (mut wave, mut dice, mut raid): (ResMut<Wave>, ResMut<Dice>, ResMut<Raid>),
    (gravity, roster): (Res<Gravity>, Roster),
    known: Known,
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
    let arms = match wave.number >= rules.orbit.rockets_from {
        true => Arms::GunAndRockets,
        false => Arms::Gun,
    };
    if raid.places.is_empty() {
        // They are spread round the planet, with the widest gap on the first ship's side.
        let (torus, first) = (*spawner.torus, known.all().min_by_key(|ship| ship.owner.0));
        let ship = first.map_or(Vec2::X, |it| it.position - torus.centre());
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
            let (outfit, member) = ((Planner::Predictive, arms), WaveMember { is_awaited: true });
            spawn(
                &mut spawner,
                course,
                outfit,
                (member, wave.number),
                dice.enemies.fork(),
            );
        }
        wave.to_come = 0;
    }
}

fn describe(raid: Res<Raid>, mut frame: ResMut<Frame>) {
    let places = raid.places.iter().map(|place| (Kind::RAIDER, *place));
    frame.incoming.extend(places);
}
