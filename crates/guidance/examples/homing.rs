//! Fires each law at a ship that flies round a circle. It needs no window and no physics.

use bevy::prelude::*;
use deflection_guidance::*;

const LIFE: u32 = 12;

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

fn fly(time: Res<Time>, mut bodies: Query<(&mut Transform, Option<&Steering>)>) {
    for (mut at, steering) in &mut bodies {
        let circling = Vec2::from_angle(0.6 * time.elapsed_secs()) * 140.0;
        let velocity = steering.map_or(circling, |steering| steering.velocity);
        at.translation += velocity.extend(0.0) * time.delta_secs();
    }
}

fn seconds_to_hit(law: Law) -> Option<f32> {
    let mut app = headless_app(1);
    app.add_plugins(GuidancePlugin)
        .add_systems(FixedUpdate, fly.after(GuidanceSystems));
    let world = app.world_mut();
    let ship = world
        .spawn((Transform::from_xyz(300.0, 200.0, 0.0), Radius(16.0)))
        .id();
    let torpedo = world
        .spawn((
            Guidance::new(law, 220.0, 60_f32.to_radians()),
            Target(Some(ship)),
        ))
        .id();

    let hit = (0..64 * LIFE).find(|_| {
        app.update();
        let place = |body| app.world().get::<Transform>(body).unwrap().translation;
        place(ship).distance(place(torpedo)) < 16.0
    });
    hit.map(|step| step as f32 / 64.0)
}
