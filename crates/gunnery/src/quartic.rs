//! The quick way to the commonest intercept: a plain shell's flat shot at a target whose acceleration is
//! steady.

use bevy::prelude::*;

/// Once a step of Newton's method would be this share of the time, that one step finishes the search.
const NEARLY: f32 = 2e-4;

/// The first time at which `position + velocity t + acceleration t² / 2` is `muzzle + speed t` from the
/// origin. `None` if there is no such time, or if it is so near a double root as to need more care.
///
/// The difference of their squares is a quartic. Each step goes to the root of a parabola that lies
/// under it from there on, so none passes the first root, and near that the error is cubed each time.
#[inline]
pub(crate) fn first_root(
    [position, velocity, acceleration]: [Vec3; 3],
    muzzle: f32,
    speed: f32,
) -> Option<f32> {
    let c0 = position.length_squared() - muzzle * muzzle;
    let c1 = 2.0 * (position.dot(velocity) - muzzle * speed);
    let c2 = velocity.length_squared() + position.dot(acceleration) - speed * speed;
    let (c3, c4) = (
        velocity.dot(acceleration),
        acceleration.length_squared() / 4.0,
    );
    // The quartic curves least at this time.
    let flattest = if c3 < 0.0 { -c3 / (4.0 * c4) } else { 0.0 };
    let least_curve = c2 + 1.5 * c3 * flattest;

    let (mut time, mut value, mut slope, mut curve) = (0.0, c0, c1, c2);
    if !(c0 > 0.0 && speed > 0.0) {
        return None;
    }
    if c4 == 0.0 && c2 < 0.0 {
        // With no acceleration it is that parabola, and a shot that is the faster always meets the target.
        let sum = (c1 * c1 - 4.0 * c0 * c2).sqrt() + c1.abs();
        // Each form avoids a difference of nearly equal numbers.
        let (above, below) =
            std::hint::select_unpredictable(c1 < 0.0, (2.0 * c0, sum), (sum, -2.0 * c2));
        return Some(above / below).filter(|time| time.is_normal());
    }
    for _ in 0..8 {
        let under = if time < flattest { least_curve } else { curve };
        let root = (slope * slope - 4.0 * value * under).sqrt();
        let step = 2.0 * value / (root - slope);
        // What the parabola left out is the value at the new time.
        let third = c3 + 4.0 * c4 * time;
        let (squared, cubic) = (step * step, third + c4 * step);
        value = squared * (curve - under + step * cubic);
        slope += 2.0 * curve * step + squared * (3.0 * third + 4.0 * c4 * step);
        curve += step * (3.0 * third + 6.0 * c4 * step);
        time += step;
        if !(step >= 0.0 && root.is_normal()) {
            return None;
        }
        if value <= NEARLY * time * root {
            return (slope < -0.5 * root).then(|| time - value / slope);
        }
    }
    None
}
