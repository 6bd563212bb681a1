//! Whose ship was lost, and how the debrief speaks of them.

use deflection_canvas::{Pen, palette};

/// The number of the player whose ship was lost, counted from 0, unless there is only one player.
#[derive(Debug, Clone, Copy)]
pub struct Victim(pub Option<usize>);

impl Victim {
    /// "you", or "player 2".
    pub fn name(self) -> String {
        (self.0).map_or("you".to_owned(), |player| format!("player {}", player + 1))
    }

    /// "your ship", or "player 2's ship".
    pub fn ship(self) -> String {
        match self.0 {
            Some(_) => format!("{}'s ship", self.name()),
            None => "your ship".to_owned(),
        }
    }

    /// The pen of their ship.
    pub fn pen(self) -> Pen {
        palette::player(self.0.unwrap_or(0))
    }
}
