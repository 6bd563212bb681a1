//! Turns what one gamepad reports into presses.

use std::time::Duration;

use bevy::prelude::*;
use deflection_store::{Control, Tilt};

use crate::{Nav, Press, axes::Axes};

/// An axis counts as pressed past this, and as let go again only under [`LET_GO`]. The gap keeps
/// a trembling stick from pressing twice.
const PUSHED: f32 = 0.6;
const LET_GO: f32 = 0.35;
/// A stick repeats only if it is pushed this far, and nearly straight.
const FIRM: f32 = 0.85;
/// The time before a held direction repeats, and between repeats.
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(100);

const DIRECTIONS: [(Nav, Vec2); 4] = [
    (Nav::Left, Vec2::NEG_X),
    (Nav::Right, Vec2::X),
    (Nav::Up, Vec2::Y),
    (Nav::Down, Vec2::NEG_Y),
];

/// What is known of one pad since it was plugged in.
#[derive(Default)]
pub(super) struct Pad {
    pub axes: Axes,
    pushed: Vec<Tilt>,
    /// The direction in a menu that the left stick is held in, and the same for the directional pad.
    stick: Option<HeldWay>,
    dpad: Option<HeldWay>,
}

#[derive(Clone, Copy)]
struct HeldWay {
    nav: Nav,
    way: Vec2,
    repeats_at: Duration,
}

impl HeldWay {
    fn new(nav: Nav, way: Vec2, now: Duration) -> Self {
        Self {
            nav,
            way,
            repeats_at: now + FIRST_REPEAT,
        }
    }
}

/// The amounts at which an axis is let go and pressed. A wide dead zone moves both outward.
fn thresholds(dead_zone: f32) -> (f32, f32) {
    let let_go = LET_GO.max(dead_zone);
    (let_go, let_go + PUSHED - LET_GO)
}

impl Pad {
    /// A button went down or came up.
    pub fn button(&mut self, button: GamepadButton, is_down: bool, now: Duration) -> Option<Press> {
        let mut press = Press::of(Control::Button(button), false, None);
        let direction = DIRECTIONS
            .into_iter()
            .find(|(nav, _)| Some(*nav) == press.nav);
        match (direction, self.dpad) {
            (Some((nav, way)), None) if is_down => self.dpad = Some(HeldWay::new(nav, way, now)),
            (Some((nav, _)), Some(held)) if nav == held.nav => self.dpad = None,
            // The second half of a diagonal is no step of its own.
            (Some(_), _) => press.nav = None,
            (None, _) => {}
        }
        is_down.then_some(press)
    }

    /// The axes that have just been pushed, for the actions that are bound to them.
    pub fn tilts(&mut self, dead_zone: f32) -> Vec<Press> {
        let (let_go, pushed) = thresholds(dead_zone);
        self.pushed.retain(|tilt| self.axes.amount(*tilt) > let_go);
        let is_new = |tilt: &Tilt| self.axes.amount(*tilt) >= pushed && !self.is_pushed(*tilt);
        let new: Vec<_> = Tilt::all().filter(is_new).collect();
        self.pushed.extend(&new);
        new.into_iter()
            .map(|tilt| Press::of(Control::Axis(tilt), false, None))
            .collect()
    }

    /// Whether an axis has been pushed, and not let go.
    pub fn is_pushed(&self, tilt: Tilt) -> bool {
        self.pushed.contains(&tilt)
    }

    /// The step through a menu that the left stick has just made. It keeps its direction until it
    /// is let go, so a diagonal that wavers is still one step.
    pub fn step(&mut self, dead_zone: f32, now: Duration) -> Option<Press> {
        let (let_go, pushed) = thresholds(dead_zone);
        let stick = self.axes.left_stick();
        let is_still_held =
            |held: &HeldWay| stick.length() > let_go && stick.dot(held.way) > stick.length() / 4.0;
        self.stick = self.stick.filter(is_still_held);
        if self.stick.is_some() || stick.length() < pushed {
            return None;
        }
        let (nav, way) = DIRECTIONS
            .into_iter()
            .max_by(|a, b| stick.dot(a.1).total_cmp(&stick.dot(b.1)))?;
        self.stick = Some(HeldWay::new(nav, way, now));
        Some(Press::step(nav, false))
    }

    /// The repeat of a held direction, if one is due.
    pub fn repeat(&mut self, now: Duration) -> Option<Press> {
        let stick = self.axes.left_stick();
        let is_firm = |held: &&mut HeldWay| {
            stick.dot(held.way) >= FIRM.max(2.0 * stick.perp_dot(held.way).abs())
        };
        let held = self.dpad.as_mut().or(self.stick.as_mut().filter(is_firm))?;
        (now >= held.repeats_at).then(|| {
            held.repeats_at = now + NEXT_REPEAT;
            Press::step(held.nav, true)
        })
    }
}
