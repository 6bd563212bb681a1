//! One raider and one ship.

use bevy::prelude::*;
use deflection_orbit::{Navigator, Obstacle, Planner};
use deflection_physics::{Intent, Target, Weightless, ticks};
use rand::RngExt;

use super::space::*;

#[derive(Debug, PartialEq)]
struct Chase {
    /// The tick at which it came within range, if that took at most 20 s.
    arrival: Option<u32>,
    /// The share of the next 30 s that it spent in range.
    in_range: f32,
    crashed: bool,
}

fn chase(seed: u64, planner: Planner, scale: f32) -> Chase {
    let mut space = Space::build(seed, ARENA, true, scale, 1);
    let [ship, raider] = space.random_pair();
    let ship = space.ship(ship);
    let raider = space.raider(raider, planner, 150.0, ship);
    let (mut arrival, mut inside, mut crashed) = (None, 0, false);
    for tick in 1.. {
        crashed = !space.step().is_empty();
        if crashed || tick > arrival.map_or(ticks(20.0), |arrival| arrival + ticks(30.0)) {
            break;
        }
        if space.distance(ship, raider) <= 150.0 * scale {
            inside += u32::from(arrival.is_some());
            arrival.get_or_insert(tick);
        }
    }
    Chase {
        arrival,
        in_range: inside as f32 / ticks(30.0) as f32,
        crashed,
    }
}

/// Flies for some seconds, in which nothing may touch.
fn fly(space: &mut Space, seconds: f32) {
    for _ in 0..ticks(seconds) {
        assert!(space.step().is_empty());
    }
}

#[test]
fn a_predictive_raider_arrives_stays_and_survives_and_beats_closing_speed_at_each() {
    let fly = |planner| {
        (0..60)
            .map(|seed| chase(seed, planner, 1.0))
            .collect::<Vec<_>>()
    };
    let (ours, theirs) = (fly(Planner::Predictive), fly(Planner::ClosingSpeed));
    let good = ours
        .iter()
        .filter(|chase| chase.in_range >= 0.9 && !chase.crashed);
    assert!(good.count() >= 57, "{ours:?}");

    let arrivals = |all: &[Chase]| all.iter().filter_map(|chase| chase.arrival).count();
    let in_range = |all: &[Chase]| all.iter().map(|chase| chase.in_range).sum::<f32>();
    let crashes = |all: &[Chase]| all.iter().filter(|chase| chase.crashed).count();
    assert!(arrivals(&ours) > arrivals(&theirs));
    assert!(in_range(&ours) > in_range(&theirs));
    assert!(crashes(&ours) < crashes(&theirs));
    assert!(arrivals(&theirs) >= 20, "the baseline is broken");
}

#[test]
fn scaling_the_whole_system_gives_the_same_flight() {
    for (seed, &planner) in (100..).zip(Planner::ALL) {
        let plain = chase(seed, planner, 1.0);
        // Powers of two scale a float exactly, so these must agree to the tick.
        for scale in [0.25, 2.0, 8.0] {
            assert_eq!(chase(seed, planner, scale), plain, "{planner} at {scale}");
        }
    }
    for seed in 102..106 {
        let scaled = chase(seed, Planner::Predictive, 3.3);
        assert!(scaled.in_range >= 0.9 && !scaled.crashed, "{scaled:?}");
    }
}

#[test]
fn a_raider_keeps_up_with_a_ship_that_has_drag_and_thrusts_where_there_is_no_gravity() {
    let mut space = Space::build(5, Vec2::splat(1024.0), false, 1.0, 1);
    let engine = space.engine(CRAFT.with_drag(0.7));
    // The target has neither a forecast nor the mark of an obstacle.
    let ship = space.spawn(12.0, (Vec2::splat(10.0), Vec2::ZERO), engine);
    let start = (Vec2::new(700.0, 600.0), Vec2::ZERO);
    let raider = space.raider(start, Planner::Predictive, 150.0, ship);
    fly(&mut space, 8.0);
    let mut inside = 0;
    for tick in 0..ticks(30.0) {
        let intent = Intent::new(0.2, f32::from(tick % 180 < 25));
        space.app.world_mut().entity_mut(ship).insert(intent);
        assert!(space.step().is_empty());
        inside += u32::from(space.distance(ship, raider) <= 150.0);
    }
    assert!(inside >= ticks(27.0), "{inside}");
}

