//! A campaign's run as it stands between two sectors, and the choices that move it on.
//! `docs/reference/scenarios.md` explains each key.

mod loadout;
mod offer;
mod ranks;

use std::collections::BTreeMap;

use deflection_snapshot::Save;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

pub use self::{
    loadout::{Loadout, Performance, ShipNumbers, Stealth},
    offer::{Offer, Pick, Route, Stop},
    ranks::TOP_RANK,
};
use crate::rules::{Rules, Slot};
pub use crate::sector::{ACT_LENGTH, LAST_SECTOR, SECTORS, SectorKind, act_of, sector_in_words};
use crate::{
    files::names::{read_by_name, spell, spell_each, unknown},
    limits::*,
};

/// The most that a run's counts of salvage can hold.
pub const MOST_SALVAGE: u32 = 1_000_000;
/// The most dodges that are kept for the warlord.
pub const MOST_DODGES: usize = 10;
/// The ticks for which a dodge is watched, and so the most changes of the controls in one.
pub const LONGEST_DODGE: u8 = 120;

/// What a run waits for.
#[derive(Save, Serialize, Deserialize, strum::Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// Each player's choice of a first mod.
    Start,
    /// The choice of a route to the sector.
    Route,
    /// Each player's refit.
    Refit,
    /// The sector itself.
    #[default]
    Sector,
}

read_by_name!(Stage, "stage");

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// All that a run carries from one sector to the next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Save)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct Run {
    /// The sector that comes next or is being played, from 1.
    #[serde(deserialize_with = "sector")]
    pub sector: u32,
    /// How far it has got towards that.
    pub stage: Stage,
    /// How many of the rules' levels are in force.
    #[serde(deserialize_with = "pile", skip_serializing_if = "is_default")]
    pub level: u32,
    /// The key of the enemy's doctrine. A run that has none at its start draws one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doctrine: Option<String>,
    /// The feats that had not been done when it began. What they open is never drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub closed: Vec<String>,
    /// The bargains that have been accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub bargains: Vec<String>,
    /// How many choices have been made, so that the later of two saves is known.
    #[serde(deserialize_with = "count", skip_serializing_if = "is_default")]
    pub choices: u32,
    /// All the salvage that has been collected, whether or not it was spent.
    #[serde(deserialize_with = "count")]
    pub collected: u32,
    /// The components that have been taken from wrecks, and so can be offered.
    pub captured: Vec<String>,
    /// The last route's reward, which is free in the refit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prize: Option<String>,
    /// The route to the sector; or while one is being chosen, the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// Each player's ship, in order of player.
    #[serde(rename = "ship")]
    pub ships: Vec<RunShip>,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            sector: 1,
            stage: Stage::Sector,
            level: 0,
            doctrine: None,
            closed: Vec::new(),
            bargains: Vec::new(),
            choices: 0,
            collected: 0,
            captured: Vec::new(),
            prize: None,
            route: None,
            ships: Vec::new(),
        }
    }
}

/// One player's ship and standing.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Save)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct RunShip {
    /// Its key in the rules' `campaign.ship`. Empty means the first.
    pub model: String,
    /// The keys of its components. The model's own fill the engine and gun slots if these do not, and
    /// all their slots if there are none.
    pub components: Vec<String>,
    /// The rank of each component that is above the first.
    #[serde(skip_serializing_if = "is_default")]
    pub ranks: BTreeMap<String, u32>,
    /// The keys of its mods, in the order in which they were taken.
    #[serde(skip_serializing_if = "is_default")]
    pub mods: Vec<String>,
    /// How many more mods are due to the player. Any that are left when a sector begins are taken for them.
    #[serde(deserialize_with = "pile", skip_serializing_if = "is_default")]
    pub picks: u32,
    /// How many times the player has paid for other mods in this refit.
    #[serde(deserialize_with = "pile", skip_serializing_if = "is_default")]
    pub rerolls: u32,
    /// The bargain that is offered in this refit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bargain: Option<String>,
    /// How much of its hull has been lost.
    #[serde(deserialize_with = "count")]
    pub damage: u32,
    /// What the player has to spend.
    #[serde(deserialize_with = "count")]
    pub salvage: u32,
    /// Points from earlier sectors.
    #[serde(deserialize_with = "score")]
    pub score: u64,
    /// Dodges, grazes and baits since the last hit.
    #[serde(deserialize_with = "count")]
    pub streak: u32,
    /// What is still on sale to the player in this refit, once that has been drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<Vec<ForSale>>,
    /// Whether the player has finished this refit.
    pub ready: bool,
    /// How many signalled shots the player has been seen to answer.
    #[serde(deserialize_with = "count")]
    pub signals: u32,
    /// An even sample of those answers, for the warlord.
    pub dodges: Vec<Dodge>,
    /// What the player has done, for the feats and the dossier.
    #[serde(skip_serializing_if = "is_default")]
    pub log: Log,
}

