//! A gamepad's axes, each measured from where it rests.
//!
//! A pad does not say what its axes are. A stick rests in the middle. A trigger or a pedal rests at
//! one end, and so does the stuck axis of a keyboard that poses as a pad. The first report is the
//! best guess, since an axis reports as soon as it leaves its rest.

use std::time::Duration;

use bevy::{platform::collections::HashMap, prelude::*};
use deflection_store::Tilt;

/// An axis whose first report is further out than this rests at that end.
const FAR: f32 = 0.5;
/// An axis rests in the middle after all if it stays this near to it for this long.
const STICK_SETTLES: (f32, Duration) = (0.3, Duration::from_millis(200));
/// The limits for a trigger are stricter, since it can be held halfway.
const TRIGGER_SETTLES: (f32, Duration) = (0.05, Duration::from_secs(1));

/// The axes that one pad has reported.
#[derive(Default)]
pub(super) struct Axes(HashMap<GamepadAxis, Reading>);

struct Reading {
    value: f32,
    /// Where the axis rests: at −1, 0 or 1.
    rest: f32,
    /// When it was last away from the middle.
    last_away: Duration,
}

fn is_trigger(axis: GamepadAxis) -> bool {
    matches!(axis, GamepadAxis::LeftZ | GamepadAxis::RightZ)
}

impl Axes {
    /// Takes an axis's new value.
    pub fn report(&mut self, axis: GamepadAxis, value: f32, now: Duration) {
        if !value.is_finite() {
            return;
        }
        let end = |value: f32| value.signum() * f32::from(value.abs() > FAR);
        self.settle(now);
        let reading = self.0.entry(axis).or_insert(Reading {
            value,
            rest: end(value),
            last_away: now,
        });
        // A trigger that is only on or off is first heard of when it is on.
        if reading.rest > 0.0 && reading.value > FAR && value < -FAR {
            reading.rest = -1.0;
        }
        reading.value = value.clamp(-1.0, 1.0);
    }

    /// Notices the axes that have come to rest in the middle.
    pub fn settle(&mut self, now: Duration) {
        for (axis, reading) in &mut self.0 {
            let (near, long) = if is_trigger(*axis) {
                TRIGGER_SETTLES
            } else {
                STICK_SETTLES
            };
            if reading.value.abs() > near {
                reading.last_away = now;
            } else if now >= reading.last_away + long {
                reading.rest = 0.0;
            }
        }
    }

    /// How far an axis has been moved this way, from 0 to 1.
    pub fn amount(&self, tilt: Tilt) -> f32 {
        let Some((axis, sign)) = tilt.axis() else {
            return 0.0;
        };
        match self.0.get(&axis) {
            Some(&Reading {
                value, rest: 0.0, ..
            }) => (value * sign).max(0.0),
            Some(end) if end.rest == -sign && is_trigger(axis) => (end.value * sign + 1.0) / 2.0,
            _ => 0.0,
        }
    }

    /// Whether an axis is taken to rest at one of its ends.
    pub fn rests_at_an_end(&self, axis: GamepadAxis) -> bool {
        self.0.get(&axis).is_some_and(|reading| reading.rest != 0.0)
    }

    /// The left stick, with up positive.
    pub fn left_stick(&self) -> Vec2 {
        Vec2::new(
            self.amount(Tilt::LeftStickRight) - self.amount(Tilt::LeftStickLeft),
            self.amount(Tilt::LeftStickUp) - self.amount(Tilt::LeftStickDown),
        )
    }
}
