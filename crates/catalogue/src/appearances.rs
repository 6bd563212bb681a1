//! How each body looks and sounds, from `assets/appearances.toml`. The file describes each key.

use std::{collections::BTreeMap, sync::LazyLock};

use deflection_canvas::{Pen, palette};
use deflection_rules::{Appearance, Kind, Team, frame::BodyView};
use serde::Deserialize;

/// Every entry of the file.
pub static LOOKS: LazyLock<BTreeMap<Appearance, Look>> = LazyLock::new(|| {
    read(include_str!("../../../assets/appearances.toml"))
        .expect("the embedded appearances are valid")
});

/// Gives each entry the keys that it lacks from the one that it is `like`.
fn read(text: &str) -> Result<BTreeMap<Appearance, Look>, toml::de::Error> {
    let entries: BTreeMap<Appearance, toml::Table> = toml::from_str(text)?;
    let look = |own: &toml::Table| {
        let like = own.get("like").and_then(toml::Value::as_str);
        let model = entries.iter().find(|(name, _)| Some(name.name()) == like);
        let mut keys = model.map_or_else(toml::Table::new, |(_, keys)| keys.clone());
        keys.extend(own.clone());
        // If it names no entry, the key stays and is refused.
        keys.retain(|key, _| key != "like" || model.is_none());
        keys.try_into()
    };
    let looks = entries.iter().map(|(name, own)| Ok((*name, look(own)?)));
    looks.collect()
}

/// The entry for a body that has no other.
const UNKNOWN: Appearance = Appearance::new("unknown");

/// How one appearance looks and sounds.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    name: Option<String>,
    pub shooter: Option<String>,
    pub advice: Option<String>,
    pub hint: Option<String>,
    pub crested: bool,
    pub explodes: bool,
    pub form: Form,
    pub shapes: Vec<String>,
    pub details: Vec<Detail>,
    pub head: Option<String>,
    pub label: Option<String>,
    pub glow: Option<f32>,
    pub pickup: bool,
    pub by_steering: bool,
    pen: Option<Pen>,
    pub turn: Turn,
    pub flame: Flame,
    pub wake: bool,
    pub rings: Vec<Ring>,
    pub explosion: Explosion,
    pub shake: Option<f32>,
    pub sounds: Sounds,
    pub lessons: Vec<String>,
}

/// The way that a body is drawn.
#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// It is drawn with the shapes that it names.
    #[default]
    Outline,
    Circle,
    /// A spinning, dented outline of its own.
    Rock,
    /// A player's bolt, or an enemy's ball or dart.
    Shot,
    /// A heavy shot: a thick bolt with a long tail.
    Slug,
    Globe,
    Moon,
    Star,
}

/// A shape that is drawn finely over a body's outline.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detail {
    pub shape: String,
    pub pen: Option<Pen>,
    /// Its size, in the body's radii. The default is 1.
    pub size: Option<f32>,
    /// In radians a second, on top of the body's own turning.
    #[serde(default)]
    pub spin: f32,
    #[serde(default)]
    pub when: When,
}

/// When a detail is drawn.
#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    #[default]
    Always,
    /// While nothing can harm the body.
    Armoured,
    /// While something can.
    Open,
}

/// Which way an outline points.
#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// Along its heading or, with none, its velocity.
    #[default]
    Course,
    Upright,
    /// It spins at this many radians a second.
    Spin(f32),
}

/// A body's exhaust, in radii along its heading.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flame {
    pub from: f32,
    pub length: f32,
}

impl Default for Flame {
    fn default() -> Self {
        Self {
            from: -0.65,
            length: 1.0,
        }
    }
}

/// When a ring marks a body.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ring {
    Appears,
    Leaves,
    /// Over and over, like a radio's waves.
    Always,
}

/// What a destroyed body leaves.
#[derive(Debug, Default, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Explosion {
    /// Flames, a blast ring and drifting wreckage.
    #[default]
    Craft,
    /// It crumbles to dust.
    Rock,
    /// A chain of blasts along the hull, and then a great one.
    Boss,
    None,
}

/// The names of a body's sounds.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sounds {
    pub appears: Option<String>,
    pub leaves: Option<String>,
    pub destroyed: Option<String>,
    pub held: Option<String>,
    pub engine: Option<String>,
    pub ping: Option<String>,
}

impl Look {
    /// The appearance's entry, or else the kind's, or else the plain one.
    pub fn find(appearance: Appearance, kind: Kind) -> &'static Self {
        let own = LOOKS.get(&appearance).or_else(|| LOOKS.get(&kind.into()));
        own.unwrap_or_else(|| &LOOKS[&UNKNOWN])
    }

    /// A body's entry.
    pub fn of(body: &BodyView) -> &'static Self {
        Self::find(body.appearance, body.kind)
    }

    /// The entry for a body of which only the kind is known.
    pub fn of_kind(kind: Kind) -> &'static Self {
        Self::find(kind.into(), kind)
    }

    /// Its own pen, or else the team's.
    pub fn pen(&self, team: Team) -> Pen {
        self.pen.unwrap_or(match team {
            Team::Players => palette::SHIP,
            Team::Enemies => palette::ENEMY,
            Team::Neutral => palette::ROCK,
        })
    }

    /// Whether it has a pen that is not its team's or its player's.
    pub fn has_own_pen(&self) -> bool {
        self.pen.is_some()
    }

    /// Whether it has plating to show that nothing can harm it.
    pub fn has_armour(&self) -> bool {
        self.details
            .iter()
            .any(|detail| detail.when == When::Armoured)
    }

    /// Whether it is a planet, a sun, a moon or a star.
    pub fn is_terrain(&self) -> bool {
        matches!(self.form, Form::Globe | Form::Moon | Form::Star)
    }

    /// Its name with an article, to begin a sentence.
    pub fn name(&self, kind: Kind) -> String {
        self.name.clone().unwrap_or_else(|| format!("A {kind}"))
    }
}
