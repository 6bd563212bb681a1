//! Missiles at any scale, and with the limits of real ones.

use bevy::prelude::*;
use deflection_guidance::*;

use crate::{guns::oracle::to_segment, host::start};

/// Flies a missile from the origin at a still target. Gives each step's position, velocity and lock.
fn fly(missile: impl Bundle, target: Vec3, seconds: usize) -> Vec<(Vec3, Vec3, bool)> {
    let mut app = headless_app(1);
    start(app.add_plugins((GuidancePlugin, Guidance3dPlugin)));
    let target = app
        .world_mut()
        .spawn(Transform::from_translation(target))
        .id();
    let missile = app.world_mut().spawn((missile, Target(Some(target)))).id();
    Vec::from_iter((0..seconds * 64).map(|_| {
        app.update();
        let mut missile = app.world_mut().entity_mut(missile);
        let flat = missile
            .get::<Steering>()
            .map(|steering| (steering.velocity.extend(0.0), steering.locked));
        let (velocity, locked) = flat
            .or(missile
                .get::<Steering3d>()
                .map(|steering| (steering.velocity, steering.locked)))
            .unwrap();
        let at = &mut missile
            .get_mut::<Transform>()
            .unwrap()
            .into_inner()
            .translation;
        *at += velocity / 64.0;
        (*at, velocity, locked)
    }))
}

fn nearest(flight: &[(Vec3, Vec3, bool)], target: Vec3) -> f32 {
    let misses = flight
        .array_windows()
        .map(|[a, b]| to_segment((a.0 - target).as_dvec3(), (b.0 - target).as_dvec3()));
    misses.fold(f64::MAX, f64::min) as f32
}

#[test]
fn every_law_hits_a_still_target_above_it_at_any_scale() {
    for (law, unit) in Law::ALL
        .iter()
        .flat_map(|law| [0.001, 1.0, 1000.0].map(|unit| (*law, unit)))
    {
        let target = Vec3::new(0.0, 1000.0, -3000.0) * unit;
        for aside in [Vec3::ZERO, Vec3::new(300.0, -500.0, 0.0)] {
            let missile = (
                Guidance3d::new(law, 600.0 * unit, 1.0),
                Transform::default().looking_at(target + aside * unit, Vec3::Y),
            );
            let miss = nearest(&fly(missile, target, 6), target) / unit;
            assert!(
                miss < 2.0,
                "{law} misses by {miss} in units of {unit}, from {aside}"
            );
        }
    }
}

/// The same flight in 2D and in 3D, from along +x.
fn both(
    speed: f32,
    airframe: Airframe,
    target: Vec2,
    seconds: usize,
) -> [Vec<(Vec3, Vec3, bool)>; 2] {
    let along_x = Transform::default().looking_to(Vec3::X, Vec3::Y);
    [
        fly(
            (Guidance::new(Law::Leading, speed, 9.0), airframe),
            target.extend(0.0),
            seconds,
        ),
        fly(
            (Guidance3d::new(Law::Leading, speed, 9.0), airframe, along_x),
            target.extend(0.0),
            seconds,
        ),
    ]
}

#[test]
fn a_seeker_sees_only_within_its_cone() {
    for (degrees, is_seen) in [(25.0_f32, true), (35.0, false)] {
        let target = Vec2::from_angle(degrees.to_radians()) * 300.0;
        for flight in both(
            100.0,
            Airframe::default().with_seeker(30_f32.to_radians()),
            target,
            4,
        ) {
            assert_eq!(
                (flight[0].2, nearest(&flight, target.extend(0.0)) < 1.0),
                (is_seen, is_seen)
            );
        }
    }
}

#[test]
fn a_turn_pulls_no_more_than_its_limit() {
    for flight in both(
        300.0,
        Airframe::default().with_g_limit(10.0, 9.81),
        Vec2::Y * 5000.0,
        2,
    ) {
        let most = flight
            .array_windows()
            .map(|[a, b]| a.1.distance(b.1) * 64.0)
            .fold(0.0, f32::max);
        assert!((most - 98.1).abs() < 0.2, "{most}");
    }
}

#[test]
fn a_motor_burns_out_and_the_air_then_slows_the_missile() {
    // From rest the speed is √(a/k) tanh(√(a k) t), and after the burn 1/v grows by k a second.
    let top = 500.0 * ops::tanh(0.5 * 2.0);
    for flight in both(
        0.0,
        Airframe::default().with_motor(250.0, 2.0, 1e-3),
        Vec2::X * 1e5,
        5,
    ) {
        for (step, speed) in [(127, top), (319, 1.0 / (1.0 / top + 3e-3))] {
            assert!(
                (flight[step].1.length() / speed - 1.0).abs() < 0.01,
                "{:?}, not {speed}",
                flight[step]
            );
        }
    }
}

#[test]
fn a_missile_holds_itself_up_while_it_is_locked_and_falls_as_a_stone_when_it_is_not() {
    let falling = Airframe::default()
        .with_motor(0.0, 0.0, 0.0)
        .with_gravity(Vec2::NEG_Y * 9.81);
    for flight in both(100.0, falling, Vec2::X * 350.0, 3) {
        assert!(
            flight[191].0.distance(Vec3::X * 300.0) < 0.1,
            "{:?}",
            flight[191]
        );
    }
    for flight in both(100.0, falling.with_seeker(0.5), Vec2::NEG_X * 350.0, 3) {
        assert!(
            flight[191].0.distance(Vec3::new(300.0, -4.905 * 9.0, 0.0)) < 0.5,
            "{:?}",
            flight[191]
        );
    }
}
