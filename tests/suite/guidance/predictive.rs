//! How dangerous each law is to the game's ship. The laws are called directly, with no app.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_guidance::{Dynamics, Law, Memory, Request};
use deflection_physics::{DT, Engine, Flight, Gravity, Intent, Torus, ticks, turn_between};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::arena::SPEED;

const REACH: f32 = 16.0;
const CHASES: u64 = 200;

#[derive(Debug, Clone, Copy)]
enum Pilot {
    Rests,
    /// Turns and thrusts at random, in bursts of up to a second and a half.
    Jinks,
    /// Thrusts across the course of a torpedo that is near and coming.
    Sidesteps,
    Flees,
    Circles,
}

/// Whether a torpedo launched in a random direction hits within its 12 s.
fn hits(law: Law, pilot: Pilot, seed: u64) -> bool {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let torus = Torus::new(Vec2::splat(1024.0));
    let dynamics = Dynamics::constant_speed(SPEED, dice.random_range(40.0_f32..90.0).to_radians());
    let [mut heading, bearing, facing] = [(); 3].map(|()| dice.random_range(0.0..TAU));
    let mut position = Vec2::from_angle(bearing) * dice.random_range(250.0..500.0);
    let engine = Engine::new(220.0, 4.0).with_drag(0.3).with_top_speed(500.0);
    let mut ship = Flight::new(Vec2::ZERO, Vec2::ZERO).piloted(engine, facing, Intent::default());
    let (mut memory, mut burst_ends) = (Memory::default(), 0);

    (0..ticks(12.0)).any(|tick| {
        let (offset, ahead) = (
            torus.delta(position, ship.position),
            Vec2::from_angle(heading),
        );
        let request = Request::new(dynamics, ahead.extend(0.0), DT)
            .chasing(offset.extend(0.0), ship.velocity.extend(0.0))
            .with_target_heading(Vec2::from_angle(ship.heading).extend(0.0))
            .with_hull(REACH, 0.0)
            .on_torus(torus);
        heading += law.steer(&request, &mut memory).turn.z * DT;
        ship.intent = match pilot {
            Pilot::Jinks if tick < burst_ends => ship.intent,
            Pilot::Jinks => {
                burst_ends = tick + dice.random_range(15..90);
                let turn = dice.random_range(-1.0..1.0) * f32::from(dice.random_bool(0.4));
                Intent::new(turn, f32::from(dice.random_bool(0.6)))
            }
            Pilot::Sidesteps if offset.length() < 300.0 && ahead.dot(offset) > 0.0 => {
                let side = ahead.perp_dot(offset + ship.velocity * 0.5).signum();
                let error = turn_between(ship.heading, (ahead.perp() * side).to_angle());
                Intent::new(8.0 * error, f32::from(error.abs() < 0.7))
            }
            Pilot::Rests | Pilot::Sidesteps => Intent::default(),
            Pilot::Flees => Intent::new(0.0, 1.0),
            Pilot::Circles => Intent::new(0.25, 1.0),
        };
        ship.step(Gravity::NONE);
        let velocity = Vec2::from_angle(heading) * SPEED;
        position += velocity * DT;
        torus
            .closest_approach(offset, ship.velocity - velocity, DT)
            .1
            <= REACH
    })
}

/// With `--nocapture` this prints the table in docs/measurements/torpedoes.md.
#[test]
fn predictive_is_the_most_dangerous_law_whatever_the_ship_does() {
    use Pilot::*;
    let pilots = [Rests, Jinks, Sidesteps, Flees, Circles];
    let percentages = |law: Law| {
        let count = |pilot| (0..CHASES).filter(|&seed| hits(law, pilot, seed)).count() as u64;
        let row = pilots.map(|pilot| 100 * count(pilot) / CHASES);
        println!("{law:<14} {row:3?} % against {pilots:?}");
        row
    };
    let ours = percentages(Law::Predictive);
    assert!(
        ours[0] == 100 && ours.iter().all(|share| *share >= 90),
        "{ours:?}"
    );
    for &law in Law::ALL.iter().filter(|law| **law != Law::Predictive) {
        let theirs = percentages(law);
        assert!(
            ours.iter()
                .zip(theirs)
                .all(|(ours, theirs)| *ours >= theirs)
        );
        let lead = ours.iter().sum::<u64>() - theirs.iter().sum::<u64>();
        assert!(lead / 5 >= 15, "{law} comes within 15 points: {theirs:?}");
    }
}
