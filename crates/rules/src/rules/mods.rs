//! Mods, which are made of triggers and actions. `assets/rules/mods.toml` explains each key.

use deflection_snapshot::Save;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::{Rules, compound, one};
use crate::{
    files::{
        clipped,
        names::{read_by_name, spell},
    },
    limits::*,
};

/// Each of these bounds the work of a tick.
const MOST_MODS: usize = 200;
const MOST_EFFECTS: usize = 4;

tables! {
    Mod {
        name: String,
        about: String,
        #[serde(default)]
        family: String,
        #[serde(default)]
        needs: Vec<String>,
        #[serde(default)]
        opened_by: String,
        #[serde(default)]
        ship: Boosts,
        #[serde(default)]
        effects: Vec<ModEffect>,
    }
    Boosts {
        #[serde(default)]
        damage: u32 = "pile",
        #[serde(default = "one")]
        rate: f32 = "boost",
        #[serde(default = "one")]
        range: f32 = "boost",
        #[serde(default)]
        charges: u32 = "pile",
        #[serde(default = "one")]
        ring: f32 = "boost",
        #[serde(default = "one")]
        graze: f32 = "boost",
        #[serde(default = "one")]
        jump: f32 = "boost",
    }
    ModEffect {
        on: Trigger,
        #[serde(default = "one")]
        every: u32 = "ordinal",
        #[serde(rename = "do")]
        action: Action,
        #[serde(default)]
        at: Origin,
        #[serde(default)]
        aim: Aim,
        #[serde(default = "one")]
        count: u32 = "pellets",
        #[serde(default = "one")]
        damage: u32 = "hull",
        #[serde(default)]
        radius: f32 = "radius",
        #[serde(default)]
        seconds: f32 = "lasting",
    }
}

impl Default for Boosts {
    fn default() -> Self {
        Self {
            damage: 0,
            rate: 1.0,
            range: 1.0,
            charges: 0,
            ring: 1.0,
            graze: 1.0,
            jump: 1.0,
        }
    }
}

impl Boosts {
    /// These and the others together.
    #[must_use]
    pub fn and(self, other: &Self) -> Self {
        Self {
            damage: self.damage + other.damage,
            rate: compound(self.rate, other.rate),
            range: compound(self.range, other.range),
            charges: self.charges + other.charges,
            ring: compound(self.ring, other.ring),
            graze: compound(self.graze, other.graze),
            jump: compound(self.jump, other.jump),
        }
    }
}

/// What sets an effect off.
#[derive(Save, Deserialize, IntoStaticStr, VariantArray, Debug, Clone, Copy, PartialEq, Eq)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Trigger {
    Start,
    Second,
    Coast,
    Flight,
    Edge,
    Jump,
    Hurt,
    Signal,
    Dodge,
    Gold,
    Graze,
    Return,
    Fire,
    Ambush,
    Shot,
    ShotEdge,
    Miss,
    BaitHit,
    ReturnHit,
    RockHit,
    TorpedoHit,
    ExposedHit,
    Kill,
    ThinkerKill,
    WitKill,
}

/// What an effect does.
#[derive(Save, Deserialize, IntoStaticStr, VariantArray, Debug, Clone, Copy, PartialEq, Eq)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Shots,
    Torpedoes,
    Rocks,
    Mine,
    Wingmen,
    Moons,
    Blast,
    Arc,
    Well,
    Slow,
    Expose,
    Stall,
    Mislead,
    Gild,
    Curve,
    Pierce,
    Double,
    Charge,
    Hurry,
    Ambush,
    Shield,
}

/// Where an effect happens.
#[derive(
    Save, Deserialize, IntoStaticStr, VariantArray, Debug, Default, Clone, Copy, PartialEq, Eq,
)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Origin {
    #[default]
    There,
    Ship,
    Enemy,
    Wingmen,
}

/// Which way an effect sends things.
#[derive(
    Save, Deserialize, IntoStaticStr, VariantArray, Debug, Default, Clone, Copy, PartialEq, Eq,
)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Aim {
    #[default]
    Nearest,
    Sender,
    Fan,
    Ring,
    Inward,
}

