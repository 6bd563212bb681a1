//! Encounters that give a law no side to turn to, and encounters at other units of length.

use bevy::prelude::*;
use deflection_game::Kind;
use deflection_guidance::{Dynamics, Law, Memory, Request};
use deflection_physics::DT;

use crate::support::play;

#[test]
fn every_law_turns_round_for_a_ship_that_is_dead_astern() {
    for law in Law::ALL {
        for (heading, [x, y]) in [
            (0, [-300, 0]),
            (90, [0, -300]),
            (180, [300, 0]),
            (270, [0, 300]),
            (45, [-250, -250]),
        ] {
            let story = play(&format!(
                "seconds = 12
                rules.arena.size = [8192, 8192]
                ship.position = [{}, {}]
                torpedo = [{{ position = [4000, 4000], heading = {heading}, law = '{law}' }}]",
                4000 + x,
                4000 + y
            ));
            assert_eq!(story.destroyed(Kind::SHIP).len(), 1, "{law} from {heading}");
        }
    }
}

/// The path of a torpedo in open water, over this many seconds, in units of `unit`.
fn chase(
    law: Law,
    mut heading: Vec3,
    [target, velocity]: [Vec3; 2],
    unit: f32,
    seconds: f32,
) -> Vec<Vec3> {
    let (mut memory, mut offset) = (Memory::default(), target * unit);
    let dynamics = Dynamics::constant_speed(220.0 * unit, 1.0);
    let steps = (0..(seconds / DT) as u32).map(|_| {
        let request = Request::new(dynamics, heading, DT).chasing(offset, velocity * unit);
        let turn = law
            .steer(&request.with_hull(16.0 * unit, 0.0), &mut memory)
            .turn;
        heading = (heading + turn.cross(heading) * DT).normalize();
        offset += (velocity - heading * 220.0) * unit * DT;
        offset / unit
    });
    steps.collect()
}

#[test]
fn in_three_dimensions_too_and_whether_the_target_rests_or_flees() {
    for law in Law::ALL {
        for heading in [Vec3::X, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            for speed in [0.0, 40.0] {
                let offsets = chase(
                    *law,
                    heading,
                    [heading * -600.0, heading * -speed],
                    1.0,
                    15.0,
                );
                let closest = offsets
                    .iter()
                    .map(|it| it.length())
                    .fold(f32::MAX, f32::min);
                // `pn2d` matches depth only slowly, and never points straight up or down.
                let near = if *law == Law::Pn2d && heading.z != 0.0 {
                    600.0
                } else {
                    100.0
                };
                assert!(
                    closest < near,
                    "{law} along {heading} at {speed}: {closest}"
                );
            }
        }
    }
}

#[test]
fn a_chase_is_the_same_at_any_unit_of_length() {
    let encounter = [Vec3::new(400.0, 250.0, 0.0), Vec3::new(-20.0, 90.0, 0.0)];
    for law in Law::ALL {
        let usual = chase(*law, Vec3::X, encounter, 1.0, 2.0);
        for unit in [1.0 / 65_536.0, 1.0 / 1024.0, 1024.0] {
            let scaled = chase(*law, Vec3::X, encounter, unit, 2.0);
            assert!(scaled[100].distance(usual[100]) < 0.01, "{law} at {unit}");
        }
    }
}
