//! What the plugin promises whatever the law.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use deflection_guidance::{Guidance, GuidancePlugin, Law, Steering};
use deflection_physics::{
    DT, Engine, Heading, Intent, Target, Torus, Velocity, headless_app, turn_between,
};

use super::arena::{Arena, SPEED};

/// A ship that thrusts round a curve, chased by every law. The last torpedo chases the first.
fn pack(ticks_per_frame: u32, limit: f32) -> (Arena, Vec<Entity>) {
    let mut arena = Arena::with_ticks_per_frame(1024.0, ticks_per_frame);
    let ship = arena.ship(Vec2::new(900.0, 200.0), Vec2::new(50.0, -120.0));
    let engine = Engine::new(220.0, 4.0).with_drag(0.3);
    arena.insert(ship, (engine, Intent::new(0.3, 1.0)));
    let launch = |&law| arena.torpedo(law, Vec2::splat(500.0), 100.0, limit, ship);
    let mut torpedoes: Vec<Entity> = Law::ALL.iter().map(launch).collect();
    torpedoes.push(arena.torpedo(Law::Predictive, Vec2::ZERO, 0.0, limit, torpedoes[0]));
    (arena, torpedoes)
}

#[test]
fn no_torpedo_exceeds_its_turn_limit_or_changes_its_speed() {
    for limit in [0.0_f32, 40.0, 90.0] {
        let (mut arena, torpedoes) = pack(1, limit);
        let mut hardest = 0.0_f32;
        for _ in 0..600 {
            let before: Vec<f32> = torpedoes.iter().map(|id| arena.heading(*id)).collect();
            arena.frames(1);
            for (&torpedo, before) in torpedoes.iter().zip(before) {
                let heading = arena.heading(torpedo);
                let rate = arena.steering(torpedo).turn_rate;
                assert!(rate.abs() <= limit.to_radians());
                assert!((turn_between(before, heading) - rate * DT).abs() < 2e-6);
                let velocity = arena.get::<Velocity>(torpedo).linear;
                assert!(velocity.distance(Vec2::from_angle(heading) * SPEED) < 1e-3);
                hardest = hardest.max(rate.abs());
            }
        }
        assert_eq!(hardest, limit.to_radians());
    }
}

#[test]
fn a_chase_is_the_same_at_1_3_and_20_ticks_a_frame() {
    let end = |ticks_per_frame: u32| {
        let (mut arena, torpedoes) = pack(ticks_per_frame, 60.0);
        arena.frames(480 / ticks_per_frame);
        let state = |&id: &Entity| (arena.position(id), arena.heading(id), arena.steering(id));
        torpedoes.iter().map(state).collect::<Vec<_>>()
    };
    assert_eq!(end(1), end(3));
    assert_eq!(end(1), end(20));
}

#[test]
fn with_no_target_or_one_that_is_gone_a_torpedo_flies_straight() {
    let (mut arena, torpedoes) = pack(1, 60.0);
    arena.frames(20);
    let ship = arena.get::<Target>(torpedoes[0]).0.unwrap();
    arena.app.world_mut().despawn(ship);
    arena.insert(torpedoes[7], Target(None));
    let before: Vec<f32> = torpedoes.iter().map(|id| arena.heading(*id)).collect();
    arena.frames(20);
    for (&torpedo, before) in torpedoes.iter().zip(before) {
        assert_eq!(arena.heading(torpedo), before);
        assert_eq!(arena.steering(torpedo), Steering::default());
        assert!((arena.get::<Velocity>(torpedo).linear.length() - SPEED).abs() < 1e-3);
    }
}

#[test]
fn a_torpedo_drawn_to_a_decoy_steers_like_one_that_never_saw_the_ship() {
    let (mut arena, torpedoes) = pack(1, 60.0);
    arena.frames(50);
    let decoy = arena.ship(Vec2::new(450.0, 800.0), Vec2::new(-30.0, 10.0));
    let twin = |(&law, &torpedo): (&Law, &Entity)| {
        let twin = arena.torpedo(law, arena.position(torpedo), 0.0, 60.0, decoy);
        arena.insert(twin, arena.get::<Heading>(torpedo));
        arena.insert(torpedo, Target(Some(decoy)));
        (torpedo, twin)
    };
    let pairs: Vec<_> = Law::ALL.iter().zip(&torpedoes).map(twin).collect();
    for _ in 0..10 {
        arena.frames(1);
        for &(torpedo, twin) in &pairs {
            assert_eq!(arena.steering(torpedo), arena.steering(twin));
        }
    }
}

#[test]
fn steering_shows_the_lead_the_miss_and_the_time_to_go() {
    let mut arena = Arena::new(1024.0);
    let ship = arena.ship(Vec2::new(316.0, 500.0), Vec2::new(0.0, 50.0));
    let torpedo = arena.torpedo(Law::Leading, Vec2::new(900.0, 500.0), 0.0, 60.0, ship);
    arena.frames(1);
    let steering = arena.steering(torpedo);
    assert!((steering.time_to_go - 2.0).abs() < 1e-4);
    assert!(steering.aim_point.distance(Vec2::new(1340.0, 600.0)) < 0.01);
    assert!(steering.zero_effort_miss.distance(Vec2::new(0.0, 100.0)) < 0.01);
}

#[test]
fn nonsense_in_its_components_leaves_a_torpedo_finite() {
    let (mut arena, torpedoes) = pack(1, 60.0);
    for (&law, &torpedo) in Law::ALL.iter().zip(&torpedoes) {
        let guidance = Guidance::new(law, f32::NAN, f32::INFINITY);
        arena.insert(
            torpedo,
            (guidance, Heading(f32::NAN), Target(Some(torpedo))),
        );
    }
    arena.frames(10);
    for torpedo in torpedoes {
        assert!(arena.position(torpedo).is_finite() && arena.heading(torpedo).is_finite());
    }
}

#[test]
fn the_plugins_systems_run_in_one_order() {
    let mut app = headless_app(1);
    app.insert_resource(Torus::UNBOUNDED)
        .add_plugins(GuidancePlugin);
    let built = app
        .world_mut()
        .schedule_scope(FixedUpdate, |world, schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
            schedule.initialize(world).is_ok()
        });
    assert!(built);
}
