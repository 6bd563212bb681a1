//! What makes one run's enemies cleverer than another's, and the feats that open more of the game.
//! `assets/rules/ladder.toml` explains each key.

use super::{Rules, compound, one};
use crate::{
    files::{clipped, names::spell},
    limits::*,
    run::Run,
};

tables! {
    Cunning {
        #[serde(default = "one")]
        signal: f32 = "boost",
        #[serde(default = "one")]
        shot_speed: f32 = "boost",
        #[serde(default = "one")]
        reload: f32 = "boost",
        #[serde(default = "one")]
        torpedo_turn: f32 = "boost",
        #[serde(default = "one")]
        exposure: f32 = "boost",
        #[serde(default = "one")]
        sight: f32 = "boost",
        #[serde(default = "one")]
        drones: f32 = "boost",
        #[serde(default)]
        deadeyes: f32 = "share",
        #[serde(default)]
        learners: f32 = "share",
        #[serde(default)]
        carriers: f32 = "share",
        #[serde(default)]
        early: u32 = "pile",
        #[serde(default)]
        thinkers: u32 = "pile",
        #[serde(default)]
        routines: bool,
    }
    Level {
        about: String,
        enemy: Cunning,
    }
    Doctrine {
        name: String,
        about: String,
        #[serde(default)]
        opened_by: String,
        enemy: Cunning,
    }
    Bargain {
        name: String,
        about: String,
        #[serde(default)]
        salvage: u32 = "count",
        #[serde(default)]
        mods: u32 = "pile",
        #[serde(default)]
        damage: u32 = "pile",
        #[serde(default)]
        enemy: Option<Cunning>,
    }
    Feat {
        name: String,
        about: String,
        #[serde(default)]
        sphere: u32 = "count",
        #[serde(default)]
        sector: u32 = "count",
        #[serde(default)]
        won_at: Option<u32> = "pile",
        #[serde(default)]
        returns: u32 = "count",
        #[serde(default)]
        baits: u32 = "count",
        #[serde(default)]
        combinations: u32 = "count",
    }
}

impl Default for Cunning {
    fn default() -> Self {
        Self {
            signal: 1.0,
            shot_speed: 1.0,
            reload: 1.0,
            torpedo_turn: 1.0,
            exposure: 1.0,
            sight: 1.0,
            drones: 1.0,
            deadeyes: 0.0,
            learners: 0.0,
            carriers: 0.0,
            early: 0,
            thinkers: 0,
            routines: false,
        }
    }
}

impl Cunning {
    fn and(self, other: &Self) -> Self {
        Self {
            signal: compound(self.signal, other.signal),
            shot_speed: compound(self.shot_speed, other.shot_speed),
            reload: compound(self.reload, other.reload),
            torpedo_turn: compound(self.torpedo_turn, other.torpedo_turn),
            exposure: compound(self.exposure, other.exposure),
            sight: compound(self.sight, other.sight),
            drones: compound(self.drones, other.drones),
            deadeyes: self.deadeyes + other.deadeyes,
            learners: self.learners + other.learners,
            carriers: self.carriers + other.carriers,
            early: self.early + other.early,
            thinkers: (self.thinkers + other.thinkers).min(8),
            routines: self.routines || other.routines,
        }
    }
}

impl Feat {
    /// Whether a run has done it, by any one of its ships. A feat of the sphere's is done by no run.
    pub fn is_done_by(&self, run: &Run, is_won: bool, rules: &Rules) -> bool {
        self.sphere == 0
            && run.sector >= self.sector
            && self.won_at.is_none_or(|level| is_won && run.level >= level)
            && run.ships.iter().any(|ship| {
                ship.log.returns >= self.returns
                    && ship.log.baits >= self.baits
                    && rules.combinations_of(&ship.mods).count() >= self.combinations as usize
            })
    }
}

impl Rules {
    /// All that a run's level, its doctrine and its bargains make of the enemy.
    pub fn cunning(&self, run: &Run) -> Cunning {
        let levels = self.levels.iter().take(run.level as usize);
        let doctrine = run
            .doctrine
            .iter()
            .filter_map(|key| self.doctrines.get(key));
        let bargains = run.bargains.iter().filter_map(|key| self.bargains.get(key));
        (levels.map(|level| &level.enemy))
            .chain(doctrine.map(|doctrine| &doctrine.enemy))
            .chain(bargains.flat_map(|bargain| &bargain.enemy))
            .fold(Cunning::default(), Cunning::and)
    }

    /// Finds a doctrine that names a feat which is not there.
    pub(super) fn check_ladder(&mut self) -> Result<(), String> {
        let locked = (self.doctrines.iter_mut()).filter(|(_, own)| !own.opened_by.is_empty());
        for (key, doctrine) in locked {
            spell("feat", &mut doctrine.opened_by, &self.feats)
                .map_err(|problem| format!("doctrine.{}.opened_by: {problem}", clipped(key)))?;
        }
        Ok(())
    }
}
