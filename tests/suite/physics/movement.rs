//! How a body that touches nothing moves.

use bevy::prelude::*;
use deflection_physics::{
    Body, BodyId, Damping, Engine, Flight, Flying, Gravity, Heading, Intent, Path, PhysicsPlugin,
    Velocity, Well,
};

use crate::support::{assert_near, position_of, square, started};

const ENGINE: Engine = Engine::new(220.0, 4.0).with_drag(0.3).with_top_speed(500.0);

fn craft(app: &mut App, velocity: Vec2, intent: Intent) -> (Entity, Flight) {
    let position = Vec2::new(1000.0, 300.0);
    let body = Body::new(BodyId(1), 12.0).at(position, velocity);
    let entity = app
        .world_mut()
        .spawn((body, ENGINE, Heading(0.5), intent))
        .id();
    (
        entity,
        Flight::new(position, velocity).piloted(ENGINE, 0.5, intent),
    )
}

#[test]
fn a_predicted_path_is_the_one_that_is_flown() {
    let well = Well::central(square(), 3e6, 0.0);
    for (turn, thrust, wells) in [
        (0., 0., None),
        (0., 1., None),
        (-1., 1., None),
        (0.3, 0.5, Some(well)),
    ] {
        let physics = wells
            .into_iter()
            .fold(PhysicsPlugin::new(square()), PhysicsPlugin::with_well);
        let mut app = started(physics, 1, |_| {});
        let (entity, flight) = craft(
            &mut app,
            Vec2::new(-300.0, 200.0),
            Intent::new(turn, thrust),
        );
        let path = Path::predict(flight, 0.0, &Gravity::new(square(), wells), 5.0);
        assert_eq!(path.points().len(), 301);
        for point in &path.points()[1..] {
            app.update();
            assert!(square().distance(position_of(&app, entity), *point) < 0.05);
        }
    }
}

#[test]
fn thrust_and_drag_follow_their_equation_up_to_the_top_speed() {
    let mut app = started(PhysicsPlugin::new(square()), 60, |_| {});
    let (entity, _) = craft(&mut app, Vec2::ZERO, Intent::new(0.0, 1.0));
    for second in 1..=6 {
        app.update();
        let exact = (220.0 / 0.3 * (1.0 - (-0.3 * f64::from(second)).exp())).min(500.0) as f32;
        assert_near(
            app.world().get::<Velocity>(entity).unwrap().linear,
            Vec2::from_angle(0.5) * exact,
            0.004 * exact,
        );
    }
}

#[test]
fn the_fastest_body_and_the_slowest_both_keep_moving() {
    let mut app = started(PhysicsPlugin::new(square()), 600, |_| {});
    let bodies = [10_000.0, 0.05].map(|speed| {
        app.world_mut()
            .spawn(Body::new(BodyId(1), 1.0).at(Vec2::ONE, Vec2::X * speed))
            .id()
    });
    app.update();
    assert_near(position_of(&app, bodies[0]), (100_001.0 % 1024.0, 1.0), 0.1);
    assert_near(position_of(&app, bodies[1]), (1.5, 1.0), 0.001);
}

#[test]
fn movement_is_the_same_at_1_3_and_20_ticks_a_frame() {
    let ends = [1, 3, 20].map(|ticks_a_frame| {
        let mut app = started(PhysicsPlugin::new(square()), ticks_a_frame, |_| {});
        let (entity, _) = craft(&mut app, Vec2::Y * 400.0, Intent::new(0.2, 1.0));
        (0..600 / ticks_a_frame).for_each(|_| app.update());
        position_of(&app, entity)
    });
    assert_eq!([ends[1], ends[2]], [ends[0]; 2]);
}

#[test]
fn spin_and_damping_follow_their_equations_and_the_predicted_path_allows_for_both() {
    let mut app = started(PhysicsPlugin::new(square()), 1, |_| {});
    let (entity, _) = craft(&mut app, Vec2::ZERO, Intent::new(0.25, 1.0));
    let damping = Damping {
        linear_damping: 0.4,
        angular_damping: 1.5,
    };
    let world = app.world_mut();
    world
        .entity_mut(entity)
        .insert((Velocity::angular(3.0), damping));
    let flight = world.query::<Flying>().single(world).unwrap().flight();
    for point in &Path::predict(flight, 0.0, Gravity::NONE, 2.0).points()[1..] {
        app.update();
        assert!(square().distance(position_of(&app, entity), *point) < 0.05);
    }
    let spin = 3.0 * ops::exp(-1.5 * 2.0);
    let heading = 0.5 + 0.25 * 4.0 * 2.0 + (3.0 - spin) / 1.5;
    assert!((app.world().get::<Velocity>(entity).unwrap().angular - spin).abs() < 0.01);
    assert!((app.world().get::<Heading>(entity).unwrap().0 - heading).abs() < 0.01);

    let coasting = (Velocity::linear(Vec2::X * 100.0), Intent::default());
    app.world_mut().entity_mut(entity).insert(coasting);
    (0..60).for_each(|_| app.update());
    let speed = 100.0 * ops::exp(-(0.3 + 0.4));
    assert_near(
        app.world().get::<Velocity>(entity).unwrap().linear,
        (speed, 0.0),
        0.3,
    );
}
