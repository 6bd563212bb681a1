//! Whose ship was lost, and how the debrief speaks of them.

use crate::{
    canvas::{Pen, palette},
    play::KEYBOARD_PLAYER,
};

/// The number of the player whose ship was lost, counted from 0.
#[derive(Debug, Clone, Copy)]
pub struct Victim(pub usize);

impl Victim {
    /// Whether it is the player at the keyboard, to whom advice is of use.
    pub fn is_reader(self) -> bool {
        self.0 == KEYBOARD_PLAYER
    }

    /// "you", or "player 2".
    pub fn name(self) -> String {
        match self.is_reader() {
            true => "you".to_owned(),
            false => format!("player {}", self.0 + 1),
        }
    }

    /// "your ship", or "player 2's ship".
    pub fn ship(self) -> String {
        match self.is_reader() {
            true => "your ship".to_owned(),
            false => format!("{}'s ship", self.name()),
        }
    }

    /// The pen of their ship.
    pub fn pen(self) -> Pen {
        palette::player(self.0)
    }
}
