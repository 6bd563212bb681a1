//! Keeps numbers in a range where their squares and products fit in an `f32`.

use bevy::math::Vec3;

const LARGEST: f32 = 1e9;

/// `value` from zero to the cap. NaN is zero.
pub(crate) fn size(value: f32) -> f32 {
    if value > 0.0 { value.min(LARGEST) } else { 0.0 }
}

/// `vector` with no part beyond the cap, pointing the same way. A part that is NaN is zero.
#[inline]
pub(crate) fn vector(vector: Vec3) -> Vec3 {
    if vector.abs().cmple(Vec3::splat(LARGEST)).all() {
        return vector;
    }
    let vector = vector.map(|part| {
        if part.is_nan() {
            0.0
        } else {
            part.clamp(f32::MIN, f32::MAX)
        }
    });
    vector * (LARGEST / vector.abs().max_element()).min(1.0)
}
