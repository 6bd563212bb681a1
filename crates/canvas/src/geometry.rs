//! Rings, hatching, and cutting a line to a box.

use std::f32::consts::TAU;

use bevy::prelude::*;

/// The corners of a circle drawn with `sides` lines, the first again at the end.
pub fn ring(centre: Vec2, radius: f32, sides: u32) -> impl Iterator<Item = Vec2> {
    (0..=sides)
        .map(move |side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radius)
}

/// The lines of a circle that is drawn with this many sides.
pub fn ring_lines(centre: Vec2, radius: f32, sides: u32) -> impl Iterator<Item = [Vec2; 2]> {
    let corners = || ring(centre, radius, sides);
    corners().zip(corners().skip(1)).map(Into::into)
}

/// The part of a line that lies within `half` of the origin on each axis.
pub fn clip(from: Vec2, to: Vec2, half: Vec2) -> Option<[Vec2; 2]> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let run = to[axis] - from[axis];
        if run == 0.0 {
            if from[axis].abs() > half[axis] {
                return None;
            }
            continue;
        }
        let [a, b] = [-half[axis], half[axis]].map(|edge| (edge - from[axis]) / run);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (enter <= leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

/// The part of a line that lies in a box.
pub fn clip_to(area: Rect, from: Vec2, to: Vec2) -> Option<[Vec2; 2]> {
    let middle = area.center();
    let ends = clip(from - middle, to - middle, area.half_size())?;
    Some(ends.map(|end| end + middle))
}

/// Lines that fill a closed outline. They lie across the direction `along`, and are `step` apart.
pub fn hatching(outline: &[[Vec2; 2]], along: Vec2, step: f32) -> Vec<[Vec2; 2]> {
    const MOST: f32 = 100.0;
    let reach = (outline.iter()).fold(0.0_f32, |most, [from, _]| most.max(from.length()));
    let (count, mut lines) = ((reach / step).min(MOST) as i32, Vec::new());
    for level in (-count..=count).map(|index| step * index as f32) {
        let crossing = |[from, to]: &[Vec2; 2]| {
            let [start, end] = [from, to].map(|point| point.dot(along) - level);
            ((start < 0.0) != (end < 0.0)).then(|| from.lerp(*to, start / (start - end)))
        };
        let mut crossings = Vec::from_iter(outline.iter().filter_map(crossing));
        crossings.sort_by(|a, b| along.perp_dot(*a).total_cmp(&along.perp_dot(*b)));
        lines.extend(crossings.as_chunks::<2>().0);
    }
    lines
}
