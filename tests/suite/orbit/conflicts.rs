//! Conflicts and closest approaches, against a search of every moment.

use bevy::prelude::*;
use deflection_orbit::{Conflicts, Forecast, Obstacle, PathPoint};
use deflection_physics::{Body, DT, ticks};
use rand::RngExt;

use super::space::*;

/// The brute-force search takes this step, in seconds.
const STEP: f32 = 0.002;

/// The path's position at every step, by straight lines between its points.
fn sample(now: Vec2, forecast: &Forecast) -> Vec<Vec2> {
    let (mut samples, mut from) = (Vec::new(), (0.0, now));
    for PathPoint { time, position, .. } in forecast.points() {
        while (samples.len() as f32 * STEP) < time {
            let share = (samples.len() as f32 * STEP - from.0) / (time - from.0);
            samples.push(from.1.lerp(position, share));
        }
        from = (time, position);
    }
    samples
}

fn distances<'a>(a: &'a [Vec2], b: &'a [Vec2], arena: Vec2) -> impl Iterator<Item = f32> + 'a {
    a.iter().zip(b).map(move |(a, b)| {
        let apart = (*a - *b).abs() % arena;
        apart.min(arena - apart).length()
    })
}

/// Checks every pair, and returns how many conflict.
fn check(space: &Space, bodies: &[Entity]) -> usize {
    let paths: Vec<&Forecast> = bodies.iter().map(|body| space.get(*body)).collect();
    let samples = paths
        .iter()
        .map(|path| sample(path.position_at(0.0).unwrap(), path));
    let samples: Vec<_> = samples.collect();
    let mut conflicts = 0;
    for (a, b) in (0..bodies.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let distances: Vec<_> = distances(&samples[a], &samples[b], space.torus.size()).collect();
        let found = paths[a].conflict(paths[b], space.torus, 6.0);
        if let Some(first) = distances.iter().position(|distance| *distance < 29.99) {
            let found = found.expect("a conflict was missed");
            assert!(
                found.time <= first as f32 * STEP + 1e-3,
                "an earlier one was missed"
            );
            conflicts += 1;
        }
        if let Some(found) = found {
            let step = ((found.time / STEP) as usize).min(distances.len() - 1);
            assert!(
                found.distance < 30.01 && distances[step] < 33.0,
                "{found:?} is false"
            );
        }
        let least = distances.iter().copied().fold(f32::INFINITY, f32::min);
        let closest = paths[a].closest_approach(paths[b], space.torus).unwrap();
        assert!(
            (-3.0..0.01).contains(&(closest.distance - least)),
            "{closest:?}, {least}"
        );
    }
    conflicts
}

#[test]
fn no_conflict_is_missed_that_brute_force_finds_in_orbit_or_across_edges() {
    for seed in 0..6 {
        let orbiting = seed % 2 == 0;
        let arena = if orbiting {
            ARENA
        } else {
            Vec2::new(400.0, 256.0)
        };
        let mut space = Space::build(seed, arena, orbiting, 1.0, 1);
        let mut bodies = Vec::new();
        // A tick passes between spawns, so that the paths differ in age.
        for _ in 0..20 {
            let mut random = || Vec2::new(space.dice.random(), space.dice.random());
            let straight = (random() * arena, (random() - 0.5) * 700.0);
            let state = if orbiting {
                space.random_orbit()
            } else {
                straight
            };
            bodies.push(space.spawn(12.0, state, Forecast::default()));
            space.step();
        }
        assert!(check(&space, &bodies) >= 10, "seed {seed} tests too little");
    }
}

#[test]
fn paths_that_cross_conflict_only_if_they_do_so_at_one_time_even_between_points() {
    for (head_start, conflicts) in [(0.0, true), (3.0, false)] {
        let mut space = Space::build(0, ARENA, false, 1.0, 1);
        // Both pass the corner half way between two points, which are 8.5 apart there.
        let east = (
            Vec2::new(ARENA.x - 102.0 + head_start, 0.0),
            Vec2::X * 100.0,
        );
        let north = (Vec2::new(0.0, ARENA.y - 102.0), Vec2::Y * 100.0);
        let both = [east, north].map(|state| space.spawn(0.5, state, Forecast::default()));
        space.step();
        let [a, b] = both.map(|body| space.get::<Forecast>(body));
        assert_eq!(a.conflict(b, space.torus, 0.0).is_some(), conflicts);
    }
}

#[test]
fn the_list_says_who_will_hit_what_and_when_and_where() {
    let mut space = Space::new(0);
    let mut body = |state| space.spawn(12.0, state, (Forecast::default(), Obstacle));
    let head_on = [
        body(circular(300.0, 0.0)),
        body(ellipse(300.0, 300.0, 1.0, 0.0, -1.0)),
    ];
    let falling = body((CENTRE - Vec2::X * 300.0, Vec2::ZERO));
    space.step();
    let list = |space: &Space| -> Vec<_> {
        space
            .app
            .world()
            .resource::<Conflicts>()
            .iter()
            .copied()
            .collect()
    };
    let id = |body| space.get::<Body>(body).id;
    let [pair, fall] = list(&space)[..] else {
        panic!("{:?}", list(&space));
    };
    assert_eq!(
        (pair.body, pair.other),
        (id(head_on[0]), Some(id(head_on[1])))
    );
    assert_eq!((fall.body, fall.other), (id(falling), None));

    let flown = (1..ticks(3.0)).find(|_| !space.step().is_empty()).unwrap();
    assert!((flown as f32 * DT - pair.time).abs() <= DT);
    assert!(space.position(head_on[0]).distance(pair.position) < 2.0);
    space.app.world_mut().despawn(falling);
    space.app.world_mut().despawn(head_on[1]);
    space.step();
    assert_eq!(list(&space), []);
}
