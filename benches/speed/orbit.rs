//! Paths, conflicts and whole ticks with raiders.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/orbit/space.rs"]
mod space;

use std::hint::black_box;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use criterion::Criterion;
use deflection_orbit::{Forecast, Obstacle, OrbitPlugin, PathPoint, PathRequest, Planner};
use deflection_physics::{Body, BodyId, Gravity, Torus, Well, ticks};
use rand::RngExt;
use space::{ARENA, GM, Space, State, circular};

use crate::timing::{micros, quantile};

/// One frame at 120 Hz, in microseconds.
const FRAME: f64 = 1e6 / 120.0;

pub fn benchmarks(criterion: &mut Criterion) {
    conflicts(criterion);
    whole_ticks(criterion);
    idle(criterion);
}

/// The plugin's systems alone, among obstacles that nobody is avoiding.
fn idle(criterion: &mut Criterion) {
    let mut app = App::new();
    app.insert_resource(Torus::UNBOUNDED)
        .insert_resource(Gravity::NONE.clone())
        .add_plugins(OrbitPlugin::default())
        .edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    let rocks = (0..30).map(|id| (Body::new(BodyId(id), 12.0), Obstacle));
    app.world_mut().spawn_batch(rocks);
    criterion.bench_function("orbit/plugin with nothing to do", |bencher| {
        bencher.iter(|| app.world_mut().run_schedule(FixedUpdate));
    });
}

/// The median and the 99th percentile.
fn percentiles(times: Vec<f64>) -> [f64; 2] {
    [0.5, 0.99].map(|share| quantile(times.clone(), share))
}

/// Twenty raiders that have all closed on the ship, where conflicts are the hardest to rule out.
fn crowd(rocks: usize) -> (Space, Vec<Entity>) {
    let mut space = Space::new(1);
    let (_, raiders) = space.swarm(&[150.0; 20], 450.0);
    for radius in [270.0, 335.0] {
        space.ring(radius, rocks / 2, &[]);
    }
    (0..ticks(15.0)).for_each(|_| drop(space.step()));
    (space, raiders)
}

