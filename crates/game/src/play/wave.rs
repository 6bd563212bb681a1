//! The count of waves, which every mode keeps.

use bevy::prelude::*;
use deflection_physics::DT;

use super::Spawner;
use crate::{Event, rules::Rules, scenario::Scenario};

pub(super) fn plugin(app: &mut App) {
    // A game that starts with nothing to clear has nothing to wait for.
    let scenario = app.world().resource::<Scenario>();
    let next = (scenario.asteroid.is_empty() && scenario.raider.is_empty()).then_some(0);
    app.insert_resource(Wave { next, ..default() });
}

/// The wave in progress.
#[derive(Resource, Debug, Default, Hash)]
pub(crate) struct Wave {
    /// From 1; 0 before the first, and in a scenario without waves.
    pub number: u32,
    /// Enemies of this wave that have yet to arrive. It is not cleared until they have.
    pub to_come: u32,
    /// The last tick at which it began or the player hit an asteroid.
    pub progress: u64,
    pub saucers_scored: u32,
    pub torpedoes_scored: u32,
    /// A cheat: asteroids are removed as they come, and a wave that has only them never ends.
    pub bans_asteroids: bool,
    /// When the next comes, once the arena is clear.
    next: Option<u64>,
}

impl Wave {
    /// Whether the next wave should come now. Call it each tick with whether the arena is clear.
    pub fn is_due(&mut self, is_clear: bool, spawner: &Spawner) -> bool {
        if !is_clear || self.to_come > 0 {
            self.next = None;
            return false;
        }
        *self
            .next
            .get_or_insert(spawner.after(spawner.rules.wave.delay))
            <= spawner.now()
    }

    /// Whether the next wave has been sent for.
    pub fn is_ending(&self) -> bool {
        self.next.is_some()
    }

    /// Has the next wave come as soon as the arena is clear.
    pub fn skip(&mut self, now: u64) {
        (self.to_come, self.next) = (0, Some(now));
    }

    pub fn begin(&mut self, spawner: &mut Spawner) {
        *self = Self {
            number: self.number.saturating_add(1),
            progress: spawner.now(),
            bans_asteroids: self.bans_asteroids,
            ..default()
        };
        spawner.log(Event::Wave {
            number: self.number,
        });
    }

    /// How far the player's lurking has roused the saucers, from 0 to 1.
    pub fn lurking(&self, rules: &Rules, now: u64) -> f32 {
        let idle = (now - self.progress) as f32 * DT;
        ((idle - rules.saucer.lurk.after) / rules.saucer.lurk.ramp).clamp(0.0, 1.0)
    }
}
