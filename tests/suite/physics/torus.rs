//! The arena's geometry.

use bevy::{math::DVec2, prelude::*};
use deflection_physics::{Torus, ticks, turn_between};
use proptest::prelude::*;

use crate::support::{seeded, square};

#[test]
fn a_tiny_negative_position_wraps_to_below_the_side() {
    let wrapped = square().wrap(Vec2::new(-0.00001, 1024.0));
    assert!((0.0..1024.0).contains(&wrapped.x), "{wrapped}");
    assert_eq!(wrapped.y, 0.0);
}

#[test]
fn the_nearest_image_is_chosen_for_each_axis_on_its_own() {
    for (gun, target, image) in [
        ((100., 0.), (200., 0.), (200., 0.)),
        ((100., 0.), (900., 0.), (-124., 0.)),
        ((1000., 0.), (100., 0.), (1124., 0.)),
        ((100., 1000.), (900., 100.), (-124., 1124.)),
        ((900., 900.), (100., 50.), (1124., 1074.)),
    ] {
        assert_eq!(
            square().nearest_image(gun.into(), target.into()),
            image.into()
        );
    }
}

#[test]
fn times_round_up_to_a_tick_but_not_for_a_floats_error() {
    assert_eq!(
        [0.0, 0.001, 0.1, 0.5, 1.2, 59.9_f32].map(ticks),
        [0, 1, 6, 30, 72, 3594]
    );
    assert_eq!(ticks(86_400.0_f64), 5_184_000);
}

#[test]
fn a_turn_goes_the_short_way() {
    let turn = turn_between(179_f32.to_radians(), -179_f32.to_radians());
    assert!((turn.to_degrees() - 2.0).abs() < 1e-3);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_finite_point_wraps_into_the_arena(point: [f32; 2], size in [256.0..32_768_f32, 256.0..32_768_f32]) {
        let wrapped = Torus::new(size.into()).wrap(point.into());
        prop_assert!(wrapped.cmpge(Vec2::ZERO).all() && wrapped.cmplt(size.into()).all());
    }

    #[test]
    fn the_closest_approach_is_that_of_the_best_of_all_images(
        size in [256.0..1400_f32, 256.0..1400_f32],
        offset in [-1400.0..1400_f32, -1400.0..1400_f32],
        velocity in [-700.0..700_f32, -700.0..700_f32],
    ) {
        let (_, found) = Torus::new(size.into()).closest_approach(offset.into(), velocity.into(), 3.0);
        let [size, offset, velocity] = [size, offset, velocity].map(|it| Vec2::from(it).as_dvec2());
        let images = (-15..=15).flat_map(|x| (-15..=15).map(move |y| offset + size * DVec2::new(x.into(), y.into())));
        let passing = |image: DVec2| (image + velocity * (-image.dot(velocity) / velocity.length_squared()).clamp(0.0, 3.0)).length();
        let least = images.map(passing).fold(f64::INFINITY, f64::min);
        prop_assert!(f64::from(found) > least - 0.01);
        prop_assert!(f64::from(found) < least + 0.01 || least > size.min_element() / 3.0, "{found} for {least}");
    }
}
