//! A ship waits for a passing rock, runs out of patience with a parked one, and appears beside it, inside its room. It
//! needs no window and no physics.

use bevy::prelude::*;
use deflection_spawn_safety::*;

const PARKED: Vec2 = Vec2::new(28.0, 28.0);

fn main() {
    let mut app = headless_app(1);
    app.add_plugins(SpawnSafetyPlugin)
        .add_systems(Startup, set_up)
        .add_systems(
            FixedUpdate,
            (narrate, launch, drift).chain().in_set(TickSet::Spawn),
        );
    while app.should_exit().is_none() {
        app.update();
    }
}

fn set_up(mut commands: Commands) {
    let site = Site::new(Vec2::ZERO, 12.0).with_bounds(Rect::new(-20.0, -20.0, 600.0, 400.0));
    let mut maker = ShipMaker::new(site, 1.0, 3.0);
    maker.request_now();
    commands.spawn(maker);

    let passing = (
        Transform::from_xyz(400.0, 0.0, 0.0),
        Radius(48.0),
        KnownVelocity(Vec3::NEG_X * 200.0),
    );
    commands.spawn((passing, BlocksSpawn::Hazard));
    commands.spawn((
        Transform::from_translation(PARKED.extend(0.0)),
        Radius(24.0),
        BlocksSpawn::Hazard,
    ));
}

fn drift(time: Res<Time>, mut rocks: Query<(&mut Transform, &KnownVelocity)>) {
    for (mut at, velocity) in &mut rocks {
        at.translation += velocity.0 * time.delta_secs();
    }
}

fn narrate(maker: Single<&ShipMaker>, time: Res<Time>, mut last: Local<Vec<Hold>>) {
    let holds = Vec::from_iter(maker.holds().iter().map(|(hold, _)| *hold));
    if maker.is_waiting() && *last != holds {
        println!("{:.2} s: waiting for {holds:?}", time.elapsed_secs());
        *last = holds;
    }
}

fn launch(mut ready: MessageReader<ShipReady>, mut exit: MessageWriter<AppExit>, time: Res<Time>) {
    for ship in ready.read() {
        println!(
            "{:.2} s: the ship appears at {:.0}",
            time.elapsed_secs(),
            ship.position
        );
        assert!(
            ship.position.distance(PARKED) > 24.0 + 12.0 && ship.position.min_element() >= -8.0
        );
        assert!(
            time.elapsed_secs() >= 3.0,
            "it should have waited until its patience ran out"
        );
        exit.write(AppExit::Success);
    }
}
