//! A missile's flight through air, whose drag grows with the square of its speed.
//!
//! Along one line of fire the drag is a known function of time, and the motion is then linear again. So each
//! line has a [`Sphere`] of its own, on which the missile lies, and which changes little from line to line.

use bevy::prelude::*;

use crate::{Weapon, shot::Sphere};

/// A flight has at least this many steps, and in none does the drag take more than this share of the speed.
const FEWEST_STEPS: f32 = 8.0;
const MOST_LOSS: f32 = 0.25;
/// Bounds a flight on extreme input.
const MOST_STEPS: usize = 256;

/// The flight of a weapon that has air drag, in the frame of its shot.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Air {
    weapon: Weapon,
    inherited: Vec3,
}

impl Air {
    #[inline]
    pub fn of(weapon: &Weapon, inherited: Vec3) -> Option<Self> {
        (weapon.air_drag > 0.0).then_some(Self {
            weapon: *weapon,
            inherited,
        })
    }

    /// The sphere of a missile that was fired along `direction`, by Runge and Kutta's method. In each vector
    /// of four, the first three parts are the centre's and the last is the radius's.
    pub fn sphere(&self, direction: Vec3, seconds: f32) -> Sphere {
        let weapon = &self.weapon;
        let (drag, burn) = (weapon.drag.max(0.0), weapon.burn.unwrap_or(f32::INFINITY));
        let (pull, wind) = (
            weapon.gravity - self.inherited * drag,
            (weapon.wind - self.inherited).extend(0.0),
        );
        let whole = |parts: Vec4| parts.xyz() + direction * parts.w;
        let loss = |velocity: Vec4| weapon.air_drag * whole(velocity - wind).length();
        let half_step = weapon.step.unwrap_or(0.0).max(0.0) / 2.0;
        let launch = Vec4::W * weapon.speed;
        let (mut position, mut velocity, mut time) = (Vec4::W * weapon.muzzle, launch, 0.0);
        for _ in 0..MOST_STEPS {
            let (thrust, end) = if time < burn {
                (weapon.thrust, burn.min(seconds))
            } else {
                (0.0, seconds)
            };
            let step = (seconds / FEWEST_STEPS).min(MOST_LOSS / (loss(velocity) + drag));
            let next = (time + step).min(end);
            let step = next - time;
            if step <= 0.0 {
                break;
            }
            let slope = |v: Vec4| {
                let (through, loss) = (v - wind, loss(v));
                let change = pull.extend(thrust) - v * drag - through * loss;
                // A game takes the drag from the velocity at the start of its step, which is half a step late.
                let rise = weapon.air_drag * whole(through).normalize_or_zero().dot(whole(change));
                change + (change * loss + through * rise) * half_step.min(MOST_LOSS / loss)
            };
            let first = slope(velocity);
            let second = slope(velocity + first * (step / 2.0));
            let third = slope(velocity + second * (step / 2.0));
            let fourth = slope(velocity + third * step);
            position += (velocity + (first + second + third) * (step / 6.0)) * step;
            velocity += (first + 2.0 * (second + third) + fourth) * (step / 6.0);
            time = next;
        }
        // A game's steps move the missile by its velocity at the end of each.
        position += (velocity - launch) * half_step;
        Sphere {
            centre: position.xyz(),
            velocity: velocity.xyz(),
            radius: position.w,
            growth: velocity.w,
        }
    }
}
