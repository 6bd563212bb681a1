//! Answers at any unit of length, and at any speed up to a beam's.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest, Aimer, FiringSolution, Weapon};
use deflection_physics::{Flight, Gravity, Path, Torus, Well};
use rand::RngExt;

use crate::support::{assert_near, dice, point_in, square, velocity_up_to};

#[test]
fn a_very_slow_shot_at_a_very_near_target_takes_its_time() {
    let request = AimRequest::new(
        Weapon::new(0.0001, 60.0),
        Vec2::ZERO,
        Vec2::X * 0.001,
        Vec2::ZERO,
    );
    for request in [request, request.on(square())] {
        let solution = Aimer::Deadeye.aim(&request);
        assert!(
            solution.expects_hit && (solution.time - 10.0).abs() < 0.001,
            "{solution:?}"
        );
    }
}

#[test]
fn no_aimers_answer_depends_on_the_unit_of_length() {
    let (mut dice, mut hits) = (dice(3), 0);
    for case in 0..600 {
        let [gun, target] = [(); 2].map(|()| point_in(Vec2::splat(700.0), &mut dice));
        let (velocity, speed) = (
            velocity_up_to(250.0, &mut dice),
            dice.random_range(100.0..400.0),
        );
        let (wraps, has_planet) = (case % 2 == 0, case % 3 == 0);
        let aim = |aimer: Aimer, unit: f32| -> FiringSolution {
            let torus = Torus::new(Vec2::splat(1024.0 * unit * f32::from(wraps)));
            let planet = Well::new(
                Vec2::splat(800.0 * unit),
                3e6 * unit * unit * unit,
                70.0 * unit,
            );
            let gravity = Gravity::new(torus, has_planet.then_some(planet));
            let weapon = Weapon::new(speed * unit, 3.0)
                .with_muzzle(22.0 * unit)
                .with_radius(unit);
            let request = AimRequest::new(weapon, gun * unit, target * unit, velocity * unit);
            let request = request
                .on(torus)
                .with_target_radius(12.0 * unit)
                .with_gravity(&gravity);
            // A path keeps to the limit on speed, so it is given only where that is no limit.
            let path = Path::predict(
                Flight::new(target * unit, velocity * unit),
                0.0,
                Gravity::NONE,
                3.0,
            );
            aimer.aim(&if unit <= 1.0 && !has_planet {
                request.with_path(&path)
            } else {
                request
            })
        };
        for aimer in Aimer::ALL {
            let usual = aim(*aimer, 1.0);
            // Powers of two scale every number exactly, so what differs is a fixed length.
            for unit in [1.0 / 1_048_576.0, 1.0 / 1024.0, 1024.0] {
                let scaled = aim(*aimer, unit);
                assert_eq!(
                    scaled.expects_hit, usual.expects_hit,
                    "{case} {unit} {usual:?}"
                );
                if usual.expects_hit {
                    let turn = scaled.direction.angle_to(usual.direction).abs();
                    let delay = (scaled.time - usual.time).abs();
                    assert!(
                        turn < 1e-3 && delay <= 1e-3 * usual.time + 1e-5,
                        "{case} {unit} {usual:?} {scaled:?}"
                    );
                    hits += 1;
                }
            }
        }
    }
    assert!(hits > 3000);
}

#[test]
fn a_beam_goes_straight_at_its_target_at_once() {
    let (gun, target) = (Vec2::new(1000.0, 100.0), Vec2::new(276.0, 500.0));
    for speed in [f32::INFINITY, f32::MAX, 1e12] {
        let request = AimRequest::new(Weapon::new(speed, 0.1), gun, target, Vec2::new(90.0, -40.0));
        let request = request.on(square()).with_target_radius(12.0);
        for aimer in &Aimer::ALL[2..] {
            let solution = aimer.aim(&request);
            assert!(solution.expects_hit && solution.time == 0.0, "{solution:?}");
            assert_near(solution.direction, (0.6, 0.8), 1e-6);
            // Turned aside by 0.1 rad, it passes 50 from a target that is 500 away.
            let wide = aimer.aim(&request.with_error(0.1));
            assert!(
                !wide.expects_hit && (wide.miss_distance - 49.9).abs() < 0.1,
                "{wide:?}"
            );
        }
        let planet = Gravity::new(square(), [Well::new(Vec2::new(126.0, 300.0), 1e6, 70.0)]);
        assert!(
            !Aimer::Deadeye
                .aim(&request.with_gravity(&planet))
                .expects_hit
        );
    }
}

#[test]
fn deadeye_hits_at_every_speed_short_of_a_beams() {
    for power in 3..12 {
        let speed = ops::powf(10.0, power as f32);
        let request = AimRequest::new(
            Weapon::new(speed, 1.0),
            Vec2::ZERO,
            Vec2::X * 500.0,
            Vec2::Y * 90.0,
        );
        let solution = Aimer::Deadeye.aim(&request.with_target_radius(0.5));
        let exact = 500.0 / (speed * speed - 8100.0).sqrt();
        assert!(
            solution.expects_hit && (solution.time - exact).abs() < 1e-3 * exact + 1e-7,
            "{solution:?}"
        );
    }
}
