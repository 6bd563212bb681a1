//! The player's settings.

use bevy::prelude::*;
use deflection_rules::Difficulty;
use serde::{Deserialize, Serialize};

use crate::{bindings::Bindings, shared_keys::SharedKeys};

/// The player's settings. Change them through a `SettingsEditor`, which saves them.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub full_screen: bool,
    pub effects: Effects,
    /// Per cent of the usual speed of play.
    pub speed: u32,
    pub high_contrast: bool,
    pub shake: bool,
    pub flashes: bool,
    /// Whether live play slows for a moment at a close call.
    pub slow_motion: bool,
    /// Whether the view closes in on the fight in Orbit and the campaign.
    pub orbit_camera: bool,
    pub steering: Steering,
    /// Whether a gamepad shakes for a hit and a Deflect.
    pub rumble: bool,
    /// Whether holding the fire key keeps firing.
    pub auto_fire: bool,
    /// Per cent of a stick's or a trigger's travel that counts as at rest.
    pub dead_zone: u32,
    /// Whether a signal comes with a ghost of the ship, where the enemy expects it.
    #[serde(rename = "tell")]
    pub ghosts: bool,
    /// The difficulty of the games that are chosen from the menu.
    pub difficulty: Difficulty,
    /// Whether the lesson has been finished or skipped.
    pub lesson_done: bool,
    pub sun: bool,
    pub cheats: bool,
    /// The last initials entered, which are offered first.
    pub initials: String,
    /// The URL of the relay for play over the internet, if that is not the public ones.
    pub relay: String,
    pub volume: Volumes,
    pub bindings: Bindings,
    pub shared_keys: SharedKeys,
}

/// Whether the picture has bloom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effects {
    Auto,
    Full,
    Plain,
}

/// How the ship is steered. The turning keys work whichever it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Steering {
    /// A thumb points, and a stick turns.
    Auto,
    /// The ship turns to where the mouse, a stick or a thumb points.
    Point,
    /// A stick or a thumb turns it left and right.
    Turn,
}

impl Steering {
    /// Whether a thumb points or, without `is_thumb`, the mouse and the sticks do.
    pub fn points(self, is_thumb: bool) -> bool {
        self == Self::Point || self == Self::Auto && is_thumb
    }

    /// Switches a thumb, or else the mouse and the sticks, between pointing and turning. If that brings the
    /// device back to its usual way, the result is `Auto`.
    pub fn other(self, is_thumb: bool) -> Self {
        let points = self.points(is_thumb);
        if points != is_thumb {
            Self::Auto
        } else if points {
            Self::Turn
        } else {
            Self::Point
        }
    }
}

/// The volumes, each from 0 to 100.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: u32,
    pub effects: u32,
    pub warnings: u32,
    pub heartbeat: u32,
    pub music: u32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 80,
            effects: 100,
            warnings: 100,
            heartbeat: 80,
            music: 80,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            effects: Effects::Auto,
            speed: 100,
            high_contrast: false,
            shake: true,
            flashes: true,
            slow_motion: true,
            orbit_camera: true,
            steering: Steering::Auto,
            rumble: true,
            auto_fire: false,
            dead_zone: 15,
            ghosts: true,
            difficulty: Difficulty::Normal,
            lesson_done: false,
            sun: false,
            cheats: false,
            initials: "AAA".to_owned(),
            relay: String::new(),
            volume: default(),
            bindings: default(),
            shared_keys: default(),
        }
    }
}

impl Settings {
    /// The range of `speed`.
    pub const SPEEDS: std::ops::RangeInclusive<u32> = 40..=150;
    /// The range of `dead_zone`.
    pub const DEAD_ZONES: std::ops::RangeInclusive<u32> = 5..=55;

    /// Makes the change from `old` to `new` here too. Whatever else another copy of the game has
    /// changed stays.
    pub fn apply_change(&mut self, old: &Self, new: &Self) {
        let [Ok(mut own), Ok(old), Ok(new)] = [&*self, old, new].map(toml::Table::try_from) else {
            return;
        };
        copy_changes(&mut own, &old, new);
        if let Ok(merged) = own.try_into() {
            *self = merged;
        }
    }

    /// Brings each value into its range.
    pub fn limit(&mut self) {
        self.speed = self.speed.clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end());
        let (least, most) = Self::DEAD_ZONES.into_inner();
        self.dead_zone = self.dead_zone.clamp(least, most);
        let Volumes {
            master,
            effects,
            warnings,
            heartbeat,
            music,
        } = &mut self.volume;
        for volume in [master, effects, warnings, heartbeat, music] {
            *volume = (*volume).min(100);
        }
    }
}

fn copy_changes(own: &mut toml::Table, old: &toml::Table, new: toml::Table) {
    use toml::Value::Table;
    own.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, value) in new {
        match (own.get_mut(&key), old.get(&key), value) {
            (_, Some(old), new) if *old == new => {}
            // A table of one key may be an enum's variant, which is replaced whole.
            (Some(Table(own)), Some(Table(old)), Table(new)) if new.len() > 1 => {
                copy_changes(own, old, new);
            }
            (_, _, new) => drop(own.insert(key, new)),
        }
    }
}
