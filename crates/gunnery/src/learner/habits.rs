//! What a pilot has done after each signal.

use std::collections::VecDeque;

use bevy::prelude::*;
use deflection_motion::Intent;
use deflection_snapshot::Save;

/// How many responses are kept, and what each weighs beside the one after it.
const REMEMBERED: usize = 10;
const FADE: f32 = 0.75;
/// A response is followed for this many ticks.
pub(super) const LONGEST: u32 = 240;
/// A response of fewer ticks than this is ignored.
const SHORTEST: u32 = 20;
/// What a response weighs, for each control that was not held as it is now when it began.
const UNLIKE: f32 = 0.35;
/// A control that moves by less than this has not changed.
const TREMOR: f32 = 0.15;
/// Two responses that differ in no more ticks than this are the same habit.
const ALIKE: usize = 12;
/// Only this many of a response's first ticks decide its `Reaction`.
const NAMED_BY: u32 = 90;
/// A turn or a thrust counts if it adds up to this many ticks at full.
const DELIBERATE: f32 = 5.0;

/// A pilot's turn and thrust, from each tick at which they change.
#[derive(Debug, Default, Clone, PartialEq, Save)]
pub(super) struct Controls(Vec<(u32, Vec2)>);

impl Controls {
    pub fn push(&mut self, tick: u32, controls: Vec2) {
        if self.0.last().is_none_or(|(_, last)| *last != controls) {
            self.0.push((tick, controls));
        }
    }

    /// The turn and the thrust at a tick. After the last change they are held.
    pub fn at(&self, tick: u32) -> Vec2 {
        let begun = &self.0[..self.0.partition_point(|(from, _)| *from <= tick)];
        begun.last().map_or(Vec2::ZERO, |(_, controls)| *controls)
    }

    /// When the turn, or the thrust, first differs from what it was at the start.
    fn first_change(&self, axis: usize) -> u32 {
        let start = self.at(0)[axis];
        let change = (self.0.iter()).find(|(_, held)| (held[axis] - start).abs() > TREMOR);
        change.map_or(u32::MAX, |(tick, _)| *tick)
    }
}

#[derive(Debug, Default, Clone, Save)]
struct Response {
    controls: Controls,
    /// For how many ticks it has been watched, and whether it still is.
    ticks: u32,
    is_open: bool,
}

/// What a pilot does on seeing a signal, in a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
#[non_exhaustive]
pub enum Reaction {
    /// The pilot changes nothing.
    Steady,
    /// The pilot turns left.
    Left,
    /// The pilot turns right.
    Right,
    /// The pilot thrusts, without turning.
    Thrust,
    /// The pilot stops turning, or cuts the engine.
    LetGo,
}

/// How often a pilot has reacted in one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
#[non_exhaustive]
pub struct Habit {
    /// The reaction that is counted.
    pub reaction: Reaction,
    /// How many of the remembered responses had this reaction.
    pub times: u8,
    /// How many responses are remembered in all.
    pub of: u8,
}

/// One pilot's controls after each of the last ten signals, for a [`Learner`](crate::Learner) to go by.
/// Keep it on something that outlasts the pilot's ships.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Habits(VecDeque<Response>);

impl Habits {
    /// Notes that a gun has signalled a shot at this pilot. Call it before this tick's [`watch`](Self::watch).
    pub fn signal(&mut self) {
        self.0.retain(|response| response.ticks >= SHORTEST);
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(Response {
            is_open: true,
            ..default()
        });
    }

    /// Notes this tick's controls; `None` if the pilot has no ship.
    pub fn watch(&mut self, intent: Option<&Intent>) {
        for response in self.0.iter_mut().filter(|response| response.is_open) {
            if let Some(intent) = intent {
                (response.controls).push(response.ticks, Vec2::new(intent.turn, intent.thrust));
                response.ticks += 1;
            }
            response.is_open = intent.is_some() && response.ticks < LONGEST;
        }
    }

    /// Only the responses in which the pilot turned or thrust. For a pilot who never has, it is one
    /// break to the left. Give it to a second gun, to cover the way out that the first gun leaves.
    #[must_use]
    pub fn dodges(&self) -> Self {
        let is_dodge = |response: &&Response| {
            let reaction = response.reaction();
            response.ticks >= SHORTEST && !matches!(reaction, Reaction::Steady | Reaction::LetGo)
        };
        let mut dodges: VecDeque<_> = self.0.iter().filter(is_dodge).cloned().collect();
        if dodges.is_empty() {
            let changes = [
                (0, Vec2::ZERO),
                (SHORTEST, Vec2::ONE),
                (2 * SHORTEST, Vec2::Y),
            ];
            dodges.push_back(Response {
                controls: Controls(changes.into()),
                ticks: LONGEST,
                is_open: false,
            });
        }
        Self(dodges)
    }