/// What one player has done in a run.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Save)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys")]
pub struct Log {
    /// How many things Deflect has sent back.
    pub returns: u32,
    /// How many enemies have fallen to a bait.
    pub baits: u32,
    /// How many signals the player has answered by turning left, by turning right, by thrust alone, and not at all.
    pub answers: [u32; 4],
    /// The damage that enemies have taken, by the key of the mod or the name of the weapon that did it.
    pub dealt: BTreeMap<String, u32>,
}

/// A component that is on sale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Save)]
#[serde(
    deny_unknown_fields,
    expecting = "a table with a component and a price"
)]
pub struct ForSale {
    /// Its key in the rules.
    pub component: String,
    /// In salvage.
    #[serde(deserialize_with = "count")]
    pub price: u32,
}

/// The controls after a signal: each tick at which they changed, with the turn from −127 to 127 and
/// the thrust from 0 to 255.
pub type Dodge = Vec<(u8, i8, u8)>;

impl Run {
    /// A new run, in which each player has the first ship.
    pub fn beginning(rules: &Rules, players: usize) -> Self {
        let start = Self {
            stage: Stage::Start,
            ..Self::default()
        };
        start.resolve(rules, players).unwrap_or_default()
    }

    /// Whether what this feat opens can be drawn. An empty key is no feat.
    pub fn is_open(&self, feat: &String) -> bool {
        !self.closed.contains(feat)
    }

    /// What a player who has the prize already is paid in its place, which is its price.
    pub fn price_of_spare_prize(&self, player: usize, rules: &Rules) -> Option<u32> {
        let prize = self.prize.as_ref()?;
        let is_spare = self.ships.get(player)?.components.contains(prize);
        Some(rules.components.get(prize).filter(|_| is_spare)?.price)
    }

    /// Fills in what was left out, or says which key names something that the rules lack.
    pub fn resolve(mut self, rules: &Rules, players: usize) -> Result<Self, String> {
        let check = |key: &str, name: &mut String| {
            spell("component", name, &rules.components)
                .map_err(|problem| format!("run.{key}: {problem}"))
        };
        if self.level as usize > rules.levels.len() {
            return Err(format!(
                "run.level: must be from 0 to {}",
                rules.levels.len()
            ));
        }
        if let Some(name) = &mut self.doctrine {
            spell("doctrine", name, &rules.doctrines)
                .map_err(|problem| format!("run.doctrine: {problem}"))?;
        }
        spell_each("feat", &mut self.closed, &rules.feats)
            .map_err(|problem| format!("run.closed: {problem}"))?;
        spell_each("bargain", &mut self.bargains, &rules.bargains)
            .map_err(|problem| format!("run.bargains: {problem}"))?;
        (self.captured.iter_mut()).try_for_each(|name| check("captured", name))?;
        (self.prize.iter_mut()).try_for_each(|name| check("prize", name))?;
        let is_drawn_later = self.stage == Stage::Start && self.route.is_none();
        let route = self.route.get_or_insert_with(|| Route {
            kind: SectorKind::boss_of(self.sector, 0).unwrap_or_default(),
            threat: u32::from(self.sector > 1),
            salvage: rules
                .campaign
                .as_ref()
                .map_or(0, |campaign| campaign.reward),
            component: (rules.campaign.as_ref().filter(|_| self.sector == 1))
                .map(|campaign| campaign.first_prize.clone()),
            ..Route::default()
        });
        (route.component.iter_mut()).try_for_each(|name| check("route.component", name))?;
        self.route.take_if(|_| is_drawn_later);
        if self.ships.len() > players {
            let count = self.ships.len();
            return Err(format!(
                "run.ship: there are {count}, but the players are {players}"
            ));
        }
        self.ships.resize_with(players, RunShip::default);
        for (index, ship) in self.ships.iter_mut().enumerate() {
            let key = format!("ship[{index}]");
            (ship.components.iter_mut())
                .try_for_each(|name| check(&format!("{key}.components"), name))?;
            let stock = ship.stock.as_deref_mut().unwrap_or_default();
            (stock.iter_mut())
                .try_for_each(|sale| check(&format!("{key}.stock"), &mut sale.component))?;
            if stock.len() > rules.components.len() {
                return Err(format!(
                    "run.{key}.stock: has more entries than there are components"
                ));
            }
            ship.resolve(rules)
                .map_err(|problem| format!("run.{key}.{problem}"))?;
        }
        Ok(self)
    }
}

