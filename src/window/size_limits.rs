//! Keeps every texture within what the graphics adapter allows, at any size of window.

use bevy::{prelude::*, render::renderer::RenderDevice};

/// The height of bloom's first texture. Its width follows the window's shape.
pub(super) const BLOOM_HEIGHT: u32 = 512;
/// No real screen is this many times as wide as it is high, and bloom's memory grows with it.
const WIDEST_BLOOM: u32 = 12;
/// Bloom takes some 30 bytes a pixel, so it stops a little above an 8K screen.
const MOST_BLOOM_PIXELS: u64 = 40_000_000;

/// The longest side that a texture may have.
pub(super) fn longest_side(device: &RenderDevice) -> u32 {
    device.limits().max_texture_dimension_2d
}

/// Whether a window of this many pixels can have bloom.
pub(super) fn can_bloom(size: UVec2, longest_side: u32) -> bool {
    let [width, height] = size.to_array().map(u64::from);
    let widest = u64::from(WIDEST_BLOOM.min(longest_side / BLOOM_HEIGHT));
    width <= height * widest && (1..=MOST_BLOOM_PIXELS).contains(&(width * height))
}

/// Shrinks a window that is too large to be drawn at all.
pub(super) fn shrink_to_fit(device: Res<RenderDevice>, mut window: Single<&mut Window>) {
    let size = window.physical_size();
    let allowed = size.min(UVec2::splat(longest_side(&device)));
    if allowed != size {
        (window.resolution).set_physical_resolution(allowed.x, allowed.y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_screens_have_bloom_and_its_texture_always_fits() {
        for size in [[1280, 720], [7680, 4320], [5120, 1440], [390, 844], [1, 1]] {
            assert!(can_bloom(size.into(), 2048), "{size:?}");
        }
        assert!(!can_bloom(UVec2::splat(16_384), 16_384));
        let sides = [0, 1, 2, 39, 100, 319, 320, 720, 1280, 8192, 32_767];
        for longest in [2048, 8192, 16_384] {
            for (width, height) in sides.iter().flat_map(|x| sides.map(|y| (*x, y))) {
                if can_bloom(UVec2::new(width, height), longest) {
                    assert!((width * BLOOM_HEIGHT).div_ceil(height) <= longest);
                }
            }
        }
    }
}
