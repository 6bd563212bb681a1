//! Inputs far from Orbit mode's.

use bevy::prelude::*;
use deflection_orbit::{
    Conflicts, Forecast, Goal, Navigator, Obstacle, PathRequest, PlanRequest, Planner,
};
use deflection_physics::{Engine, Flight, Intent, Target};
use rand::{RngExt, seq::IndexedRandom};

use super::space::*;

fn assert_sound(space: &Space, craft: Entity) {
    let (intent, decision) = (
        space.get::<Intent>(craft),
        space.get::<Navigator>(craft).decision(),
    );
    assert!((-1.0..=1.0).contains(&intent.turn) && (0.0..=1.0).contains(&intent.thrust));
    assert!(decision.heading.is_finite() && (0.0..10.0).contains(&decision.burn));
    let mut points = space.get::<Forecast>(craft).points();
    assert!(points.all(|point| point.position.is_finite() && point.time.is_finite()));
}

#[test]
fn controls_and_paths_stay_finite_for_any_engine_speed_arena_or_start() {
    let engines = [
        CRAFT,
        Engine::new(0.0, 3.0),
        Engine::new(120.0, 0.0),
        Engine::new(1e6, 1e4),
    ];
    for (side, planet) in [(256.0, true), (256.0, false), (32_768.0, true)] {
        let mut space = Space::build(0, Vec2::splat(side), planet, 1.0, 1);
        let centre = Vec2::splat(side / 2.0);
        let ship = space.ship((Vec2::ZERO, Vec2::new(10_000.0, 30.0)));
        let mut craft = Vec::new();
        for (&planner, engine) in Planner::ALL.iter().flat_map(|p| engines.map(|e| (p, e))) {
            for state in [(centre, Vec2::ZERO), (Vec2::ZERO, Vec2::splat(7071.0))] {
                for navigator in [
                    Navigator::escort(planner, 150.0),
                    Navigator::strike(planner),
                ] {
                    let pilot = (engine, navigator, Target(Some(ship)), Obstacle);
                    craft.push(space.spawn(12.0, state, pilot));
                }
            }
        }
        space
            .app
            .world_mut()
            .entity_mut(craft[0])
            .insert(Target(Some(craft[0])));
        for _ in 0..60 {
            space.step();
            craft.iter().for_each(|craft| assert_sound(&space, *craft));
        }
    }
}

#[test]
fn the_plain_functions_give_finite_answers_to_nonsense() {
    let mut space = Space::new(0);
    let (torus, gravity) = (space.torus, space.gravity().clone());
    let odd = [0.0, -5.0, 1e-30, 1e30, f32::INFINITY, f32::NAN];
    let mut number = |usual: f32| match space.dice.random_range(0..6) {
        0 => *odd.choose(&mut space.dice).unwrap(),
        _ => usual,
    };
    for _ in 0..1000 {
        let [own, other] = [700.0, 1300.0].map(|x| {
            let flight = Flight::new(Vec2::new(number(x), 576.0), Vec2::new(0.0, number(90.0)));
            let engine = Engine::new(number(120.0), number(3.0)).with_drag(number(0.0));
            flight.piloted(engine, number(1.0), Intent::new(0.0, number(0.0)))
        });
        let [a, b] = [own, other].map(|flight| {
            let request = PathRequest::new(flight, number(12.0), torus, &gravity);
            Forecast::predict(
                &request
                    .with_spacing(number(12.0))
                    .with_points(number(30.0) as usize),
            )
        });
        assert!(
            a.points()
                .all(|point| point.position.is_finite() && point.time.is_finite())
        );
        let found = [
            a.conflict(&b, torus, number(5.0)),
            a.closest_approach(&b, torus),
        ];
        assert!(
            found
                .iter()
                .flatten()
                .all(|approach| approach.time.is_finite())
        );
        for goal in [Goal::escort(number(150.0)), Goal::Strike] {
            let request = PlanRequest::new(own, number(12.0), goal, torus, &gravity);
            for planner in Planner::ALL {
                let decision = planner.plan(&request.with_target(&b).with_obstacles(&[&a]));
                assert!(decision.heading.is_finite() && decision.burn.is_finite());
            }
        }
    }
}

#[test]
fn thousands_of_obstacles_get_their_paths_a_few_at_a_time() {
    let mut space = Space::build(0, Vec2::splat(8192.0), true, 1.0, 1);
    let ship = space.ship((Vec2::splat(100.0), Vec2::ZERO));
    let raider = space.raider(
        (Vec2::splat(900.0), Vec2::ZERO),
        Planner::Predictive,
        150.0,
        ship,
    );
    let rocks = (0..3000).map(|_| {
        let at = Vec2::new(space.dice.random(), space.dice.random()) * 8192.0;
        space.spawn(10.0, (at, Vec2::X * 50.0), Obstacle)
    });
    let rocks: Vec<_> = rocks.collect();
    let with_paths = |space: &Space| {
        rocks
            .iter()
            .filter(|rock| !space.get::<Forecast>(**rock).is_empty())
            .count()
    };
    space.step();
    assert!((1..=20).contains(&with_paths(&space)));
    for _ in 0..200 {
        space.step();
        assert_sound(&space, raider);
    }
    assert!(with_paths(&space) > 2900);
    assert!(space.app.world().resource::<Conflicts>().iter().count() < 100);
}
