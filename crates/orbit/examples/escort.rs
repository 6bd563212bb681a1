//! A craft comes round from behind a planet, and then keeps company with a ship. It needs no window and no physics.

use bevy::prelude::*;
use deflection_orbit::{motion::Gravity, *};

#[derive(Component)]
struct Velocity(Vec2);

fn fly(
    time: Res<Time>,
    gravity: Res<Gravity>,
    mut bodies: Query<(&mut Transform, &mut Velocity, Option<(&Engine, &Intent)>)>,
) {
    let dt = time.delta_secs();
    for (mut at, mut velocity, pilot) in &mut bodies {
        if let Some((engine, intent)) = pilot {
            at.rotate_z(intent.turn * engine.turn_rate * dt);
            velocity.0 += at.right().xy() * intent.thrust * engine.thrust * dt;
        }
        velocity.0 += gravity.pull(at.translation.xy()) * dt;
        at.translation += velocity.0.extend(0.0) * dt;
    }
}

fn main() {
    // Each update is a second.
    let mut app = headless_app(64);
    let planet = HostPlugin::default().with_well(Well::new(Vec2::ZERO, 3e6, 70.0));
    app.add_plugins((planet, OrbitPlugin::default()))
        .add_systems(FixedUpdate, fly.after(OrbitSystems));

    let body = |x, speed| {
        (
            Transform::from_xyz(x, 0.0, 0.0),
            Velocity(Vec2::Y * speed),
            Radius(12.0),
        )
    };
    let world = app.world_mut();
    let ship = world.spawn((body(200.0, 122.0), Obstacle)).id();
    let pilot = (
        Engine::new(120.0, 3.5),
        Navigator::escort(Planner::Predictive, 150.0),
    );
    let escort = world
        .spawn((body(-320.0, -97.0), pilot, Target(Some(ship))))
        .id();

    println!("second  distance  burn left");
    for second in 0..20 {
        app.update();
        let [ship, escort] = app.world().entity([ship, escort]);
        let place = |body: EntityRef| body.get::<Transform>().unwrap().translation;
        let distance = place(ship).distance(place(escort));
        let burn = escort.get::<Navigator>().unwrap().decision().burn;
        println!("{second:6}  {distance:8.0}  {burn:7.2} s");
        assert!(
            second < 19 || distance < 150.0,
            "the escort should have arrived"
        );
    }
}
