//! The count of waves, which every mode keeps.

use std::collections::BTreeMap;

use deflection_rules::prelude::*;

use crate::spawner::Spawner;

pub(super) fn plugin(app: &mut App) {
    let next = app
        .world()
        .resource::<Scenario>()
        .starts_clear()
        .then_some(0);
    app.insert_resource(Wave { next, ..default() })
        .register_resource_state::<Wave>()
        .register_component_state::<WaveMember>();
}

/// The wave in progress.
#[derive(Resource, Debug, Default, Clone, Save)]
pub struct Wave {
    /// From 1; 0 before the first, and in a scenario without waves.
    pub number: u32,
    /// Enemies of this wave that have yet to arrive. It is not cleared until they have.
    pub to_come: u32,
    /// The last tick at which it began, or a player destroyed something that has no quota.
    pub progress: u64,
    /// A cheat: asteroids are removed as they come, and a wave that has only them never ends.
    pub bans_asteroids: bool,
    /// How many have paid, of each kind that has a quota.
    paid: BTreeMap<Kind, u32>,
    /// When the next comes, once the arena is clear.
    next: Option<u64>,
}

/// An enemy that belongs to the wave, and goes if the wave is skipped.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct WaveMember;

impl Wave {
    /// Whether the next wave should come now. Call it each tick with whether the arena is clear.
    pub fn is_due(&mut self, is_clear: bool, spawner: &Spawner) -> bool {
        if !is_clear || self.to_come > 0 {
            self.next = None;
            return false;
        }
        let next = (self.next).get_or_insert(spawner.after(spawner.rules.wave.delay));
        *next <= spawner.now()
    }

    /// Whether the next wave has been sent for.
    pub fn is_ending(&self) -> bool {
        self.next.is_some()
    }

    /// Has the next wave come as soon as the arena is clear.
    pub(super) fn skip(&mut self, now: u64) {
        (self.to_come, self.next) = (0, Some(now));
    }

    /// Makes it the wave of this number, with no event.
    pub fn reset(&mut self, number: u32, now: u64) {
        *self = Self {
            number,
            progress: now,
            bans_asteroids: self.bans_asteroids,
            ..default()
        };
    }

    /// Makes it the next wave, with its event.
    pub fn begin(&mut self, spawner: &mut Spawner) {
        self.reset(self.number.saturating_add(1), spawner.now());
        spawner.log(Event::Wave {
            number: self.number,
        });
    }

    /// Counts a player's kill, and says whether it pays. With no waves there are no quotas.
    pub(super) fn count_kill(&mut self, kind: Kind, quota: Option<u32>, now: u64) -> bool {
        let Some(quota) = quota else {
            self.progress = now;
            return true;
        };
        let paid = self.paid.entry(kind).or_default();
        *paid = paid.saturating_add(1);
        self.number == 0 || *paid <= quota
    }
}
