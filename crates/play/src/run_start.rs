//! The ways in which a run of the campaign can begin.

use deflection_game::{
    LoadError,
    rules::RuleSheet,
    run::{Run, RunShip, SECTORS, Stage},
};
use deflection_platform::{File, unique_name};
use deflection_store::SavedRun;

use crate::{Overrides, overrides::changed_rules, prelude::*};

/// Where a run begins.
#[derive(Debug, Clone)]
pub enum RunStart {
    /// At the first sector, with the key of each player's ship. An empty key means the first ship.
    New {
        ships: Vec<String>,
        difficulty: Difficulty,
        level: u32,
        /// The feats whose mods and doctrines it does without. With none given, they are those that the player
        /// has not done.
        closed: Option<Vec<String>>,
    },
    /// At the first sector, at normal and in the first ship, with a UTC date as the seed.
    Daily(u64),
    /// Where it was last saved.
    Saved(Box<SavedRun>),
}

impl RunStart {
    /// What `--mode campaign` plays: the saved run, unless another seed, difficulty or level is asked for.
    /// A run with a seed of its own is the same for everyone, so it does not go by the player's feats.
    pub(super) fn of_command_line(saved: Option<SavedRun>, overrides: &Overrides) -> Self {
        let is_meant = |run: &SavedRun| {
            overrides.seed.unwrap_or(run.seed) == run.seed
                && overrides.difficulty.unwrap_or(run.difficulty) == run.difficulty
                && overrides.level.unwrap_or(run.run.level) == run.run.level
        };
        match saved.filter(is_meant) {
            Some(run) => Self::Saved(run.into()),
            None => Self::New {
                ships: vec![String::new()],
                difficulty: overrides.difficulty.unwrap_or_default(),
                level: overrides.level.unwrap_or(0),
                closed: overrides
                    .closed
                    .clone()
                    .or(overrides.seed.map(|_| Vec::new())),
            },
        }
    }

    /// A new run of the same sort.
    pub(super) fn again(&self) -> Self {
        let model = |ship: &RunShip| ship.model.clone();
        match self {
            Self::Saved(saved) if saved.is_daily => Self::Daily(saved.seed),
            Self::Saved(saved) => Self::New {
                ships: saved.run.ships.iter().map(model).collect(),
                difficulty: saved.difficulty,
                level: saved.run.level,
                closed: None,
            },
            Self::New {
                ships,
                difficulty,
                level,
                ..
            } => Self::New {
                ships: ships.clone(),
                difficulty: *difficulty,
                level: *level,
                closed: None,
            },
            daily => daily.clone(),
        }
    }

    /// A run of its own that goes on without end from one that has been won, in a game with this setup.
    pub fn endless(won: &Run, setup: &Setup, unranked: Option<Unranked>) -> Self {
        let run = Run {
            sector: SECTORS + 1,
            stage: Stage::Route,
            collected: 0,
            ..won.clone()
        };
        Self::Saved(Box::new(SavedRun {
            id: unique_name(),
            seed: setup.scenario.seed,
            difficulty: setup.sheet.difficulty(),
            is_daily: false,
            unranked: unranked.or(Some(Unranked::Endless)),
            players: Vec::new(),
            run,
        }))
    }

    /// Its date, as its seed, if it is a daily run.
    pub fn day(&self) -> Option<u64> {
        match self {
            Self::Daily(seed) => Some(*seed),
            Self::Saved(saved) => saved.is_daily.then_some(saved.seed),
            Self::New { .. } => None,
        }
    }

    /// What to start in its place, now that the file holds this: the latest save of the same run, or a new
    /// one with the player's own feats.
    pub(super) fn brought_up_to_date(&self, campaign: &SavedCampaign) -> Result<Self, String> {
        match (self, &campaign.current) {
            (Self::Daily(seed), Some(saved)) if saved.seed == *seed => {
                Ok(Self::Saved(saved.clone().into()))
            }
            (Self::Saved(own), Some(saved)) if saved.id == own.id => {
                Ok(Self::Saved(saved.clone().into()))
            }
            (Self::Saved(own), _) if campaign.has_ended(own) => {
                Err("That run has ended in another copy of the game".to_owned())
            }
            (
                Self::New {
                    ships,
                    difficulty,
                    level,
                    closed: None,
                },
                _,
            ) => Ok(Self::New {
                ships: ships.clone(),
                difficulty: *difficulty,
                level: *level,
                closed: Some(campaign.closed(RuleSheet::of(Mode::Campaign).rules())),
            }),
            _ => Ok(self.clone()),
        }
    }

    /// The setup, and why its score would be unranked.
    pub(super) fn set_up(
        &self,
        overrides: &Overrides,
    ) -> Result<(Setup, Option<Unranked>), LoadError> {
        let ship = |model: &String| RunShip {
            model: model.clone(),
            ..default()
        };
        let new = |models: &[String]| Run {
            stage: Stage::Start,
            ships: models.iter().map(ship).collect(),
            ..default()
        };
        let daily = |seed| (new(&[String::new()]), seed, Difficulty::Normal, None);
        let (run, seed, difficulty, unranked) = match self {
            Self::New {
                ships,
                difficulty,
                level,
                closed,
            } => {
                let run = Run {
                    level: *level,
                    closed: closed.clone().unwrap_or_default(),
                    ..new(ships)
                };
                (run, overrides.seed(), *difficulty, None)
            }
            Self::Daily(seed) => daily(*seed),
            Self::Saved(kept) => (kept.run.clone(), kept.seed, kept.difficulty, kept.unranked),
        };
        let rules = overrides.rules.as_ref().map(File::source);
        let setup = Setup::campaign(&run, seed, difficulty, rules)?;
        let unranked = changed_rules(&setup)
            .filter(|_| rules.is_some())
            .or(unranked);
        Ok((setup, unranked))
    }
}
