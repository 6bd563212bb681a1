//! The pens. No cue rests on colour alone: each also has its own shape or label.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Deserializer, de::Error};

use crate::pen::Pen;

/// The players' ships, and whatever they fire or drop.
pub const SHIP: Pen = Pen::rgb(0xB8F4FF);
/// The pens of the ships of four players.
const PLAYERS: [Pen; 4] = [
    SHIP,
    Pen::rgb(0xD6F556),
    Pen::rgb(0xB48CFF),
    Pen::rgb(0x4F9BFF),
];
/// Flames and sparks.
pub const EXHAUST: Pen = Pen::rgb(0xFFB347);
/// The sun.
pub const SUN: Pen = Pen::rgb(0xFFD75E);
/// Whatever is on neither side.
pub const ROCK: Pen = Pen::rgb(0xD9DEE8);
/// Enemies and their shots, unless they have a pen of their own.
pub const ENEMY: Pen = Pen::rgb(0xFF8AE2);
/// Enemies' torpedoes and rockets.
pub const TORPEDO: Pen = Pen::rgb(0xFFA23E);
/// Whatever is about to hurt.
pub const DANGER: Pen = Pen::rgb(0xFF5A52);

/// Salvage, and the count of it.
pub const SALVAGE: Pen = Pen::rgb(0xFFD24A);
/// What a sector's job asks a ship to fly to, and the job's progress.
pub const GOAL: Pen = Pen::rgb(0x5CFFD6);
/// Plating that no shot gets through, and the sparks off it.
pub const ARMOUR: Pen = Pen::rgb(0xA9C4E6);
/// The heart of a blast, and whatever has just been hit.
pub const WHITE_HOT: Pen = Pen::rgb(0xFFF4DC);

/// What an enemy has worked out: its aim, or its plan.
pub const GIZMO: Pen = Pen::rgb(0xFFE066).thin();
/// A predicted path.
pub const PATH: Pen = Pen::rgb(0x4FD2F0).thin();

/// Ordinary text.
pub const TEXT: Pen = Pen::rgb(0xE4EAF5);
/// Text and marks that matter less.
pub const QUIET: Pen = Pen::rgb(0x93A0B8).thin();
/// What has the focus, or is selected.
pub const HIGHLIGHT: Pen = Pen::rgb(0xFFE066);
/// A control that has not got the focus.
pub const IDLE: Pen = Pen::rgb(0xB6BBC4);

/// The pen of the player with this number, counted from 0.
pub fn player(number: usize) -> Pen {
    PLAYERS[number % PLAYERS.len()]
}

static COLOURS: LazyLock<BTreeMap<String, u32>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/pens.toml")).expect("the embedded pens are valid")
});

/// The pen of this name in `assets/pens.toml`.
pub fn named(name: &str) -> Option<Pen> {
    COLOURS.get(name).copied().map(Pen::rgb)
}

/// A data file gives a pen by name: one of those above, or one from `assets/pens.toml`.
impl<'de> Deserialize<'de> for Pen {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match String::deserialize(from)?.as_str() {
            "ship" => SHIP,
            "exhaust" => EXHAUST,
            "rock" => ROCK,
            "enemy" => ENEMY,
            "torpedo" => TORPEDO,
            "danger" => DANGER,
            "salvage" => SALVAGE,
            "goal" => GOAL,
            "armour" => ARMOUR,
            "white-hot" => WHITE_HOT,
            name => {
                named(name).ok_or_else(|| D::Error::custom(format!("no pen is named {name}")))?
            }
        })
    }
}
