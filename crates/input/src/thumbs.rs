//! The controls on a touch screen: a stick for the left thumb, and buttons for the right.

use bevy::{input::touch::TouchPhase, prelude::*};
use deflection_store::Action;

/// In the canvas's units: the radii of the stick, of the fire button, of Deflect and of each other button.
const STICK: f32 = 78.0;
const FIRE: f32 = 58.0;
const DEFLECT: f32 = 44.0;
const SMALL: f32 = 34.0;
/// The space between the controls and the window's edges.
const MARGIN: f32 = 20.0;
/// A thumb that lands this many radii from the middle of a control still takes it.
const REACH: f32 = 1.5;
/// In a window that is narrower than `NARROW`, the controls are raised by `LIFT` to clear the footer.
const NARROW: f32 = 820.0;
const LIFT: f32 = 110.0;
/// As shares of the stick's radius: where turning begins and is full, and where thrust begins.
const TURNING: [f32; 2] = [0.16, 0.7];
const THRUSTING: f32 = 0.34;
/// A stick that points thrusts from this share of its radius.
pub const RIM: f32 = 0.7;

/// A round control.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TouchButton {
    /// What it works. For the stick, that is [`Action::Thrust`].
    pub action: Action,
    pub centre: Vec2,
    pub radius: f32,
}

/// The controls that are on offer, and the fingers on them.
#[derive(Resource, Default)]
pub struct TouchControls {
    /// Whether the stick points. If not, it turns left and right.
    pub is_pointing: bool,
    buttons: Vec<TouchButton>,
    /// Whether they have been offered since the last frame's input.
    is_offered: bool,
    /// Whether they are on screen. Hidden ones take no new finger, since it may be meant for what is in
    /// their place.
    is_shown: bool,
    /// Each finger that is on none of them, and where it is.
    resting: Vec<(u64, Vec2)>,
    /// Each finger that has taken a control, and where it is now.
    fingers: Vec<(u64, TouchButton, Vec2)>,
    /// The presses that no tick has taken yet.
    taps: Vec<Action>,
}

impl TouchControls {
    /// Offers the stick, firing and hyperspace for a frame, and these stores, on a canvas of this size.
    pub fn offer(&mut self, half: Vec2, stores: impl IntoIterator<Item = Action>) {
        let floor = MARGIN - half.y + if 2.0 * half.x < NARROW { LIFT } else { 0.0 };
        let control = |action, centre, radius| TouchButton {
            action,
            centre,
            radius,
        };
        let fire = vec2(half.x - MARGIN - FIRE, floor + FIRE);
        let small = |action| {
            let offset = match action {
                Action::Hyperspace => vec2(22.0, 112.0),
                Action::Deflect => vec2(-114.0, -12.0),
                Action::Decoy => vec2(-56.0, 150.0),
                _ => vec2(-76.0, 74.0),
            };
            let radius = if action == Action::Deflect {
                DEFLECT
            } else {
                SMALL
            };
            control(action, fire + offset, radius)
        };
        let stick = vec2(MARGIN + STICK - half.x, floor + STICK);
        self.buttons = vec![
            control(Action::Thrust, stick, STICK),
            control(Action::Fire, fire, FIRE),
        ];
        (self.buttons).extend([Action::Hyperspace].into_iter().chain(stores).map(small));
        self.is_offered = true;
    }

    /// The controls that are on offer.
    pub fn buttons(&self) -> &[TouchButton] {
        &self.buttons
    }

    /// Whether a finger is on this control.
    pub fn holds(&self, action: Action) -> bool {
        self.fingers
            .iter()
            .any(|(_, control, _)| control.action == action)
    }

    /// How far the stick is pushed, in shares of its radius.
    pub fn push(&self) -> Vec2 {
        let mut fingers = self.fingers.iter().rev();
        let finger = fingers.find(|(_, control, _)| control.action == Action::Thrust);
        finger.map_or(Vec2::ZERO, |(_, control, at)| {
            (*at - control.centre) / control.radius
        })
    }

    /// The stick's turn, from −1 to 1 and anticlockwise.
    pub fn turn(&self) -> f32 {
        if self.is_pointing {
            return 0.0;
        }
        let (push, [from, full]) = (self.push().x, TURNING);
        -((push.abs() - from) / (full - from))
            .clamp(0.0, 1.0)
            .copysign(push)
    }

    /// The way that the stick points, if it does.
    pub(super) fn way(&self) -> Option<Vec2> {
        Some(self.push()).filter(|push| self.is_pointing && push.length() > TURNING[0])
    }

    /// Whether the stick is pushed up or, if it points, to its rim.
    pub fn thrusts(&self) -> bool {
        if self.is_pointing {
            self.push().length() > RIM
        } else {
            self.push().y > THRUSTING
        }
    }

    /// Withdraws the controls unless they have been offered again. A finger that is on one keeps it
    /// until it lifts, so that it presses nothing on the next screen. When they come, a thumb that is
    /// waiting where the stick or Fire is takes that.
    pub(super) fn begin_frame(&mut self, is_touched: bool) {
        let is_offered = std::mem::take(&mut self.is_offered);
        if !is_offered {
            self.buttons.clear();
            self.taps.clear();
        }
        let was_shown = std::mem::replace(&mut self.is_shown, is_offered && is_touched);
        if self.is_shown && !was_shown {
            for (id, at) in std::mem::take(&mut self.resting) {
                let is_held =
                    |control: &TouchButton| matches!(control.action, Action::Thrust | Action::Fire);
                let control = self.control_at(at).filter(is_held);
                self.fingers
                    .extend(control.map(|control| (id, control, at)));
            }
        }
    }

    fn control_at(&self, at: Vec2) -> Option<TouchButton> {
        let radii = |control: &TouchButton| control.centre.distance(at) / control.radius;
        let nearest = self
            .buttons
            .iter()
            .min_by(|a, b| radii(a).total_cmp(&radii(b)));
        nearest
            .copied()
            .filter(|control| self.is_shown && radii(control) < REACH)
    }

    /// Follows a finger, and says whether it is one of these controls'.
    pub(super) fn follow(&mut self, id: u64, phase: TouchPhase, at: Vec2) -> bool {
        self.resting.retain(|(finger, _)| *finger != id);
        let known = self.fingers.iter().position(|(finger, ..)| *finger == id);
        let mut control = known.map(|index| self.fingers.remove(index).1);
        if phase == TouchPhase::Started {
            control = self.control_at(at);
            let action = control.map(|control| control.action);
            (self.taps).extend(action.filter(|action| *action != Action::Thrust));
        }
        match (phase, control) {
            (TouchPhase::Ended | TouchPhase::Canceled, _) => {}
            (_, Some(control)) => self.fingers.push((id, control, at)),
            (_, None) => self.resting.push((id, at)),
        }
        control.is_some()
    }

    /// Takes one press of a button, if there is one.
    pub(super) fn take_tap(&mut self, action: Action) -> bool {
        let found = self.taps.iter().position(|tapped| *tapped == action);
        found.map(|index| self.taps.remove(index)).is_some()
    }

    /// Forgets every finger, when the window may not hear of their lifting.
    pub(super) fn let_go(&mut self) {
        self.fingers.clear();
        self.resting.clear();
    }
}
