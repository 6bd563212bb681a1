//! Keys and thumbs that were flying the ship when the game stopped, and so are not meant for a menu.

use deflection_store::{Action, Control};

use crate::prelude::*;

/// For this many seconds after play stops by itself, no key that flies the ship does anything.
const SURPRISE: f32 = 0.9;
/// A key that was flying the ship does nothing until it has been left alone for this many seconds.
const QUIET: f32 = 1.5;

/// Tells which presses are left over. Its times are the game's seconds, which a stalled
/// frame does not use up.
#[derive(Resource, Default)]
pub(super) struct Leftovers {
    /// When the ship was last being flown, unless the player has turned to the menus since.
    flown_at: Option<f32>,
    /// When each key or button that flies was last pressed. Repeats and sticks are `None`.
    in_use: Vec<(Option<Control>, f32)>,
}

impl Leftovers {
    /// Notes a frame in which a page is on screen, and whether that is the game itself.
    pub fn begin_frame(&mut self, is_game: bool, now: f32) {
        if is_game {
            self.flown_at = Some(now);
        }
        self.in_use.retain(|(_, at)| now < at + QUIET);
    }

    /// Notes a press, and says whether it is to be ignored.
    pub fn takes(&mut self, press: &Press, bindings: &Bindings, is_game: bool, now: f32) -> bool {
        let is_flying = |action| !matches!(action, Action::Pause | Action::Gizmos);
        // A key has a player only if it is on their half of a shared keyboard.
        let flies = press.player.is_some() && press.key().is_some()
            || (press.control).is_none_or(|control| bindings.actions(control).any(is_flying));
        let mut in_use = self.in_use.iter();
        let is_in_use = in_use.any(|(control, _)| *control == press.control);
        if flies && (is_game || is_in_use || self.is_sudden(now)) {
            self.in_use.retain(|(control, _)| *control != press.control);
            self.in_use.push((press.control, now));
            return !is_game;
        }
        false
    }

    /// Whether play has only just stopped by itself.
    pub fn is_sudden(&self, now: f32) -> bool {
        self.flown_at.is_some_and(|at| now < at + SURPRISE)
    }

    /// The player has pressed something on purpose, and so knows that the ship is not being flown.
    pub fn stop_flying(&mut self) {
        self.flown_at = None;
        self.in_use.clear();
    }
}
