//! How hard a game is.

use crate::files::names::named;

named! {
    /// A layer of rules over a mode's own.
    #[derive(Default)]
    pub enum Difficulty ("difficulty") {
        /// A ship that takes several hits, and slower enemies.
        Easy = "easy",
        /// The mode's own rules.
        #[default]
        Normal = "normal",
        /// Squads, guns that learn, and enemies that keep getting quicker.
        Hard = "hard",
    }
}
