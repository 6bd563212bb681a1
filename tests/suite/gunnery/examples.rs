//! Cases worked out by hand.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest, Aimer, Weapon};

use crate::support::{assert_near, square};

/// In open space, with no limit on the missile's life.
fn open(
    speed: f32,
    gun: (f32, f32),
    target: (f32, f32),
    velocity: (f32, f32),
) -> AimRequest<'static> {
    AimRequest::new(
        Weapon::new(speed, f32::INFINITY),
        gun.into(),
        target.into(),
        velocity.into(),
    )
}

fn saucer(gun: (f32, f32), target: (f32, f32), velocity: (f32, f32)) -> AimRequest<'static> {
    let weapon = Weapon::new(166.67, 3.0).with_muzzle(22.0).with_radius(1.0);
    AimRequest::new(weapon, gun.into(), target.into(), velocity.into())
        .on(square())
        .with_target_radius(12.0)
}

#[test]
fn the_simple_aimers_aim_where_their_definitions_say() {
    let request = open(100.0, (0., 0.), (100., 100.), (10., 0.));
    assert_near(Aimer::Direct.aim(&request).aim_point, (100., 100.), 0.0);
    assert_near(Aimer::FixedLead.aim(&request).aim_point, (115., 100.), 0.0);
    assert_near(
        Aimer::OneStep
            .aim(&open(100.0, (0., 0.), (100., 100.), (10., 10.)))
            .aim_point,
        (114.142, 114.142),
        0.001,
    );
    assert_near(
        Aimer::Direct
            .aim(&saucer((100., 1000.), (900., 100.), (0., 0.)))
            .aim_point,
        (-124., 1124.),
        0.0,
    );
    // The bearing is 8°, between steps of 5.625° and 11.25°.
    assert_near(
        Aimer::Arcade
            .aim(&open(100.0, (0., 0.), (99.03, 13.92), (0., 0.)))
            .direction,
        Vec2::from_angle(5.625_f32.to_radians()),
        1e-6,
    );
    assert_near(
        Aimer::Random.aim(&request.with_roll(0.25)).direction,
        Vec2::Y,
        1e-6,
    );
}

#[test]
fn after_three_passes_missile_and_target_arrive_within_one_per_cent() {
    for muzzle in [0.0, 20.0] {
        let request = AimRequest::new(
            Weapon::new(100.0, 9.0).with_muzzle(muzzle),
            Vec2::ZERO,
            Vec2::splat(100.0),
            Vec2::splat(10.0),
        );
        let point = Aimer::Iterative.aim(&request).aim_point;
        let (missile, target) = ((point.length() - muzzle) / 100.0, (point.x - 100.0) / 10.0);
        assert!((missile / target - 1.0).abs() < 0.01);
        let passes: Vec<_> = Aimer::Iterative.passes(&request).collect();
        assert_eq!(
            (passes.len(), passes[0], passes[3]),
            (4, Vec2::splat(100.0), point)
        );
    }
}

#[test]
fn three_passes_hit_a_far_slow_target() {
    let solution = Aimer::Iterative
        .aim(&open(100.0, (100., 100.), (700., 700.), (-10., 10.)).with_target_radius(1.0));
    assert!(
        solution.expects_hit && (solution.time - 8.6).abs() < 0.1,
        "{solution:?}"
    );
}

#[test]
fn deadeye_finds_the_earliest_intercept_or_says_that_there_is_none() {
    let solution = Aimer::Deadeye.aim(&open(3.0, (0., 0.), (4., 4.), (1., -2.)));
    assert_near(solution.aim_point, (6., 0.), 0.002);
    // At −400 the target passes the gun and leaves its missile behind, so the two meet twice.
    for (velocity, time) in [
        ((-300., 0.), Some(0.5)),
        ((0., 299.), Some(12.26)),
        ((0., 300.), None),
        ((-400., 0.), Some(3.0 / 7.0)),
    ] {
        let solution = Aimer::Deadeye.aim(&open(300.0, (0., 0.), (300., 0.), velocity));
        assert_eq!(solution.expects_hit, time.is_some(), "{solution:?}");
        assert!(
            time.is_none_or(|time| (solution.time - time).abs() < 0.005),
            "{solution:?}"
        );
    }
}

#[test]
fn deadeye_waits_for_a_fleeing_target_to_come_round_the_other_way() {
    let request = saucer((500., 500.), (700., 500.), (400., 0.));
    assert!(Aimer::Iterative.aim(&request).direction.x > 0.0);
    let solution = Aimer::Deadeye.aim(&request);
    assert!(solution.expects_hit && solution.direction.x < -0.999);
    assert!((solution.time - (824.0 - 22.0) / 566.67).abs() < 1e-3);
}

#[test]
fn deadeye_takes_a_graze_where_that_is_all_there_is() {
    // A shot dies 522 from the gun, and touches within 13.
    for (distance, hits) in [(530.0, true), (540.0, false)] {
        let solution = Aimer::Deadeye.aim(&saucer(
            (0., 0.),
            (distance * 0.6, distance * 0.8),
            (0., 0.),
        ));
        assert_eq!(solution.expects_hit, hits, "{solution:?}");
        assert!(
            (solution.miss_distance - (distance - 522.01)).abs() < 0.1,
            "{solution:?}"
        );
    }
}

#[test]
fn each_expects_a_hit_by_its_own_picture_of_the_target() {
    let expecting = |request: AimRequest| {
        Aimer::ALL
            .iter()
            .filter(|aimer| aimer.aim(&request).expects_hit)
            .map(|aimer| aimer.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        expecting(saucer((0., 0.), (200., 0.), (0., 0.))).len(),
        7,
        "all but random, at a target at rest"
    );
    assert_eq!(
        expecting(saucer((0., 0.), (500., 500.), (0., 0.))),
        [""; 0],
        "none, out of reach"
    );
    assert_eq!(
        expecting(saucer((0., 0.), (100., 0.), (0., 110.))),
        [
            "arcade",
            "direct",
            "one-step",
            "iterative",
            "sweep",
            "deadeye"
        ]
    );
}

#[test]
fn a_deliberate_error_turns_the_shot_and_not_the_aim_point() {
    for aimer in [Aimer::Iterative, Aimer::Deadeye] {
        let solution = aimer.aim(&saucer((0., 0.), (300., 0.), (0., 0.)).with_error(0.2));
        assert_near(solution.aim_point, (300., 0.), 0.01);
        assert_near(solution.direction, Vec2::from_angle(0.2), 1e-5);
        assert!(!solution.expects_hit);
    }
}

#[test]
fn an_aim_point_on_the_gun_itself_fires_at_the_target() {
    assert_eq!(
        Aimer::FixedLead
            .aim(&saucer((100., 100.), (100., 250.), (0., -100.)))
            .direction,
        Vec2::Y
    );
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    assert_eq!("Fixed-Lead".parse(), Ok(Aimer::FixedLead));
    assert!(
        "sniper"
            .parse::<Aimer>()
            .unwrap_err()
            .to_string()
            .contains("sweep, deadeye")
    );
}
