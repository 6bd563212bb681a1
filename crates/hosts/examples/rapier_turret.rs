//! A 2D turret shoots down Rapier's dynamic bodies as they are thrown across the screen.
//!
//! Run it with `cargo run -p deflection_hosts --example rapier_turret`. G switches the gizmos.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use deflection_gunnery::*;

const PIXELS_A_METRE: f32 = 25.0;
const GROUND: f32 = -300.0;

#[derive(Component)]
struct Clay;

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(PIXELS_A_METRE).in_fixed_schedule(),
            GunneryPlugin::default(),
            DeflectionGizmosPlugin,
        ))
        .insert_resource(TimestepMode::Fixed {
            dt: 1.0 / 64.0,
            substeps: 1,
        })
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(
            FixedUpdate,
            (throw, fire.after(GunnerySystems), clear_away).before(PhysicsSet::SyncBackend),
        )
        .add_systems(Update, (draw, switch_gizmos))
        .run();
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    let cannon = Weapon::new(620.0, 3.0)
        .with_muzzle(44.0)
        .with_radius(4.0)
        .with_gravity(Vec2::NEG_Y * 9.81 * PIXELS_A_METRE);
    commands.spawn((
        Gun::new(cannon, Aimer::Deadeye),
        Mount::new(1.2).with_arc(0.2, 2.9).pointing(1.5, 0.0),
        Transform::from_xyz(0.0, GROUND, 0.0),
    ));
}

/// Throws a clay whenever there is none, from each side in turn, and makes it the target.
fn throw(
    mut commands: Commands,
    mut target: Single<&mut Target>,
    clays: Query<(), With<Clay>>,
    mut thrown: Local<f32>,
) {
    if clays.is_empty() {
        *thrown += 1.0;
        let side = if *thrown % 2.0 == 0.0 { 1.0 } else { -1.0 };
        let clay = commands.spawn((
            (Clay, Radius(16.0)),
            (
                RigidBody::Dynamic,
                Collider::ball(16.0),
                ActiveEvents::COLLISION_EVENTS,
            ),
            Transform::from_xyz(-620.0 * side, GROUND, 0.0),
            Velocity::linear(Vec2::new(side * (190.0 + *thrown * 37.0 % 110.0), 540.0)),
        ));
        target.0 = Some(clay.id());
    }
}

fn fire(
    mut commands: Commands,
    solution: Single<&FiringSolution>,
    time: Res<Time>,
    mut loaded: Local<f32>,
) {
    if solution.should_fire() && time.elapsed_secs() >= *loaded {
        *loaded = time.elapsed_secs() + 1.5;
        commands.spawn((
            (RigidBody::Dynamic, Collider::ball(4.0), Radius(4.0)),
            Transform::from_translation(solution.muzzle.extend(0.0)),
            Velocity::linear(solution.velocity),
        ));
    }
}

fn clear_away(
    mut commands: Commands,
    mut collisions: MessageReader<CollisionEvent>,
    bodies: Query<(Entity, &Transform), With<RigidBody>>,
) {
    let hit = collisions.read().flat_map(|event| match event {
        CollisionEvent::Started(a, b, _) => vec![*a, *b],
        CollisionEvent::Stopped(..) => Vec::new(),
    });
    let landed = bodies
        .iter()
        .filter(|(_, at)| at.translation.y < GROUND - 1.0);
    for body in hit.chain(landed.map(|(body, _)| body)) {
        commands.entity(body).try_despawn();
    }
}

fn draw(
    mut gizmos: Gizmos,
    bodies: Query<(&Transform, &Radius)>,
    turret: Single<&Transform, With<Gun>>,
) {
    for (at, radius) in &bodies {
        gizmos.circle_2d(at.translation.xy(), radius.0, Color::WHITE);
    }
    gizmos.line_2d(
        Vec2::new(-2000.0, GROUND),
        Vec2::new(2000.0, GROUND),
        Color::WHITE,
    );
    gizmos.circle_2d(turret.translation.xy(), 18.0, Color::WHITE);
    let barrel = Isometry3d::new(turret.translation + turret.right() * 26.0, turret.rotation);
    gizmos.rect(barrel, Vec2::new(36.0, 10.0), Color::WHITE);
}

fn switch_gizmos(keys: Res<ButtonInput<KeyCode>>, mut show: ResMut<ShowGizmos>) {
    show.0 ^= keys.just_pressed(KeyCode::KeyG);
}
