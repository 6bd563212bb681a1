//! The ShipMaker in each host.

use bevy::prelude::*;
use deflection_spawn_safety::*;

use crate::{
    dice,
    host::{Ball, GRAVITY, Host, has_touched, run, start},
    vector,
};

fn maker(host: Host, arena: HostPlugin, delay: f32, patience: f32) -> (App, Entity) {
    let mut app = host.app();
    app.add_plugins((arena, SpawnSafetyPlugin));
    start(&mut app);
    let mut maker = ShipMaker::new(
        Site::new(Vec2::ZERO, 1.0).with_clearance(3.0),
        delay,
        patience,
    );
    maker.request_now();
    let maker = app.world_mut().spawn(maker).id();
    (app, maker)
}

/// Runs until the ship is ready, and says how long that took.
fn wait(app: &mut App) -> (ShipReady, f32) {
    for _ in 0..2000 {
        app.update();
        let ready = app
            .world_mut()
            .resource_mut::<Messages<ShipReady>>()
            .drain()
            .next();
        if let Some(ready) = ready {
            return (ready, app.world().resource::<Time<Fixed>>().elapsed_secs());
        }
    }
    panic!("no ship came");
}

#[test]
fn a_new_ship_is_safe_from_rocks_that_coast_or_fall_in_every_host() {
    for host in Host::FIXED {
        for case in 0..25 {
            let ((mut app, _), mut dice) = (maker(host, default(), 0.0, 0.5), dice(case));
            // Each rock is thrown to pass close to home within the next three seconds.
            for rock in 0..6 {
                let (falls, seconds) = (rock % 2 == 0, 0.5 * (rock + 1) as f32);
                let (velocity, fall) = (
                    vector(&mut dice, false, 5.0..15.0),
                    GRAVITY * f32::from(falls),
                );
                let position = vector(&mut dice, false, 0.0..2.0)
                    - (velocity + fall * seconds / 2.0) * seconds;
                let rock = Ball {
                    position,
                    velocity,
                    radius: 1.0,
                    falls,
                    ..default()
                };
                host.spawn(app.world_mut(), rock)
                    .insert(BlocksSpawn::Hazard);
            }
            let (ready, waited) = wait(&mut app);
            assert!(
                ready.shield.is_none() && waited > 0.45,
                "{host:?} {case}: {ready:?} after {waited}"
            );
            let ship = Ball {
                position: ready.position.extend(0.0),
                radius: 1.0,
                is_shot: true,
                ..default()
            };
            let ship = host.spawn(app.world_mut(), ship).id();
            run(&mut app, 1.9);
            assert!(!has_touched(app.world(), ship), "{host:?}, case {case}");
        }
    }
}

#[test]
fn the_delay_is_in_seconds_at_any_rate() {
    for host in Host::FIXED {
        let (_, waited) = wait(&mut maker(host, default(), 2.0, 5.0).0);
        assert!((waited - 2.0).abs() < 0.04, "{host:?}: {waited}");
    }
}

#[test]
fn a_refuge_lies_in_the_games_own_arena_and_a_hold_names_the_entity() {
    let arena = Rect::from_center_size(Vec2::ZERO, Vec2::splat(40.0));
    let (mut app, maker) = maker(
        Host::Plain,
        HostPlugin::default().with_wrap(arena),
        0.0,
        1.0,
    );
    let rock = app
        .world_mut()
        .spawn((Transform::from_xyz(1.0, 1.0, 0.0), BlocksSpawn::Hazard))
        .id();
    run(&mut app, 0.5);
    let holds = app.world().get::<ShipMaker>(maker).unwrap().holds();
    assert_eq!(
        (holds[0].0, holds[0].1.entity()),
        (Hold::TooClose, Some(rock))
    );
    let refuge = wait(&mut app).0.position;
    assert!(
        refuge.min_element() < 0.0 && refuge.length() < 3.0,
        "{refuge}"
    );
}

/// Changes the maker, and gives the ship that comes of it beside a body.
fn ship_beside(
    kind: BlocksSpawn,
    at: Vec2,
    change: impl FnOnce(&mut EntityWorldMut),
) -> (ShipReady, f32) {
    let (mut app, maker) = maker(Host::Plain, default(), 1.0, 0.5);
    change(&mut app.world_mut().entity_mut(maker));
    app.world_mut().spawn((
        Transform::from_translation(at.extend(0.0)),
        Radius(1.0),
        kind,
    ));
    wait(&mut app)
}

#[test]
fn a_ship_appears_inside_its_room_and_outside_what_the_game_rules_out() {
    let room = Rect::new(-1.5, -1.5, 30.0, 30.0);
    for case in 0..50 {
        let rock = vector(&mut dice(case), false, 0.0..2.5).xy();
        let (ship, _) = ship_beside(BlocksSpawn::Hazard, rock, |maker| {
            let site = &mut maker.get_mut::<ShipMaker>().unwrap().into_inner().site;
            *site = site.with_bounds(room);
            maker.insert(SpotVeto::new(|spot| spot.x > spot.y + 0.1));
        });
        let at = ship.position;
        assert!(
            at.min_element() >= -0.5 && at.x <= at.y + 0.1 && at.distance(rock) > 3.0,
            "{at}"
        );
    }
    let in_a_wall =
        |maker: &mut EntityWorldMut| _ = maker.insert(SpotVeto::new(|spot| spot.x < 4.0));
    let (ship, waited) = ship_beside(BlocksSpawn::Hazard, Vec2::splat(99.0), in_a_wall);
    assert!((4.0..5.0).contains(&ship.position.x) && waited < 1.1);
}

#[test]
fn the_wait_for_enemies_can_have_a_range_or_an_end() {
    let limited = |maker: &mut EntityWorldMut| {
        let maker = maker.get_mut::<ShipMaker>().unwrap().into_inner();
        *maker = maker
            .clone()
            .with_enemy_range(50.0)
            .with_enemy_patience(4.0);
    };
    for (distance, seconds) in [(60.0, 1.0), (40.0, 5.0)] {
        let (ship, waited) = ship_beside(BlocksSpawn::Enemy, Vec2::X * distance, limited);
        assert!(
            (waited - seconds).abs() < 0.1 && ship.shield.is_some() == (seconds > 1.0),
            "{waited}"
        );
    }
}

#[test]
fn asking_in_every_frame_changes_nothing() {
    for rate in crate::host::FRAME_RATES {
        let mut app = crate::host::at_frame_rate(rate);
        let ask = |mut maker: Single<&mut ShipMaker>| maker.request();
        start(app.add_plugins(SpawnSafetyPlugin).add_systems(Update, ask));
        app.world_mut()
            .spawn(ShipMaker::new(Site::new(Vec2::ZERO, 1.0), 2.0, 1.0));
        let ready = app.world_mut().spawn_empty().id();
        let note = move |mut commands: Commands, mut ships: MessageReader<ShipReady>| {
            ships.read().for_each(|_| commands.entity(ready).despawn())
        };
        app.add_systems(FixedUpdate, note.in_set(TickSet::Spawn));
        for (seconds, has_come) in [(1.95, false), (0.2, true)] {
            run(&mut app, seconds);
            assert_eq!(app.world().get_entity(ready).is_err(), has_come, "{rate}");
        }
    }
}
