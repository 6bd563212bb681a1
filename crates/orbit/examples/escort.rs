//! A craft comes round from behind a planet, and then keeps company with a ship. No window opens.

use bevy::prelude::*;
use deflection_orbit::{Navigator, Obstacle, OrbitPlugin, Planner};
use deflection_physics::{
    Body, BodyId, Engine, Gravity, PhysicsPlugin, TICK_RATE, Target, Torus, Well, headless_app,
};

fn main() {
    let torus = Torus::new(Vec2::new(2048.0, 1152.0));
    let physics = PhysicsPlugin::new(torus).with_well(Well::central(torus, 3e6, 70.0));
    // Each update is a second.
    let mut app = headless_app(TICK_RATE);
    app.add_plugins((physics, OrbitPlugin::default()));

    let gravity = app.world().resource::<Gravity>().clone();
    let orbiting = |id, x| {
        let position = torus.centre() + Vec2::X * x;
        Body::new(BodyId(id), 12.0).at(position, gravity.circular_velocity(position))
    };
    let world = app.world_mut();
    let ship = world.spawn((orbiting(1, 200.0), Obstacle)).id();
    let pilot = (
        Engine::new(120.0, 3.5),
        Navigator::escort(Planner::Predictive, 150.0),
    );
    let escort = world
        .spawn((orbiting(2, -320.0), pilot, Target(Some(ship))))
        .id();

    println!("second  distance  burn left");
    for second in 0..=15 {
        app.update();
        let [ship, escort] = app.world().entity([ship, escort]);
        let place = |body: EntityRef| body.get::<Transform>().unwrap().translation.xy();
        let distance = torus.distance(place(ship), place(escort));
        let burn = escort.get::<Navigator>().unwrap().decision().burn;
        println!("{second:6}  {distance:8.0}  {burn:7.2} s");
        assert!(
            second < 15 || distance < 150.0,
            "the escort should have arrived"
        );
    }
}
