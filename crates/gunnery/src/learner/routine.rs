//! A pattern that a pilot repeats, whatever the guns do.

use std::collections::VecDeque;

use bevy::prelude::*;
use deflection_motion::Intent;
use deflection_snapshot::Save;

use super::habits::{Controls, LONGEST};

/// The most holds in one round of a pattern, and the fewest that must have been seen to agree.
const LONGEST_ROUND: usize = 16;
const LEAST_SEEN: usize = 6;
/// Two holds are alike if they differ by no more than this many ticks.
const SLACK: u32 = 3;

/// One pilot's recent controls, for a [`Learner`](crate::Learner) to find a rhythm in: a weave, a
/// zigzag, or a spin with taps of thrust.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Routine {
    turn: Holds,
    thrust: Holds,
}

/// Each value that one control has had, and for how many ticks. The present one is first.
#[derive(Debug, Default, Clone, Save)]
struct Holds(VecDeque<(f32, u32)>);

impl Routine {
    /// Notes this tick's controls; `None` if the pilot cannot be seen.
    pub fn watch(&mut self, intent: Option<&Intent>) {
        match intent {
            Some(intent) => {
                self.turn.note(intent.turn);
                self.thrust.note(intent.thrust);
            }
            None => *self = Self::default(),
        }
    }

    /// The controls from this tick on, if either has a rhythm. The other is then held.
    pub(super) fn future(&self) -> Option<Controls> {
        let rounds = [&self.turn, &self.thrust].map(Holds::round);
        rounds.iter().flatten().next()?;
        let both = (self.turn.future(rounds[0])).zip(self.thrust.future(rounds[1]));
        let mut controls = Controls::default();
        for (tick, held) in (0..LONGEST).zip(both) {
            controls.push(tick, held.into());
        }
        Some(controls)
    }
}

impl Holds {
    fn note(&mut self, value: f32) {
        match self.0.front_mut() {
            Some((held, ticks)) if *held == value => *ticks = ticks.saturating_add(1),
            _ => self.0.push_front((value, 1)),
        }
        self.0.truncate(2 * LONGEST_ROUND + 1);
    }

    /// How many holds the pattern has that fits the longest stretch, if one has come twice and is still kept to.
    fn round(&self) -> Option<usize> {
        let stretch = |round: usize| {
            let pairs = self.0.iter().zip(self.0.iter().skip(round)).enumerate();
            let alike = pairs.take_while(|(age, (new, old))| {
                let is_unfinished = *age == 0 && new.1 < old.1;
                new.0 == old.0 && (is_unfinished || new.1.abs_diff(old.1) <= SLACK)
            });
            alike.count()
        };
        let rounds = (2..=LONGEST_ROUND)
            .rev()
            .map(|round| (round, stretch(round)));
        let kept = rounds.filter(|(round, alike)| alike >= round && round + alike >= LEAST_SEEN);
        let best = kept.max_by_key(|(round, alike)| round + alike);
        best.map(|(round, _)| round)
    }

    /// The control's value in each tick from this one.
    fn future(&self, round: Option<usize>) -> impl Iterator<Item = f32> {
        let (value, so_far) = self.0.front().copied().unwrap_or_default();
        let left = round.map_or(LONGEST, |round| self.0[round].1.saturating_sub(so_far) + 1);
        let round = round.unwrap_or(0);
        // The present hold is not over, so its like from the last round stands for it.
        let next = (1..round).rev().chain([round]).cycle();
        let holds =
            std::iter::once((value, left)).chain(next.map_while(|age| self.0.get(age).copied()));
        holds.flat_map(|(value, ticks)| std::iter::repeat_n(value, ticks as usize))
    }
}
