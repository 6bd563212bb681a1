//! Several players at one machine: who holds which half of the keyboard, and which pad.

use std::time::Duration;

use bevy::prelude::*;
use deflection_rules::MAX_PLAYERS;
use deflection_store::{Control, Half};

use crate::Press;

/// A pad that the system shows twice reports each press twice, within this time.
const TWIN: Duration = Duration::from_millis(120);

/// What one of several players flies with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Controller {
    Keys(Half),
    Pad(Entity),
    /// A pad that has gone. Its seat waits for it, or for any pad that has no seat.
    Unplugged(Entity),
}

/// The players who have joined, in the order of their ships. With nobody in it, the whole keyboard
/// and one pad fly one ship.
#[derive(Resource, Default)]
pub struct Party {
    members: Vec<Controller>,
    /// While there are fewer members than this, a press joins.
    pub room: usize,
    /// The members' pads' latest presses.
    recent: Vec<(Control, Duration)>,
}

/// What became of a press.
pub(super) enum Heard {
    /// It is this player's.
    From(usize),
    /// It took a seat, or was a second report of another press.
    Spent,
    /// It came from a device that no member holds.
    Outside,
}

impl Party {
    /// Who has joined.
    pub fn members(&self) -> &[Controller] {
        &self.members
    }

    /// Gives up a seat. Those after it move up.
    pub fn leave(&mut self, player: usize) {
        if player < self.members.len() {
            self.members.remove(player);
        }
    }

    /// The first player whose pad is unplugged.
    pub fn unplugged(&self) -> Option<usize> {
        (self.members.iter()).position(|member| matches!(member, Controller::Unplugged(_)))
    }

    pub(super) fn player_with(&self, controller: Controller) -> Option<usize> {
        self.members.iter().position(|member| *member == controller)
    }

    pub(super) fn hear_key(&mut self, half: Half) -> Heard {
        match self.player_with(Controller::Keys(half)) {
            Some(player) => Heard::From(player),
            None => self.join(Controller::Keys(half)),
        }
    }

    pub(super) fn hear_pad(&mut self, pad: Entity, press: &Press, now: Duration) -> Heard {
        self.recent.retain(|(_, at)| now <= *at + TWIN);
        let noted = press.control.map(|control| (control, now));
        if let Some(player) = self.player_with(Controller::Pad(pad)) {
            self.recent.extend(noted);
            return Heard::From(player);
        }
        if self.members.is_empty() && self.room == 0 {
            return Heard::Outside;
        }
        // A stick that is nudged takes no seat, and east is the way out of the joining screen.
        let control = match press.control {
            Some(control) if self.recent.iter().any(|(recent, _)| *recent == control) => {
                return Heard::Spent;
            }
            Some(Control::Button(GamepadButton::East)) => return Heard::Outside,
            Some(control @ Control::Button(_)) => control,
            _ => return Heard::Spent,
        };
        let heard = match self.unplugged() {
            Some(player) => {
                self.members[player] = Controller::Pad(pad);
                Heard::Spent
            }
            None => self.join(Controller::Pad(pad)),
        };
        if matches!(heard, Heard::Spent) {
            self.recent.push((control, now));
        }
        heard
    }

    /// Notes that a pad has come or gone, and says whether it is a member's.
    pub(super) fn set_plugged(&mut self, pad: Entity, is_plugged: bool) -> bool {
        let (from, to) = if is_plugged {
            (Controller::Unplugged(pad), Controller::Pad(pad))
        } else {
            (Controller::Pad(pad), Controller::Unplugged(pad))
        };
        let member = self.members.iter_mut().find(|member| **member == from);
        member.map(|member| *member = to).is_some()
    }

    fn join(&mut self, controller: Controller) -> Heard {
        if self.members.len() >= self.room.min(MAX_PLAYERS) {
            return Heard::Outside;
        }
        self.members.push(controller);
        Heard::Spent
    }
}
