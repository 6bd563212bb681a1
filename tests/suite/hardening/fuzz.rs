//! A quick run of the checks of `tests/fuzz/`, on seeded mutants of sound files and on what `cargo fuzz` has found.

use std::{fs, io::Read};

use deflection_game::{Mode, assets::CHALLENGES, rules::RuleSheet};
use flate2::read::GzDecoder;
use rand::{RngExt, seq::IndexedRandom};

use super::checks;
use crate::support::{Dice, dice, effort, in_repository};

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
fn fuzz(samples: &[&[u8]], rounds: u32, check: fn(&[u8]) -> bool) {
    let (mut dice, rounds) = (dice(0), rounds * effort());
    let mutants = (0..rounds).map(|_| mutate(samples.choose(&mut dice).unwrap(), &mut dice));
    let accepted = mutants.filter(|mutant| check(mutant)).count();
    assert!((1..rounds as usize).contains(&accepted));
}

#[test]
fn the_scenario_loader_survives_mutants() {
    let mut samples: Vec<_> = CHALLENGES.iter().map(|challenge| challenge.bytes).collect();
    samples.extend([include_bytes!("../../fixtures/v1/scenario.toml").as_slice(); 6]);
    samples.push(include_bytes!("../../fixtures/v2/orbit-coop.toml"));
    fuzz(&samples, 1000, checks::scenario);
}

#[test]
fn the_rules_loader_survives_mutants() {
    fuzz(
        &[RuleSheet::of(Mode::Orbit).to_toml().as_bytes()],
        600,
        checks::rules,
    );
}

#[test]
fn both_survive_mutants_of_a_run_and_of_the_rules_of_the_campaign_and_of_versus() {
    let runs = [
        &include_bytes!("../../fuzz/seeds/scenario/campaign.toml")[..],
        include_bytes!("../../fuzz/seeds/scenario/boss.toml"),
    ];
    assert!(runs.into_iter().all(checks::scenario));
    fuzz(&runs, 400, checks::scenario);
    let rules = [
        &include_bytes!("../../../assets/rules/campaign.toml")[..],
        include_bytes!("../../../assets/rules/components.toml"),
    ];
    fuzz(&rules, 300, |bytes| {
        checks::rules_over(Mode::Campaign, bytes)
    });
    let versus = &include_bytes!("../../../assets/rules/versus.toml")[..];
    fuzz(&[versus], 300, |bytes| {
        checks::rules_over(Mode::Versus, bytes)
    });
    // Another mode's game has no use for them, and must refuse or ignore them.
    fuzz(&rules[1..], 50, |bytes| {
        checks::rules_over(Mode::Classic, bytes)
    });
}

#[test]
fn the_replay_reader_survives_mutants_of_the_file_and_of_what_it_unpacks_to() {
    for packed in [
        &include_bytes!("../../fixtures/v1/game.replay")[..],
        include_bytes!("../../fixtures/v2/harmless.replay"),
    ] {
        let mut unpacked = Vec::new();
        GzDecoder::new(packed).read_to_end(&mut unpacked).unwrap();
        fuzz(&[packed, &unpacked], 500, checks::replay);
    }
}

#[test]
fn the_interactive_game_survives_mutant_lines() {
    fuzz(
        &[include_bytes!("../../fuzz/seeds/interactive/lines")],
        300,
        checks::interactive,
    );
}

#[test]
fn the_seeds_pass_and_so_does_all_that_cargo_fuzz_has_found() {
    for (target, check) in [
        ("scenario", checks::scenario as fn(&[u8]) -> bool),
        ("rules", checks::rules),
        ("replay", checks::replay),
        ("interactive", checks::interactive),
        ("packets", deflection_net::fuzz::packets),
    ] {
        let files = fs::read_dir(in_repository(format!("tests/fuzz/seeds/{target}"))).unwrap();
        let accepted =
            files.filter(|file| check(&fs::read(file.as_ref().unwrap().path()).unwrap()));
        assert!(accepted.count() > 0, "{target}");
    }
}
