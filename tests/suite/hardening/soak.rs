//! Long games in every mode but the campaign, which has a soak of its own, at every difficulty and with
//! every number of players. At an effort of 1 they come to 40 minutes of play.

use std::ops::RangeInclusive;

use deflection_game::{Difficulty, Event, Game, Inputs, Kind, MAX_PLAYERS, Mode};

use super::fault;
use crate::masher::Masher;
use crate::support::{dice, effort, setup};

/// The most ticks that a player waits for a ship.
fn longest_wait(mode: Mode) -> u64 {
    match mode {
        // The rest of a round, and the pause after it.
        Mode::Versus => 75 * 60,
        // A slow crossing by a saucer, its shots, and patience.
        _ => 20 * 60,
    }
}

fn numbers_of_players(mode: Mode) -> RangeInclusive<usize> {
    match mode {
        Mode::Range => 1..=1,
        Mode::Versus => 2..=MAX_PLAYERS,
        _ => 1..=MAX_PLAYERS,
    }
}

fn soak(mode: Mode, difficulty: Difficulty, players: usize, is_mashed: bool, seed: u64) {
    let pilot = if is_mashed { "script" } else { "auto" };
    let name = format!("{mode}, {difficulty}, {players} {pilot}, seed {seed}");
    let rules = match mode {
        Mode::Classic if seed % 2 == 1 => "rules = { planet.gm = 1e6, ship.drag = 0 }",
        Mode::Versus => "rules.versus.wins = 1000",
        _ => "",
    };
    let setup = setup(&format!(
        "mode = '{mode}'\ndifficulty = '{difficulty}'\nseed = {seed}\nwaves = true\nreserve = 100000\n{rules}\n{}",
        format!("[[player]]\npilot = '{pilot}'\n").repeat(players),
    ));
    let (mut game, mut dice, mut masher) = (Game::new(&setup), dice(seed), Masher::of(&setup));
    let mut last_flew = [0; MAX_PLAYERS];
    let mut play_to = |game: &mut Game, end: u64| {
        while game.tick() < end {
            game.step(&if is_mashed {
                masher.mash(&mut dice)
            } else {
                Inputs::default()
            });
            let mut has_new_ship = false;
            for stamped in game.take_events() {
                if let Event::Spawned {
                    position,
                    velocity,
                    kind,
                    ..
                } = stamped.event
                {
                    assert!(
                        position.is_finite() && velocity.is_finite(),
                        "{name}: {stamped:?}"
                    );
                    has_new_ship |= kind == Kind::SHIP;
                }
            }
            if has_new_ship || game.tick().is_multiple_of(30) {
                let frame = game.frame();
                assert_eq!(fault(&frame), None, "{name}");
                for (player, flew) in last_flew.iter_mut().enumerate().take(players) {
                    *flew = frame.ship(player).map_or(*flew, |_| frame.tick);
                    assert!(
                        frame.tick - *flew < longest_wait(mode),
                        "{name}: player {player} has waited since {flew}"
                    );
                }
            }
        }
    };
    // Entities that are not bodies are the game's own fittings, and must not multiply.
    let fittings = |game: &mut Game| {
        game.frame()
            .bodies
            .len()
            .abs_diff(game.world_mut().entity_count() as usize)
    };
    let ticks = 1500 * u64::from(effort());
    play_to(&mut game, ticks / 2);
    let before = fittings(&mut game);
    let memory = allocation_counter::measure(|| play_to(&mut game, ticks));
    assert_eq!(fittings(&mut game), before, "{name}");
    // Each further player adds half to a wave.
    assert!(
        game.frame().bodies.len() < 100 * (players + 1) && memory.bytes_current < 2 << 20,
        "{name}: {memory:?}"
    );
}

/// Each game lasts 25 s for each unit of effort.
fn soak_mode(mode: Mode) {
    let mut seed = 0;
    for &difficulty in Difficulty::ALL {
        for players in numbers_of_players(mode) {
            seed += 1;
            soak(mode, difficulty, players, false, seed);
            soak(mode, difficulty, players, true, seed + 1);
        }
    }
}

#[test]
fn autopilots_and_button_mashers_soak_classic_and_the_range() {
    soak_mode(Mode::Classic);
    soak_mode(Mode::Range);
}

#[test]
fn autopilots_and_button_mashers_soak_hunter() {
    soak_mode(Mode::Hunter);
}

#[test]
fn autopilots_and_button_mashers_soak_orbit() {
    soak_mode(Mode::Orbit);
}

#[test]
fn autopilots_and_button_mashers_soak_versus() {
    soak_mode(Mode::Versus);
}
