//! Forecasts against the flights that follow them.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};
use deflection_orbit::{Forecast, Navigator, Obstacle, PathPoint, PathRequest, Planner};
use deflection_physics::{DT, Flight, Intent, Velocity, ticks};
use rand::RngExt;

use super::space::*;

fn points(space: &Space, body: Entity) -> Vec<PathPoint> {
    space.get::<Forecast>(body).points().collect()
}

/// Takes the body's forecast after one tick, flies it, and returns the greatest error.
fn error_of_forecast(space: &mut Space, body: Entity) -> f32 {
    space.step();
    let points = points(space, body);
    assert!(points.len() >= 98, "only {} points", points.len());
    let mut flown = vec![space.position(body)];
    for _ in 0..ticks(points.last().unwrap().time) + 2 {
        space.step();
        flown.push(space.position(body));
    }
    let errors = points.iter().map(|point| {
        let (tick, share) = ((point.time / DT) as usize, (point.time / DT).fract());
        let place = flown[tick] + space.torus.delta(flown[tick], flown[tick + 1]) * share;
        space.torus.distance(place, point.position)
    });
    errors.fold(0.0, f32::max)
}

#[test]
fn a_circular_orbit_keeps_its_radius_within_one_percent_for_ten_laps() {
    let mut space = Space::new(0);
    let start = CENTRE + Vec2::X * 300.0;
    let body = space.spawn(12.0, (start, space.gravity().circular_velocity(start)), ());
    for _ in 0..ticks(188.5) {
        space.step();
        assert!((space.position(body).distance(CENTRE) - 300.0).abs() < 3.0);
    }
    assert!(
        space.position(body).distance(start) < 15.0,
        "ten laps take 188.5 s"
    );
}

#[test]
fn a_path_is_within_three_units_of_the_one_flown_on_long_thin_orbits_too() {
    for seed in 0..16 {
        let mut space = Space::new(seed);
        let anomaly = space.dice.random_range(0.0..TAU);
        let state = match seed % 2 {
            0 => space.random_orbit(),
            _ => ellipse(86.0, 455.0, seed as f32, anomaly, 1.0),
        };
        let body = space.spawn(12.0, state, Forecast::default());
        let error = error_of_forecast(&mut space, body);
        assert!(error < 3.0, "seed {seed}: {error}");
    }
}

#[test]
fn a_path_holds_for_a_thrusting_ship_with_drag_and_no_gravity_across_edges() {
    let mut space = Space::build(1, Vec2::splat(512.0), false, 1.0, 1);
    let engine = space.engine(CRAFT.with_drag(0.5).with_top_speed(150.0));
    let pilot = (engine, Intent::new(0.0, 0.8), Forecast::default());
    let body = space.spawn(12.0, (Vec2::splat(500.0), Vec2::X * 90.0), pilot);
    assert!(error_of_forecast(&mut space, body) < 0.5);
}

#[test]
fn a_path_follows_keplers_solution() {
    let (low, high) = (150.0, 340.0);
    let (axis, eccentricity) = ((low + high) / 2.0_f32, (high - low) / (high + low));
    let mut space = Space::new(0);
    let body = space.spawn(12.0, ellipse(low, high, 0.0, 0.0, 1.0), Forecast::default());
    space.step();
    for point in points(&space, body) {
        let mean = (point.time + DT) * (GM / axis.powi(3)).sqrt();
        let anomaly = (0..40).fold(mean, |guess, _| mean + eccentricity * ops::sin(guess));
        let (sin, cos) = ops::sin_cos(anomaly);
        let exact = CENTRE + Vec2::new(axis * (cos - eccentricity), (low * high).sqrt() * sin);
        assert!(
            point.position.distance(exact) < 1.0,
            "{point:?} is not {exact}"
        );
    }
}

#[test]
fn points_are_evenly_spaced_unless_that_takes_over_a_quarter_of_a_second() {
    let space = Space::new(0);
    let falling = ellipse(90.0, 455.0, 0.0, PI, 1.0);
    let racing = (Vec2::ZERO, Vec2::X * 10_000.0);
    for (position, velocity) in [falling, racing, (Vec2::ZERO, Vec2::ZERO)] {
        let flight = Flight::new(position, velocity);
        let request = PathRequest::new(flight, 4.0, space.torus, space.gravity());
        let points: Vec<_> = Forecast::predict(&request.with_spacing(15.0))
            .points()
            .collect();
        assert_eq!(points.len(), 100);
        for pair in points.windows(2) {
            let (step, gap) = (
                pair[1].time - pair[0].time,
                pair[1].position - pair[0].position,
            );
            assert!(step > 0.0 && step < 0.2501 && gap.length() < 15.01);
            assert!(gap.length() > 14.9 || step > 0.23, "{pair:?}");
        }
    }
}

