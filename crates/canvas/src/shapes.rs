//! The named outlines of `assets/shapes.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::prelude::*;

static SHAPES: LazyLock<BTreeMap<String, Vec<Vec<Vec2>>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/shapes.toml"))
        .expect("the embedded shapes are valid")
});

/// The lines of a named shape of radius 1. An unknown name has none.
pub fn shape(name: &str) -> impl Iterator<Item = [Vec2; 2]> + use<> {
    let strokes = SHAPES.get(name).into_iter().flatten();
    strokes.flat_map(|stroke| stroke.array_windows().copied())
}
