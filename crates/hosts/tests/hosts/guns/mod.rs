//! What people's guns do, as plain functions, in 2D and 3D.

mod case;
pub mod oracle;

use bevy::prelude::*;
use deflection_gunnery::{motion::Torus, *};
use rand::RngExt;

use self::case::{Case, Kind};
use crate::dice;

const KINDS: [Kind; 10] = {
    use Kind::*;
    [
        Inheriting,
        LowArc,
        HighArc,
        Rocket,
        Shell,
        Beam,
        Turret,
        Everything,
        ThroughAir,
        LobThroughAir,
    ]
};

/// Set `CASES` for a longer run.
fn cases(kind: Kind, is_3d: bool) -> impl Iterator<Item = Case> {
    let count = std::env::var("CASES").map_or(600, |count| count.parse().unwrap());
    let mut dice = dice(kind as u64 * 2 + u64::from(is_3d));
    (0..count).map(move |_| Case::hittable(kind, is_3d, &mut dice))
}

fn every_kind() -> impl Iterator<Item = (Kind, bool)> {
    KINDS
        .into_iter()
        .flat_map(|kind| [(kind, false), (kind, true)])
}

fn is_finite(solution: &FiringSolution3d) -> bool {
    let vectors = [
        solution.direction,
        solution.muzzle,
        solution.velocity,
        solution.aim_point,
    ];
    vectors.iter().all(|vector| vector.is_finite())
        && Vec3::new(solution.time, solution.wait, solution.miss_distance).is_finite()
        && solution.direction.is_normalized()
}

#[test]
fn every_kind_of_gun_hits_what_can_be_hit() {
    for (kind, is_3d) in every_kind() {
        let (mut count, mut hits) = (0, 0);
        for case in cases(kind, is_3d) {
            let solution = case.aim(1.0);
            let is_right_arc = !matches!(kind, Kind::HighArc | Kind::LobThroughAir)
                || solution.time > 0.9 * case.known_time;
            count += 1;
            hits += usize::from(solution.expects_hit && case.hits(&solution) && is_right_arc);
        }
        println!("{kind:?}, 3D {is_3d}: {hits} of {count} hittable shots hit");
        assert!(hits * 1000 >= count * 995, "{kind:?}, 3D {is_3d}");
    }
}

#[test]
fn a_hit_is_expected_only_of_a_shot_that_hits() {
    let mut dice = dice(99);
    for (kind, is_3d) in every_kind() {
        let mut verdicts = [0, 0];
        for case in cases(kind, is_3d).map(|case| case.shaken(&mut dice)) {
            let solution = case.aim(1.0);
            verdicts[usize::from(solution.expects_hit)] += 1;
            assert!(is_finite(&solution), "{solution:?} for {case:?}");
            assert!(
                !solution.expects_hit || case.hits(&solution),
                "{solution:?} for {case:?}"
            );
        }
        assert!(
            verdicts.iter().all(|count| *count > 10),
            "{kind:?}: {verdicts:?}"
        );
    }
}

