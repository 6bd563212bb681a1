//! The ways in which a run of the campaign can begin.

use deflection_game::{
    LoadError,
    run::{Run, RunShip},
};
use deflection_platform::File;
use deflection_store::SavedRun;

use crate::{Overrides, daily_seed, overrides::changed_rules, prelude::*};

/// Where a run begins.
#[derive(Debug, Clone)]
pub enum RunStart {
    /// At the first sector, with the key of each player's ship. An empty key means the first ship.
    New {
        ships: Vec<String>,
        difficulty: Difficulty,
    },
    /// At the first sector, at normal and in the first ship, with the UTC date as the seed.
    Daily,
    /// The daily run of another date, by its seed. It goes on the usual table.
    OtherDaily(u64),
    /// Where it was last saved.
    Saved(Box<SavedRun>),
}

impl RunStart {
    /// What `--mode campaign` plays: the saved run, unless another seed or difficulty is asked for.
    pub(super) fn of_command_line(saved: Option<SavedRun>, overrides: &Overrides) -> Self {
        let is_meant = |run: &SavedRun| {
            overrides.seed.unwrap_or(run.seed) == run.seed
                && overrides.difficulty.unwrap_or(run.difficulty) == run.difficulty
        };
        match saved.filter(is_meant) {
            Some(run) => Self::Saved(run.into()),
            None => Self::New {
                ships: vec![String::new()],
                difficulty: overrides.difficulty.unwrap_or_default(),
            },
        }
    }

    /// A new run of the same sort.
    pub(super) fn again(&self) -> Self {
        let model = |ship: &RunShip| ship.model.clone();
        match self {
            Self::Saved(saved) if saved.is_daily => Self::Daily,
            Self::Saved(saved) => Self::New {
                ships: saved.run.ships.iter().map(model).collect(),
                difficulty: saved.difficulty,
            },
            new => new.clone(),
        }
    }

    /// Whether it is, or was when it began, the day's run.
    pub fn is_daily(&self) -> bool {
        matches!(self.again(), Self::Daily)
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
            ships: models.iter().map(ship).collect(),
            ..default()
        };
        let daily = |seed| (new(&[String::new()]), seed, Difficulty::Normal, None);
        let (run, seed, difficulty, unranked) = match self {
            Self::New { ships, difficulty } => (new(ships), overrides.seed(), *difficulty, None),
            Self::Daily => daily(daily_seed()),
            Self::OtherDaily(seed) => daily(*seed),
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
