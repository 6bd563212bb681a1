//! The rules and challenges, embedded so that the binary runs from any folder.

use deflection_game::{Mode, Source, rules::RuleBook};

macro_rules! embed {
    ($folder:literal, $name:literal) => {
        Source::new(
            $name,
            include_bytes!(concat!("../assets/", $folder, "/", $name, ".toml")),
        )
    };
}

pub const RULES: RuleBook = RuleBook {
    base: &[
        embed!("rules", "classic"),
        embed!("rules", "torpedoes"),
        embed!("rules", "raiders"),
    ],
    modes: &[
        (Mode::Hunter, embed!("rules", "hunter")),
        (Mode::Orbit, embed!("rules", "orbit")),
        (Mode::Range, embed!("rules", "range")),
    ],
};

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
];
