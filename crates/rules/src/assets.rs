//! The rules and challenges, embedded so that a game can be built with no files.

use crate::{Difficulty, Mode, Source};

macro_rules! embed {
    ($folder:literal, $name:literal) => {
        Source::new(
            $name,
            include_bytes!(concat!("../../../assets/", $folder, "/", $name, ".toml")),
        )
    };
}

/// Classic's rules, which between them give every key.
pub(crate) const BASE_RULES: &[Source] = &[
    embed!("rules", "classic"),
    embed!("rules", "torpedoes"),
    embed!("rules", "raiders"),
];

/// What each other mode changes.
pub(crate) const MODE_RULES: &[(Mode, Source)] = &[
    (Mode::Hunter, embed!("rules", "hunter")),
    (Mode::Orbit, embed!("rules", "orbit")),
    (Mode::Range, embed!("rules", "range")),
    (Mode::Campaign, embed!("rules", "campaign")),
    (Mode::Campaign, embed!("rules", "components")),
    (Mode::Campaign, embed!("rules", "mods")),
    (Mode::Campaign, embed!("rules", "ladder")),
    (Mode::Versus, embed!("rules", "versus")),
];

/// What each other difficulty changes: a table for `all` modes, and one for each.
pub(crate) const DIFFICULTY_RULES: &[(Difficulty, Source)] = &[
    (Difficulty::Easy, embed!("rules", "easy")),
    (Difficulty::Hard, embed!("rules", "hard")),
];

/// What the lesson changes in Classic.
pub(crate) const LESSON: Source = embed!("rules", "lesson");

/// What the sun setting lays over Classic's rules.
pub const SUN: Source = embed!("rules", "sun");

/// In the order that they are offered. Saved progress refers to them by name.
pub const CHALLENGES: &[Source] = &[
    embed!("challenges", "lead-the-target"),
    embed!("challenges", "over-the-edge"),
    embed!("challenges", "too-fast-to-lead"),
    embed!("challenges", "bait"),
    embed!("challenges", "dodge-the-ace"),
    embed!("challenges", "tail-chasers"),
    embed!("challenges", "false-lead"),
    embed!("challenges", "late-break"),
    embed!("challenges", "decoy"),
    embed!("challenges", "lure"),
    embed!("challenges", "falling"),
    embed!("challenges", "rendezvous"),
    embed!("challenges", "fool-the-learner"),
    embed!("challenges", "behind-the-moon"),
    embed!("challenges", "slingshot"),
];
