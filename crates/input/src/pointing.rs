//! Steering by pointing: the ship turns to a bearing as fast as it can, and stops there.

use bevy::prelude::*;
use deflection_physics::{DT, turn_between};
use deflection_rules::frame::Frame;
use deflection_store::Action;

/// What the mouse's buttons do while it can steer.
pub(super) const MOUSE_BUTTONS: [(MouseButton, Action); 5] = [
    (MouseButton::Left, Action::Fire),
    (MouseButton::Right, Action::Thrust),
    (MouseButton::Middle, Action::Deflect),
    (MouseButton::Back, Action::Deflect),
    (MouseButton::Forward, Action::Deflect),
];
/// A cursor that is this near to the ship's middle, in the canvas's units, points nowhere.
const ON_THE_SHIP: f32 = 4.0;

/// The mouse as a way to fly. Points are on the canvas.
#[derive(Resource, Default)]
pub struct MouseAim {
    /// Where the ship was last drawn.
    pub ship: Option<Vec2>,
    /// Where the cursor is, from when it moves until something else steers.
    pub cursor: Option<Vec2>,
    /// For each action, whether there is a click that no tick has taken yet.
    pub(super) clicked: [bool; Action::ALL.len()],
}

impl MouseAim {
    /// The way from the ship to the cursor.
    pub(super) fn way(&self) -> Option<Vec2> {
        Some(self.cursor? - self.ship?).filter(|way| way.length() > ON_THE_SHIP)
    }
}

/// What pointing needs to know of a ship.
#[derive(Debug, Clone, Copy)]
pub struct Helm {
    heading: f32,
    turn_rate: f32,
}

impl Helm {
    /// The heading and the turn rate of this player's ship, if it is in the arena.
    pub fn of(frame: &Frame, player: usize) -> Option<Self> {
        Some(Self {
            heading: frame.ship(player)?.heading?,
            turn_rate: frame.players.get(player)?.turn_rate,
        })
    }

    /// The next tick's turn, from −1 to 1. The last step is only as large as is needed.
    pub(super) fn turn_toward(self, way: Vec2) -> f32 {
        let most = (self.turn_rate * DT).max(f32::EPSILON);
        (turn_between(self.heading, way.to_angle()) / most).clamp(-1.0, 1.0)
    }
}