fn count_pairs<T>(paths: &[T], conflict: impl Fn(&T, &T) -> bool) -> usize {
    let pairs = (0..paths.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs
        .filter(|&(a, b)| conflict(&paths[a], &paths[b]))
        .count()
}

/// The plain method, which also stops at a pair's first conflict.
fn any_two_points(a: &[PathPoint], b: &[PathPoint], torus: Torus) -> bool {
    a.iter().any(|a| {
        b.iter().any(|b| {
            let near = torus.delta(a.position, b.position).length_squared() <= 24.0 * 24.0;
            near && (a.time - b.time).abs() <= 0.05
        })
    })
}

fn conflicts(criterion: &mut Criterion) {
    let (mut space, raiders) = crowd(0);
    let flights: Vec<_> = raiders.iter().map(|raider| space.flight(*raider)).collect();
    let torus = space.torus;
    let predict = |flight| {
        let request = PathRequest::new(flight, 12.0, torus, space.gravity());
        Forecast::predict(&request.flying(default()))
    };
    let paths: Vec<_> = flights.iter().copied().map(predict).collect();
    let points: Vec<Vec<_>> = paths.iter().map(|path| path.points().collect()).collect();
    let ours = || {
        count_pairs(black_box(&paths), |a, b| {
            a.conflict(b, torus, 0.0).is_some()
        })
    };
    let plain = || count_pairs(black_box(&points), |a, b| any_two_points(a, b, torus));

    let mut report = None;
    criterion.bench_function("orbit/one path", |bencher| {
        bencher.iter(|| predict(black_box(flights[0])));
    });
    criterion.bench_function("orbit/conflicts of 20 paths", |bencher| {
        report.get_or_insert_with(|| {
            // Taken in turns, so that other work on the machine slows both alike.
            let times = (0..200).map(|_| (micros(ours), micros(plain)));
            let (fast, slow) = times.unzip();
            let (fast, slow) = (percentiles(fast)[0], percentiles(slow)[0]);
            let ratio = slow / fast;
            format!("conflicts: {fast:.0} µs, all points {slow:.0} µs, {ratio:.1} times faster")
        });
        bencher.iter(ours);
    });
    report.inspect(|report| println!("{report}\n"));
}

/// Raiders on random orbits of the planet, after one ship. The arena, the planet, the orbits and
/// the ranges are all `spread` times as wide, and the craft are as they always are. None is
/// removed when it crashes, so the load stays the same.
fn fleet(raiders: usize, spread: f32) -> Space {
    // An orbit then takes `spread` times as long, at the same speed.
    let torus = Torus::new(ARENA * spread);
    let well = Well::central(torus, GM * spread, 70.0 * spread);
    let mut space = Space::with(1, torus, Some(well), 1.0, 1);
    let wider = |(position, velocity): State| (position * spread, velocity);
    let ship = space.ship(wider(circular(200.0, 0.0)));
    for _ in 0..raiders {
        let (orbit, range) = (space.random_orbit(), space.dice.random_range(150.0..700.0));
        space.raider(wider(orbit), Planner::Predictive, range * spread, ship);
    }
    (0..ticks(3.0)).for_each(|_| drop(space.step()));
    space
}

fn tick_times(space: &mut Space, seconds: f32) -> [f64; 2] {
    percentiles(
        (0..ticks(seconds))
            .map(|_| micros(|| space.step()))
            .collect(),
    )
}

fn whole_ticks(criterion: &mut Criterion) {
    for rocks in [0, 30] {
        let name = format!("orbit/tick with 20 raiders and {rocks} rocks");
        let mut measured = None;
        criterion.bench_function(&name, |bencher| {
            let (space, _) = measured.get_or_insert_with(|| {
                let mut space = crowd(rocks).0;
                let times = tick_times(&mut space, 60.0);
                (space, times)
            });
            bencher.iter(|| space.step());
        });
        if let Some((_, [median, slow])) = measured {
            let ratio = slow / median;
            println!("median {median:.0} µs, 99th percentile {slow:.0} µs, {ratio:.2} times\n");
        }
    }

    let mut measured = None;
    criterion.bench_function("orbit/tick with 200 raiders", |bencher| {
        let (space, _) = measured.get_or_insert_with(|| (fleet(200, 1.0), scaling() + &capacity()));
        bencher.iter(|| space.step());
    });
    measured.inspect(|(_, report)| println!("{report}"));
}

/// A tick with 1,000 raiders against one with 100, in a tenth of the area. They take turns.
fn scaling() -> String {
    let mut fleets = [fleet(100, 1.0), fleet(1000, 10.0_f32.sqrt())];
    let turn = |_| <(f64, f64)>::from(fleets.each_mut().map(|space| tick_times(space, 0.5)[0]));
    let (few, many): (Vec<_>, Vec<_>) = (0..10).map(turn).unzip();
    let ratio = percentiles(many.iter().zip(&few).map(|(a, b)| a / b).collect())[0];
    let [few, many] = [few, many].map(|times| percentiles(times)[0]);
    format!("100 to 1,000 raiders at one density: {few:.0} to {many:.0} µs, {ratio:.1} times\n")
}

/// Tick times for ever more raiders, until the 99th percentile no longer fits in a frame.
fn capacity() -> String {
    let mut report = String::new();
    for raiders in (100..=2000).step_by(100) {
        let [median, slow] = tick_times(&mut fleet(raiders, 1.0), 5.0);
        report +=
            &format!("{raiders} raiders: median {median:.0} µs, 99th percentile {slow:.0} µs\n");
        if slow > FRAME {
            return report + &format!("{} raiders fit in 8.3 ms\n", raiders - 100);
        }
    }
    report
}
