//! Against `bevy_ballistic`, on the problem that it solves.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest3d, Weapon};
use rand::RngExt;

use crate::{dice, guns::oracle, vector};

#[test]
fn we_hit_whatever_bevy_ballistic_hits_and_allocate_nothing() {
    let (mut dice, mut theirs_hit) = (dice(1), 0);
    for _ in 0..3000 {
        let [gun, target] = [(); 2].map(|()| vector(&mut dice, true, 0.0..80.0));
        let (velocity, speed) = (
            vector(&mut dice, true, 0.0..30.0),
            dice.random_range(15.0..60.0),
        );
        let weapon = Weapon::new(speed, 30.0).with_gravity(Vec3::NEG_Y * 9.81);
        let hits = |line: Vec3| {
            let course = |time| target.as_dvec3() + velocity.as_dvec3() * time;
            oracle::miss(&oracle::flight(&weapon, gun, Vec3::ZERO, line), course) < 0.05
        };
        let mut ours = None;
        let request = AimRequest3d::new(weapon, gun, target, velocity);
        let allocations = allocation_counter::measure(|| ours = Some(request.aim()));
        assert_eq!(allocations.count_total, 0);
        let theirs =
            bevy_ballistic::launch_velocity_moving_target(gun, speed, target, velocity, 9.81);
        if theirs.is_some_and(|(low, _)| hits(low.normalize())) {
            theirs_hit += 1;
            assert!(
                ours.is_some_and(|shot| shot.expects_hit && hits(shot.direction)),
                "{request:?}"
            );
        }
    }
    assert!(theirs_hit > 1500);
}