    /// The controls of one response, from when the pilot first changed them, for each tick. `index`
    /// counts back from the newest, and goes round. Use it to have an enemy fly the pilot's dodges.
    pub fn replay(&self, index: usize) -> impl Iterator<Item = Intent> {
        let response = self.0.get(index % self.0.len().max(1));
        response.into_iter().flat_map(
            |Response {
                 controls, ticks, ..
             }| {
                let first = controls.first_change(0).min(controls.first_change(1));
                let held = (first..*ticks).map(|tick| controls.at(tick));
                held.map(|held| Intent::new(held.x, held.y))
            },
        )
    }

    /// What a pilot who holds these controls now may do next, each with its weight. With nothing to go
    /// by, it is to keep holding them.
    pub(super) fn futures(&self, held: Vec2) -> Vec<(Controls, f32, Option<Habit>)> {
        let known: Vec<_> = self
            .0
            .iter()
            .filter(|response| response.ticks >= SHORTEST)
            .collect();
        let reactions: Vec<_> = known.iter().map(|response| response.reaction()).collect();
        let mut futures: Vec<(Controls, f32, Option<Habit>)> = Vec::new();
        let mut recency = 1.0;
        for (response, reaction) in known.iter().zip(&reactions) {
            let controls = response.replayed(held, &known);
            let unlike = (response.controls.at(0) - held).abs();
            let likeness = unlike.map(|by| if by > TREMOR { UNLIKE } else { 1.0 });
            let weight = recency * likeness.element_product();
            recency *= FADE;
            let habit = Habit {
                reaction: *reaction,
                times: reactions.iter().filter(|other| *other == reaction).count() as u8,
                of: known.len() as u8,
            };
            match futures.iter_mut().find(|(other, ..)| *other == controls) {
                Some((_, sum, _)) => *sum += weight,
                None => futures.push((controls, weight, Some(habit))),
            }
        }
        if futures.is_empty() {
            futures.push((Controls(vec![(0, held)]), 1.0, None));
        }
        futures
    }
}

impl Response {
    /// The same response from a pilot who holds `held`: each control stays until the tick at which it
    /// changed. Where this one was cut short, the newest longer one that began alike goes on for it.
    fn replayed(&self, held: Vec2, known: &[&Self]) -> Controls {
        let (mut controls, mut source) = (Controls::default(), self);
        let mut has_changed = [false; 2];
        for tick in 0..LONGEST {
            if tick == source.ticks {
                let longer = known
                    .iter()
                    .find(|response| response.ticks > tick && response.begins_as(source));
                source = longer.unwrap_or(&source);
            }
            let (start, then) = (source.controls.at(0), source.controls.at(tick));
            let now = [0, 1].map(|axis| {
                has_changed[axis] |= (then[axis] - start[axis]).abs() > TREMOR;
                if has_changed[axis] {
                    then[axis]
                } else {
                    held[axis]
                }
            });
            controls.push(tick, now.into());
        }
        controls
    }

    fn begins_as(&self, other: &Self) -> bool {
        let differs =
            |tick: &u32| !(self.controls.at(*tick)).abs_diff_eq(other.controls.at(*tick), 0.5);
        (0..other.ticks).filter(differs).count() <= ALIKE
    }

    fn reaction(&self) -> Reaction {
        let (end, start) = (self.ticks.min(NAMED_BY), self.controls.at(0));
        let turned_from = self.controls.first_change(0);
        let turn: f32 = (turned_from..end)
            .map(|tick| self.controls.at(tick).x)
            .sum();
        let thrust: f32 = (0..end)
            .map(|tick| self.controls.at(tick).y - start.y)
            .sum();
        match (turn, thrust) {
            (DELIBERATE.., _) => Reaction::Left,
            _ if turn <= -DELIBERATE => Reaction::Right,
            (_, DELIBERATE..) => Reaction::Thrust,
            _ if thrust <= -DELIBERATE || (turned_from < end && start.x != 0.0) => Reaction::LetGo,
            _ => Reaction::Steady,
        }
    }
}
