//! The 2D plugins on the ground of a 3D world.

use bevy::prelude::*;
use deflection_guidance::{Guidance, GuidancePlugin, Law, Steering};
use deflection_gunnery::*;
use deflection_spawn_safety::{BlocksSpawn, Hold, ShipMaker, Site, SpawnSafetyPlugin};

use crate::host::{Ball, Host, miss, position, run, start};

#[test]
fn guns_torpedoes_and_ship_makers_work_in_the_xz_plane_beside_a_3d_gun() {
    let mut app = Host::Plain.app();
    app.add_plugins((
        HostPlugin::default().in_plane(Plane::Xz),
        GunneryPlugin::default(),
        Gunnery3dPlugin,
        GuidancePlugin,
        SpawnSafetyPlugin,
    ));
    start(&mut app);
    let (velocity, world) = (Vec3::new(-4.0, 0.0, 8.0), app.world_mut());
    let ball = Ball {
        position: Vec3::new(12.0, 0.0, -24.0),
        velocity,
        radius: 1.0,
        ..default()
    };
    let target = Host::Plain
        .spawn(world, ball)
        .insert(BlocksSpawn::Hazard)
        .id();
    let (aimed, weapon, at) = (
        Target(Some(target)),
        Weapon::new(30.0, 3.0),
        Transform::from_xyz(-9.0, 0.0, 3.0),
    );
    let hull = world
        .spawn(at.with_rotation(Quat::from_rotation_y(2.0)))
        .id();
    let flat = world
        .spawn((
            Gun::new(weapon, Aimer::Deadeye),
            Mount::new(6.0),
            aimed,
            ChildOf(hull),
        ))
        .id();
    let solid = world
        .spawn((
            Gun3d::new(weapon),
            aimed,
            at.with_translation(Vec3::Y * 9.0),
        ))
        .id();
    let towards_z = Transform::from_rotation(Quat::from_rotation_arc(Vec3::X, Vec3::Z));
    let torpedo = world.spawn((Guidance::new(Law::Naive, 5.0, 6.0), aimed, towards_z));
    assert!(
        torpedo
            .get::<Steering>()
            .unwrap()
            .velocity
            .distance(Vec2::Y * 5.0)
            < 1e-4
    );
    let torpedo = torpedo.id();
    let mut maker = ShipMaker::new(Site::new(Vec2::ZERO, 1.0).with_lookahead(3.0), 0.0, 9.0);
    maker.request_now();
    let maker = world.spawn(maker).id();
    run(&mut app, 1.2);
    let then = position(app.world(), target);
    app.update();

    let world = app.world();
    let (shot, other) = (
        world.get::<FiringSolution>(flat).unwrap(),
        world.get::<FiringSolution3d>(solid).unwrap(),
    );
    let [muzzle, speed] =
        [shot.muzzle, shot.velocity].map(|vector| Vec3::new(vector.x, 0.0, vector.y));
    assert!(
        shot.should_fire() && miss(muzzle, speed, then, velocity) < 0.01,
        "{shot:?}"
    );
    assert!(
        world
            .get::<GlobalTransform>(flat)
            .unwrap()
            .right()
            .distance(speed.normalize())
            < 0.01
    );
    assert!(
        other.should_fire()
            && other.muzzle == Vec3::Y * 9.0
            && miss(other.muzzle, other.velocity, then, velocity) < 0.01
    );
    assert!(
        world
            .get::<Steering>(torpedo)
            .unwrap()
            .aim_point
            .distance(then.xz())
            < 0.01
    );
    assert_eq!(
        world.get::<ShipMaker>(maker).unwrap().holds()[0].0,
        Hold::OnCourse
    );
}
