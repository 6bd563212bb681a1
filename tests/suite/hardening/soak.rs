//! Long games in every mode but the campaign, which has a soak of its own. At an effort of 1 they
//! come to 20 minutes of play.

use deflection_game::{Event, Game, Inputs, Kind, Mode};

use super::fault;
use crate::masher::Masher;
use crate::support::{dice, effort, setup};

/// No ship waits longer than this many ticks: a slow crossing by a saucer, its shots, and patience.
const LONGEST_WAIT: u64 = 20 * 60;

fn soak(mode: Mode, is_mashed: bool, seed: u64, ticks: u64) {
    let pilot = crate::support::seating(mode, if is_mashed { "script" } else { "auto" });
    let sun = if mode == Mode::Classic && seed % 2 == 1 {
        "rules = { planet.gm = 1e6, ship.drag = 0 }"
    } else if mode == Mode::Versus {
        "rules.versus.wins = 1000"
    } else {
        ""
    };
    let mut game = Game::new(&setup(&format!(
        "mode = '{mode}'\nseed = {seed}\nwaves = true\nreserve = 100000\n{pilot}\n{sun}"
    )));
    let (mut dice, mut masher, mut lost_at) = (dice(seed), Masher::new(1), Some(0));
    let mut play_to = |game: &mut Game, end: u64| {
        while game.tick() < end {
            game.step(&if is_mashed {
                masher.mash(&mut dice)
            } else {
                Inputs::default()
            });
            for stamped in game.take_events() {
                match stamped.event {
                    Event::Destroyed {
                        kind: Kind::SHIP, ..
                    } => lost_at = Some(stamped.tick),
                    Event::Spawned {
                        kind,
                        position,
                        velocity,
                        ..
                    } => {
                        assert!(
                            position.is_finite() && velocity.is_finite(),
                            "{mode} {seed}: {stamped:?}"
                        );
                        lost_at = lost_at.filter(|_| kind != Kind::SHIP);
                    }
                    _ => {}
                }
            }
            assert!(
                lost_at.is_none_or(|lost| game.tick() - lost < LONGEST_WAIT),
                "{mode} {seed}: waiting since {lost_at:?}"
            );
            if game.tick().is_multiple_of(30) {
                assert_eq!(fault(&game.frame()), None, "{mode} {seed}");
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
    play_to(&mut game, ticks / 2);
    let before = fittings(&mut game);
    let memory = allocation_counter::measure(|| play_to(&mut game, ticks));
    assert_eq!(fittings(&mut game), before, "{mode} {seed}");
    assert!(
        game.frame().bodies.len() < 200 && memory.bytes_current < 2 << 20,
        "{mode} {seed}: {memory:?}"
    );
}

/// Each mode plays for 2.5 minutes for each unit of effort, in games of up to an hour.
fn soak_every_mode(is_mashed: bool) {
    let total = 9000 * u64::from(effort());
    let games = total.div_ceil(216_000);
    for (mode, seed) in Mode::ALL
        .iter()
        .filter(|mode| **mode != Mode::Campaign)
        .flat_map(|mode| (0..games).map(move |game| (*mode, game + u64::from(is_mashed))))
    {
        soak(mode, is_mashed, seed, total / games);
    }
}

#[test]
fn the_autopilot_soaks_every_mode() {
    soak_every_mode(false);
}

#[test]
fn a_button_masher_soaks_every_mode() {
    soak_every_mode(true);
}
