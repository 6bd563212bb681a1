//! Which row has the focus, and how far the page is scrolled.

use bevy::prelude::*;

/// Where the player is on a page.
#[derive(Resource, Debug, Default, Clone, Copy)]
pub struct Focus {
    /// The control in focus, counting those of the body.
    pub row: usize,
    /// The cell in focus, in a row that has cells.
    pub column: usize,
    /// How far the body has been scrolled, in the canvas's units.
    pub(super) scroll: f32,
    /// Whether the pointer was used last. Then the focus keeps within view, and otherwise the view
    /// follows the focus.
    pub(super) is_by_pointer: bool,
}

impl Focus {
    /// Goes to a row, and brings it into view.
    pub fn move_to(&mut self, row: usize) {
        (self.row, self.is_by_pointer) = (row, false);
    }
}
