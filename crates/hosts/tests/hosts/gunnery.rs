//! Guns in each host. A gun stands off-centre on a parent that moves and turns.

use bevy::prelude::*;
use deflection_gunnery::*;
use rand::RngExt;

use crate::{
    dice, direction,
    host::{Ball, Control, GRAVITY, Host, has_touched, run, start},
    vector,
};

/// What the test keeps on a gun.
#[derive(Component)]
struct Trigger {
    weapon: Weapon,
    group: u32,
    next: f32,
    shots: Vec<Entity>,
}

/// A target that goes round a circle, at this many radians a second.
#[derive(Component)]
struct Circling(Vec3);

fn fire(world: &mut World) {
    let (host, time) = (*world.resource::<Host>(), *world.resource::<Time>());
    let mut guns = world.query::<(
        Entity,
        &Trigger,
        AnyOf<(&FiringSolution, &FiringSolution3d)>,
    )>();
    let ready: Vec<_> = (guns.iter(world))
        .map(|(gun, trigger, (flat, solid))| {
            let solution = solid
                .copied()
                .or(flat.map(|solution| (*solution).into()))
                .unwrap();
            (gun, trigger.weapon, trigger.group, trigger.next, solution)
        })
        .filter(|(.., next, solution)| {
            solution.should_fire() && (*next..3.0).contains(&time.elapsed_secs())
        })
        .collect();
    for (gun, weapon, group, _, solution) in ready {
        let shot = Ball {
            position: solution.muzzle,
            velocity: solution.velocity,
            radius: weapon.radius,
            falls: weapon.gravity != Vec3::ZERO,
            damping: weapon.drag,
            group,
            is_shot: true,
            ..default()
        };
        let shot = host.spawn(world, shot).id();
        let mut trigger = world.get_mut::<Trigger>(gun).unwrap();
        trigger.shots.push(shot);
        trigger.next = time.elapsed_secs() + 0.4;
    }
}

fn circle(world: &mut World) {
    let (host, dt) = (
        *world.resource::<Host>(),
        world.resource::<Time>().delta_secs(),
    );
    let mut targets = world.query::<(Entity, &Circling)>();
    for (target, rate) in targets
        .iter(world)
        .map(|(e, it)| (e, it.0))
        .collect::<Vec<_>>()
    {
        host.drive(world.entity_mut(target), |velocity, _| {
            *velocity = Quat::from_scaled_axis(rate * dt) * *velocity;
        });
    }
}

/// How many shots were promised, how many of them hit, and how many guns there were that fired.
fn duels(host: Host, is_3d: bool, rounds: u64) -> [usize; 3] {
    let mut counts = [0; 3];
    for round in 0..rounds {
        let (mut app, mut dice) = (host.app(), dice(round));
        app.add_plugins((GunneryPlugin::default(), Gunnery3dPlugin))
            .add_systems(FixedUpdate, (fire, circle).chain().in_set(Control));
        start(&mut app);
        let world = app.world_mut();
        let up = if is_3d { Vec3::Y } else { Vec3::Z };
        for group in 0..15 {
            let mut weapon = Weapon::new(dice.random_range(25.0..35.0), 3.0)
                .with_muzzle(0.5)
                .with_radius(0.1);
            weapon.inherits_velocity = dice.random();
            if dice.random() {
                weapon = weapon
                    .with_gravity(GRAVITY)
                    .with_drag(0.3 * f32::from(dice.random::<bool>()));
            }
            // It coasts, is thrown, is thrown through the air, or circles.
            let motion = dice.random_range(0..4);
            let falls = motion == 1 || motion == 2;
            let target = Ball {
                position: vector(&mut dice, is_3d, 10.0..25.0),
                velocity: vector(&mut dice, is_3d, 2.0..8.0) - GRAVITY * 1.5 * f32::from(falls),
                radius: 0.6,
                falls,
                damping: if motion == 2 { 0.4 } else { 0.0 },
                group,
                ..default()
            };
            let axis = if is_3d {
                direction(&mut dice, true)
            } else {
                Vec3::Z
            };
            let is_circling = motion == 3 && host != Host::RapierByFrame;
            let target = host.spawn(world, target).id();
            if is_circling {
                world.entity_mut(target).insert(Circling(axis * 0.8));
            }
            let hull = Ball {
                velocity: vector(&mut dice, is_3d, 0.0..4.0),
                spin: up * dice.random_range(-1.0..1.0),
                radius: 1.0,
                group: 15,
                ..default()
            };
            let hull = host.spawn(world, hull).id();
            let trigger = Trigger {
                weapon,
                group,
                next: 0.0,
                shots: Vec::new(),
            };
            let mut gun = world.spawn((
                trigger,
                Target(Some(target)),
                ChildOf(hull),
                Transform::from_xyz(1.5, 0.5, 0.0),
            ));
            if dice.random() {
                gun.insert(Mount::new(3.0));
            }
            if is_3d {
                gun.insert(Gun3d::new(weapon))
            } else {
                gun.insert(Gun::new(weapon, Aimer::Deadeye))
            };
        }
        run(&mut app, 6.2);
        let mut triggers = app.world_mut().query::<&Trigger>();
        for trigger in triggers.iter(app.world()) {
            counts[0] += trigger.shots.len();
            counts[1] += (trigger.shots.iter())
                .filter(|shot| has_touched(app.world(), **shot))
                .count();
            counts[2] += usize::from(!trigger.shots.is_empty());
        }
    }
    counts
}

