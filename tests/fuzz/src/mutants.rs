//! A quick run of the checks, on seeded mutants of sound files and on what the fuzzer has found.

use deflection_game::{Mode, assets::CHALLENGES};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice, seq::IndexedRandom};

use crate::{READERS, game};

const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1e39",
    "1e-46",
    "4294967295",
    "18446744073709551615",
    "nan",
    "-inf",
    "0.5",
    "255",
    "null",
    "\"é\"",
];
const SCRAPS: &[&str] = &[
    "[",
    "]",
    "{",
    "}",
    "\"",
    ",",
    "=",
    ".",
    "\n",
    "\0",
    "`",
    "é",
    "\u{FEFF}",
    "[[saucer]]\n",
    "\u{1b}[2J",
];

fn mutate(sound: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..dice.random_range(1..3) {
        let at = dice.random_range(0..bytes.len());
        let end = (at + dice.random_range(0..40)).min(bytes.len());
        let (cut, put) = match dice.random_range(0..8) {
            0 => (at..at + 1, vec![dice.random()]),
            1 => (at..end.min(bytes.len() - 1), Vec::new()),
            2 => (at..at, bytes[at..end].to_vec()),
            3 => (at..at, SCRAPS.choose(dice).unwrap().as_bytes().to_vec()),
            // Most mutations swap one number for another, which gets past the parser.
            _ => {
                let is_digit = |byte: &&u8| byte.is_ascii_digit() || b".-".contains(byte);
                let start = at
                    + bytes[at..]
                        .iter()
                        .take_while(|byte| !byte.is_ascii_digit())
                        .count();
                let start = start - bytes[..start].iter().rev().take_while(is_digit).count();
                (
                    start..start + bytes[start..].iter().take_while(is_digit).count(),
                    NUMBERS.choose(dice).unwrap().as_bytes().to_vec(),
                )
            }
        };
        bytes.splice(cut, put);
    }
    bytes
}

/// Feeds mutants to a check, which says whether each was accepted.
fn fuzz(name: &str, samples: &[impl AsRef<[u8]>], rounds: u32, check: impl Fn(&[u8]) -> bool) {
    let effort: u32 =
        std::env::var("DEFLECTION_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (mut dice, rounds) = (Dice::seed_from_u64(0), rounds * effort);
    let mutants =
        (0..rounds).map(|_| mutate(samples.choose(&mut dice).unwrap().as_ref(), &mut dice));
    let accepted = mutants.filter(|mutant| check(mutant)).count();
    assert!(
        (1..rounds as usize).contains(&accepted),
        "{name}: {accepted} of {rounds}"
    );
}

#[test]
fn the_seeds_pass_and_so_does_all_that_the_fuzzer_has_found() {
    for reader in READERS {
        let accepted = reader
            .inputs()
            .into_iter()
            .filter(|input| (reader.check)(input));
        assert!(accepted.count() > 0, "{}", reader.name);
    }
}

#[test]
fn every_reader_survives_mutants() {
    // Each input of `packets` plays a game of three, and `deflection_net` has mutants of its own.
    for reader in READERS.iter().filter(|reader| reader.name != "packets") {
        fuzz(reader.name, &reader.inputs(), 400, reader.check);
    }
}

#[test]
fn the_scenario_loader_survives_mutants_of_the_challenges() {
    let samples = Vec::from_iter(CHALLENGES.iter().map(|challenge| challenge.bytes));
    fuzz("challenges", &samples, 600, game::scenario);
}

#[test]
fn the_rules_loader_survives_mutants_of_the_rules_of_the_campaign_and_of_versus() {
    let campaign = &include_bytes!("../../../assets/rules/campaign.toml")[..];
    let components = &include_bytes!("../../../assets/rules/components.toml")[..];
    let versus = &include_bytes!("../../../assets/rules/versus.toml")[..];
    for (mode, samples, rounds) in [
        (Mode::Campaign, &[campaign, components][..], 300),
        (Mode::Versus, &[versus], 300),
        // Another mode's game has no use for them, and must refuse or ignore them.
        (Mode::Classic, &[components], 50),
    ] {
        fuzz(&mode.to_string(), samples, rounds, |bytes| {
            game::rules_over(mode, bytes)
        });
    }
}
