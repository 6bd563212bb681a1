//! Going back and playing again gives the same game, as rollback needs.

use std::collections::{BTreeSet, VecDeque};

use bevy::{ecs::change_detection::Tick as ChangeTick, prelude::World};
use deflection_game::{Game, Inputs, Mode, Setup, Stamped};
use deflection_snapshot::{Snapshot, forget_state, registered_state, unregistered_components};

use crate::{
    masher::Masher,
    support::{dice, effort, setup},
};

/// How many ticks are taken back and played again, at every tick.
const DEPTH: usize = 4;

/// A busy game, in which everything comes soon. Every other player is the autopilot.
fn busy(mode: Mode, players: usize) -> Setup {
    let pilots = ["auto", "script"]
        .iter()
        .cycle()
        .skip(players % 2)
        .take(players);
    let tables: String = pilots
        .map(|it| format!("[[player]]\npilot = '{it}'\n"))
        .collect();
    let hull = if mode == Mode::Range {
        2
    } else {
        1 + players / 4
    };
    let difficulty = ["hard", "normal", "hard", "easy"][players - 1];
    setup(&format!(
        "mode = '{mode}'
        seed = {players}
        difficulty = '{difficulty}'
        waves = true
        reserve = 2
        goal.survive = 4
        saucer = [
            {{ position = [50, 600], velocity = [500, 0], ace = true }},
            {{ position = [300, 500], velocity = [300, 0], learns = true }},
            {{ position = [50, 100], velocity = [400, 0], size = 'large' }},
            {{ position = [50, 200], velocity = [450, 0], aimer = 'direct', shots = 2 }},
        ]
        [rules]
        wave.delay = 0.3
        saucer = {{ interval = 1, announce = 0.3, speed = 400, small.first_wave = 1 }}
        spawn = {{ delay = 0.3, patience = 0.3, truce = 0.2 }}
        carrier = {{ reload = 0.5, interval = 1 }}
        raider = {{ rocket_every = 1.5, turn_about = 2 }}
        orbit = {{ raiders = [3], grace = [0.5], rockets_from = 1 }}
        hyperspace.recharge = 3
        ship.hull = {hull}
        decoy = {{ stock = 2, life = 1 }}
        ship.torpedo = {{ stock = 2, every = 200 }}
        {tables}"
    ))
}

/// What a tick led to.
#[derive(PartialEq)]
struct Outcome {
    hash: u64,
    events: Vec<Stamped>,
    /// The autopilot's mind is not in the hash, so its controls are compared.
    controls: Inputs,
}

fn step(game: &mut Game, inputs: &Inputs) -> Outcome {
    game.step(inputs);
    Outcome {
        hash: game.hash(),
        events: game.take_events(),
        controls: game.inputs().clone(),
    }
}

/// What changes in a tick, or is on a body, and yet is rightly left out of a snapshot.
const NOT_STATE: &[&str] = &[
    // Input and output.
    "NextInputs",
    "TickInputs",
    "EventLog",
    // Bevy's own, and the snapshots'.
    "Schedules",
    "MessageRegistry",
    "Registry",
    // `Body` and `Transform` bring these for plugins that a game does not have.
    "RigidBody",
    "Sleeping",
    "GlobalTransform",
    "TransformTreeChanged",
];

