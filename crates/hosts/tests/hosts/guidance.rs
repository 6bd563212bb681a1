//! Torpedoes in each host.

use bevy::prelude::*;
use deflection_guidance::*;
use rand::RngExt;

use crate::{
    dice, direction,
    host::{Ball, Control, Host, has_touched, run, start},
    vector,
};

pub fn fly(world: &mut World) {
    let host = *world.resource::<Host>();
    let mut torpedoes = world.query::<(Entity, AnyOf<(&Steering, &Steering3d)>)>();
    let wanted: Vec<_> = (torpedoes.iter(world))
        .map(|(torpedo, (flat, solid))| {
            (
                torpedo,
                solid.map_or_else(
                    || flat.unwrap().velocity.extend(0.0),
                    |steering| steering.velocity,
                ),
            )
        })
        .collect();
    for (torpedo, wanted) in wanted {
        host.drive(world.entity_mut(torpedo), |velocity, _| *velocity = wanted);
    }
}

/// How many of 48 torpedoes hit a target that coasts, or falls through the air.
fn hits(host: Host, law: Law, is_3d: bool) -> usize {
    let round = |round| {
        let (mut app, mut dice) = (host.app(), dice(round));
        app.add_plugins((GuidancePlugin, Guidance3dPlugin))
            .add_systems(FixedUpdate, fly.in_set(Control));
        start(&mut app);
        let launch = |group| {
            let world = app.world_mut();
            let falls = dice.random();
            let target = Ball {
                position: vector(&mut dice, is_3d, 40.0..60.0),
                velocity: vector(&mut dice, is_3d, 2.0..10.0),
                radius: 1.0,
                falls,
                damping: f32::from(falls),
                group,
                ..default()
            };
            // The classic laws can circle a target for ever if they set off away from it.
            let towards = target.position.normalize() * f32::from(law != Law::Predictive);
            let heading = towards + 0.7 * direction(&mut dice, is_3d);
            let target = Target(Some(host.spawn(world, target).id()));
            let mut torpedo = host.spawn(
                world,
                Ball {
                    radius: 0.2,
                    group,
                    is_shot: true,
                    ..default()
                },
            );
            if is_3d {
                torpedo.insert((
                    Guidance3d::new(law, 25.0, 2.0),
                    Transform::default().looking_to(heading, Vec3::Y),
                ))
            } else {
                torpedo.insert((
                    Guidance::new(law, 25.0, 2.0),
                    Heading(heading.xy().to_angle()),
                ))
            };
            torpedo.insert(target).id()
        };
        let torpedoes: Vec<_> = (0..16).map(launch).collect();
        run(&mut app, 10.0);
        torpedoes
            .iter()
            .filter(|torpedo| has_touched(app.world(), **torpedo))
            .count()
    };
    (0..3).map(round).sum()
}

#[test]
fn torpedoes_hit_in_every_host() {
    for host in Host::FIXED {
        for is_3d in [false, true]
            .into_iter()
            .filter(|is_3d| host.is_3d() || !is_3d)
        {
            for law in [Law::Leading, Law::Pn3d, Law::Predictive] {
                let hits = hits(host, law, is_3d);
                println!("{host:?}, 3D {is_3d}, {law}: {hits} of 48");
                assert!(hits >= if law == Law::Predictive { 48 } else { 45 });
            }
        }
    }
}

#[test]
fn in_3d_y_is_up_and_the_turn_is_limited() {
    let mut app = Host::Plain.app();
    app.add_plugins(Guidance3dPlugin);
    start(&mut app);
    // `predictive` turns round on the level, and a target dead astern gives it no other reason to choose.
    let target = app
        .world_mut()
        .spawn(Transform::from_xyz(0.0, 0.0, 100.0))
        .id();
    let torpedo = (
        Guidance3d::new(Law::Predictive, 10.0, 1.5),
        Target(Some(target)),
    );
    let torpedo = app.world_mut().spawn(torpedo).id();
    for _ in 0..15 {
        app.update();
    }
    let steering = app.world().get::<Steering3d>(torpedo).unwrap();
    assert!(steering.heading.y.abs() < 1e-3, "{steering:?}");
    assert!(
        (steering.heading.angle_between(Vec3::NEG_Z) - 0.75).abs() < 0.01,
        "{steering:?}"
    );
    assert!((steering.velocity.length() - 10.0).abs() < 1e-4);
}

#[test]
fn a_torpedo_has_the_velocity_that_its_transform_points_along_from_the_start() {
    let mut app = Host::Plain.app();
    let world = app
        .add_plugins((GuidancePlugin, Guidance3dPlugin))
        .world_mut();
    let turned = Transform::from_rotation(Quat::from_rotation_z(1.0) * Quat::from_rotation_x(0.2));
    let flat = world.spawn((Guidance::new(Law::Naive, 5.0, 1.0), turned));
    assert!(
        flat.get::<Steering>()
            .unwrap()
            .velocity
            .distance(Vec2::from_angle(1.0) * 5.0)
            < 1e-4
    );
    let solid = world.spawn((Guidance3d::new(Law::Naive, 5.0, 1.0), turned));
    assert!(
        solid
            .get::<Steering3d>()
            .unwrap()
            .velocity
            .distance(turned.forward() * 5.0)
            < 1e-4
    );
}
