//! Names and numbers that a caller might pass.

use bevy::math::{Vec2, Vec3};
use deflection_guidance::{Dynamics, Law, Memory, Request};
use deflection_physics::Torus;
use proptest::{array, num, prelude::*, sample::select, test_runner::RngSeed};

#[test]
fn a_law_is_read_from_its_name_in_any_case() {
    for &law in Law::ALL {
        assert_eq!(law.to_string().parse(), Ok(law));
        assert_eq!(law.name().to_uppercase().parse(), Ok(law));
    }
}

#[test]
fn an_unknown_law_is_an_error_that_lists_the_known_ones() {
    let message = "pn4d".parse::<Law>().unwrap_err().to_string();
    assert!(message.contains("pn4d"));
    assert!(Law::ALL.iter().all(|law| message.contains(law.name())));
}

/// Mostly ordinary, so that one wild value is met among sane ones.
fn number() -> impl Strategy<Value = f32> {
    let edges = [1e-30, 1e-9, 1e9, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![
        4 => 0.0_f32..3.0,
        3 => -500.0_f32..500.0,
        2 => Just(0.0),
        1 => select(edges.to_vec()),
        1 => num::f32::ANY,
    ]
    .boxed()
}

fn vector() -> impl Strategy<Value = Vec3> {
    prop_oneof![5 => array::uniform3(number()).prop_map(Vec3::from), 1 => Just(Vec3::ZERO)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_answer_is_finite_and_within_the_limit(
        inertial: bool,
        [limit, speed, drag, inertia, spin_drag, dt] in array::uniform6(number()),
        [reach, length, stall, gain, width, height] in array::uniform6(number()),
        steps in array::uniform4(array::uniform6(vector())),
    ) {
        let dynamics = if inertial {Dynamics::inertial(speed, drag, inertia, spin_drag, limit)} else {Dynamics::constant_speed(speed, limit)};
        for law in Law::ALL {
            let mut memory = Memory::default();
            for [heading, velocity, spin, offset, target_velocity, nose] in steps {
                let request = Request::new(dynamics, heading, dt)
                    .chasing(offset, target_velocity)
                    .with_motion(velocity, spin)
                    .with_target_heading(nose)
                    .with_hull(reach, length)
                    .with_stall(stall)
                    .with_recovery(stall)
                    .with_gain(gain)
                    .on_torus(Torus::new(Vec2::new(width, height)));
                let advice = law.steer(&request, &mut memory);
                let vectors = [advice.turn, advice.image, advice.aim, advice.miss];
                prop_assert!(vectors.iter().all(|v| v.is_finite()), "{law}: {advice:?}");
                prop_assert!(advice.time_to_go.is_finite() && advice.time_to_go >= 0.0);
                let most = f64::from(limit.max(0.0)) * (1.0 + 1e-6) + 1e-44;
                prop_assert!(advice.turn.as_dvec3().length() <= most, "{law}: {advice:?}");
            }
        }
    }
}