#[test]
fn a_raider_stands_off_when_its_range_grows_and_leaves_the_buttons_alone() {
    let mut space = Space::new(2);
    let (ship, raiders) = space.swarm(&[150.0], 340.0);
    let raider = raiders[0];
    space
        .app
        .world_mut()
        .get_mut::<Intent>(raider)
        .unwrap()
        .buttons = 5;
    for (range, expected) in [
        (150.0, 40.0..150.0),
        (400.0, 170.0..400.0),
        (150.0, 40.0..150.0),
    ] {
        space
            .app
            .world_mut()
            .get_mut::<Navigator>(raider)
            .unwrap()
            .set_range(range);
        fly(&mut space, 12.0);
        assert!(expected.contains(&space.distance(ship, raider)), "{range}");
    }
    assert_eq!(space.get::<Intent>(raider).buttons, 5);
}

#[test]
fn raiders_whose_target_is_gone_draw_off_to_a_high_orbit() {
    let mut space = Space::new(4);
    let (ship, raiders) = space.swarm(&[150.0; 8], 340.0);
    fly(&mut space, 10.0);
    space.app.world_mut().despawn(ship);
    space
        .app
        .world_mut()
        .entity_mut(raiders[0])
        .insert(Target(None));
    fly(&mut space, 8.0);
    for _ in 0..20 {
        fly(&mut space, 1.0);
        for raider in &raiders {
            let height = space.position(*raider).distance(CENTRE);
            assert!((280.0..520.0).contains(&height), "{height}");
        }
    }
}

/// Whether a raider at rest escapes a missile fired straight at it, and whether it gave way.
fn dodges(seed: u64, distance: f32, reaction: f32) -> (bool, bool) {
    let mut space = Space::build(seed, ARENA, false, 1.0, 1);
    let ship = space.ship((CENTRE + Vec2::Y * 100.0, Vec2::ZERO));
    let raider = space.raider((CENTRE, Vec2::ZERO), Planner::Predictive, 150.0, ship);
    let navigator = space
        .get::<Navigator>(raider)
        .clone()
        .with_reaction(reaction);
    space.app.world_mut().entity_mut(raider).insert(navigator);
    for _ in 0..space.dice.random_range(1..30) {
        space.step();
    }
    let mut gave_way = false;
    let shot = (CENTRE - Vec2::X * distance, Vec2::X * 470.0);
    space.spawn(2.0, shot, (Obstacle, Weightless));
    let escaped = (0..ticks(1.2)).all(|_| {
        gave_way |= space.get::<Navigator>(raider).decision().giving_way;
        space.step().is_empty()
    });
    (escaped, gave_way)
}

#[test]
fn a_raider_dodges_a_missile_if_there_is_time() {
    let count = |distance, reaction| {
        (0..30)
            .filter(|seed| dodges(*seed, distance, reaction) == (true, true))
            .count()
    };
    let counts = [300.0, 390.0, 500.0].map(|distance| count(distance, 0.25));
    assert!(count(300.0, 0.0) >= 20, "with no time to react");
    assert!(
        counts[0] == 0 && (3..28).contains(&counts[1]) && counts[2] >= 28,
        "{counts:?}"
    );
}

#[test]
fn planners_are_parsed_in_any_case_and_a_bad_name_lists_the_good_ones() {
    for planner in Planner::ALL {
        assert_eq!(planner.to_string().to_uppercase().parse(), Ok(*planner));
    }
    let error = "psychic".parse::<Planner>().unwrap_err().to_string();
    assert!(error.contains("psychic") && error.contains("closing-speed, predictive"));
}
