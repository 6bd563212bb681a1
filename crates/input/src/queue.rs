//! The queue in which input waits until a screen takes it.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::Press;

/// One thing that the player did.
#[derive(Debug, Clone, Copy)]
pub enum InputEvent {
    Press(Press),
    Pointer(PointerEvent),
}

/// Input that nothing has taken yet, oldest first. None is lost, however slow the frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct InputQueue(VecDeque<InputEvent>);

/// What the pointer did. Points and distances are in the canvas's units.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PointerEvent {
    Moved(Vec2),
    /// The left button or a finger went down.
    Down(Vec2),
    /// The left button or the finger came up again.
    Up(Vec2),
    /// The mouse left the window, or the system took the touch for itself.
    Gone,
    /// The wheel turned, this far down the page.
    Scrolled(f32),
}
