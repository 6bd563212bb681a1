//! Long runs of the campaign, from every kind of sector, at every difficulty and with every number of
//! players. At an effort of 1 they come to 20 minutes of play.

use deflection_game::{
    Cheat, Command, Difficulty, Game, Inputs, MAX_PLAYERS,
    frame::{Frame, SectorPhase},
    run::{SECTORS, SectorKind},
};
use deflection_physics::ticks;

use super::fault;
use crate::{
    masher::Masher,
    support::{dice, effort, generated_run, hurry_boss, setup},
};

/// Frames are inspected every this many ticks.
const LOOK_EVERY: u64 = 30;
/// No live ship is out of the arena, and no offer waits, for longer than this many ticks.
const LONGEST_WAIT: u64 = 20 * 60;

/// What is watched through one run.
#[derive(Default)]
struct Watch {
    /// The sector, and the tick at which it was first seen.
    sector: (u32, u64),
    /// The last tick at which each player had a ship, or had lost it.
    accounted_for: [u64; MAX_PLAYERS],
    /// The entities that there are between two sectors, which must not multiply.
    fittings: Option<u32>,
}

impl Watch {
    fn inspect(&mut self, game: &mut Game, frame: &Frame, name: &str) {
        assert_eq!(fault(frame), None, "{name}");
        assert!(frame.bodies.len() < 400, "{name}");
        for (number, player) in frame.players.iter().enumerate() {
            let gear = player.gear.as_ref().unwrap();
            assert!(gear.hull <= gear.full_hull, "{name}");
            if frame.ship(number).is_some() || gear.hull == 0 {
                self.accounted_for[number] = frame.tick;
            }
            let waited = frame.tick - self.accounted_for[number];
            assert!(
                waited < LONGEST_WAIT,
                "{name}: player {number} waits at {}",
                frame.tick
            );
        }
        match frame.sector {
            Some(sector) if sector.number != self.sector.0 => {
                self.sector = (sector.number, frame.tick)
            }
            Some(sector) => assert!(sector.done <= sector.needed, "{name}: {sector:?}"),
            None => self.count_fittings(game, name),
        }
    }

    fn count_fittings(&mut self, game: &mut Game, name: &str) {
        let count = game.world_mut().entity_count();
        assert_eq!(*self.fittings.get_or_insert(count), count, "{name}");
    }
}

/// Plays until the run ends or for `length` ticks, and gives the ticks played and the sectors left.
fn soak(
    kind: SectorKind,
    (players, is_mashed): (usize, bool),
    seed: u64,
    length: u64,
) -> (u64, u32) {
    let pilot = if is_mashed { "script" } else { "auto" };
    let difficulty = Difficulty::ALL[seed as usize % Difficulty::ALL.len()];
    let (mut dice, name) = (
        dice(seed),
        format!("{kind}, {difficulty}, {players} {pilot}, seed {seed}"),
    );
    let setup = setup(&format!(
        "mode = 'campaign'\ndifficulty = '{difficulty}'\nseed = {seed}\nwaves = true\nrules.ship.hull = 30\n{}\n{}",
        generated_run(kind, players, &mut dice),
        format!("[[player]]\npilot = '{pilot}'\n").repeat(players),
    ));
    // A sector is cut short by the cheat, at last only once it is well into overtime.
    let longest = u64::from(ticks((10.0 * effort() as f32).min(240.0)));
    let (mut game, mut masher, mut watch) =
        (Game::new(&setup), Masher::of(&setup), Watch::default());
    let (mut sectors_left, mut is_overdue) = (0, false);
    let memory = allocation_counter::measure(|| {
        while game.tick() < length {
            let mut inputs = if is_mashed {
                masher.mash(&mut dice)
            } else {
                Inputs::default()
            };
            (inputs.commands).extend(is_overdue.then_some(Command::Cheat(Cheat::SkipWave)));
            game.step(&inputs);
            let events = game.take_events();
            let has = |name| events.iter().any(|it| it.event.name() == name);
            sectors_left += u32::from(has("job_ended"));
            if has("offered") {
                watch.count_fittings(&mut game, &name);
            }
            if has("won") || has("game_over") {
                assert!(has("game_over") || watch.sector.0 == SECTORS, "{name}");
                break;
            }
            is_overdue = false;
            if game.tick().is_multiple_of(longest / 3) {
                hurry_boss(&mut game);
            }
            if game.tick().is_multiple_of(LOOK_EVERY) {
                let frame = game.frame();
                watch.inspect(&mut game, &frame, &name);
                is_overdue = frame.tick >= watch.sector.1 + longest
                    && frame
                        .sector
                        .is_some_and(|it| it.phase == SectorPhase::Working);
            }
        }
    });
    assert!(memory.bytes_current < 8 << 20, "{name}: {memory:?}");
    (game.tick(), sectors_left)
}

/// From each kind of sector, runs are played for 15 s for each unit of effort. The difficulties
/// come in turn.
fn soak_every_kind(players: usize, is_mashed: bool) {
    let (mut seed, mut sectors_left) = (100_000 * (2 * players as u64 + u64::from(is_mashed)), 0);
    for &kind in SectorKind::ALL {
        let mut left = 900 * u64::from(effort());
        while left > 0 {
            let (played, sectors) = soak(kind, (players, is_mashed), seed, left);
            (left, seed, sectors_left) = (left - played, seed + 1, sectors_left + sectors);
        }
    }
    assert!(sectors_left as usize >= SectorKind::ALL.len() / 2);
}

#[test]
fn a_fight_with_every_enemy_at_once_has_no_fault() {
    for (seed, pilot) in (0..2 * u64::from(effort())).zip(["auto", "script"].iter().cycle()) {
        let keys = format!(
            "seed = {seed}\npilot = '{pilot}'\n{}",
            crate::support::every_enemy()
        );
        let setup = setup(&format!("mode = 'campaign'\nrules.ship.hull = 999\n{keys}"));
        let (mut game, mut masher, mut dice) = (Game::new(&setup), Masher::new(1), dice(seed));
        for _ in 0..3600 / LOOK_EVERY {
            for _ in 0..LOOK_EVERY {
                game.step(&if *pilot == "auto" {
                    Inputs::default()
                } else {
                    masher.mash(&mut dice)
                });
            }
            let frame = game.frame();
            assert_eq!(fault(&frame), None, "{keys}");
            assert!(frame.bodies.len() < 400, "{keys}");
        }
    }
}

#[test]
fn the_autopilot_soaks_the_campaign() {
    (1..=MAX_PLAYERS).for_each(|players| soak_every_kind(players, false));
}

#[test]
fn button_mashers_soak_the_campaign() {
    (1..=MAX_PLAYERS).for_each(|players| soak_every_kind(players, true));
}
