//! A tower defence. Each tower chooses the creep that is furthest along, of those that it can see past the rock, and
//! aims round the corners of the road.
//!
//! Run it with `cargo run -p deflection_hosts --example tower_defence`. G switches the gizmos.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_gunnery::*;

const ROAD: [Vec2; 8] = [
    vec2(-620.0, 220.0),
    vec2(-300.0, 220.0),
    vec2(-300.0, -220.0),
    vec2(20.0, -220.0),
    vec2(20.0, 180.0),
    vec2(340.0, 180.0),
    vec2(340.0, -140.0),
    vec2(620.0, -140.0),
];
const TOWERS: [Vec2; 4] = [
    vec2(-460.0, 40.0),
    vec2(-140.0, -40.0),
    vec2(180.0, 0.0),
    vec2(490.0, 60.0),
];
const WEAPON: Weapon = Weapon::new(190.0, 2.0).with_muzzle(22.0).with_radius(3.0);
const RANGE: f32 = 260.0;

#[derive(Component)]
struct Creep {
    walked: f32,
    health: u8,
}

#[derive(Component)]
struct Tower {
    loaded_at: f32,
}

#[derive(Component)]
struct Shot {
    velocity: Vec2,
    ends_at: f32,
}

#[derive(Component)]
struct Rock;

#[derive(SystemParam)]
struct Rocks<'w, 's>(Query<'w, 's, (&'static Transform, &'static Radius), With<Rock>>);

impl LineOfFire for Rocks<'_, '_> {
    fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        let line = Segment3d::new(from, to);
        (self.0.iter()).any(|(at, radius)| {
            line.closest_point(at.translation).distance(at.translation) < radius.0
        })
    }
}

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            GunneryPlugin::default(),
            DeflectionGizmosPlugin,
        ))
        .add_plugins((
            TargetingPlugin::blocked_by::<Rocks>(),
            HoldFirePlugin::<Rocks>::default(),
        ))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(
            FixedUpdate,
            (fire, walk, fly, send_creeps).chain().after(GunnerySystems),
        )
        .add_systems(Update, (draw, switch_gizmos))
        .run();
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Rock, Transform::from_xyz(-60.0, 40.0, 0.0), Radius(40.0)));
    for at in TOWERS {
        commands.spawn((
            (
                Gun::new(WEAPON, Aimer::Deadeye),
                ChoosesTarget::new(RANGE, Priority::FurthestAlong),
            ),
            (
                Tower { loaded_at: 0.0 },
                Transform::from_translation(at.extend(0.0)),
                Radius(18.0),
            ),
        ));
    }
}

fn send_creeps(mut commands: Commands, time: Res<Time>, mut next: Local<f32>) {
    if time.elapsed_secs() >= *next {
        *next += 1.7;
        commands.spawn((
            (
                Waypoints::new(ROAD, 110.0),
                Targetable::default(),
                Radius(10.0),
            ),
            (
                Creep {
                    walked: 0.0,
                    health: 6,
                },
                Transform::from_translation(ROAD[0].extend(0.0)),
            ),
        ));
    }
}

fn fire(mut commands: Commands, time: Res<Time>, mut towers: Query<(&mut Tower, &FiringSolution)>) {
    let now = time.elapsed_secs();
    for (mut tower, solution) in &mut towers {
        if solution.should_fire() && now >= tower.loaded_at {
            tower.loaded_at = now + 1.0;
            commands.spawn((
                Shot {
                    velocity: solution.velocity,
                    ends_at: now + WEAPON.life,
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
    mut commands: Commands,
    time: Res<Time>,
    mut creeps: Query<(Entity, &mut Creep, &Waypoints, &mut Transform)>,
) {
    for (entity, mut creep, road, mut at) in &mut creeps {
        creep.walked += road.speed * time.delta_secs();
        match road.point_at(creep.walked).filter(|_| creep.health > 0) {
            Some(point) => at.translation = point,
            None => commands.entity(entity).despawn(),
        }
    }
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    mut shots: Query<(Entity, &Shot, &mut Transform)>,
    mut creeps: Query<(&mut Creep, &Transform, &Radius), Without<Shot>>,
) {
    for (entity, shot, mut at) in &mut shots {
        at.translation += shot.velocity.extend(0.0) * time.delta_secs();
        let hit = (creeps.iter_mut()).find(|(_, place, radius)| {
            place.translation.distance(at.translation) <= radius.0 + WEAPON.radius
        });
        if hit.is_some() || time.elapsed_secs() > shot.ends_at {
            commands.entity(entity).despawn();
        }
        if let Some((mut creep, ..)) = hit {
            creep.health = creep.health.saturating_sub(1);
        }
    }
}

fn draw(mut gizmos: Gizmos, bodies: Query<(&Transform, &Radius, Has<Tower>)>) {
    const DIM: Color = Color::srgb(0.25, 0.25, 0.3);
    for [from, to] in ROAD.array_windows() {
        gizmos.rect_2d(from.midpoint(*to), (to - from).abs() + 36.0, DIM);
    }
    for (at, radius, is_tower) in &bodies {
        gizmos.circle_2d(at.translation.xy(), radius.0, Color::WHITE);
        if is_tower {
            gizmos.rect_2d(at.translation.xy(), Vec2::splat(44.0), Color::WHITE);
        }
    }
}

fn switch_gizmos(keys: Res<ButtonInput<KeyCode>>, mut show: ResMut<ShowGizmos>) {
    show.0 ^= keys.just_pressed(KeyCode::KeyG);
}
