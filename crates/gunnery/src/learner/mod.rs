//! A gun that aims where its target's habits lead.
//!
//! At its signal it flies each remembered response from the target's present state, and finds
//! `deadeye`'s shot for each. It commits to the one whose shot hits the most weight. Where only positions are known, the guesses
//! come from the target's [`Movements`].

mod habits;
mod likeliest;
mod movements;
mod recording;
mod routine;
mod trail;

use bevy::prelude::*;
use deflection_motion::{Flight, Gravity, Intent, Path, ticks};
use deflection_snapshot::Save;

use self::{habits::Controls, likeliest::likeliest};
pub use self::{
    habits::{Habit, Habits, Reaction},
    movements::Movements,
    routine::Routine,
};
pub(crate) use self::{
    movements::Gunner,
    recording::{Learning, add_recording},
};
use crate::{AimRequest, Aimer};

/// Among wells, where a shot is costly to find, only this many of the likeliest guesses are aimed at.
const MOST_AMONG_WELLS: usize = 3;

/// Gives a gun that has [`Aimer::Learner`] something to go by. When it signals, call
/// [`expect`](Self::expect) as well as [`Gun::commit`](crate::Gun::commit).
///
/// It needs its target's controls, which it has on `deflection_physics`. Elsewhere leave it out, and the gun goes by
/// the target's [`Movements`].
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Learner {
    /// What it was told to go by, and the seconds until the shot. The next update makes the guesses from them.
    told: Option<(Evidence, f32)>,
    guesses: Vec<Guess>,
}

#[derive(Debug, Clone, Save)]
enum Evidence {
    Habits(Habits),
    /// The controls, and the factor by which the engine is stronger for them.
    Routine(Controls, f32),
}

/// One thing that a target may be doing since the signal.
#[derive(Debug, Clone, Save)]
pub struct Guess {
    flight: Flight,
    controls: Controls,
    /// Ticks since the signal.
    elapsed: u32,
    share: f32,
    habit: Option<Habit>,
}

impl Learner {
    /// Takes a copy of the target's habits as they are now, for a shot that leaves in `seconds`. Nothing
    /// that the pilot does from here on changes that shot.
    pub fn expect(&mut self, habits: &Habits, seconds: f32) {
        self.told = Some((Evidence::Habits(habits.clone()), seconds));
    }

    /// Expects the target to keep to its rhythm, if it has one, in place of any habits. Call it after
    /// this tick's [`Routine::watch`].
    pub fn expect_routine(&mut self, routine: &Routine, seconds: f32) {
        if let Some((controls, stronger)) = routine.future() {
            self.told = Some((Evidence::Routine(controls, stronger), seconds));
        }
    }

    /// While the gun is committed, its guesses. The one that it aims at is first.
    pub fn guesses(&self) -> &[Guess] {
        &self.guesses
    }

    pub(crate) fn forget(&mut self) {
        *self = Self::default();
    }

    /// Makes its guesses, from the target as the gun committed to it; or moves them on by a tick.
    pub(crate) fn update(&mut self, target: Flight, request: &AimRequest) -> Option<&Guess> {
        match self.told.take() {
            Some((evidence, seconds)) => self.guess(evidence, target, request, seconds),
            None => (self.guesses.iter_mut()).for_each(|guess| guess.step(request.gravity)),
        }
        self.guesses.first()
    }

    fn guess(&mut self, evidence: Evidence, mut flight: Flight, request: &AimRequest, wait: f32) {
        let futures = match evidence {
            Evidence::Habits(habits) => {
                habits.futures(Vec2::new(flight.intent.turn, flight.intent.thrust))
            }
            Evidence::Routine(controls, stronger) => {
                flight.engine.thrust *= stronger;
                vec![(controls, 1.0, None)]
            }
        };
        let total: f32 = futures.iter().map(|(_, weight, _)| weight).sum();
        let guess = |(controls, weight, habit)| Guess {
            flight,
            controls,
            elapsed: 0,
            share: weight / total,
            habit,
        };
        self.guesses = futures.into_iter().map(guess).collect();
        self.guesses.sort_by(|a, b| b.share.total_cmp(&a.share));

        let (gravity, seconds) = (request.gravity, wait + request.weapon.life);
        let paths: Vec<_> = (self.guesses.iter())
            .map(|guess| guess.path(request.target_radius, gravity, seconds))
            .collect();
        let at_firing = |path| request.with_path(path).later(wait);
        let shot = |index: usize| {
            let (paths, at_firing) = (&paths, &at_firing);
            let shot = Aimer::Deadeye.aim(&at_firing(&paths[index]));
            move |other: usize| {
                let meets = (shot.aim_point, shot.time);
                let judge =
                    || at_firing(&paths[other]).shot_along(shot.aimer, shot.direction, meets);
                shot.expects_hit && judge().expects_hit
            }
        };
        let most = if gravity.wells().is_empty() {
            usize::MAX
        } else {
            MOST_AMONG_WELLS
        };
        let best = likeliest(self.guesses.iter().map(Guess::share), most, shot);
        self.guesses[..=best].rotate_right(1);
    }
}

impl Guess {
    /// How likely it is thought, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.share
    }

    /// The habit that it comes from; `None` if it comes from a [`Routine`], or the pilot has not been seen
    /// to answer a signal yet.
    pub fn habit(&self) -> Option<Habit> {
        self.habit
    }

    /// The target's state in `seconds`, if this guess is right.
    pub fn flight_after(&self, seconds: f32, gravity: &Gravity) -> Flight {
        let mut flight = self.flight;
        for step in 0..ticks(seconds.min(Path::HORIZON)) {
            flight.intent = self.intent(step);
            flight.step_after(gravity, step as i32);
        }
        flight
    }

    /// The target's path from now, if this guess is right.
    pub fn path(&self, radius: f32, gravity: &Gravity, seconds: f32) -> Path {
        let mut path = Path::default();
        path.refresh_steered(self.flight, radius, gravity, seconds, |step| {
            self.intent(step)
        });
        path
    }

    fn intent(&self, steps_ahead: u32) -> Intent {
        let controls = self.controls.at(self.elapsed.saturating_add(steps_ahead));
        Intent::new(controls.x, controls.y)
    }

    /// Catches up with the tick that has just been played.
    fn step(&mut self, gravity: &Gravity) {
        self.flight.intent = self.intent(0);
        self.flight.step_after(gravity, -1);
        self.elapsed = self.elapsed.saturating_add(1);
    }
}
