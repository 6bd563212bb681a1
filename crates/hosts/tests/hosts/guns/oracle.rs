//! Flies shots by Runge and Kutta's method in 64 bits. It shares no code with the aimers.

use bevy::math::{DVec3, Vec3};
use deflection_gunnery::Weapon;

const STEP: f64 = 0.004;

/// A missile's position at each step of its life.
pub fn flight(weapon: &Weapon, gun: Vec3, gun_velocity: Vec3, line: Vec3) -> Vec<DVec3> {
    let (line, inherits) = (line.as_dvec3(), f64::from(weapon.inherits_velocity));
    let mut position = gun.as_dvec3() + line * f64::from(weapon.muzzle);
    let mut velocity = line * f64::from(weapon.speed) + gun_velocity.as_dvec3() * inherits;
    let mut points = vec![position];
    for step in 0..(f64::from(weapon.life) / STEP).round() as u32 {
        let left = weapon
            .burn
            .map_or(1.0, |burn| f64::from(burn) / STEP - f64::from(step));
        let push =
            weapon.gravity.as_dvec3() + line * f64::from(weapon.thrust) * left.clamp(0.0, 1.0);
        let slope = |velocity: DVec3| {
            let through = velocity - weapon.wind.as_dvec3();
            push - velocity * f64::from(weapon.drag)
                - through * through.length() * f64::from(weapon.air_drag)
        };
        let second = velocity + slope(velocity) * STEP / 2.0;
        let third = velocity + slope(second) * STEP / 2.0;
        let fourth = velocity + slope(third) * STEP;
        position += (velocity + 2.0 * second + 2.0 * third + fourth) * STEP / 6.0;
        velocity += (slope(velocity) + 2.0 * slope(second) + 2.0 * slope(third) + slope(fourth))
            * STEP
            / 6.0;
        points.push(position);
    }
    points
}

/// Where a flight is after this many seconds, and that time to the nearest step.
pub fn at(flight: &[DVec3], seconds: f32) -> (Vec3, f32) {
    let step = (f64::from(seconds) / STEP) as usize;
    (flight[step].as_vec3(), (step as f64 * STEP) as f32)
}

/// How close a flight comes to a target.
pub fn miss(flight: &[DVec3], target: impl Fn(f64) -> DVec3) -> f64 {
    let apart = |step: usize| target(step as f64 * STEP) - flight[step];
    (1..flight.len())
        .map(|step| to_segment(apart(step - 1), apart(step)))
        .fold(f64::INFINITY, f64::min)
}

/// How far the origin is from the line between two points.
pub fn to_segment(from: DVec3, to: DVec3) -> f64 {
    let share = -from.dot(to - from) / from.distance_squared(to).max(1e-300);
    from.lerp(to, share.clamp(0.0, 1.0)).length()
}
