//! Many raiders at once.

use std::f32::consts::TAU;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use deflection_orbit::{Conflicts, OrbitPlugin};
use deflection_physics::{Gravity, Heading, Intent, TickSet, Torus, ticks};
use rand::RngExt;

use super::space::*;

/// Raiders lost, by what they hit.
#[derive(Debug, Default)]
struct Losses {
    planet: usize,
    ship: usize,
    raider: usize,
    rock: usize,
}

/// Full thrust for 0.2 s in every 2 s, in whichever of 16 random directions leaves the ship's orbit
/// nearest to the circle at r = 220. A burn is a fifth of the orbital speed, so it never settles.
fn fidget(space: &mut Space, ship: Entity, tick: u32) {
    if tick.is_multiple_of(120) {
        let flight = space.flight(ship);
        let offset = flight.position - CENTRE;
        let straying = |heading: &f32| {
            let velocity = flight.velocity + Vec2::from_angle(*heading) * (0.2 * CRAFT.thrust);
            let axis = 1.0 / (2.0 / offset.length() - velocity.length_squared() / GM);
            let latus = offset.perp_dot(velocity).powi(2) / GM;
            (axis - 220.0).abs() + (axis * (axis - latus)).abs().sqrt()
        };
        let headings = (0..16).map(|_| space.dice.random_range(0.0..TAU));
        let heading = Heading(
            headings
                .min_by(|a, b| straying(a).total_cmp(&straying(b)))
                .unwrap(),
        );
        space.app.world_mut().entity_mut(ship).insert(heading);
    }
    let intent = Intent::new(0.0, f32::from(tick % 120 < 12));
    space.app.world_mut().entity_mut(ship).insert(intent);
}

/// Flies for 120 s, removing each raider that touches anything. A `restless` ship thrusts now and
/// then.
fn losses(space: &mut Space, ship: Entity, raiders: &[Entity], restless: bool) -> Losses {
    let (mut losses, mut alive) = (Losses::default(), raiders.to_vec());
    for tick in 0..ticks(120.0) {
        if restless {
            fidget(space, ship, tick);
        }
        for (own, other) in space.step().into_iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
            assert!(
                own != ship || Some(other) != space.planet,
                "the ship crashed"
            );
            let Some(index) = alive.iter().position(|raider| *raider == own) else {
                continue;
            };
            space.app.world_mut().despawn(alive.remove(index));
            match other {
                _ if Some(other) == space.planet => losses.planet += 1,
                _ if other == ship => losses.ship += 1,
                _ if raiders.contains(&other) => losses.raider += 1,
                _ => losses.rock += 1,
            }
        }
    }
    losses
}

/// Three that attack, and the rest standing off.
fn three_attacking(raiders: usize) -> Vec<f32> {
    let range = |index| if index < 3 { 150.0 } else { 350.0 };
    (0..raiders).map(range).collect()
}

#[test]
fn of_twenty_raiders_none_hits_the_planet_or_the_ship_and_at_most_two_are_lost_in_120_s() {
    for (seed, ranges) in [
        (0, vec![150.0; 20]),
        (1, vec![150.0; 20]),
        (2, three_attacking(20)),
    ] {
        let mut space = Space::new(seed);
        let (ship, raiders) = space.swarm(&ranges, 450.0);
        let lost = losses(&mut space, ship, &raiders, false);
        assert!(
            lost.planet + lost.ship == 0 && lost.raider <= 2,
            "seed {seed}: {lost:?}"
        );
    }
}

#[test]
fn twenty_raiders_keep_clear_of_a_ship_that_thrusts_now_and_then() {
    let mut space = Space::new(3);
    let (ship, raiders) = space.swarm(&three_attacking(20), 450.0);
    let lost = losses(&mut space, ship, &raiders, true);
    assert!(lost.planet + lost.ship == 0 && lost.raider <= 2, "{lost:?}");
}

#[test]
fn raiders_rarely_hit_the_asteroids_of_a_ring() {
    let mut space = Space::new(7);
    let (ship, raiders) = space.swarm(&three_attacking(10), 450.0);
    let rocks = [270.0, 335.0].map(|radius| space.ring(radius, 20, &raiders).len());
    assert!(rocks[0] + rocks[1] >= 25);
    let lost = losses(&mut space, ship, &raiders, false);
    assert!(
        lost.planet + lost.ship + lost.raider + lost.rock <= 1,
        "{lost:?}"
    );
}

#[test]
fn the_flight_is_the_same_at_1_3_and_20_ticks_a_frame_and_in_any_order_of_storage() {
    let fly = |ticks_a_frame, shuffled| {
        let mut space = Space::build(9, ARENA, true, 1.0, ticks_a_frame);
        let (_, raiders) = space.swarm(&[150.0; 12], 450.0);
        space.ring(300.0, 20, &raiders);
        if shuffled {
            for raider in raiders.iter().step_by(2) {
                space
                    .app
                    .world_mut()
                    .entity_mut(*raider)
                    .insert(Name::new("moved"));
            }
        }
        (0..600 / ticks_a_frame).for_each(|_| drop(space.step()));
        let conflicts = space.app.world().resource::<Conflicts>().iter();
        let conflicts: Vec<_> = conflicts.copied().collect();
        let flights: Vec<_> = raiders.iter().map(|raider| space.flight(*raider)).collect();
        (flights, conflicts)
    };
    let plain = fly(1, false);
    for (ticks_a_frame, shuffled) in [(3, false), (20, false), (1, true)] {
        assert_eq!(fly(ticks_a_frame, shuffled), plain);
    }
}

#[test]
fn the_order_of_the_plugins_systems_is_not_ambiguous() {
    let mut app = App::new();
    app.insert_resource(Torus::UNBOUNDED)
        .insert_resource(Gravity::NONE.clone())
        .configure_sets(FixedUpdate, (TickSet::Predict, TickSet::Contacts).chain())
        .add_plugins(OrbitPlugin::default());
    app.world_mut()
        .schedule_scope(FixedUpdate, |world, schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
            assert!(schedule.initialize(world).is_ok());
        });
}

/// With `--nocapture` and an effort of 25, it prints the figures in `docs/measurements/orbit.md`.
#[test]
fn swarms_survive_over_many_seeds() {
    let runs = crate::support::effort() as usize;
    for (name, ranges, rocks, restless) in [
        ("all attacking", vec![150.0; 20], 0, false),
        ("three attacking", three_attacking(20), 0, false),
        (
            "three attacking, thrusting ship",
            three_attacking(20),
            0,
            true,
        ),
        ("three attacking, rings", three_attacking(20), 40, false),
    ] {
        let (mut total, mut placed) = (Losses::default(), 0);
        for seed in (1000..).take(runs) {
            let mut space = Space::new(seed);
            let (ship, raiders) = space.swarm(&ranges, 450.0);
            placed += [270.0, 335.0]
                .map(|radius| space.ring(radius, rocks, &raiders).len())
                .iter()
                .sum::<usize>();
            let lost = losses(&mut space, ship, &raiders, restless);
            // A ship that thrusts without warning can ram a raider that was keeping clear.
            let rammed = usize::from(restless);
            assert!(
                lost.planet == 0 && lost.ship <= rammed && lost.raider <= 2,
                "{name}, {seed}: {lost:?}"
            );
            total.ship += lost.ship;
            total.raider += lost.raider;
            total.rock += lost.rock;
        }
        println!(
            "{name}, {} rocks a run: of {} raiders, {total:?}",
            placed / runs,
            20 * runs
        );
    }
}
