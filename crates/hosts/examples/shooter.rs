//! A top-down shooter. The left turret learns how you move, and the right one takes you to carry on.
//!
//! Run it with `cargo run -p deflection_hosts --example shooter`. Move with WASD or the arrows; until you do, the
//! player strafes by itself. G switches the gizmos. The bar under each turret is the share of its last shots that hit.

use bevy::prelude::*;
use deflection_gunnery::*;

const ROOM: Vec2 = Vec2::new(1100.0, 640.0);
const SPEED: f32 = 190.0;
const WEAPON: Weapon = Weapon::new(520.0, 2.5).with_muzzle(26.0).with_radius(4.0);
const RELOAD: f32 = 0.7;

#[derive(Component)]
struct Player;

#[derive(Component, Default)]
struct Turret {
    loaded_at: f32,
    hit_share: f32,
}

#[derive(Component)]
struct Shot {
    turret: Entity,
    velocity: Vec2,
}

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            GunneryPlugin::default(),
            DeflectionGizmosPlugin,
        ))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (fire, walk, fly).chain().after(GunnerySystems))
        .add_systems(Update, (draw, switch_gizmos))
        .run();
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    let player = commands
        .spawn((
            Player,
            Transform::from_xyz(-100.0, 110.0, 0.0),
            Radius(14.0),
        ))
        .id();
    for (x, aimer) in [(-130.0, Aimer::Learner), (130.0, Aimer::Deadeye)] {
        commands.spawn((
            (
                Gun::new(WEAPON, aimer),
                FirePolicy::Likely,
                Target(Some(player)),
            ),
            (
                Turret::default(),
                Transform::from_xyz(x, -240.0, 0.0),
                Radius(20.0),
            ),
        ));
    }
}

fn fire(
    mut commands: Commands,
    time: Res<Time>,
    mut turrets: Query<(Entity, &mut Turret, &mut Gun, &FiringSolution)>,
) {
    for (entity, mut turret, mut gun, solution) in &mut turrets {
        if solution.should_fire() && time.elapsed_secs() >= turret.loaded_at {
            turret.loaded_at = time.elapsed_secs() + RELOAD;
            gun.note_shot();
            commands.spawn((
                Shot {
                    turret: entity,
                    velocity: solution.velocity,
                },
                (
                    Transform::from_translation(solution.muzzle.extend(0.0)),
                    Radius(WEAPON.radius),
                ),
            ));
        }
    }
}

fn walk(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut player: Single<&mut Transform, With<Player>>,
    mut has_played: Local<bool>,
) {
    use KeyCode::*;
    let held = |either: [KeyCode; 2]| f32::from(keys.any_pressed(either));
    let mut way = Vec2::new(
        held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]),
        held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]),
    );
    *has_played |= way != Vec2::ZERO;
    if !*has_played {
        let beat = time.elapsed_secs() + 0.07 * ops::sin(1.9 * time.elapsed_secs());
        way.x = if beat % 2.2 < 1.1 { 1.0 } else { -1.0 };
    }
    let to = player.translation.xy() + way.normalize_or_zero() * SPEED * time.delta_secs();
    player.translation = to.clamp(-ROOM / 2.0, ROOM / 2.0).extend(0.0);
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    player: Single<(&Transform, &Radius), With<Player>>,
    mut shots: Query<(Entity, &Shot, &mut Transform), Without<Player>>,
    mut turrets: Query<&mut Turret>,
) -> Result {
    let (player, radius) = *player;
    for (entity, shot, mut at) in &mut shots {
        at.translation += shot.velocity.extend(0.0) * time.delta_secs();
        let hits = at.translation.distance(player.translation) <= radius.0 + WEAPON.radius;
        if hits || at.translation.xy().abs().cmpgt(ROOM / 2.0).any() {
            let share = &mut turrets.get_mut(shot.turret)?.into_inner().hit_share;
            *share = share.lerp(f32::from(hits), 0.1);
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}

fn draw(mut gizmos: Gizmos, bodies: Query<(&Transform, &Radius, Option<&Turret>)>) {
    gizmos.rect_2d(Vec2::ZERO, ROOM, Color::WHITE);
    for (at, radius, turret) in &bodies {
        gizmos.circle_2d(at.translation.xy(), radius.0, Color::WHITE);
        if let Some(turret) = turret {
            let middle = at.translation.xy() - Vec2::Y * 42.0;
            gizmos.rect_2d(middle, Vec2::new(124.0, 14.0), Color::WHITE);
            for height in -4..=4 {
                let left = middle + Vec2::new(-60.0, height as f32);
                gizmos.ray_2d(left, Vec2::X * 120.0 * turret.hit_share, Color::WHITE);
            }
        }
    }
}

fn switch_gizmos(keys: Res<ButtonInput<KeyCode>>, mut show: ResMut<ShowGizmos>) {
    show.0 ^= keys.just_pressed(KeyCode::KeyG);
}