#[test]
fn no_answer_depends_on_the_unit_of_length() {
    let (mut dice, mut changed) = (dice(98), Vec::new());
    for (kind, is_3d) in every_kind() {
        for case in cases(kind, is_3d) {
            let case = if dice.random() {
                case.shaken(&mut dice)
            } else {
                case
            };
            let usual = case.aim(1.0);
            for scaled in [case.aim(0.001), case.aim(1000.0)] {
                let is_same = scaled.expects_hit == usual.expects_hit
                    && scaled.direction.distance(usual.direction) < 0.001
                    && (scaled.time - usual.time).abs() <= 0.001 * usual.time
                    && (scaled.wait - usual.wait).abs() <= 0.001 * (usual.wait + usual.time);
                if !is_same {
                    changed.push(format!("{usual:?}\nbecame {scaled:?}\nfor {case:?}"));
                }
            }
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n\n"));
}

#[test]
fn a_shot_that_inherits_the_guns_velocity_need_not_lead_a_companion() {
    let (weapon, velocity) = (
        Weapon::new(260.0, 10.0).inheriting_velocity(),
        Vec2::new(0.0, 130.0),
    );
    let request = AimRequest::new(weapon, Vec2::ZERO, Vec2::X * 1300.0, velocity);
    let request = request.with_gun_velocity(velocity).with_target_radius(1.0);
    for aimer in Aimer::ALL.iter().filter(|aimer| **aimer != Aimer::Random) {
        let solution = aimer.aim(&request);
        assert!(
            solution.expects_hit && solution.direction.distance(Vec2::X) < 1e-5,
            "{solution:?}"
        );
        assert!((solution.time - 5.0).abs() < 1e-4, "{solution:?}");
        assert!(solution.velocity.distance(Vec2::new(260.0, 130.0)) < 0.01);
        assert!(solution.aim_point.distance(Vec2::new(1300.0, 650.0)) < 0.1);
    }
}

#[test]
fn the_two_arcs_of_a_worked_example() {
    let aim = |speed, trajectory| {
        let weapon = Weapon::new(speed, 60.0)
            .with_gravity(Vec2::NEG_Y * 9.8)
            .with_trajectory(trajectory);
        let (target, velocity) = (Vec2::new(15.0, 10.0), Vec2::new(2.0, -1.0));
        let flat =
            AimRequest::new(weapon, Vec2::ZERO, target, velocity).with_target_acceleration(Vec2::X);
        let solid = AimRequest3d::new(weapon, Vec3::ZERO, target.extend(0.0), velocity.extend(0.0));
        [
            Aimer::Deadeye.aim(&flat).into(),
            solid.with_target_acceleration(Vec3::X).aim(),
        ]
    };
    for (trajectory, degrees, time) in [
        (Trajectory::Low, 41.29, 1.2074),
        (Trajectory::High, 65.84, 3.3121),
    ] {
        for solution in aim(20.0, trajectory) {
            let angle = solution.direction.xy().to_angle().to_degrees();
            assert!(
                solution.expects_hit && (angle - degrees).abs() < 0.006,
                "{solution:?}"
            );
            assert!((solution.time - time).abs() < 1e-4, "{solution:?}");
        }
        assert!(
            aim(1.0, trajectory)
                .iter()
                .all(|solution| !solution.expects_hit && is_finite(solution))
        );
    }
}

#[test]
fn a_simple_aimer_allows_for_its_shots_fall() {
    let weapon = Weapon::new(20.0, 5.0).with_gravity(Vec2::NEG_Y * 10.0);
    let request =
        AimRequest::new(weapon, Vec2::ZERO, Vec2::X * 20.0, Vec2::ZERO).with_target_radius(0.1);
    for aimer in [Aimer::Direct, Aimer::Iterative, Aimer::Sweep] {
        // The range is speed² × sin(2 × angle) / gravity.
        let solution = aimer.aim(&request);
        assert!(
            solution.expects_hit
                && (solution.direction.to_angle().to_degrees() - 15.0).abs() < 0.01
        );
    }
}

#[test]
fn every_output_is_finite_whatever_the_request() {
    const ODD: [f32; 10] = [
        0.0,
        -1.0,
        1.0,
        20.0,
        1e-30,
        1e30,
        f32::MAX,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    let mut dice = dice(97);
    for case in 0..6000 {
        let mut n = || match dice.random_range(0..4) {
            0 => ODD[dice.random_range(0..ODD.len())],
            _ => dice.random_range(0.1..20.0),
        };
        let [gun, target, velocity, other] = [(); 4].map(|()| Vec3::new(n(), n(), n()));
        let mut weapon = Weapon::new(n(), n())
            .with_muzzle(n())
            .with_radius(n())
            .with_step(n() / 100.0);
        if case % 2 == 0 {
            weapon = weapon
                .with_gravity(other)
                .with_thrust(n(), n())
                .with_drag(n())
                .inheriting_velocity();
            weapon.trajectory = [Trajectory::Low, Trajectory::High][case / 2 % 2];
        }
        let mount = (Mount::new(n())
            .with_arc(n(), n())
            .with_elevation(n(), n())
            .pointing(n(), n()))
        .on_base(Quat::from_xyzw(n(), n(), n(), n()), other);
        let solid = AimRequest3d::new(weapon, gun, target, velocity).with_gun_velocity(other);
        let flat = AimRequest::new(weapon, gun.xy(), target.xy(), velocity.xy())
            .with_gun_velocity(other.xy());
        let (solid, flat) = if case % 25 == 0 {
            (solid.with_mount(&mount), flat.with_mount(&mount))
        } else {
            (
                solid.with_target_acceleration(other),
                flat.on(Torus::new(Vec2::new(n(), n()))),
            )
        };
        let flat = [Aimer::Deadeye, Aimer::Iterative].map(|aimer| aimer.aim(&flat).into());
        for solution in [solid.aim(), solid.shot_at(other), flat[0], flat[1]] {
            assert!(is_finite(&solution), "{solution:?} for {solid:?}");
        }
    }
}