/// A resource that has changed since the world's change tick was `since`, or a component of a body
/// or a player, that is not registered.
fn unregistered(world: &mut World, since: ChangeTick) -> Option<String> {
    let (components, registered) = (unregistered_components(world), registered_state(world));
    let changed = world.iter_resources().filter(|(info, _)| {
        let ticks = world.get_resource_change_ticks_by_id(info.id()).unwrap();
        ticks.is_changed(since, world.read_change_tick())
    });
    let names = changed.map(|(info, _)| info.name().shortname().to_string());
    names.chain(components).find(|name| {
        let name = name.trim_start_matches("Messages<").trim_end_matches('>');
        !NOT_STATE.contains(&name) && !registered.contains(&name)
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Check {
    /// Hashes, events and controls.
    Outcomes,
    /// Those, and that nothing lacks a registration. This also finds what a restore loses only
    /// when it has to bring a body back.
    Everything,
}

/// Plays a game that never goes back, beside one that does so at every tick after playing a wrong
/// guess at the inputs. The error is the first difference.
fn sync_test(
    setup: &Setup,
    ticks: u32,
    check: Check,
    left_out: Option<&str>,
) -> Result<(), String> {
    let (mut straight, mut game) = (Game::new(setup), Game::new(setup));
    for game in [&mut straight, &mut game] {
        game.take_events();
        left_out.inspect(|name| forget_state(game.world_mut(), name));
    }
    let players = setup.scenario.players.len();
    let (mut dice, mut masher, mut guesser) = (dice(7), Masher::new(players), Masher::new(players));
    let mut past: VecDeque<(Snapshot, Inputs, Outcome)> = VecDeque::new();
    for tick in 0..ticks {
        let (inputs, since) = (
            masher.mash(&mut dice),
            straight.world_mut().increment_change_tick(),
        );
        let expected = step(&mut straight, &inputs);
        if check == Check::Everything
            && let Some(name) = unregistered(straight.world_mut(), since)
        {
            return Err(format!("{name} is not registered"));
        }
        past.push_back((game.snapshot(), inputs, expected));
        past.drain(..past.len().saturating_sub(DEPTH));

        game.step(&guesser.mash(&mut dice));
        game.restore(&past[0].0);
        if (past.iter()).any(|(_, inputs, expected)| step(&mut game, inputs) != *expected) {
            return Err(format!("the games differ by tick {tick}"));
        }
    }
    Ok(())
}

#[test]
fn every_mode_with_one_to_four_players_is_the_same_when_each_tick_is_played_again() {
    for mode in Mode::ALL {
        for players in 1..=4 {
            let result = sync_test(
                &busy(*mode, players),
                900 * effort(),
                Check::Everything,
                None,
            );
            assert_eq!(result, Ok(()), "{mode} with {players}");
        }
    }
}

#[test]
fn leaving_out_any_one_registration_makes_that_fail() {
    let setups = [Mode::Hunter, Mode::Orbit, Mode::Range].map(|mode| busy(mode, 3));
    let registered = setups
        .each_ref()
        .map(|it| registered_state(Game::new(it).world_mut()));
    let mut unnoticed = BTreeSet::from_iter(registered.concat());
    assert!(unnoticed.len() > 70);
    // No mode has these yet. The tests of contacts and of a new enemy go back over them.
    unnoticed.retain(|name| !["Outline", "Bouncy", "Density", "PickedUp"].contains(name));
    // These are for other games.
    let others = [
        "Observation",
        "Tracker",
        "Mount",
        "CustomAimer",
        "CustomLaw",
        "CustomPlanner",
    ];
    unnoticed.retain(|name| !others.contains(name));
    // Most are noticed soon, so the long games are kept for the few that are not.
    for ticks in [100, 900] {
        for (setup, registered) in setups.iter().zip(&registered) {
            let passes = |name| sync_test(setup, ticks, Check::Everything, Some(name)).is_ok();
            unnoticed.retain(|name| !registered.contains(name) || passes(name));
        }
    }
    assert_eq!(unnoticed, BTreeSet::new());
}

#[test]
fn the_hashes_and_events_alone_show_a_missing_registration() {
    for (mode, names) in [
        (Mode::Hunter, ["Dice", "Reload", "Lock", "Stores", "Fleet"]),
        (
            Mode::Orbit,
            [
                "LastRefresh",
                "Forecast",
                "Navigator",
                "ShipMaker",
                "AutopilotState",
            ],
        ),
    ] {
        for name in names {
            let result = sync_test(&busy(mode, 2), 900, Check::Outcomes, Some(name));
            assert!(result.is_err(), "{name}");
        }
    }
}

#[test]
fn a_snapshot_carries_a_game_over_to_a_new_one() {
    for mode in Mode::ALL {
        let (setup, mut masher, mut dice) = (busy(*mode, 2), Masher::new(2), dice(2));
        let mut game = Game::new(&setup);
        for _ in 0..6 {
            let mut copy = Game::new(&setup);
            copy.restore(&game.snapshot());
            game.take_events();
            assert!(copy.frame() == game.frame(), "{mode}");
            for _ in 0..200 {
                let inputs = masher.mash(&mut dice);
                assert!(
                    step(&mut copy, &inputs) == step(&mut game, &inputs),
                    "{mode}"
                );
            }
        }
    }
}
