//! The arenas of Versus.

use crate::files::names::named;

named! {
    /// What a round of Versus is fought among.
    #[derive(Default)]
    pub enum ArenaKind ("arena") {
        /// Nothing.
        #[default]
        Open = "open",
        /// Drifting asteroids.
        Rocks = "rocks",
        /// The pull of a sun.
        Sun = "sun",
        /// A planet and its moons.
        Moons = "moons",
    }
}
