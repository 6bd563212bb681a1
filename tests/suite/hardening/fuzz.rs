//! Mutates sound files. Each result must be refused with a message, or else run.

use std::io::{Read, Write};

use deflection_game::{
    Game, Inputs, Mode, Setup, Source, assets::CHALLENGES, replay::Replay, rules::RuleSheet,
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rand::{RngExt, seq::IndexedRandom};

use super::fault;
use crate::support::{Dice, dice, effort};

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

/// Feeds mutants to `read`, which gives the message of a refusal.
fn fuzz(samples: &[&[u8]], rounds: u32, read: impl Fn(Source) -> Result<(), String>) {
    let (mut dice, mut accepted) = (dice(0), 0);
    for _ in 0..rounds * effort() {
        let mutant = mutate(samples.choose(&mut dice).unwrap(), &mut dice);
        match read(Source::new("mutant", &mutant)) {
            Ok(()) => accepted += 1,
            Err(message) => assert!(
                message.starts_with("mutant: ")
                    && message.len() < 2000
                    && !message.contains(char::is_control),
                "{message:?}"
            ),
        }
    }
    assert!((1..rounds * effort()).contains(&accepted));
}

fn run(setup: &Setup) {
    let mut game = Game::new(setup);
    (0..5).for_each(|_| game.step(&Inputs::default()));
    assert_eq!(fault(&game.frame()), None);
}

#[test]
fn the_scenario_loader_survives_mutants() {
    let mut samples: Vec<_> = CHALLENGES.iter().map(|challenge| challenge.bytes).collect();
    samples.extend([include_bytes!("../../fixtures/v1/scenario.toml").as_slice(); 6]);
    fuzz(&samples, 1000, |source| {
        Setup::load(source, None)
            .map(|setup| run(&setup))
            .map_err(|error| error.to_string())
    });
}

#[test]
fn the_rules_loader_survives_mutants() {
    let sheet = RuleSheet::of(Mode::Orbit);
    fuzz(&[sheet.to_toml().as_bytes()], 1000, |source| {
        let sheet = sheet
            .clone()
            .with_file(source)
            .map_err(|error| error.to_string())?;
        run(&Setup::whole_game(Mode::Orbit, sheet, 0, 1));
        Ok(())
    });
}

#[test]
fn the_replay_reader_survives_mutants_of_the_file_and_of_what_it_unpacks_to() {
    let read = |source: Source| {
        let replay = Replay::read(source).map_err(|error| error.to_string())?;
        for tick in (0..=replay.track.ticks()).step_by(45).take(20) {
            assert!(
                replay
                    .track
                    .frame(tick)
                    .bodies
                    .iter()
                    .all(|body| body.position.is_finite())
            );
            assert!(replay.track.events(tick).len() < 1000);
        }
        replay
            .setup("mutant")
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let (packed, mut unpacked) = (include_bytes!("../../fixtures/v1/game.replay"), Vec::new());
    GzDecoder::new(&packed[..])
        .read_to_end(&mut unpacked)
        .unwrap();
    fuzz(&[packed], 500, read);
    fuzz(&[&unpacked], 500, |source| {
        let mut packer = GzEncoder::new(Vec::new(), Compression::none());
        packer.write_all(source.bytes).unwrap();
        read(Source::new("mutant", &packer.finish().unwrap()))
    });
}
