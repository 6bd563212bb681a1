//! A ship waits for a passing rock, runs out of patience with a parked one, and appears beside it.

use bevy::prelude::*;
use deflection_physics::{Body, BodyId, DT, PhysicsPlugin, Tick, TickSet, Torus, headless_app};
use deflection_spawn_safety::{BlocksSpawn, Hold, ShipMaker, ShipReady, Site, SpawnSafetyPlugin};

const PARKED: Vec2 = Vec2::new(540.0, 540.0);

fn main() {
    let mut app = headless_app(1);
    app.add_plugins((
        PhysicsPlugin::new(Torus::new(Vec2::splat(1024.0))),
        SpawnSafetyPlugin,
    ))
    .add_systems(Startup, set_up)
    .add_systems(
        FixedUpdate,
        (narrate, launch).chain().in_set(TickSet::Spawn),
    );
    while app.should_exit().is_none() {
        app.update();
    }
}

fn set_up(mut commands: Commands, torus: Res<Torus>) {
    let mut maker = ShipMaker::new(Site::new(torus.centre(), 12.0), 1.0, 3.0);
    maker.request_now();
    commands.spawn(maker);

    let passing = Body::new(BodyId(1), 48.0).at(Vec2::new(200.0, 512.0), Vec2::new(200.0, 0.0));
    let parked = Body::new(BodyId(2), 24.0).at(PARKED, Vec2::ZERO);
    commands.spawn_batch([passing, parked].map(|rock| (rock, BlocksSpawn::Hazard)));
}

fn narrate(maker: Single<&ShipMaker>, tick: Res<Tick>, mut last: Local<Vec<(Hold, BodyId)>>) {
    if maker.is_waiting() && *last != maker.holds() {
        *last = maker.holds().to_vec();
        println!("{:.2} s: waiting for {:?}", tick.0 as f32 * DT, *last);
    }
}

fn launch(
    mut commands: Commands,
    mut ready: MessageReader<ShipReady>,
    mut exit: MessageWriter<AppExit>,
    tick: Res<Tick>,
) {
    for ship in ready.read() {
        println!(
            "{:.2} s: the ship appears at {:.0}",
            tick.0 as f32 * DT,
            ship.position
        );
        assert!(
            ship.position.distance(PARKED) > 24.0 + 12.0,
            "it should be clear of the rock"
        );
        assert!(
            tick.0 as f32 * DT >= 3.0,
            "it should have waited until its patience ran out"
        );
        commands.spawn(Body::new(BodyId(3), 12.0).at(ship.position, ship.velocity));
        exit.write(AppExit::Success);
    }
}
