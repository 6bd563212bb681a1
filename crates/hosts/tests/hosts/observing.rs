//! Guns and torpedoes that are told only what a sensor reports.

use bevy::prelude::*;
use deflection_guidance::{Guidance, GuidancePlugin, Law};
use deflection_gunnery::{motion::Torus, *};

use crate::{
    dice,
    host::{Ball, Control, Host, has_touched, run, start},
    vector,
};

/// A sensor that reports a steady course: a quarter of a second late, ten times a second, and up to
/// `noise` out.
fn sensor(
    course: (Vec3, Vec3),
    noise: f32,
) -> impl FnMut(Commands, Res<Time>, Query<Entity, With<Target>>) {
    let (mut dice, mut steps) = (dice(1), 0);
    move |mut commands, time, observers| {
        steps += 1;
        // A step begins with the bodies where the last one left them.
        let then = time.elapsed_secs() - time.delta_secs() - 0.25;
        let seen = course.0 + course.1 * then + vector(&mut dice, false, 0.0..noise);
        for observer in observers.iter().filter(|_| steps % 3 == 0) {
            (commands.entity(observer))
                .insert(Observation::at(seen).with_age(0.25).with_radius(1.0));
        }
    }
}

const COURSE: (Vec3, Vec3) = (Vec3::new(30.0, -20.0, 0.0), Vec3::new(-1.0, 5.0, 0.0));

#[test]
fn a_gun_filters_noisy_late_reports_and_promises_only_when_it_is_sure() {
    let mut app = Host::Plain.app();
    app.add_plugins(GunneryPlugin::default())
        .add_systems(FixedUpdate, sensor(COURSE, 1.0).in_set(TickSet::Intent));
    start(&mut app);
    // Its `Target` is somewhere else, and must not be read.
    let decoy = Target(Some(
        app.world_mut()
            .spawn(Transform::from_xyz(-9.0, 0.0, 0.0))
            .id(),
    ));
    let gun = app
        .world_mut()
        .spawn((Gun::new(Weapon::new(30.0, 3.0), Aimer::Deadeye), decoy))
        .id();
    let (mut promised, mut hits) = (0, 0);
    for step in 0..300 {
        app.update();
        let solution = app.world().get::<FiringSolution>(gun).unwrap();
        if solution.expects_hit {
            let target = COURSE.0 + COURSE.1 * (step as f32 / 30.0);
            let (offset, velocity) = (
                target.xy() - solution.muzzle,
                COURSE.1.xy() - solution.velocity,
            );
            assert!(step > 20, "it cannot be sure so soon");
            promised += 1;
            hits += usize::from(offset.perp_dot(velocity.normalize()).abs() <= 1.0);
        }
    }
    assert!(
        promised > 120 && hits * 100 >= promised * 99,
        "{hits} of {promised}"
    );
}

#[test]
fn a_torpedo_homes_on_noisy_late_reports() {
    for law in [Law::Pn3d, Law::Predictive] {
        let mut app = Host::Plain.app();
        app.add_plugins(GuidancePlugin)
            .add_systems(FixedUpdate, sensor(COURSE, 0.5).in_set(TickSet::Intent))
            .add_systems(FixedUpdate, crate::guidance::fly.in_set(Control));
        start(&mut app);
        let world = app.world_mut();
        Host::Plain.spawn(
            world,
            Ball {
                position: COURSE.0,
                velocity: COURSE.1,
                radius: 1.0,
                ..default()
            },
        );
        let mut torpedo = Host::Plain.spawn(
            world,
            Ball {
                is_shot: true,
                ..default()
            },
        );
        let torpedo = torpedo.insert(Guidance::new(law, 8.0, 1.0)).id();
        run(&mut app, 6.0);
        assert!(has_touched(app.world(), torpedo), "{law}");
    }
}

#[test]
fn a_report_with_a_velocity_is_enough_for_a_shot_until_it_goes_stale() {
    let mut app = Host::Plain.app();
    app.add_plugins(Gunnery3dPlugin);
    start(&mut app);
    let report = Observation::at(Vec3::new(0.0, 0.0, -40.0))
        .with_velocity(Vec3::X * 30.0)
        .with_radius(0.5);
    let gun = app
        .world_mut()
        .spawn((Gun3d::new(Weapon::new(50.0, 9.0)), report))
        .id();
    app.update();
    let solution = app.world().get::<FiringSolution3d>(gun).unwrap();
    assert!(
        solution.should_fire() && solution.direction.distance(Vec3::new(0.6, 0.0, -0.8)) < 1e-4
    );
    run(&mut app, 1.1);
    let solution = app.world().get::<FiringSolution3d>(gun).unwrap();
    assert!(
        solution.miss_distance == 0.0 && !solution.expects_hit,
        "{solution:?}"
    );
}

/// The error in a tracker's guess at where a body will be in 1.5 s, after watching it for this long.
fn error(unit: f32, seconds: f32, course: impl Fn(f32) -> Vec3) -> f32 {
    let (mut tracker, steps) = (Tracker::default(), (seconds * 50.0) as u32);
    for step in 0..=steps {
        tracker.advance(0.02);
        tracker.observe(
            &Observation::at(course(step as f32 * 0.02) * unit),
            Torus::UNBOUNDED,
        );
    }
    (tracker.estimate().unwrap().at(1.5).0 / unit).distance(course(steps as f32 * 0.02 + 1.5))
}

#[test]
fn a_tracker_foresees_falls_drag_circles_and_what_follows_a_bounce_in_any_unit() {
    let start = Vec3::new(20.0, 10.0, -5.0);
    for unit in [0.001, 1.0, 1000.0] {
        let errors = [
            error(unit, 1.0, |t| start + Vec3::new(3.0 * t, -4.9 * t * t, t)),
            error(unit, 1.0, |t| {
                start + Vec3::new(12.0, 5.0, 0.0) * (1.0 - ops::exp(-0.7 * t))
            }),
            error(unit, 1.0, |t| {
                start + Vec3::new(ops::cos(t), 0.0, ops::sin(t)) * 8.0
            }),
            error(unit, 1.3, |t| {
                start + Vec3::new(6.0 * (t - 1.0).abs(), 2.0 * t, 0.0)
            }),
        ];
        assert!(
            errors.iter().all(|error| *error < 0.05),
            "{errors:?} in units of {unit}"
        );
    }
}

#[test]
fn a_tracker_outlasts_nonsense() {
    let mut tracker = Tracker::default();
    let odd = [f32::NAN, f32::INFINITY, 1e38, -1e30, 0.0, 1e-40];
    for (step, value) in odd.into_iter().cycle().take(60).enumerate() {
        tracker.advance([0.01, 1e3, f32::NAN, -1.0][step / 7 % 4]);
        tracker.observe(
            &Observation::at(Vec3::splat(value)).with_age(odd[step % 5]),
            Torus::UNBOUNDED,
        );
    }
    for step in 0..200 {
        tracker.advance(0.1);
        tracker.observe(&Observation::at(Vec2::X * step as f32), Torus::UNBOUNDED);
    }
    assert!(
        tracker
            .estimate()
            .unwrap()
            .velocity()
            .distance(Vec3::X * 10.0)
            < 0.01
    );
}
