//! What a ship's components put on its hull, in the arena and in a portrait.

use bevy::prelude::*;
use deflection_canvas::{Canvas, Pen, shape};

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
    hull.dim(0.72).thin()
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
    for [from, to] in lines(components, None) {
        canvas.line(at + nose.rotate(from), at + nose.rotate(to), pen(hull));
    }
}
