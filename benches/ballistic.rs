//! Our plain function against `bevy_ballistic`'s, for a moving target under uniform gravity.

use std::{hint::black_box, time::Instant};

use bevy::prelude::*;
use bevy_ballistic::launch_velocity_moving_target;
use deflection_gunnery::{AimRequest3d, Weapon};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const GRAVITY: f32 = 9.81;
/// A shot that passes within this many metres of the target hits.
const REACH: f64 = 0.05;

struct Case {
    gun: Vec3,
    speed: f32,
    target: Vec3,
    velocity: Vec3,
}

impl Case {
    fn ours(&self) -> Option<Vec3> {
        let weapon = Weapon::new(self.speed, 60.0).with_gravity(Vec3::NEG_Y * GRAVITY);
        let solution =
            black_box(AimRequest3d::new(weapon, self.gun, self.target, self.velocity).aim());
        solution.expects_hit.then_some(solution.velocity)
    }

    fn theirs(&self) -> Option<Vec3> {
        let both = launch_velocity_moving_target(
            self.gun,
            self.speed,
            self.target,
            self.velocity,
            GRAVITY,
        );
        black_box(both).map(|(low, _)| low)
    }

    /// Whether a shot at the gun's own speed along this line hits, by trying each 0.2 ms for a minute.
    fn hits(&self, launch: Option<Vec3>) -> bool {
        let Some(line) = launch.and_then(Vec3::try_normalize) else {
            return false;
        };
        let (offset, velocity) = (self.target - self.gun, self.velocity - line * self.speed);
        (0..300_000).map(|step| f64::from(step) * 2e-4).any(|time| {
            let fall = Vec3::Y.as_dvec3() * (f64::from(GRAVITY) * time * time / 2.0);
            (offset.as_dvec3() + velocity.as_dvec3() * time + fall).length_squared() < REACH * REACH
        })
    }
}

#[expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]
fn nanoseconds(cases: &[&Case], solve: impl Fn(&Case) -> Option<Vec3>) -> f64 {
    let start = Instant::now();
    cases
        .iter()
        .for_each(|case| _ = black_box(solve(black_box(case))));
    start.elapsed().as_secs_f64() * 1e9 / cases.len() as f64
}

fn main() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(2026);
    let case = |_| {
        let [gun, target, velocity] =
            [60.0, 60.0, 15.0].map(|size| (Vec3::from_array(dice.random()) * 2.0 - 1.0) * size);
        let speed = dice.random_range(20.0..80.0);
        Case {
            gun,
            speed,
            target,
            velocity,
        }
    };
    let cases: Vec<_> = (0..20_000).map(case).collect();
    let verdicts: Vec<_> = cases
        .iter()
        .map(|case| (case, case.hits(case.ours()), case.hits(case.theirs())))
        .collect();
    let count = |wanted| {
        verdicts
            .iter()
            .filter(|(_, ours, theirs)| (*ours, *theirs) == wanted)
            .count()
    };
    let both: Vec<_> = (verdicts.iter())
        .filter_map(|(case, ours, theirs)| (*ours && *theirs).then_some(*case))
        .collect();
    println!(
        "Of {} cases: both hit {}, only ours {}, only bevy_ballistic {}",
        cases.len(),
        both.len(),
        count((true, false)),
        count((false, true)),
    );

    // They take turns, so that a machine whose speed drifts is fair to both.
    let rounds = (0..201).map(|_| {
        (
            nanoseconds(&both, Case::ours),
            nanoseconds(&both, Case::theirs),
        )
    });
    let (mut ours, mut theirs): (Vec<_>, Vec<_>) = rounds.unzip();
    let [ours, theirs] =
        [&mut ours, &mut theirs].map(|times| *times.select_nth_unstable_by(100, f64::total_cmp).1);
    println!(
        "Median on those that both hit: ours {ours:.0} ns, bevy_ballistic {theirs:.0} ns, ratio {:.2}",
        ours / theirs
    );
}
