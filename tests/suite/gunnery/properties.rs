//! What holds for every request.

use bevy::{math::DVec2, prelude::*};
use deflection_gunnery::{AimRequest, Aimer, Weapon};
use deflection_physics::{Flight, Gravity, Path, Torus, Well};
use proptest::prelude::*;

use crate::support::{seeded, square};

fn any_number() -> impl Strategy<Value = f32> {
    prop_oneof![4 => -1000.0..1000_f32, 2 => Just(0.0), 2 => proptest::num::f32::ANY, 1 => Just(f32::MAX)]
}

/// The earliest time at which a ring of `radius + speed × t` meets any image, by the quadratic.
fn earliest_root(offset: DVec2, velocity: DVec2, size: DVec2, speed: f64, radius: f64) -> f64 {
    let images = (-9..=9)
        .flat_map(|x| (-9..=9).map(move |y| offset + size * DVec2::new(x.into(), y.into())));
    let roots = images.flat_map(|image| {
        let a = velocity.length_squared() - speed * speed;
        let (half_b, c) = (
            image.dot(velocity) - radius * speed,
            image.length_squared() - radius * radius,
        );
        [-1.0, 1.0].map(|sign| (-half_b + sign * (half_b * half_b - a * c).sqrt()) / a)
    });
    roots
        .filter(|time| *time >= 0.0)
        .fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_output_is_finite_for_every_input(numbers in proptest::array::uniform16(any_number()), extras in 0..8_u8) {
        let [speed, life, muzzle, radius, error, roll, rest @ ..] = numbers;
        let [gun, target, velocity, size, well] = std::array::from_fn(|index| Vec2::from_slice(&rest[2 * index..]));
        // A long life only makes the trial shots slow.
        let weapon = Weapon::new(speed, if extras == 0 { life } else { life.min(0.5) }).with_muzzle(muzzle).with_radius(radius);
        let torus = Torus::new(size);
        let gravity = Gravity::new(torus, (extras & 1 == 1).then(|| Well::central(torus, well.x, well.y)));
        let path = Path::predict(Flight::new(target, velocity), radius, &gravity, weapon.life);
        let mut request = AimRequest::new(weapon, gun, target, velocity).on(torus).with_gravity(&gravity).with_roll(roll);
        if extras & 2 == 2 { request = request.with_path(&path); }
        if extras & 4 == 4 { request = request.with_error(error); }
        for aimer in Aimer::ALL {
            let it = aimer.aim(&request);
            prop_assert!(it.direction.is_normalized() && it.aim_point.is_finite() && it.time.is_finite() && it.miss_distance.is_finite(), "{it:?}");
        }
    }

    #[test]
    fn deadeye_agrees_with_the_earliest_root_of_the_quadratic(
        size in [400.0..1400_f32, 400.0..1400_f32],
        [gun, target] in [[0.0..1400_f32, 0.0..1400_f32], [0.0..1400_f32, 0.0..1400_f32]],
        velocity in [-500.0..500_f32, -500.0..500_f32],
        speed in 50.0..600_f32,
        has_path: bool,
    ) {
        let [size, gun, target, velocity] = [size, gun, target, velocity].map(Vec2::from);
        prop_assume!(Torus::new(size).distance(gun, target) > 22.0);
        let path = Path::predict(Flight::new(target, velocity), 0.0, Gravity::NONE, 3.0);
        let request = AimRequest::new(Weapon::new(speed, 3.0).with_muzzle(22.0), gun, target, velocity).on(Torus::new(size)).with_target_radius(0.1);
        let solution = Aimer::Deadeye.aim(&if has_path { request.with_path(&path) } else { request });
        let root = |radius| earliest_root((target - gun).as_dvec2(), velocity.as_dvec2(), size.as_dvec2(), speed.into(), radius);
        // Rings a tenth of a unit larger and smaller bracket the answer, even at a tangent.
        let (soonest, latest) = (root(22.11), root(21.89));
        if latest <= 3.0 {
            prop_assert!(solution.expects_hit && (soonest..=latest).contains(&solution.time.into()), "{solution:?} for {soonest}");
        } else if soonest > 3.0 {
            prop_assert!(!solution.expects_hit, "{solution:?}");
        }
    }
}

#[test]
fn no_aimer_allocates() {
    let gravity = Gravity::new(square(), [Well::central(square(), 3e6, 70.0)]);
    let target = Flight::new(Vec2::new(700.0, 512.0), Vec2::Y * 120.0);
    let path = Path::predict(target, 12.0, &gravity, 3.0);
    let request = AimRequest::new(
        Weapon::new(166.0, 3.0),
        Vec2::new(330.0, 512.0),
        target.position,
        target.velocity,
    )
    .on(square())
    .with_path(&path);
    for (aimer, gravity) in Aimer::ALL
        .iter()
        .flat_map(|aimer| [(aimer, Gravity::NONE), (aimer, &gravity)])
    {
        let counted = allocation_counter::measure(|| {
            assert!(aimer.aim(&request.with_gravity(gravity)).time >= 0.0)
        });
        assert_eq!(counted.count_total, 0, "{aimer}");
    }
}
