//! Two bodies on straight courses. `offset` and `movement` are the second's, relative to the first.

use bevy::prelude::*;
use deflection_motion::{Gravity, Torus, Well, lanes::Four};

/// The share of the movement at which they are closest, and their offset then. Nothing wraps.
#[inline]
pub(crate) fn nearest(offset: Vec2, movement: Vec2) -> (f32, Vec2) {
    let share = -offset.dot(movement) / movement.length_squared().max(f32::MIN_POSITIVE);
    let share = share.clamp(0.0, 1.0);
    (share, offset + movement * share)
}

/// The offset that [`nearest`] gives, for four pairs.
#[inline(always)]
pub(crate) fn nearest_of_four(offset: Four, movement: Four) -> Four {
    let share = -offset.dot(movement) / movement.dot(movement).max(Vec4::splat(f32::MIN_POSITIVE));
    offset + movement * share.clamp(Vec4::ZERO, Vec4::ONE)
}

/// The share of the movement at which they come within `reach`, across edges too.
#[inline]
pub(crate) fn touch(torus: Torus, offset: Vec2, movement: Vec2, reach: f32) -> Option<f32> {
    let furthest = reach + movement.abs().element_sum();
    if torus.shortest(offset).length_squared() > furthest * furthest {
        return None;
    }
    let (share, distance) = torus.closest_approach(offset, movement, 1.0);
    (distance <= reach).then(|| {
        let closest = torus.shortest(offset + movement * share);
        let (direction, length) = (movement.normalize_or_zero(), movement.length());
        let aside = closest.perp_dot(direction);
        let back = closest.dot(direction) + (reach * reach - aside * aside).max(0.0).sqrt();
        (share - back / length.max(f32::MIN_POSITIVE)).max(0.0)
    })
}

/// Each well as it is `from` ticks from now, and its move by the tick `to`.
#[inline]
pub(crate) fn wells(gravity: &Gravity, from: i32, to: i32) -> impl Iterator<Item = (Well, Vec2)> {
    let moons = gravity.moons().iter().map(move |moon| {
        let well = moon.well_after(from);
        (well, moon.well_after(to).centre - well.centre)
    });
    let fixed = gravity.fixed_wells().iter();
    fixed.map(|well| (*well, Vec2::ZERO)).chain(moons)
}
