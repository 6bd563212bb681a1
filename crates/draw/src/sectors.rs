//! How each kind of sector is named and pictured, from `assets/sectors.toml`. The file describes
//! each key.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::prelude::*;
use deflection_canvas::{Canvas, Pen};
use deflection_game::{Kind, run::SectorKind};
use serde::Deserialize;

static SECTORS: LazyLock<BTreeMap<SectorKind, SectorLook>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/sectors.toml"))
        .expect("the embedded sectors are valid")
});

/// The words, the emblem and the sky of one kind of sector.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectorLook {
    /// Its name.
    pub title: String,
    /// One sentence that says what there is to do.
    pub job: String,
    /// What there is to do, in a few words.
    pub task: String,
    pub progress: String,
    /// A few words on how to go about it.
    pub hint: String,
    #[serde(default)]
    phases: Vec<(String, String)>,
    pub wants: Vec<Kind>,
    pub hue: f32,
    pub emblem: Vec<EmblemPart>,
}

/// One shape of an emblem.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EmblemPart {
    pub shape: String,
    pen: Pen,
    #[serde(default)]
    at: Vec2,
    size: f32,
    #[serde(default)]
    turn: f32,
}

impl SectorLook {
    /// The announcement and the hint for a boss's phase.
    pub fn phase(&self, number: u32) -> (&str, &str) {
        let later = (number as usize)
            .checked_sub(2)
            .and_then(|index| self.phases.get(index));
        later.map_or((&self.title, &self.hint), |(words, hint)| (words, hint))
    }

    /// A kind's entry.
    pub fn of(kind: SectorKind) -> &'static Self {
        &SECTORS[&kind]
    }
}

/// A small picture of a kind of sector, within `radius` of `at`. `brightness` is from 0 to 1.
pub fn sector_emblem(
    canvas: &mut Canvas,
    kind: SectorKind,
    at: Vec2,
    radius: f32,
    brightness: f32,
) {
    for part in &SectorLook::of(kind).emblem {
        let nose = Vec2::from_angle(part.turn.to_radians()) * part.size * radius;
        let pen = part.pen.dim(brightness).thin();
        canvas.icon(&part.shape, at + part.at * radius, nose, pen);
    }
}
