//! A starting position, as a file gives it. `docs/scenarios.md` explains each key.

#![expect(missing_docs)]

use bevy::{math::DVec2, prelude::*};
use deflection_gunnery::Aimer;
use deflection_orbit::Planner;
use serde::Deserialize;

pub use crate::files::names::Named;
use crate::{
    Kind, LoadError, Mode, Side, Size, Source,
    files::{limits::*, names::named, text::uncommented},
};

/// The most bodies that a scenario may place.
pub const MAX_BODIES: usize = 20_000;

#[derive(Resource, Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    #[serde(deserialize_with = "version")]
    pub version: u32,
    pub mode: Mode,
    #[serde(deserialize_with = "seed")]
    pub seed: u64,
    #[serde(deserialize_with = "moment")]
    pub seconds: f64,
    pub waves: bool,
    pub pilot: Pilot,
    #[serde(deserialize_with = "score")]
    pub score: u64,
    #[serde(deserialize_with = "count")]
    pub reserve: Option<u32>,
    pub rules: toml::Table,
    pub ship: Option<Ship>,
    pub asteroid: Vec<Asteroid>,
    pub saucer: Vec<Saucer>,
    pub missile: Vec<Missile>,
    pub torpedo: Vec<Torpedo>,
    pub raider: Vec<Raider>,
    pub input: Vec<Input>,
    pub goal: Option<Goal>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: VERSION,
            mode: Mode::Classic,
            seed: 0,
            seconds: 60.0,
            waves: false,
            pilot: Pilot::Script,
            score: 0,
            reserve: None,
            rules: default(),
            ship: None,
            asteroid: default(),
            saucer: default(),
            missile: default(),
            torpedo: default(),
            raider: default(),
            input: default(),
            goal: None,
        }
    }
}

named! {
    pub enum Pilot ("pilot") {
        Script = "script",
        Auto = "auto",
    }
}

named! {
    pub enum SaucerSize ("size") {
        Small = "small",
        Large = "large",
    }
}

named! {
    pub enum Key ("input") {
        Left = "left",
        Right = "right",
        Thrust = "thrust",
        Fire = "fire",
        Hyperspace = "hyperspace",
        Decoy = "decoy",
        Torpedo = "torpedo",
    }
}

/// Defines the tables that place a body: a position, a velocity, and keys that may be left out.
macro_rules! bodies {
    ($($table:ident { $($key:ident: $type:ty $(= $limit:literal)?,)* })+) => {$(
        #[derive(Debug, Default, Clone, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a table with a position")]
        pub struct $table {
            #[serde(deserialize_with = "position")]
            pub position: DVec2,
            #[serde(default, deserialize_with = "velocity")]
            pub velocity: Vec2,
            $(#[serde(default $(, deserialize_with = $limit)?)] pub $key: Option<$type>,)*
        }
    )+};
}

bodies! {
    Ship {
        heading: f32 = "heading",
    }
    Asteroid {
        size: Size,
    }
    Saucer {
        size: SaucerSize,
        aimer: Named<Aimer>,
        ace: bool,
        first_shot: f64 = "moment",
        shots: u32 = "count",
    }
    Missile {
        owner: Side,
    }
    Torpedo {
        heading: f32 = "heading",
        law: String,
    }
    Raider {
        planner: Named<Planner>,
        armed: bool,
    }
}

#[derive(Debug, Default, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct Input {
    #[serde(deserialize_with = "moment")]
    pub from: f64,
    /// To the end, if not given.
    #[serde(deserialize_with = "moment")]
    pub to: Option<f64>,
    pub hold: Vec<Key>,
}

/// What makes a scenario a challenge. It is won when all that it asks for holds at once.
#[derive(Debug, Default, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct Goal {
    pub title: String,
    pub brief: Vec<String>,
    #[serde(deserialize_with = "moment")]
    pub survive: Option<f64>,
    pub clear: Option<Kind>,
    #[serde(deserialize_with = "score")]
    pub score: Option<u64>,
    pub station: Option<Station>,
    #[serde(deserialize_with = "moment")]
    pub deadline: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of keys")]
pub struct Station {
    pub by: Kind,
    #[serde(deserialize_with = "distance")]
    pub within: f32,
    #[serde(deserialize_with = "moment")]
    pub seconds: f64,
}

impl Scenario {
    /// Reads and checks a file. Its `[rules]` are checked when they are laid over the others.
    pub(crate) fn parse(source: Source, text: &str) -> Result<Self, LoadError> {
        // Counting the one key that every body has refuses a huge file before it is parsed.
        let positions: usize = uncommented(text)
            .map(|line| line.matches("position").count())
            .sum();
        let too_many =
            |bodies| source.error(format!("{bodies} bodies, but the limit is {MAX_BODIES}"));
        if positions > 2 * MAX_BODIES {
            return Err(too_many(positions));
        }
        let scenario: Self = source.parse(text)?;
        if scenario.bodies() > MAX_BODIES {
            return Err(too_many(scenario.bodies()));
        }
        scenario.check().map_err(|problem| source.error(problem))?;
        Ok(scenario)
    }

    fn bodies(&self) -> usize {
        let lists = [
            self.asteroid.len(),
            self.saucer.len(),
            self.missile.len(),
            self.torpedo.len(),
            self.raider.len(),
        ];
        usize::from(self.ship.is_some()) + lists.iter().sum::<usize>()
    }

    /// Finds keys that are each allowed but make no sense together.
    fn check(&self) -> Result<(), String> {
        for (index, Input { from, to, .. }) in self.input.iter().enumerate() {
            if let Some(to) = to.filter(|to| to < from) {
                return Err(format!(
                    "input[{index}].to: {to} is before `from`, which is {from}"
                ));
            }
        }
        for (index, saucer) in self.saucer.iter().enumerate() {
            let is_plain = saucer.aimer.is_none() && saucer.size != Some(SaucerSize::Large);
            if saucer.ace == Some(true) && !is_plain {
                return Err(format!(
                    "saucer[{index}].ace: an ace is small, and takes no `aimer`"
                ));
            }
        }
        if let Some(index) = self
            .missile
            .iter()
            .position(|it| it.owner == Some(Side::Carrier))
        {
            return Err(format!(
                "missile[{index}].owner: must be ship, saucer or raider; a carrier has no gun"
            ));
        }
        if let Some(Goal {
            survive: None,
            clear: None,
            score: None,
            station: None,
            ..
        }) = self.goal
        {
            return Err(
                "goal: must have one of `survive`, `clear`, `score` and `station`".to_owned(),
            );
        }
        Ok(())
    }
}