impl RunShip {
    fn resolve(&mut self, rules: &Rules) -> Result<(), String> {
        let models = rules.ship_models();
        let names: Vec<_> = models.iter().map(|(name, _)| *name).collect();
        let is_meant =
            |name: &str| self.model.is_empty() || self.model.trim().eq_ignore_ascii_case(name);
        let Some((name, model)) = models.iter().find(|(name, _)| is_meant(name)) else {
            return Err(format!("model: {}", unknown("ship", &self.model, &names)));
        };
        let given = std::mem::replace(&mut self.components, model.components.clone());
        if !given.is_empty() {
            let is_needed = |key: &String| rules.slot_of(key).is_some_and(Slot::is_needed);
            self.components.retain(is_needed);
        }
        rules.check_slots(&given)?;
        let ranks = std::mem::take(&mut self.ranks);
        (given.iter()).for_each(|component| self.fit(component, rules));
        self.ranks = ranks;
        self.components.sort_by_key(|key| rules.slot_of(key));
        (*name).clone_into(&mut self.model);

        spell_each("mod", &mut self.mods, &rules.mods)
            .map_err(|problem| format!("mods: {problem}"))?;
        if let Some(name) = &mut self.bargain {
            spell("bargain", name, &rules.bargains)
                .map_err(|problem| format!("bargain: {problem}"))?;
        }
        for (mut key, rank) in std::mem::take(&mut self.ranks) {
            spell("component", &mut key, &rules.components)
                .map_err(|problem| format!("ranks: {problem}"))?;
            if !self.components.contains(&key) || !(1..=TOP_RANK).contains(&rank) {
                return Err(format!(
                    "ranks.{key}: must be from 1 to {TOP_RANK}, for a component that the ship has"
                ));
            }
            self.ranks.insert(key, rank);
        }

        let full = rules.full_hull(self);
        if self.damage >= full {
            return Err(format!(
                "damage: must be less than the hull, which is {full}"
            ));
        }
        let is_too_long = |dodge: &Dodge| dodge.len() > LONGEST_DODGE.into();
        if self.dodges.len() > MOST_DODGES || self.dodges.iter().any(is_too_long) {
            return Err(format!(
                "dodges: the limit is {MOST_DODGES}, of {LONGEST_DODGE} changes each"
            ));
        }
        Ok(())
    }

    /// Puts a component in its slot, in place of whatever is there.
    pub fn fit(&mut self, component: &str, rules: &Rules) {
        let slot = rules.slot_of(component);
        self.components.retain(|key| rules.slot_of(key) != slot);
        self.ranks.retain(|key, _| rules.slot_of(key) != slot);
        self.components.push(component.to_owned());
        self.components.sort_by_key(|key| rules.slot_of(key));
    }
}
