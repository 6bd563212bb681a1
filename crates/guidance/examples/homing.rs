//! Fires each law at a ship that thrusts round a curve and across the arena's edge.
//!
//! It needs no window: `cargo run --example homing`.

use bevy::prelude::*;
use deflection_guidance::{Guidance, GuidancePlugin, Law};
use deflection_physics::{
    Body, BodyId, Contact, DT, Engine, Heading, Intent, PhysicsPlugin, Target, Torus, headless_app,
    ticks,
};

const LIFE: f32 = 12.0;

fn main() {
    for &law in Law::ALL {
        let seconds = seconds_to_hit(law);
        assert!(
            seconds.is_some() || law != Law::Predictive,
            "the predictive law should hit"
        );
        match seconds {
            Some(seconds) => println!("{law:<14} hits after {seconds:.1} s"),
            None => println!("{law:<14} is still chasing after {LIFE} s"),
        }
    }
}

fn seconds_to_hit(law: Law) -> Option<f32> {
    let arena = Torus::new(Vec2::splat(1024.0));
    let mut app = headless_app(1);
    app.add_plugins((PhysicsPlugin::new(arena), GuidancePlugin));

    let world = app.world_mut();
    let ship = world.spawn((
        Body::new(BodyId(1), 12.0).at(Vec2::new(900.0, 500.0), Vec2::new(80.0, 0.0)),
        Engine::new(220.0, 4.0).with_drag(0.3),
        Intent::new(0.1, 0.4),
    ));
    let ship = ship.id();
    world.spawn((
        Body::new(BodyId(2), 4.0).at(Vec2::new(600.0, 300.0), Vec2::ZERO),
        Guidance::new(law, 220.0, 60_f32.to_radians()),
        Heading(90_f32.to_radians()),
        Target(Some(ship)),
    ));

    app.update(); // Bevy's first update runs no tick.
    let hit = (1..=ticks(LIFE)).find(|_| {
        app.update();
        !app.world().resource::<Messages<Contact>>().is_empty()
    });
    hit.map(|tick| tick as f32 * DT)
}
