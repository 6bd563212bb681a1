//! Holds what the pilot sees back for its reaction time.

use std::collections::VecDeque;

use deflection_world::prelude::*;

use crate::{
    sight::{Guesses, Sight},
    situation::{Sighting, Situation},
};

/// Only this many of the nearest bodies are considered.
const MAX_SIGHTINGS: usize = 24;

/// What one pilot has seen.
#[derive(Default, Clone, Save)]
pub(super) struct Perception {
    /// Records that are not yet a reaction time old, with their ticks.
    pending: VecDeque<(u64, Vec<Sighting>)>,
    known: Vec<Sighting>,
    guesses: Guesses,
}

impl Perception {
    /// Records what is visible now. Returns the newest record that is a reaction time old, with each
    /// body moved on to where it would be by now.
    pub fn look(&mut self, situation: &Situation, sight: &Sight) -> &[Sighting] {
        let mut seen = std::mem::take(&mut self.known);
        seen.clear();
        sight.sense(situation, &mut self.guesses, &mut seen);
        if seen.len() > MAX_SIGHTINGS {
            // Anything but a rock counts as nearer than it is, because it attacks.
            let rank = |body: &Sighting| {
                let weight = if body.class == Class::Rock { 1.0 } else { 0.1 };
                weight * situation.offset(&body.flight).length_squared()
            };
            seen.select_nth_unstable_by(MAX_SIGHTINGS, |a, b| {
                rank(a)
                    .total_cmp(&rank(b))
                    .then((a.id, a.lasts).cmp(&(b.id, b.lasts)))
            });
            seen.truncate(MAX_SIGHTINGS);
        }
        seen.sort_unstable_by_key(|sighting| (sighting.id, sighting.lasts));
        self.pending.push_back((situation.now, seen));

        let reaction = u64::from(ticks(situation.skill.reaction));
        if let Some((then, seen)) = self
            .pending
            .pop_front_if(|(then, _)| *then + reaction <= situation.now)
        {
            self.known = seen;
            for sighting in &mut self.known {
                situation.coast(&mut sighting.flight, (situation.now - then) as f32 * DT);
            }
        }
        &self.known
    }
}
