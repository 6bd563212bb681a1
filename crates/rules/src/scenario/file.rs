//! A scenario as its file gives it, and the checks that need more than one key.

use bevy::{math::DVec2, prelude::*};
use deflection_gunnery::Aimer;
use serde::Deserialize;

use super::{
    Asteroid, Challenge, Enemy, Input, MAX_BODIES, MAX_MOONS, Missile, Moon, Pilot, Player, Raider,
    Saucer, SaucerSize, Scenario, Ship, Torpedo, UP, bodies,
};
use crate::{
    Difficulty, Kind, LoadError, MAX_PLAYERS, Mode, Source, Steered,
    files::{names::find, uncommented},
    limits::*,
    rules::Rules,
    run::Run,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    #[serde(rename = "version", deserialize_with = "version")]
    _version: u32,
    pub mode: Mode,
    pub difficulty: Difficulty,
    #[serde(deserialize_with = "seed")]
    seed: u64,
    #[serde(deserialize_with = "moment")]
    seconds: Option<f64>,
    waves: bool,
    harmless: bool,
    pilot: Option<Pilot>,
    #[serde(deserialize_with = "score")]
    score: u64,
    #[serde(deserialize_with = "count")]
    reserve: Option<u32>,
    pub rules: toml::Table,
    ship: Option<ShipTable>,
    player: Option<Vec<PlayerTable>>,
    asteroid: Vec<Asteroid>,
    saucer: Vec<Saucer>,
    missile: Vec<Missile>,
    torpedo: Vec<TorpedoTable>,
    raider: Vec<Raider>,
    moon: Vec<Moon>,
    enemy: Vec<Enemy>,
    run: Option<Run>,
    input: Vec<Input>,
    goal: Option<Challenge>,
}

