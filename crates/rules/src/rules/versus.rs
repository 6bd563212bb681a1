//! The keys of `[versus]`.

use super::{Planet, Rules};
use crate::{ArenaKind, Difficulty, limits::*};

tables! {
    Versus {
        wins: u32 = "ordinal",
        arenas: Vec<ArenaKind> = "arenas",
        start: f32 = "spacing",
        truce: f32 = "seconds",
        last_shots: f32 = "seconds",
        time_limit: f32 = "life",
        interval: f32 = "life",
        rocks: u32 = "pile",
        sun: Planet,
        planet: Planet,
        moons: Moons,
        ring: Ring,
        easy: Strength,
        normal: Strength,
        hard: Strength,
    }
    Moons {
        count: u32 = "moon_count",
        orbit: f32 = "spacing",
        gm: f32 = "gm",
        radius: f32 = "radius",
    }
    Ring {
        after: f32 = "seconds",
        closing: f32 = "life",
        radius: f32 = "distance",
        radius_in_orbit: f32 = "distance",
        grace: f32 = "life",
    }
    Strength {
        reaction: f32 = "reaction",
        error: f32 = "angle",
        fire_every: f32 = "reload",
        notices: f32 = "share",
        distance: f32 = "distance",
        shoots: bool,
        stores: bool,
    }
}

impl Versus {
    /// The keys of the computer pilot of this strength.
    pub fn strength(&self, strength: Difficulty) -> &Strength {
        match strength {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

impl Rules {
    /// The keys of Versus, in a game of it.
    pub fn versus(&self) -> &Versus {
        const PRESENT: &str = "the mode's own rules give them, and no file can take a key away";
        self.versus.as_ref().expect(PRESENT)
    }
}
