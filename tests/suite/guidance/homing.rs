//! The ways in which homing goes wrong in other games.

use bevy::prelude::*;
use deflection_guidance::Law;
use deflection_physics::{DT, Velocity, turn_between};

use super::arena::Arena;

#[test]
fn from_179_degrees_to_minus_179_every_law_turns_the_short_way() {
    for &law in Law::ALL {
        let mut arena = Arena::new(4096.0);
        let start = Vec2::splat(2000.0);
        let bearing = Vec2::from_angle(-179_f32.to_radians());
        let ship = arena.ship(start + bearing * 600.0, Vec2::ZERO);
        let torpedo = arena.torpedo(law, start, 179.0, 60.0, ship);
        let mut turned = 0.0;
        let hit = arena.until_hit(3.0, |arena| {
            turned += arena.steering(torpedo).turn_rate.to_degrees() * DT;
            assert!((0.0..8.0).contains(&turned), "{law} turned {turned}°");
        });
        assert!(hit.is_some() && turned > 1.0, "{law} turned {turned}°");
    }
}

#[test]
fn every_law_follows_across_each_edge_and_a_corner_without_turning_back() {
    for (&law, degrees) in Law::ALL
        .iter()
        .flat_map(|law| [0.0, 45.0, 90.0, 180.0, 270.0].map(|degrees: f32| (law, degrees)))
    {
        let mut arena = Arena::new(1024.0);
        let way = Vec2::from_angle(degrees.to_radians());
        let out = Vec2::splat(512.0) + way * (480.0 / way.abs().max_element());
        let ship = arena.ship(out + way.perp() * 20.0, way * 100.0);
        let torpedo = arena.torpedo(law, out - way * 200.0, degrees, 60.0, ship);
        let hit = arena.until_hit(2.5, |arena| {
            let velocity = arena.get::<Velocity>(torpedo).linear;
            assert!(velocity.normalize().dot(way) > 0.8, "{law} at {degrees}°");
        });
        assert!(hit.is_some(), "{law} at {degrees}°");
        assert!(
            (arena.position(torpedo) - out).dot(way) < -500.0,
            "{law} never crossed"
        );
    }
}

#[test]
fn predictive_flies_out_and_returns_to_a_target_inside_its_turning_circle() {
    let start = Vec2::splat(10_000.0);
    for limit in [40.0_f32, 60.0, 90.0] {
        let radius = 220.0 / limit.to_radians();
        for place in [
            (0.0, 1.0),
            (0.0, -0.3),
            (0.5, 0.6),
            (-0.5, -1.2),
            (0.0, 1.7),
        ] {
            let mut arena = Arena::new(20_000.0);
            let ship = arena.ship(start + Vec2::from(place) * radius, Vec2::ZERO);
            let torpedo = arena.torpedo(Law::Predictive, start, 0.0, limit, ship);
            let (mut heading, mut turned) = (0.0, 0.0_f32);
            let hit = arena.until_hit(12.0, |arena| {
                turned += turn_between(heading, arena.heading(torpedo));
                heading = arena.heading(torpedo);
            });
            assert!(hit.is_some(), "{place:?} at {limit}°/s");
            assert!(turned.to_degrees().abs() < 360.0, "{place:?} at {limit}°/s");
        }
    }
}

#[test]
fn naive_circles_a_target_inside_its_turning_circle() {
    let mut arena = Arena::new(20_000.0);
    let ship = arena.ship(Vec2::new(10_000.0, 10_210.0), Vec2::ZERO);
    arena.torpedo(Law::Naive, Vec2::splat(10_000.0), 0.0, 60.0, ship);
    assert_eq!(arena.until_hit(12.0, |_| {}), None);
}

#[test]
fn the_six_chase_the_nearest_image_and_predictive_the_one_it_reaches_first() {
    for &law in Law::ALL {
        let mut arena = Arena::new(1024.0);
        let ship = arena.ship(Vec2::new(100.0, 520.0), Vec2::ZERO);
        let torpedo = arena.torpedo(law, Vec2::new(500.0, 500.0), 0.0, 40.0, ship);
        arena.frames(3);
        let x = if law == Law::Predictive {
            1124.0
        } else {
            100.0
        };
        let image = arena.steering(torpedo).image;
        assert!(image.distance(Vec2::new(x, 520.0)) < 0.1, "{law}: {image}");
    }
}