fn promises_are_kept(host: Host, is_3d: bool) {
    const ROUNDS: u64 = 8;
    let [promised, hits, guns] = duels(host, is_3d, ROUNDS);
    println!(
        "{host:?}, 3D {is_3d}: {hits} of {promised} promised shots hit, from {guns} of {} guns",
        15 * ROUNDS
    );
    assert!(
        guns as u64 >= 14 * ROUNDS && promised >= 5 * guns,
        "too few promises"
    );
    assert!(hits * 100 >= promised * 99);
}

#[test]
fn promised_shots_hit_on_rapiers_dynamic_bodies() {
    promises_are_kept(Host::Rapier, false);
}

#[test]
fn promised_shots_hit_when_rapier_steps_once_a_frame() {
    promises_are_kept(Host::RapierByFrame, false);
}

#[test]
fn promised_shots_hit_on_avian() {
    promises_are_kept(Host::Avian, true);
    promises_are_kept(Host::Avian, false);
}

#[test]
fn promised_shots_hit_on_plain_transforms() {
    promises_are_kept(Host::Plain, true);
    promises_are_kept(Host::Plain, false);
}

#[test]
fn a_barrel_turns_no_faster_than_its_limit_and_keeps_to_its_arc() {
    let mut app = Host::Plain.app();
    app.add_plugins(GunneryPlugin::default());
    start(&mut app);
    let world = app.world_mut();
    // The short way round to the target is through the back, where the turret cannot go.
    let target = Ball {
        position: Vec2::from_angle(-2.5).extend(0.0) * 20.0,
        radius: 0.5,
        ..default()
    };
    let target = Host::Plain.spawn(world, target).id();
    let mount = Mount::new(2.0).with_arc(-2.8, 2.8).pointing(2.5, 0.0);
    let gun = (
        Gun::new(Weapon::new(30.0, 2.0), Aimer::Deadeye),
        mount,
        Target(Some(target)),
    );
    let gun = world.spawn(gun).id();
    let (mut yaw, mut steps) = (2.5, 0);
    while !app
        .world()
        .get::<FiringSolution>(gun)
        .unwrap()
        .should_fire()
    {
        app.update();
        let now = (app.world().get::<Transform>(gun).unwrap().rotation * Vec3::X)
            .xy()
            .to_angle();
        assert!(
            (0.0..=2.0 / 30.0 + 1e-4).contains(&(yaw - now + 1e-5)),
            "from {yaw} to {now}"
        );
        (yaw, steps) = (now, steps + 1);
        assert!(steps <= 76);
    }
    assert!(
        (yaw + 2.5).abs() < 1e-3 && steps >= 74,
        "{yaw} after {steps} steps"
    );
}

#[test]
fn the_hosts_settings_are_left_alone() {
    use bevy_rapier2d::prelude::{RapierConfiguration, TimestepMode};
    let mut app = Host::RapierByFrame.app();
    let before = *app.world().resource::<TimestepMode>();
    app.add_plugins((
        (
            GunneryPlugin::default(),
            deflection_guidance::GuidancePlugin,
        ),
        (
            deflection_orbit::OrbitPlugin::default(),
            deflection_spawn_safety::SpawnSafetyPlugin,
        ),
    ));
    start(&mut app);
    run(&mut app, 0.2);
    let world = app.world_mut();
    assert_eq!(*world.resource::<TimestepMode>(), before);
    assert_eq!(
        world.resource::<Time<Fixed>>().timestep().as_secs_f64(),
        1.0 / 64.0
    );
    assert_eq!(
        world
            .query::<&RapierConfiguration>()
            .single(world)
            .unwrap()
            .gravity,
        GRAVITY.xy()
    );
}

