//! A 3D turret on a moving, turning hull lobs shells at one drone, and a missile chases another, on Avian.
//!
//! Run it with `cargo run -p deflection_hosts --example avian_turret`. G switches the gizmos.

use std::f32::consts::FRAC_PI_2;

use avian3d::prelude::*;
use bevy::prelude::*;
use deflection_guidance::{Guidance3d, Guidance3dPlugin, GuidanceSystems, Law, Steering3d};
use deflection_gunnery::{
    DeflectionGizmosPlugin, FiringSolution3d, Gun3d, Gunnery3dPlugin, GunnerySystems, Mount,
    Radius, ShowGizmos, Target, Weapon,
};

/// Flies round a circle, turning at this many radians a second.
#[derive(Component)]
struct Circling(f32);

/// The drone that missiles chase.
#[derive(Component)]
struct Quarry;

/// How brightly a drone shows that it was hit, from 1 down to 0.
#[derive(Component, Default)]
struct Flash(f32);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default()))
        .add_plugins((Gunnery3dPlugin, Guidance3dPlugin, DeflectionGizmosPlugin))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(
            FixedUpdate,
            (
                circle,
                launch,
                clear_away,
                fire.after(GunnerySystems),
                steer.after(GuidanceSystems),
            ),
        )
        .add_systems(Update, (draw, switch_gizmos))
        .run();
}

fn set_up(mut commands: Commands) {
    // All that is drawn here is lines, which need no 3D renderer. Your game will have a `Camera3d`.
    commands.spawn((
        Camera2d,
        Projection::Perspective(default()),
        Transform::from_xyz(0.0, 24.0, 52.0).looking_at(Vec3::Y * 6.0, Vec3::Y),
    ));
    let circling = |at: Vec3, velocity, rate| {
        let body = (
            RigidBody::Kinematic,
            LinearVelocity(velocity),
            AngularVelocity(Vec3::Y * rate),
        );
        (
            body,
            Transform::from_translation(at).looking_to(velocity, Vec3::Y),
            Circling(rate),
        )
    };
    let drone = || {
        (
            Collider::sphere(1.0),
            Radius(1.0),
            Flash::default(),
            CollisionEventsEnabled,
        )
    };
    let first = commands
        .spawn((
            drone(),
            circling(Vec3::new(22.0, 9.0, -4.0), Vec3::NEG_Z * 7.0, 0.32),
        ))
        .id();
    commands.spawn((
        drone(),
        Quarry,
        circling(Vec3::new(-20.0, 15.0, -6.0), Vec3::NEG_Z * 9.0, -0.5),
    ));

    let cannon = Weapon::new(24.0, 4.0)
        .with_muzzle(2.0)
        .with_radius(0.2)
        .with_gravity(Vec3::NEG_Y * 9.81)
        .inheriting_velocity();
    commands
        .spawn(circling(
            Vec3::new(-6.0, 0.5, 12.0),
            Vec3::NEG_Z * 2.0,
            -0.3,
        ))
        .with_child((
            Gun3d::new(cannon),
            Mount::new(1.5).with_elevation(0.0, 1.4),
            Target(Some(first)),
            Transform::from_xyz(0.0, 1.0, 0.0),
        ));
}

fn circle(time: Res<Time>, mut bodies: Query<(&mut LinearVelocity, &Circling)>) {
    for (mut velocity, rate) in &mut bodies {
        velocity.0 = Quat::from_rotation_y(rate.0 * time.delta_secs()) * velocity.0;
    }
}

fn shot(at: Transform) -> impl Bundle {
    (RigidBody::Dynamic, Collider::sphere(0.2), Radius(0.2), at)
}

fn fire(
    mut commands: Commands,
    solution: Single<&FiringSolution3d>,
    time: Res<Time>,
    mut loaded: Local<f32>,
) {
    if solution.should_fire() && time.elapsed_secs() >= *loaded {
        *loaded = time.elapsed_secs() + 0.6;
        commands.spawn((
            shot(Transform::from_translation(solution.muzzle)),
            LinearVelocity(solution.velocity),
        ));
    }
}

fn launch(
    mut commands: Commands,
    missiles: Query<(), With<Guidance3d>>,
    drone: Single<Entity, With<Quarry>>,
) {
    if missiles.is_empty() {
        let upward = Transform::from_xyz(24.0, 0.5, 14.0).looking_to(Vec3::Y, Vec3::Z);
        let guidance = Guidance3d::new(Law::Predictive, 13.0, 1.6);
        commands.spawn((
            shot(upward),
            GravityScale(0.0),
            guidance,
            Target(Some(*drone)),
        ));
    }
}

fn steer(mut missiles: Query<(&Steering3d, &mut LinearVelocity)>) {
    for (steering, mut velocity) in &mut missiles {
        velocity.0 = steering.velocity;
    }
}

fn clear_away(
    mut commands: Commands,
    mut collisions: MessageReader<CollisionStart>,
    mut drones: Query<&mut Flash>,
    bodies: Query<(Entity, &Transform), With<Collider>>,
) {
    for body in collisions
        .read()
        .flat_map(|contact| [contact.collider1, contact.collider2])
    {
        match drones.get_mut(body) {
            Ok(mut flash) => flash.0 = 1.0,
            Err(_) => commands.entity(body).try_despawn(),
        }
    }
    for (body, _) in bodies.iter().filter(|(_, at)| at.translation.y < 0.0) {
        commands.entity(body).try_despawn();
    }
}

fn draw(
    mut gizmos: Gizmos,
    time: Res<Time>,
    mut balls: Query<(&Transform, &Radius, Option<&mut Flash>, Option<&Steering3d>)>,
    turret: Single<(&GlobalTransform, &ChildOf), With<Gun3d>>,
    hulls: Query<&Transform>,
) {
    let ground = Quat::from_rotation_x(FRAC_PI_2);
    gizmos.grid(
        ground,
        UVec2::splat(14),
        Vec2::splat(5.0),
        Color::srgb(0.1, 0.16, 0.16),
    );
    for (at, radius, flash, steering) in &mut balls {
        gizmos.sphere(at.to_isometry(), radius.0, Color::WHITE);
        if let Some(steering) = steering {
            gizmos.arrow(
                at.translation - steering.heading * 2.0,
                at.translation,
                Color::WHITE,
            );
        }
        if let Some(mut flash) = flash {
            flash.0 = (flash.0 - 4.0 * time.delta_secs()).max(0.0);
            gizmos.circle(
                at.translation,
                3.0 - 2.0 * flash.0,
                Color::WHITE.with_alpha(flash.0),
            );
            gizmos.line(
                at.translation,
                at.translation.with_y(0.0),
                Color::srgb(0.2, 0.25, 0.25),
            );
        }
    }
    let (gun, parent) = *turret;
    if let Ok(hull) = hulls.get(parent.parent()) {
        gizmos.cube(hull.with_scale(Vec3::new(2.6, 1.0, 4.0)), Color::WHITE);
    }
    let barrel = Transform::from_xyz(0.0, 0.0, -1.0).with_scale(Vec3::new(0.4, 0.4, 2.0));
    gizmos.cube(gun.mul_transform(barrel), Color::WHITE);
}

fn switch_gizmos(keys: Res<ButtonInput<KeyCode>>, mut show: ResMut<ShowGizmos>) {
    show.0 ^= keys.just_pressed(KeyCode::KeyG);
}
