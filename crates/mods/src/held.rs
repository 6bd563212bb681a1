//! The mods that a player holds, and which of their effects are due.

use std::sync::Arc;

use deflection_rules::{
    Credit,
    rules::{ModEffect, Trigger},
};
use deflection_world::prelude::*;

/// The fewest ticks between two actions of one effect, unless it only changes a shot.
const REST: u64 = 6;
/// The fewest ticks between two `triggered` events of one effect.
const NEWS_EVERY: u64 = 300;

/// A player's mods, as they stand in this sector.
#[derive(Component, Debug, Clone, Save)]
pub struct Mods {
    /// Each effect, with the key of its mod.
    effects: Arc<Vec<(String, ModEffect)>>,
    clocks: Vec<Clock>,
    /// The effects that have been set off, by their places in the list. They act at the next `Phase::Fired`.
    pub(crate) due: Vec<(usize, Occasion)>,
    /// For how many ticks the ship has been in the arena, and has coasted, and how far it has flown.
    pub(crate) ticks: u32,
    pub(crate) coasted: u32,
    pub(crate) flown: f32,
    pub(crate) chance: Chance,
}

#[derive(Debug, Default, Clone, Save)]
struct Clock {
    /// How often its trigger has come since it last acted.
    count: u32,
    /// The first ticks at which it may act again, and be named in an event.
    ready: u64,
    news: u64,
}

/// Something that has happened.
#[derive(Debug, Clone, Copy, Save)]
pub(crate) struct Occasion {
    pub place: Vec2,
    /// The way that the ship points, or the shot flies.
    pub way: Vec2,
    /// The enemy that fired or signalled, and the one that was hit.
    pub sender: Option<Entity>,
    pub victim: Option<Entity>,
    /// The player's shot that it is about.
    pub shot: Option<Entity>,
    /// What comes of it has the same credit.
    pub credit: Credit,
}

impl Occasion {
    pub fn at(place: Vec2, way: Vec2) -> Self {
        Self {
            place,
            way: way.normalize_or(Vec2::X),
            sender: None,
            victim: None,
            shot: None,
            credit: Credit::Weapon,
        }
    }
}

/// Marks a body that a mod made.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(SecondHand)]
pub struct MadeBy {
    /// The player whose mod it is.
    pub owner: Owner,
    pub(crate) effect: usize,
}

impl Mods {
    /// The mods with these keys, and their combinations, at the start of a sector.
    pub fn of(keys: &[String], rules: &Rules, chance: Chance) -> Self {
        let effects = (rules.in_force(keys)).flat_map(|(key, own)| {
            own.effects
                .iter()
                .map(|effect| (key.clone(), effect.clone()))
        });
        let effects: Vec<_> = effects.collect();
        Self {
            clocks: vec![Clock::default(); effects.len()],
            effects: effects.into(),
            due: Vec::new(),
            ticks: 0,
            coasted: 0,
            flown: 0.0,
            chance,
        }
    }

    /// The key of the mod or the combination that made a body of this player's.
    pub fn maker(&self, made: MadeBy) -> Option<&str> {
        Some(&self.effects.get(made.effect)?.0)
    }

    pub(crate) fn effect(&self, index: usize) -> &ModEffect {
        &self.effects[index].1
    }

    /// Counts an occasion for each effect that has its trigger, and notes those that it sets off.
    pub(crate) fn note(&mut self, trigger: Trigger, occasion: Occasion, now: u64) {
        let effects = self.effects.iter().zip(&mut self.clocks).enumerate();
        for (index, ((_, effect), clock)) in effects.filter(|(_, ((_, own), _))| own.on == trigger)
        {
            clock.count = effect.every.min(clock.count + 1);
            if clock.count == effect.every && (now >= clock.ready || effect.action.changes_a_shot())
            {
                (clock.count, clock.ready) = (0, now + REST);
                self.due.push((index, occasion));
            }
        }
    }

    /// The key of an effect's mod, if it is time to say again that it has acted.
    pub(crate) fn news_of(&mut self, index: usize, now: u64) -> Option<String> {
        let ((key, effect), clock) = (&self.effects[index], &mut self.clocks[index]);
        let is_routine = matches!(effect.on, Trigger::Shot | Trigger::Fire) && clock.news > 0;
        (now >= clock.news && !is_routine).then(|| {
            clock.news = now + NEWS_EVERY;
            key.clone()
        })
    }
}