#[test]
fn a_gun_shoots_across_the_edge_of_a_centred_arena_in_a_schedule_of_the_games_choice() {
    let mut app = headless_app(0);
    let arena = Rect::from_center_size(Vec2::ZERO, Vec2::splat(100.0));
    app.add_plugins((
        HostPlugin::default().in_schedule(Last).with_wrap(arena),
        GunneryPlugin::default(),
    ));
    let target = app
        .world_mut()
        .spawn((Transform::from_xyz(45.0, 0.0, 0.0), Radius(1.0)))
        .id();
    app.add_systems(
        Update,
        move |mut bodies: Query<&mut Transform>, time: Res<Time>| {
            let x = &mut bodies.get_mut(target).unwrap().into_inner().translation.x;
            *x = (*x + 20.0 * time.delta_secs() + 50.0).rem_euclid(100.0) - 50.0;
        },
    );
    let gun = (
        Gun::new(Weapon::new(60.0, 2.0), Aimer::Deadeye),
        Target(Some(target)),
    );
    let gun = app
        .world_mut()
        .spawn((gun, Transform::from_xyz(30.0, 0.0, 0.0)))
        .id();
    let mut dice = dice(1);
    for frame in 0..30 {
        let length = std::time::Duration::from_millis(dice.random_range(5..30));
        app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(length))
            .update();
        let ahead = (crate::host::position(app.world(), target).x - 30.0).rem_euclid(100.0);
        let solution = app.world().get::<FiringSolution>(gun).unwrap();
        let is_right = solution.direction.x > 0.999 && (solution.time - ahead / 40.0).abs() < 0.01;
        assert!(
            frame < 10 || (solution.should_fire() && is_right),
            "{frame}: {solution:?}"
        );
    }
    assert!(
        crate::host::position(app.world(), target).x < 0.0,
        "it should have wrapped"
    );
}

/// A gun at the origin, with these parts, and its target, in a game of plain transforms.
fn duel(target: Ball, parts: impl Bundle) -> (App, Entity, Entity) {
    let mut app = Host::Plain.app();
    app.add_plugins(GunneryPlugin::default());
    start(&mut app);
    let target = Host::Plain.spawn(app.world_mut(), target).id();
    let gun = Gun::new(Weapon::new(40.0, 3.0), Aimer::Deadeye);
    let gun = app
        .world_mut()
        .spawn((gun, Target(Some(target)), parts))
        .id();
    (app, gun, target)
}

fn solution(app: &App, gun: Entity) -> FiringSolution {
    *app.world().get::<FiringSolution>(gun).unwrap()
}

const STILL: Vec3 = Vec3::new(30.0, 30.0, 0.0);

#[test]
fn a_gun_that_loses_its_target_or_its_gun_promises_nothing_and_holds_still() {
    let ways: [fn(&mut EntityWorldMut); 2] = [
        |entity| _ = entity.remove::<Target>(),
        |entity| _ = entity.remove::<Gun>(),
    ];
    for stand_down in ways {
        let (mut app, gun, _) = duel(
            Ball {
                position: STILL,
                radius: 1.0,
                ..default()
            },
            (),
        );
        run(&mut app, 0.5);
        let before = solution(&app, gun);
        stand_down(&mut app.world_mut().entity_mut(gun));
        run(&mut app, 0.2);
        assert!(before.should_fire() && !solution(&app, gun).expects_hit);
        assert_eq!(solution(&app, gun).direction, before.direction);
    }
}

#[test]
fn a_barrel_starts_as_it_was_spawned_and_follows_the_shot_under_a_mirrored_parent() {
    for scale in [
        Vec3::new(-1.0, 1.0, 1.0),
        Vec3::new(1.0, -1.0, 1.0),
        Vec3::new(3.0, 1.0, 1.0),
    ] {
        let turned = Transform::from_rotation(Quat::from_rotation_z(1.5));
        let (mut app, gun, _) = duel(
            Ball {
                position: STILL,
                radius: 1.0,
                ..default()
            },
            (Mount::new(3.0), turned),
        );
        app.world_mut()
            .spawn(Transform::from_scale(scale))
            .add_child(gun);
        app.update();
        assert!((app.world().get::<Mount>(gun).unwrap().yaw - 1.5).abs() < 0.11);
        run(&mut app, 1.5);
        let barrel = app
            .world()
            .get::<GlobalTransform>(gun)
            .unwrap()
            .affine()
            .transform_vector3(Vec3::X);
        assert!(
            solution(&app, gun).should_fire() && barrel.angle_between(STILL) < 0.002,
            "{scale}: {barrel}"
        );
    }
}

#[test]
fn a_target_that_keeps_changing_course_is_promised_nothing_until_it_settles() {
    let weaves: [fn(f32) -> f32; 3] = [
        |time| 15.0 * ops::sin(12.5 * time).signum(),
        |time| 15.0 * ops::sin(6.0 * time).signum(),
        |time| 24.0 * ops::cos(3.0 * time),
    ];
    for (case, weave) in weaves.into_iter().enumerate() {
        let (mut app, gun, target) = duel(
            Ball {
                position: STILL,
                radius: 1.2,
                ..default()
            },
            (),
        );
        for step in 0..300 {
            let speed = weave(step as f32 / 30.0);
            Host::Plain.drive(app.world_mut().entity_mut(target), |velocity, _| {
                velocity.y = speed
            });
            app.update();
            assert!(
                step < 75 || !solution(&app, gun).expects_hit,
                "weave {case}, step {step}"
            );
        }
        Host::Plain.drive(app.world_mut().entity_mut(target), |velocity, _| {
            velocity.y = 2.0
        });
        run(&mut app, 3.0);
        assert!(solution(&app, gun).should_fire(), "weave {case}");
    }
}
