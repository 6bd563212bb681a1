//! A pattern that a pilot repeats, whatever the guns do.

use std::collections::VecDeque;

use bevy::prelude::*;
use deflection_motion::{DT, Flight};
use deflection_snapshot::Save;

use super::habits::{Controls, LONGEST};

/// The most holds in one round of a pattern, and the fewest that must have been seen to agree.
const LONGEST_ROUND: usize = 16;
const LEAST_SEEN: usize = 6;
/// Two holds are alike if they differ by no more than this many ticks.
const SLACK: u32 = 3;
/// A gain in speed of this many times what the engine gives in a tick is a kick. Two kicks that differ by less
/// than this share are the same.
const KICK: f32 = 5.0;
const SAME_KICK: f32 = 0.25;

/// One pilot's recent controls, for a [`Learner`](crate::Learner) to find a rhythm in: a weave, a
/// zigzag, or a spin with taps of thrust.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Routine {
    turn: Holds,
    thrust: Holds,
    /// Sudden gains of speed along the nose, as a dash gives, in ticks of full thrust.
    kicks: Holds,
    last_kick: f32,
    velocity: Option<Vec2>,
}

/// Each value that one control has had, and for how many ticks. The present one is first.
#[derive(Debug, Default, Clone, Save)]
struct Holds(VecDeque<(f32, u32)>);

impl Routine {
    /// Notes the pilot's ship in this tick; `None` if it cannot be seen.
    pub fn watch(&mut self, flight: Option<&Flight>) {
        let Some(flight) = flight else {
            *self = Self::default();
            return;
        };
        let gain = flight.velocity
            - self
                .velocity
                .replace(flight.velocity)
                .unwrap_or(flight.velocity);
        let gain =
            gain.dot(Vec2::from_angle(flight.heading)) / (flight.engine.thrust * DT).max(1.0);
        if gain > KICK && (gain - self.last_kick).abs() > SAME_KICK * gain {
            self.last_kick = gain;
        }
        self.turn.note(flight.intent.turn);
        self.thrust.note(flight.intent.thrust);
        self.kicks.note(self.last_kick * f32::from(gain > KICK));
    }

    /// The controls from this tick on, if either has a rhythm. The other is then held. So that they can hold
    /// the kicks too, they are for an engine that is stronger by the factor which comes with them.
    pub(super) fn future(&self) -> Option<(Controls, f32)> {
        let all = [&self.turn, &self.thrust, &self.kicks];
        let rounds = all.map(Holds::round);
        rounds.iter().flatten().next()?;
        let [turn, thrust, kicks] = [0, 1, 2].map(|axis| all[axis].future(rounds[axis]));
        let (mut controls, stronger) = (Controls::default(), 1.0 + self.last_kick);
        for (tick, ((turn, thrust), kick)) in (0..LONGEST).zip(turn.zip(thrust).zip(kicks)) {
            // This tick's kick is in the velocity already.
            let kick = kick * f32::from(tick > 0 && rounds[2].is_some());
            controls.push(tick, Vec2::new(turn, (thrust + kick) / stronger));
        }
        Some((controls, stronger))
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