#[test]
fn a_path_ends_where_and_when_the_body_hits_the_planet() {
    for speed in [0.0, 10_000.0] {
        let mut space = Space::new(0);
        let state = (CENTRE + Vec2::new(-425.0, 75.0), Vec2::X * speed);
        let body = space.spawn(12.0, state, Forecast::default());
        space.step();
        let impact = space.get::<Forecast>(body).impact().unwrap();
        assert!((impact.position.distance(CENTRE) - 82.0).abs() < 0.01);
        let flown = (1..1000).find(|_| !space.step().is_empty());
        assert_eq!(flown, Some(ticks(impact.time)));
    }
}

#[test]
fn a_path_drops_its_past_and_keeps_its_length() {
    let mut space = Space::new(0);
    let body = space.spawn(12.0, circular(200.0, 0.0), Forecast::default());
    for _ in 0..ticks(45.0) {
        space.step();
        let points = points(&space, body);
        assert!((99..=100).contains(&points.len()));
        assert!((0.0..0.11).contains(&points[0].time));
        let now = space.get::<Forecast>(body).position_at(0.0).unwrap();
        assert!(now.distance(space.position(body)) < 0.5);
    }
}

#[test]
fn in_a_crowd_a_change_of_thrust_or_a_kick_does_not_wait_for_its_batch() {
    let mut space = Space::new(3);
    let (ship, _) = space.swarm(&[150.0], 450.0);
    let rock = space.ring(330.0, 60, &[])[30];
    (0..10).for_each(|_| drop(space.step()));
    let later = |space: &Space, body| space.get::<Forecast>(body).position_at(2.0).unwrap();

    let before = later(&space, ship);
    space
        .app
        .world_mut()
        .get_mut::<Intent>(ship)
        .unwrap()
        .thrust = 1.0;
    space.step();
    assert!(later(&space, ship).distance(before) > 100.0);

    let before = later(&space, rock);
    space
        .app
        .world_mut()
        .get_mut::<Velocity>(rock)
        .unwrap()
        .linear
        .x += 20.0;
    (0..2).for_each(|_| drop(space.step()));
    assert!(later(&space, rock).distance(before) > 25.0);
}

#[test]
fn a_tick_refreshes_one_batch_of_paths_and_each_has_its_turn() {
    let mut space = Space::new(3);
    space.swarm(&[150.0], 450.0);
    let rocks = space.ring(330.0, 58, &[]);
    (0..60).for_each(|_| drop(space.step()));
    let ends = |space: &Space| -> Vec<Vec2> {
        let end = |rock: &Entity| points(space, *rock).last().unwrap().position;
        rocks.iter().map(end).collect()
    };
    let mut turns = vec![0; rocks.len()];
    for _ in 0..30 {
        let before = ends(&space);
        space.step();
        let after = ends(&space);
        let moved: Vec<_> = (0..rocks.len())
            .filter(|&rock| before[rock] != after[rock])
            .collect();
        assert!(moved.len() <= 2);
        moved.into_iter().for_each(|rock| turns[rock] += 1);
    }
    assert_eq!(turns, vec![1; rocks.len()]);
}

#[test]
fn an_obstacle_has_a_path_only_while_a_navigator_needs_it() {
    let mut space = Space::new(0);
    let ship = space.spawn(12.0, circular(200.0, 0.0), (Obstacle, Forecast::default()));
    let rock = space.spawn(12.0, circular(300.0, 0.0), Obstacle);
    let paths = |space: &mut Space| {
        space.step();
        [ship, rock].map(|body| !space.get::<Forecast>(body).is_empty())
    };
    assert_eq!(paths(&mut space), [true, false]);
    space.spawn(
        4.0,
        circular(250.0, 2.0),
        (CRAFT, Navigator::strike(Planner::Predictive)),
    );
    assert_eq!(paths(&mut space), [true, false]);
    let raider = space.raider(circular(300.0, 3.0), Planner::Predictive, 150.0, ship);
    assert_eq!(paths(&mut space), [true, true]);
    space.app.world_mut().despawn(raider);
    assert_eq!(paths(&mut space), [true, false]);
}