bodies! {
    ShipTable {
        heading: f32 = "heading",
    }
    TorpedoTable {
        heading: f32 = "heading",
        law: String,
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
struct PlayerTable {
    #[serde(deserialize_with = "position")]
    position: Option<DVec2>,
    #[serde(deserialize_with = "velocity")]
    velocity: Option<Vec2>,
    #[serde(deserialize_with = "heading")]
    heading: Option<f32>,
    pilot: Pilot,
    strength: Option<Difficulty>,
}

impl ScenarioFile {
    /// Reads a file. Its `[rules]` are checked when they are laid over the others.
    pub fn parse(source: Source, text: &str) -> Result<Self, LoadError> {
        // Counting the one key that every body has refuses a huge file before it is parsed.
        let positions: usize = uncommented(text)
            .map(|line| line.matches("position").count())
            .sum();
        let too_many =
            |bodies| source.error(format!("{bodies} bodies, but the limit is {MAX_BODIES}"));
        if positions > 2 * MAX_BODIES {
            return Err(too_many(positions));
        }
        let file: Self = source.parse(text)?;
        if file.bodies() > MAX_BODIES {
            return Err(too_many(file.bodies()));
        }
        Ok(file)
    }

    fn bodies(&self) -> usize {
        let lists = [
            usize::from(self.ship.is_some()),
            self.player.as_ref().map_or(0, Vec::len),
            self.asteroid.len(),
            self.saucer.len(),
            self.missile.len(),
            self.torpedo.len(),
            self.raider.len(),
            self.enemy.len(),
        ];
        lists.iter().sum()
    }

    /// The scenario under these rules, or the keys that make no sense together.
    pub fn resolve(self, rules: &Rules, difficulty: Difficulty) -> Result<Scenario, String> {
        let players = self.players(rules, difficulty)?;
        self.check(players.len())?;
        let run = match (self.mode, self.run) {
            (Mode::Campaign, run) => Some(run.unwrap_or_default().resolve(rules, players.len())?),
            (_, None) => None,
            _ => return Err("run: goes only with `mode = \"campaign\"`".to_owned()),
        };
        let torpedoes = self.torpedo.iter().enumerate().map(|(index, torpedo)| {
            let steered = match &torpedo.law {
                Some(name) => Steered::named(name, rules)
                    .map_err(|problem| format!("torpedo[{index}].law: {problem}"))?,
                None => Steered::best(rules),
            };
            Ok(Torpedo {
                position: torpedo.position,
                velocity: torpedo.velocity,
                heading: torpedo.heading.unwrap_or(0.0),
                steered,
            })
        });
        let enemies = self.enemy.into_iter().enumerate().map(|(index, enemy)| {
            let campaign = rules.campaign.as_ref().filter(|_| run.is_some());
            let campaign = campaign.ok_or("enemy: goes only with `mode = \"campaign\"`")?;
            let kinds = campaign.foes().map(|(kind, _)| kind);
            let name = enemy.kind.unwrap_or(Kind::SAUCER);
            let found = find("enemy", name.name(), &kinds.each_ref().map(Kind::name))
                .map_err(|problem| format!("enemy[{index}].kind: {problem}"))?;
            Ok(Enemy {
                kind: Some(kinds[found]),
                ..enemy
            })
        });
        let scenario = Scenario {
            enemies: enemies.collect::<Result<_, String>>()?,
            torpedoes: torpedoes.collect::<Result<_, String>>()?,
            mode: self.mode,
            seed: self.seed,
            seconds: self.seconds.unwrap_or(Scenario::default().seconds),
            waves: self.waves,
            harmless: self.harmless,
            is_lesson: false,
            score: self.score,
            reserve: self.reserve,
            players,
            asteroids: self.asteroid,
            saucers: self.saucer,
            missiles: self.missile,
            raiders: self.raider,
            moons: self.moon,
            run,
            inputs: self.input,
            goal: self.goal,
        };
        if let Some([id, other]) = scenario.ropes().find(|[id, other]| other >= id) {
            return Err(format!(
                "asteroid.tied_to: the asteroid with id {id} can be tied only to a ship or an asteroid with a lower id, not to {other}"
            ));
        }
        Ok(scenario)
    }

    /// Whether it lays out anything itself. If not, Versus lays out the first round too.
    fn places_anything(&self, rules: &Rules) -> bool {
        let tables = self.player.as_deref().unwrap_or_default();
        let is_placed = |table: &PlayerTable| {
            table.position.is_some() || table.velocity.is_some() || table.heading.is_some()
        };
        tables.iter().any(is_placed)
            || self.bodies() + self.moon.len() > tables.len()
            || rules.well().is_some()
    }

    fn players(&self, rules: &Rules, strength: Difficulty) -> Result<Vec<Player>, String> {
        let is_versus = self.mode == Mode::Versus;
        let given = self.player.as_deref().unwrap_or_default();
        if is_versus && given.len() < 2 {
            return Err(format!(
                "player: versus needs from 2 to {MAX_PLAYERS} [[player]] tables, not {}",
                given.len()
            ));
        }
        let is_idle = |table: &PlayerTable| {
            table.strength.is_some() && !(is_versus && table.pilot == Pilot::Auto)
        };
        if let Some(index) = given.iter().position(is_idle) {
            return Err(format!(
                "player[{index}].strength: goes only with `pilot = \"auto\"` and `mode = \"versus\"`"
            ));
        }
        let Some(tables) = &self.player else {
            let ship = self.ship.as_ref().map(|ship| Ship {
                position: ship.position,
                velocity: ship.velocity,
                heading: ship.heading.unwrap_or(UP),
            });
            // A campaign has no reserve for the first ship to come out of.
            let usual = (self.mode == Mode::Campaign).then(|| Ship::at_home(rules, 0, 1));
            let ship = ship.or(usual);
            let pilot = self.pilot.unwrap_or_default();
            return Ok(vec![Player {
                pilot,
                strength,
                ship,
            }]);
        };
        for (key, is_given) in [
            ("ship", self.ship.is_some()),
            ("pilot", self.pilot.is_some()),
        ] {
            if is_given {
                return Err(format!(
                    "{key}: cannot be used with [[player]]; give each player its own `position` and `pilot`"
                ));
            }
        }
        if !(1..=MAX_PLAYERS).contains(&tables.len()) {
            return Err(format!(
                "player: there must be from 1 to {MAX_PLAYERS}, not {}",
                tables.len()
            ));
        }
        let players = tables.iter().enumerate().map(|(number, table)| {
            let usual = match table.position {
                Some(position) => Ship {
                    position,
                    velocity: Vec2::ZERO,
                    heading: UP,
                },
                None => Ship::at_home(rules, number, tables.len()),
            };
            let ship = Ship {
                velocity: table.velocity.unwrap_or(usual.velocity),
                heading: table.heading.unwrap_or(usual.heading),
                ..usual
            };
            Player {
                pilot: table.pilot,
                strength: table.strength.unwrap_or(strength),
                ship: (!is_versus || self.places_anything(rules)).then_some(ship),
            }
        });
        Ok(players.collect())
    }

    fn check(&self, players: usize) -> Result<(), String> {
        if self.moon.len() > MAX_MOONS {
            let count = self.moon.len();
            return Err(format!(
                "moon: there are {count}, but the limit is {MAX_MOONS}"
            ));
        }
        for (index, input) in self.input.iter().enumerate() {
            let Input {
                from, to, player, ..
            } = input;
            if let Some(to) = to.filter(|to| to < from) {
                return Err(format!(
                    "input[{index}].to: {to} is before `from`, which is {from}"
                ));
            }
            if *player >= players {
                return Err(format!(
                    "input[{index}].player: there is no player {player}; they are numbered from 0, and the last is {}",
                    players - 1
                ));
            }
        }
        for (index, saucer) in self.saucer.iter().enumerate() {
            let has_aimer = saucer.aimer.is_some_and(|aimer| aimer.0 != Aimer::Learner);
            let is_plain = !has_aimer && saucer.size != Some(SaucerSize::Large);
            if saucer.is_learner()
                && !(is_plain && saucer.ace != Some(false) && saucer.learns != Some(false))
            {
                return Err(format!(
                    "saucer[{index}].learns: a saucer that learns is a small ace, and its aimer is `learner`"
                ));
            }
            if saucer.ace == Some(true) && !is_plain {
                return Err(format!(
                    "saucer[{index}].ace: an ace is small, and takes no `aimer`"
                ));
            }
        }
        match self.goal {
            Some(Challenge {
                survive: None,
                clear: None,
                score: None,
                station: None,
                ..
            }) => {
                Err("goal: must have one of `survive`, `clear`, `score` and `station`".to_owned())
            }
            _ => Ok(()),
        }
    }
}
