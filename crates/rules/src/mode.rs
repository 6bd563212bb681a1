//! The ways to play.

use crate::files::names::named;

named! {
    /// A way to play.
    #[derive(Default)]
    pub enum Mode ("mode") {
        /// Asteroids, with saucers that lead their shots.
        #[default]
        Classic = "classic",
        /// Classic, with carriers that launch torpedoes.
        Hunter = "hunter",
        /// Raiders round a planet.
        Orbit = "orbit",
        /// Practice against each aimer and each law.
        Range = "range",
        /// A run through generated sectors, with a ship that is refitted between them.
        Campaign = "campaign",
        /// Two to four ships against each other, in rounds.
        Versus = "versus",
    }
}

impl Mode {
    /// Whether it can be hosted and joined. The range is for practice alone.
    pub fn can_be_played_online(self) -> bool {
        self != Self::Range
    }
}
