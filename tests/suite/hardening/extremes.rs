//! Whatever the loader accepts, the game runs, records and plays back.

use deflection_game::{
    Cheat, Command, Game, Mode, Setup, Source,
    replay::{Recorder, Replay},
    rules::RuleSheet,
    run::SectorKind,
};
use proptest::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use toml::{Table, Value};

use super::fault;
use crate::masher::Masher;
use crate::support::{Dice, dice, generated_run, seeded};

/// Each limit's ends, and a few numbers between.
const NUMBERS: [f64; 18] = [
    0.0, 1e-30, 0.001, 0.01, 0.9, 1.0, 2.0, 60.0, 85.0, 100.0, 256.0, 1000.0, 4096.0, 10_000.0,
    32_768.0, 86_400.0, 1e6, 1e12,
];

/// Every key's dotted name, and its usual value.
fn keys(prefix: &str, table: &Table) -> Vec<(String, Value)> {
    let each = table.iter().flat_map(|(key, value)| match value {
        Value::Table(inner) => keys(&format!("{prefix}{key}."), inner),
        _ => vec![(format!("{prefix}{key}"), value.clone())],
    });
    each.collect()
}

fn extreme(usual: &Value, dice: &mut Dice) -> Value {
    match usual {
        Value::Boolean(_) => dice.random::<bool>().into(),
        Value::Array(items) => Value::Array(items.iter().map(|item| extreme(item, dice)).collect()),
        Value::String(_) => usual.clone(),
        _ => (*NUMBERS.choose(dice).unwrap()).into(),
    }
}

/// A scenario in which some keys, each of them accepted, have extreme values.
fn scenario(modes: &[Mode], seed: u64) -> String {
    let dice = &mut dice(seed);
    let mode = modes.choose(dice).unwrap();
    let pilot = ["auto", "script"].choose(dice).unwrap();
    let seat = match mode {
        Mode::Versus => String::new(),
        _ => format!("pilot = '{pilot}'\n"),
    };
    let mut text = format!(
        "mode = '{mode}'\nseed = {}\nwaves = {}\n{seat}",
        seed >> 1,
        dice.random_bool(0.8)
    );
    if *mode == Mode::Campaign {
        text += &generated_run(*SectorKind::ALL.choose(dice).unwrap(), 1, dice);
        text += "\n";
    }
    // Each try reads all the rules again, so none is spent on what is not in play.
    let run = text.clone();
    let is_in_play = |key: &str| match key.split('.').collect::<Vec<_>>()[..] {
        ["component", name, ..] | ["campaign", "sector" | "boss", name, ..] => run.contains(name),
        ["campaign", "ship", name, ..] => name == "scout",
        _ => true,
    };
    let (mut sheet, share) = (
        RuleSheet::of(*mode),
        *[0.03, 0.15, 0.6].choose(dice).unwrap(),
    );
    for (key, usual) in keys("", &sheet.to_toml().parse().unwrap()) {
        let tries = if dice.random_bool(share) && is_in_play(&key) {
            6
        } else {
            0
        };
        let mut lines = (0..tries).map(|_| format!("{key} = {}\n", extreme(&usual, dice)));
        let accepted = lines.find(|line| {
            sheet
                .clone()
                .with_file(Source::new("", line.as_bytes()))
                .map(|new| sheet = new)
                .is_ok()
        });
        text.extend(accepted.map(|line| format!("rules.{line}")));
    }
    for table in [
        "[ship]",
        "[[asteroid]]",
        "[[saucer]]\nace = true",
        "[[saucer]]",
        "[[missile]]",
        "[[torpedo]]",
        "[[raider]]",
    ] {
        let [x, y] = [(); 2].map(|()| {
            *[0.0, -1e-9, 128.0, 683.0, 384.0, 1e300]
                .choose(dice)
                .unwrap()
        });
        let [u, v] = [(); 2].map(|()| *[0.0, 1e-30, -100.0, 7000.0].choose(dice).unwrap());
        if table == "[ship]" && *mode == Mode::Versus {
            let placed = dice
                .random_bool(0.3)
                .then(|| format!("position = [{x:e}, {y:e}]\n"));
            let place = placed.as_deref().unwrap_or_default();
            text += &format!("[[player]]\npilot = '{pilot}'\n{place}[[player]]\npilot = 'auto'\n");
            // With nothing placed, Versus lays out its own arenas.
            if placed.is_none() {
                break;
            }
        } else if dice.random_bool(0.7) {
            text += &format!("{table}\nposition = [{x:e}, {y:e}]\nvelocity = [{u:e}, {v:e}]\n");
        }
    }
    text
}

/// Plays a scenario with random buttons. In the campaign the job is ended in time for the offers.
fn run(text: &str, seed: u64, ticks: u32) -> Result<(), TestCaseError> {
    let setup = Setup::load(Source::new("extreme", text.as_bytes()), None).unwrap();
    let (mut game, mut dice, mut masher) = (Game::new(&setup), dice(seed), Masher::of(&setup));
    let mut recorder = Recorder::new(&game.frame(), &game.take_events());
    for tick in 0..ticks {
        let mut inputs = masher.mash(&mut dice);
        (inputs.commands).extend((tick == 400).then_some(Command::Cheat(Cheat::SkipWave)));
        game.step(&inputs);
        let frame = game.frame();
        prop_assert_eq!(fault(&frame), None, "{}", text);
        prop_assert!(frame.bodies.len() < 30_000, "{}", text);
        let events = game.take_events();
        recorder.add(&game, &frame, &events);
    }
    let state = serde_json::to_string(&game.state(true)).unwrap();
    prop_assert!(!state.contains("null"), "{}", text);
    let bytes = recorder.finish(&setup, game.end()).to_bytes().unwrap();
    prop_assert_eq!(
        Replay::read(Source::new("extreme", &bytes)).err(),
        None,
        "{}",
        text
    );
    Ok(())
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(60) })]

    #[test]
    fn whatever_the_loader_accepts_the_game_runs(seed: u64) {
        let modes: Vec<_> = Mode::ALL.iter().copied().filter(|it| *it != Mode::Campaign).collect();
        run(&scenario(&modes, seed), seed, 200)?;
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(40) })]

    #[test]
    fn so_does_the_campaign_through_a_sector_and_its_offers(seed: u64) {
        run(&scenario(&[Mode::Campaign], seed), seed, 700)?;
    }
}