read_by_name!(Trigger, "trigger");
read_by_name!(Action, "action");
read_by_name!(Origin, "place");
read_by_name!(Aim, "aim");

impl Action {
    /// Whether it changes the shot that set it off.
    pub fn changes_a_shot(self) -> bool {
        matches!(self, Self::Curve | Self::Pierce | Self::Double)
    }
}

impl ModEffect {
    /// Finds a key without which it would do nothing.
    fn check(&self) -> Result<(), String> {
        use Action::*;
        let has_shot = matches!(
            self.on,
            Trigger::Shot | Trigger::ShotEdge | Trigger::Gold | Trigger::Return
        );
        let action = self.action.name();
        if self.action.changes_a_shot() && !has_shot {
            Err(format!(
                "on: `{action}` changes a shot, so it needs shot, shot-edge, gold or return"
            ))
        } else if matches!(self.action, Blast | Arc | Well | Slow | Stall | Gild)
            && self.radius == 0.0
        {
            Err(format!("radius: `{action}` needs one above 0"))
        } else if matches!(self.action, Well | Slow | Expose | Stall | Hurry | Shield)
            && self.seconds == 0.0
        {
            Err(format!("seconds: `{action}` needs a time above 0"))
        } else {
            Ok(())
        }
    }
}

impl Rules {
    /// The names of the mods' families, in order.
    pub fn families(&self) -> Vec<&str> {
        let mut families: Vec<_> = self.mods.values().map(|own| own.family.as_str()).collect();
        families.sort_unstable();
        families.dedup();
        families
    }

    /// The combinations that these mods make.
    pub fn combinations_of<'a>(
        &'a self,
        mods: &[String],
    ) -> impl Iterator<Item = (&'a String, &'a Mod)> {
        let is_made = |own: &Mod| own.needs.iter().all(|key| mods.contains(key));
        self.combinations
            .iter()
            .filter(move |(_, own)| is_made(own))
    }

    /// These mods, in the rules' order, and then their combinations.
    pub fn in_force<'a>(&'a self, mods: &[String]) -> impl Iterator<Item = (&'a String, &'a Mod)> {
        let held = self.mods.iter().filter(|(key, _)| mods.contains(key));
        held.chain(self.combinations_of(mods))
    }

    /// The mod or the combination with this key.
    pub fn mod_or_combination(&self, key: &str) -> Option<&Mod> {
        self.mods.get(key).or(self.combinations.get(key))
    }

    /// Finds a mod or a combination that names what is not there, or that could do nothing.
    pub(super) fn check_mods(&mut self) -> Result<(), String> {
        let known = self.mods.clone();
        for (table, mods) in [
            ("mod", &mut self.mods),
            ("combination", &mut self.combinations),
        ] {
            if mods.len() > MOST_MODS {
                return Err(format!("{table}: the limit is {MOST_MODS}"));
            }
            for (key, own) in mods {
                let mut check = || {
                    match table {
                        "mod" if own.family.trim().is_empty() => Err("family: a mod needs one"),
                        "combination" if own.needs.len() < 2 => {
                            Err("needs: must list two mods or more")
                        }
                        "combination" if known.contains_key(key) => {
                            Err("name: a mod has the same key")
                        }
                        _ => Ok(()),
                    }?;
                    for need in &mut own.needs {
                        spell("mod", need, &known)
                            .map_err(|problem| format!("needs: {problem}"))?;
                    }
                    if own.needs.contains(key) {
                        return Err("needs: a mod cannot need itself".to_owned());
                    }
                    if !own.opened_by.is_empty() {
                        spell("feat", &mut own.opened_by, &self.feats)
                            .map_err(|problem| format!("opened_by: {problem}"))?;
                    }
                    if own.effects.len() > MOST_EFFECTS {
                        return Err(format!("effects: the limit is {MOST_EFFECTS}"));
                    }
                    (own.effects.iter().enumerate()).try_for_each(|(index, effect)| {
                        effect
                            .check()
                            .map_err(|problem| format!("effects[{index}].{problem}"))
                    })
                };
                check().map_err(|problem| format!("{table}.{}.{problem}", clipped(key)))?;
            }
        }
        Ok(())
    }
}
