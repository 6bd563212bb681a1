//! Building a game, and one tick of it.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_rapier2d::prelude::{Collider, Sensor};
use criterion::Criterion;
use deflection_game::{Game, Inputs, Mode, Setup, scenario::Pilot};
use deflection_physics::{Body, BodyId, PhysicsPlugin, Torus, headless_app};

pub fn benchmarks(criterion: &mut Criterion) {
    for mode in [Mode::Classic, Mode::Hunter, Mode::Orbit] {
        let mut setup = Setup::standard(mode, 1).piloted_by(Pilot::Auto);
        setup.scenario.reserve = Some(100_000);
        criterion.bench_function(
            &format!("game/build {mode} and play its first tick"),
            |bencher| {
                bencher.iter(|| Game::new(&setup).step(&Inputs::default()));
            },
        );
        let mut game = Game::new(&setup);
        criterion.bench_function(
            &format!("game/tick of {mode} with the autopilot"),
            |bencher| {
                bencher.iter(|| {
                    game.step(&Inputs::default());
                    game.take_events()
                });
            },
        );
    }
    bare_tick(criterion);
}

/// For comparison: the physics plugin with Rapier's own step, moving 30 sensors, and no game.
fn bare_tick(criterion: &mut Criterion) {
    let mut app = headless_app(1);
    app.add_plugins(PhysicsPlugin::new(Torus::new(Vec2::new(1366.0, 768.0))));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.world_mut().spawn_batch((0..30).map(|id| {
        let course = Vec2::from_angle(id as f32);
        let body = Body::new(BodyId(id), 12.0)
            .on_layer(0, 0)
            .at(course.abs() * 700.0, course * 80.0);
        (body, Collider::ball(12.0), Sensor)
    }));
    criterion.bench_function("game/bare tick of 30 colliders", |bencher| {
        bencher.iter(|| app.update())
    });
}
