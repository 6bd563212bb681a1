//! What comes to the game from outside it.

use bevy::prelude::*;

use crate::file::File;

/// Something that the desktop or the page has for the game.
#[derive(Message)]
pub enum Arrival {
    /// A file that was dropped or picked.
    File(File),
    /// Something that went wrong, to tell the player.
    Trouble(String),
    /// Another tab or copy of the game may have saved something.
    SavesChanged,
    /// The browser has left full screen by itself, or has not entered it.
    LeftFullScreen,
}

impl Arrival {
    /// The largest file that is worth reading. One that is larger arrives with a byte more than this.
    pub const MOST_BYTES: usize = 256 << 20;
}
