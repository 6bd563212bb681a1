//! What a ship's components put on its hull, in the arena and in a portrait.

use bevy::prelude::*;
use deflection_canvas::{Canvas, Line, Pen, palette, shape};

/// Where components that have no shape of their own go, after the engine and the gun.
const SPARE_MOUNTS: [Vec2; 4] = [
    Vec2::new(0.0, 0.75),
    Vec2::new(0.0, -0.75),
    Vec2::new(-0.7, 1.05),
    Vec2::new(-0.7, -1.05),
];

/// The lines of these components, which are in order of slot, on a ship of radius 1 that points
/// along +x. `aim` is a turret's direction from the ship's heading, if there is known to be one.
pub fn lines(components: &[String], aim: Option<f32>) -> Vec<[Vec2; 2]> {
    let (mut fixed, mut turning) = (Vec::new(), Vec::new());
    let mut mounts = SPARE_MOUNTS.into_iter().cycle();
    for (index, key) in components.iter().enumerate() {
        let before = fixed.len() + turning.len();
        fixed.extend(shape(&format!("fitting-{key}")));
        turning.extend(shape(&format!("swivel-{key}")));
        if fixed.len() + turning.len() == before {
            let (name, at) = match index {
                0 => ("plain-engine", Vec2::ZERO),
                1 => ("plain-gun", Vec2::ZERO),
                _ => ("plain-fitting", mounts.next().unwrap_or_default()),
            };
            fixed.extend(shape(name).map(|line| line.map(|point| point + at)));
        }
    }
    if aim.is_some() && turning.is_empty() {
        turning.extend(shape("plain-swivel"));
    }
    let aim = Vec2::from_angle(aim.unwrap_or(0.0));
    let turned = |line: [Vec2; 2]| line.map(|point| aim.rotate(point));
    fixed.extend(turning.into_iter().map(turned));
    fixed
}

/// The pen for the fittings of a ship that is drawn in this one.
pub fn pen(hull: Pen) -> Pen {
    hull.dim(0.5).thin()
}

/// A ship of this model with these components, which are in order of slot. `nose` gives its heading
/// and its radius. The picture reaches up to two radii ahead of `at`, and one and a half elsewhere.
pub fn ship_portrait(
    canvas: &mut Canvas,
    model: &str,
    components: &[String],
    at: Vec2,
    nose: Vec2,
    hull: Pen,
) {
    let own = format!("ship-{model}");
    let name = shape(&own).next().map_or("ship", |_| &own);
    canvas.icon(name, at, nose, hull);
    let outline = Vec::from_iter(shape(name).map(|line| line.map(|point| nose.rotate(point))));
    for Line { ends, pen } in crate::hull::fill(&outline, nose, canvas.scale, hull.dim(0.4)) {
        canvas.line(at + ends[0], at + ends[1], pen);
    }
    for [from, to] in lines(components, None) {
        canvas.line(
            at + nose.rotate(from),
            at + nose.rotate(to),
            hull.dim(0.8).thin(),
        );
    }
}

/// A faint ship that fills a canvas, with only this component on it. `slot` is its place among a ship's.
pub fn component_icon(canvas: &mut Canvas, key: &str, slot: usize, pen: Pen) {
    let nose = Vec2::Y * canvas.half.min_element() / 1.6;
    let at = -0.3 * nose;
    canvas.icon("ship", at, nose, palette::QUIET.dim(0.5));
    let mut keys = vec![String::new(); slot];
    let others = lines(&keys, None);
    keys.push(key.to_owned());
    for [from, to] in lines(&keys, None)
        .into_iter()
        .filter(|line| !others.contains(line))
    {
        canvas.line(at + nose.rotate(from), at + nose.rotate(to), pen.thin());
    }
}
