//! A starting position. `docs/reference/scenarios.md` explains each key of its file.

#![expect(missing_docs)]

mod file;

use bevy::{math::DVec2, prelude::*};
use deflection_gunnery::Aimer;
use deflection_orbit::Planner;
use deflection_physics::{Torus, Well};
use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

pub(crate) use self::file::ScenarioFile;
use crate::{
    Difficulty, Kind, Mode, Named, Size, Steered, files::names::read_by_name, limits::*,
    rules::Rules, run::Run,
};
pub use crate::{inputs::Key, limits::MAX_MOONS};

/// The most bodies that a scenario may place.
pub const MAX_BODIES: usize = 20_000;
/// The heading of a ship that is given none, in degrees: up.
pub const UP: f32 = 90.0;

/// A scenario that has been checked, with its defaults filled in.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct Scenario {
    pub mode: Mode,
    pub seed: u64,
    pub seconds: f64,
    pub waves: bool,
    pub harmless: bool,
    /// Whether it is the first minute's lesson. No file can ask for that.
    pub is_lesson: bool,
    /// The score with which each player starts.
    pub score: u64,
    pub reserve: Option<u32>,
    /// From one to four.
    pub players: Vec<Player>,
    pub asteroids: Vec<Asteroid>,
    pub saucers: Vec<Saucer>,
    pub missiles: Vec<Missile>,
    pub torpedoes: Vec<Torpedo>,
    pub raiders: Vec<Raider>,
    pub moons: Vec<Moon>,
    /// The campaign's enemies, in order of id.
    pub enemies: Vec<Enemy>,
    /// Where a campaign begins. Only that mode has one.
    pub run: Option<Run>,
    pub inputs: Vec<Input>,
    pub goal: Option<Challenge>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            seed: 0,
            seconds: 60.0,
            waves: false,
            harmless: false,
            is_lesson: false,
            score: 0,
            reserve: None,
            players: vec![Player::default()],
            asteroids: default(),
            saucers: default(),
            missiles: default(),
            torpedoes: default(),
            raiders: default(),
            moons: default(),
            enemies: default(),
            run: None,
            inputs: default(),
            goal: None,
        }
    }
}

impl Scenario {
    /// Each rope, as the id of an asteroid and the id of the body that it is tied to.
    pub fn ropes(&self) -> impl Iterator<Item = [u64; 2]> {
        let ships = self.players.iter().flat_map(|player| &player.ship).count();
        let asteroids = self.asteroids.iter().zip(ships as u64 + 1..);
        asteroids.filter_map(|(asteroid, id)| Some([id, asteroid.tied_to?.into()]))
    }

    /// Whether the first wave has nothing to wait for.
    pub fn starts_clear(&self) -> bool {
        self.asteroids.is_empty() && self.raiders.is_empty()
    }
}

/// A scenario's tables, in the order in which their bodies get their ids. Each is a set in
/// `Startup`, for the system that places those bodies.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    Players,
    Asteroids,
    Saucers,
    Missiles,
    Torpedoes,
    Raiders,
    Moons,
}

/// Who flies a player's ship when the player's own controls are at rest.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pilot {
    #[default]
    Script,
    Auto,
}

read_by_name!(Pilot, "pilot");

#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SaucerSize {
    Small,
    Large,
}

read_by_name!(SaucerSize, "size");

#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shooter {
    Ship,
    Saucer,
    Raider,
}

read_by_name!(Shooter, "owner");

