//! Navigators in each host. The game applies the planet's pull and the engine's thrust itself.

use bevy::prelude::*;
use deflection_orbit::*;
use rand::RngExt;

use crate::{
    dice,
    host::{Ball, Control, Host, position, run, start},
};

const GM: f32 = 3e6;
const SURFACE: f32 = 70.0;

#[derive(Component)]
struct Pulled;

fn push(world: &mut World) {
    let (host, dt) = (
        *world.resource::<Host>(),
        world.resource::<Time>().delta_secs(),
    );
    let mut bodies =
        world.query_filtered::<(Entity, &Transform, Option<(&Engine, &Intent)>), With<Pulled>>();
    let forces: Vec<_> = (bodies.iter(world))
        .map(|(entity, at, pilot)| {
            let (thrust, turn) = pilot.map_or((0.0, 0.0), |(engine, intent)| {
                (
                    engine.thrust * intent.thrust,
                    engine.turn_rate * intent.turn,
                )
            });
            let pull = -at.translation * GM / at.translation.length().powi(3);
            (entity, pull + at.right() * thrust, turn)
        })
        .collect();
    for (entity, acceleration, turn) in forces {
        host.drive(world.entity_mut(entity), |velocity, spin| {
            (*velocity, *spin) = (*velocity + acceleration * dt, Vec3::Z * turn);
        });
    }
}

pub fn planet(host: Host) -> App {
    let mut app = host.app();
    let arena = HostPlugin::default().with_well(Well::new(Vec2::ZERO, GM, SURFACE));
    app.add_plugins((arena, OrbitPlugin::default()))
        .add_systems(FixedUpdate, push.in_set(Control));
    start(&mut app);
    app
}

/// A body at this distance and angle, at `share` of the speed of a circular orbit.
pub fn orbiting(app: &mut App, distance: f32, angle: f32, share: f32) -> EntityWorldMut<'_> {
    let outward = Vec2::from_angle(angle);
    let ball = Ball {
        position: (outward * distance).extend(0.0),
        velocity: (outward.perp() * share * (GM / distance).sqrt()).extend(0.0),
        radius: 12.0,
        ..default()
    };
    let host = *app.world().resource::<Host>();
    let mut body = host.spawn(app.world_mut(), ball);
    body.insert(Pulled);
    body
}

#[test]
fn an_escort_arrives_and_stays_in_every_host() {
    for host in Host::FIXED {
        for case in 0..5 {
            let (mut app, mut dice) = (planet(host), dice(case));
            let ship = orbiting(&mut app, dice.random_range(180.0..260.0), 0.0, 1.0)
                .insert(Obstacle)
                .id();
            let pilot = (
                Engine::new(120.0, 3.5),
                Navigator::escort(Planner::Predictive, 150.0),
            );
            let (distance, angle) = (dice.random_range(280.0..340.0), dice.random_range(2.0..4.0));
            let escort = orbiting(&mut app, distance, angle, 1.0)
                .insert((pilot, Target(Some(ship))))
                .id();
            let mut near = 0;
            for look in 0..100 {
                run(&mut app, 0.25);
                let [ship, escort] = [ship, escort].map(|body| position(app.world(), body));
                assert!(
                    escort.length() > SURFACE + 12.0 && escort.distance(ship) > 24.0,
                    "{host:?} {case} crashed"
                );
                near += usize::from(look >= 60 && escort.distance(ship) <= 150.0);
            }
            assert!(
                near >= 36,
                "{host:?}, case {case}: in range for {near} of the last 40 looks"
            );
        }
    }
}

#[test]
fn a_path_is_the_one_that_the_host_flies_and_its_crash_names_the_entity() {
    for host in Host::FIXED {
        let mut app = planet(host);
        let steady = orbiting(&mut app, 250.0, 0.0, 0.9)
            .insert(Forecast::default())
            .id();
        let falling = orbiting(&mut app, 400.0, 2.0, 0.2)
            .insert(Forecast::default())
            .id();
        run(&mut app, 1.0);
        let crashes: Vec<_> = app
            .world()
            .resource::<Conflicts>()
            .iter()
            .map(|conflict| (conflict.body.entity(), conflict.other))
            .collect();
        assert_eq!(crashes, [(Some(falling), None)], "{host:?}");

        let path = app.world().get::<Forecast>(steady).unwrap().clone();
        for _ in 0..3 * host.rate() as u32 {
            app.update();
        }
        let error = path
            .position_at(3.0)
            .unwrap()
            .distance(position(app.world(), steady).xy());
        assert!(error < 3.0, "{host:?}: out by {error}");
    }
}
