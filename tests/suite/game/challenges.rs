//! Each challenge can be won, with some slack in timing, and not without looking.

use deflection_game::{Event, Game, Setup, assets::CHALLENGES, scenario::Key};
use deflection_physics::ticks;

use super::blind::{Blind, wins};
use crate::support::{play, setup};

/// A solution still wins when all of it is this many ticks early or late.
const SLACK: i64 = 6;

/// Each challenge's name, and its text with its solution after it.
fn solved() -> impl Iterator<Item = (&'static str, String)> {
    CHALLENGES.iter().map(|challenge| {
        let solution =
            std::fs::read_to_string(format!("tests/solutions/{}.toml", challenge.name)).unwrap();
        let text = format!("{}\n{solution}", challenge.text().unwrap());
        (challenge.name, text)
    })
}

#[test]
fn each_challenge_is_won_by_its_solution() {
    assert_eq!(CHALLENGES.len(), 12);
    for (name, text) in solved() {
        let decided = play(&text)
            .each(|event| matches!(event, Event::Won | Event::Lost).then(|| event.clone()));
        assert!(
            matches!(&decided[..], [(_, Event::Won)]),
            "{name}: {decided:?}"
        );
    }
}

#[test]
fn a_solution_wins_a_tenth_of_a_second_early_or_late() {
    for (name, text) in solved() {
        let mut setup = setup(&text);
        let inputs = std::mem::take(&mut setup.scenario.inputs);
        for late in [-SLACK, -SLACK / 2, SLACK / 2, SLACK] {
            let is_down = |key: Key, tick: u64| {
                inputs.iter().any(|input| {
                    let span = i64::from(ticks(input.from))..i64::from(ticks(input.to.unwrap()));
                    input.hold.contains(&key) && span.contains(&(tick as i64 - late))
                })
            };
            assert!(wins(&mut Game::new(&setup), is_down), "{name}, {late} late");
        }
    }
}

#[test]
fn no_constant_or_blindly_repeated_input_wins_a_challenge() {
    let winners = |source| {
        let setup = Setup::load(source, None).unwrap();
        let (mut game, mut all) = (Game::new(&setup), Blind::all(&setup));
        let start = game.snapshot();
        assert!(all.len() > 150);
        all.retain(|blind| {
            game.restore(&start);
            wins(&mut game, |key, tick| blind.is_down(key, tick))
        });
        assert!(all.is_empty(), "{} is won by {all:?}", source.name);
    };
    std::thread::scope(|threads| {
        for source in CHALLENGES {
            threads.spawn(move || winners(*source));
        }
    });
}