impl Shooter {
    /// Its kind, and for how many seconds its missiles last.
    pub fn kind_and_life(self, rules: &Rules) -> (Kind, f32) {
        match self {
            Self::Ship => (Kind::SHIP, rules.ship.gun.life),
            Self::Saucer => (Kind::SAUCER, rules.saucer.gun.life),
            Self::Raider => (Kind::RAIDER, rules.raider.gun.life),
        }
    }
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Player {
    pub pilot: Pilot,
    /// How well the autopilot flies in Versus.
    pub strength: Difficulty,
    /// With none, the first ship comes out of the reserve, or with the first round of Versus.
    pub ship: Option<Ship>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ship {
    pub position: DVec2,
    pub velocity: Vec2,
    /// In degrees.
    pub heading: f32,
}

impl Ship {
    /// The ship of one of several players, in its usual place: at rest, or in orbit and facing the
    /// way that it is going.
    pub fn at_home(rules: &Rules, number: usize, players: usize) -> Self {
        let (position, heading) = rules.home(rules.well().as_ref(), number, players);
        Self {
            position: position.as_dvec2(),
            velocity: rules.gravity().circular_velocity(position),
            heading: rules.well().map_or(UP, |_| heading.to_degrees()),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Torpedo {
    pub position: DVec2,
    pub velocity: Vec2,
    /// In degrees.
    pub heading: f32,
    pub steered: Steered,
}

/// Defines the tables that place a body: a position, a velocity, and keys that may be left out.
macro_rules! bodies {
    ($($vis:vis $table:ident { $($key:ident: $type:ty $(= $limit:literal)?,)* })+) => {$(
        #[derive(Debug, Default, Clone, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a table with a position")]
        $vis struct $table {
            #[serde(deserialize_with = "position")]
            pub position: DVec2,
            #[serde(default, deserialize_with = "velocity")]
            pub velocity: Vec2,
            $(#[serde(default $(, deserialize_with = $limit)?)] pub $key: Option<$type>,)*
        }
    )+};
}
use bodies;

bodies! {
    pub Asteroid {
        size: Size,
        tied_to: u32 = "ordinal",
    }
    pub Saucer {
        size: SaucerSize,
        aimer: Named<Aimer>,
        ace: bool,
        learns: bool,
        first_shot: f64 = "moment",
        shots: u32 = "count",
    }
    pub Missile {
        owner: Shooter,
    }
    pub Enemy {
        kind: Kind,
        aimer: Named<Aimer>,
        follows: bool,
    }
    pub Raider {
        planner: Named<Planner>,
        armed: bool,
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with an orbit")]
pub struct Moon {
    #[serde(deserialize_with = "spacing")]
    pub orbit: f32,
    /// In degrees.
    #[serde(default, deserialize_with = "heading")]
    pub angle: f32,
    /// A hundredth of the planet's, if not given.
    #[serde(default, deserialize_with = "gm")]
    pub gm: Option<f32>,
    #[serde(default = "usual_moon", deserialize_with = "radius")]
    pub radius: f32,
}

fn usual_moon() -> f32 {
    24.0
}

impl Moon {
    /// The moon that this describes, round this planet. With none it stands still.
    pub fn around(&self, planet: Option<Well>, torus: Torus) -> deflection_physics::Moon {
        let planet = planet.unwrap_or(Well::central(torus, 0.0, 0.0));
        let (gm, angle) = (
            self.gm.unwrap_or(planet.gm / 100.0),
            self.angle.to_radians(),
        );
        deflection_physics::Moon::orbiting(&planet, self.orbit, angle, gm, self.radius)
    }
}

impl Saucer {
    /// Whether it is an ace that learns, by either way of saying so.
    pub fn is_learner(&self) -> bool {
        self.learns == Some(true) || self.aimer == Some(Named(Aimer::Learner))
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
    #[serde(deserialize_with = "player")]
    pub player: usize,
}

/// A scenario's `[goal]`, which makes it a challenge. It is won when all that it asks for holds at
/// once.
#[derive(Debug, Default, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct Challenge {
    pub title: String,
    pub brief: Vec<String>,
    #[serde(deserialize_with = "moment")]
    pub survive: Option<f64>,
    #[serde(deserialize_with = "kind")]
    pub clear: Option<Kind>,
    #[serde(deserialize_with = "score")]
    pub score: Option<u64>,
    pub station: Option<Station>,
    #[serde(deserialize_with = "moment")]
    pub deadline: Option<f64>,
    /// The seconds of full thrust that the players have between them.
    #[serde(deserialize_with = "moment")]
    pub fuel: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of keys")]
pub struct Station {
    #[serde(deserialize_with = "kind")]
    pub by: Kind,
    #[serde(deserialize_with = "distance")]
    pub within: f32,
    #[serde(deserialize_with = "moment")]
    pub seconds: f64,
}
