//! Going back and playing again gives the same game, as rollback needs.

use std::collections::{BTreeSet, VecDeque};

use bevy::{ecs::change_detection::Tick as ChangeTick, prelude::World};
use deflection_game::{Cheat, Command, Game, Inputs, Mode, Setup, Stamped, run::SectorKind};
use deflection_snapshot::{Snapshot, forget_state, registered_state, unregistered_components};

use super::rocks::ROCKS_AND_ROPE;
use crate::{
    masher::Masher,
    support::{dice, effort, generated_run, hurry_boss, setup},
};

/// How many ticks are taken back and played again, at every tick.
const DEPTH: usize = 4;

/// A sector's job is ended by the cheat at this tick, so that the offers after it are played too.
const JOB_ENDS: u32 = 540;

/// The tables of so many players, of whom every other one is the autopilot.
fn player_tables(players: usize, first: usize) -> String {
    let pilots = ["auto", "script"].iter().cycle().skip(first % 2);
    let tables = pilots.map(|it| format!("[[player]]\npilot = '{it}'\n"));
    tables.take(players).collect()
}

/// A busy game, in which everything comes soon.
fn busy(mode: Mode, players: usize) -> Setup {
    let tables = player_tables(players, players);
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

/// The same, in a sector of the campaign. Enemies are frail, and overtime comes before its end.
fn busy_sector(kind: SectorKind, players: usize) -> Setup {
    let seed = 10 * kind as u64 + players as u64;
    setup(&format!(
        "mode = 'campaign'
        seed = {seed}
        waves = true
        {}
        [rules]
        ship = {{ hull = 30, recovery = 0.2 }}
        saucer = {{ announce = 0.2, gun.reload = 0.5 }}
        spawn.truce = 0.2
        carrier.reload = 1
        raider = {{ rocket_every = 1.5, gun.reload = 0.5 }}
        hyperspace.recharge = 3
        deflect = {{ seconds = 1.5, rest = 0.5, start = 2 }}
        [rules.campaign]
        overtime = 7
        collecting = 0.5
        saucer.hull = [1]
        carrier.hull = [1]
        raider.hull = [1]
        freighter = {{ hull = [3], speed = 150 }}
        boss.fortress.part_hull = 1
        boss.mothership = {{ part_hull = 1, launch_every = 3 }}
        boss.serpent = {{ part_hull = 1, gun.reload = 2 }}
        boss.twins = {{ part_hull = 1, gun.reload = 2 }}
        boss.warlord = {{ part_hull = 1, launch_every = 3, gun.reload = 1 }}
        {}",
        generated_run(kind, players, &mut dice(seed)),
        player_tables(players, kind as usize),
    ))
}

/// Every enemy of the campaign at once, against ships with a harpoon.
fn every_enemy() -> Setup {
    setup(&format!(
        "mode = 'campaign'\nwaves = true\n{}
        rules = {{ ship.hull = 99, spawn.truce = 0, campaign.sector.belt.enemies = [1] }}
        run.ship = [{{ components = ['harpoon'] }}, {{ components = ['mines'] }}]\n{}",
        crate::support::every_enemy(),
        player_tables(2, 0),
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
    // `Transform` brings these for a plugin that a game does not have.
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
/// guess at the inputs. It gives the events' names, or the first difference.
fn sync_test(
    setup: &Setup,
    ticks: u32,
    check: Check,
    left_out: Option<&str>,
) -> Result<BTreeSet<&'static str>, String> {
    let (mut straight, mut game) = (Game::new(setup), Game::new(setup));
    for game in [&mut straight, &mut game] {
        game.take_events();
        left_out.inspect(|name| forget_state(game.world_mut(), name));
    }
    let (mut dice, mut masher, mut guesser) = (dice(7), Masher::of(setup), Masher::of(setup));
    let mut names = BTreeSet::new();
    let mut past: VecDeque<(Snapshot, Inputs, Outcome)> = VecDeque::new();
    for tick in 0..ticks {
        if setup.scenario.mode == Mode::Campaign && [120, 280].contains(&tick) {
            [&mut straight, &mut game].into_iter().for_each(hurry_boss);
            past.clear();
        }
        let (mut inputs, since) = (
            masher.mash(&mut dice),
            straight.world_mut().increment_change_tick(),
        );
        if setup.scenario.mode == Mode::Campaign && tick % JOB_ENDS == JOB_ENDS - 1 {
            inputs.commands.push(Command::Cheat(Cheat::SkipWave));
        }
        let expected = step(&mut straight, &inputs);
        names.extend(expected.events.iter().map(|it| it.event.name()));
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
    Ok(names)
}

#[test]
fn every_mode_with_one_to_four_players_is_the_same_when_each_tick_is_played_again() {
    for mode in Mode::ALL {
        for players in 1 + usize::from(*mode == Mode::Versus)..=4 {
            let result = sync_test(
                &busy(*mode, players),
                900 * effort(),
                Check::Everything,
                None,
            );
            assert_eq!(result.err(), None, "{mode} with {players}");
        }
    }
}

#[test]
fn so_is_versus_through_every_arena() {
    let rules = "[rules.versus]\ninterval = 0.3\ntruce = 0.2\ntime_limit = 4\nring = { after = 1, closing = 2, grace = 0.5 }";
    let duel = setup(&format!("mode = 'versus'\n{}{rules}", player_tables(4, 0)));
    let names = sync_test(&duel, 1200 * effort(), Check::Everything, None).unwrap();
    assert!(names.contains("round_over"), "{names:?}");
}

#[test]
fn so_are_rocks_that_bounce_and_spin_across_edges_and_a_rope() {
    let result = sync_test(
        &setup(ROCKS_AND_ROPE),
        600 * effort(),
        Check::Everything,
        None,
    );
    assert_eq!(result.err(), None);
}

#[test]
fn so_is_a_fight_with_every_enemy_of_the_campaign() {
    let names = sync_test(&every_enemy(), 520 * effort(), Check::Everything, None).unwrap();
    assert!(
        names.contains("outwitted") && names.contains("destroyed"),
        "{names:?}"
    );
}

fn sync_every_sector(players: usize) {
    let mut seen = BTreeSet::new();
    for &kind in SectorKind::ALL {
        let ticks = (JOB_ENDS + 180) * effort();
        let result = sync_test(&busy_sector(kind, players), ticks, Check::Everything, None);
        let names = result.unwrap_or_else(|difference| panic!("{kind}: {difference}"));
        assert!(names.contains("offered") || names.contains("won"), "{kind}");
        seen.extend(names);
    }
    for name in [
        "fitted",
        "damaged",
        "salvaged",
        "sighted",
        "lost_sight",
        "phase",
        "returned",
        "won",
    ] {
        assert!(seen.contains(name), "{name}");
    }
}

#[test]
fn so_is_every_kind_of_sector_and_the_offers_after_it_with_one_player() {
    sync_every_sector(1);
}

#[test]
fn so_is_every_kind_of_sector_and_the_offers_after_it_with_four_players() {
    sync_every_sector(4);
}

#[test]
fn leaving_out_any_one_registration_makes_that_fail() {
    let modes = [Mode::Hunter, Mode::Orbit, Mode::Range].map(|mode| busy(mode, 3));
    let sectors = SectorKind::ALL
        .iter()
        .rev()
        .map(|kind| busy_sector(*kind, 4));
    let lasting = ["static", "quick-hands", "long-moment", "pothole"].map(String::from);
    let setups: Vec<_> = (modes
        .into_iter()
        .chain([every_enemy(), with_mods(&lasting.each_ref(), 1)])
        .chain(sectors)
        .chain([setup(ROCKS_AND_ROPE)]))
    .collect();
    let registered: Vec<_> = (setups.iter())
        .map(|it| registered_state(Game::new(it).world_mut()))
        .collect();
    let mut unnoticed = BTreeSet::from_iter(registered.concat());
    assert!(unnoticed.len() > 70);
    // A shield has this only within a tick. The tests of contacts go back over it.
    unnoticed.remove("Bouncy");
    // These are for other games.
    let others = [
        "Observation",
        "Tracker",
        "Mount",
        "FirePolicy",
        "Skill",
        "Movements",
        "Airframe",
        "SpotVeto",
        "CustomAimer",
        "CustomLaw",
        "CustomPlanner",
        "Sensor",
        "LockedAxes",
        "ExternalImpulse",
        "ColliderMassProperties",
        "PassThrough",
    ];
    unnoticed.retain(|name| !others.contains(name));
    // Most are noticed soon, so the long games are kept for the few that are not.
    for ticks in [3, 100, 900] {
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
        (Mode::Hunter, ["Dice", "Reload", "Lock", "Decoys", "Fleet"]),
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
    let modes = Mode::ALL.iter().map(|mode| (mode.name(), busy(*mode, 2)));
    let sectors = (SectorKind::ALL.iter()).map(|kind| (kind.name(), busy_sector(*kind, 2)));
    let sectors = sectors.chain([("every enemy", every_enemy())]);
    for (mode, setup) in modes.chain(sectors) {
        let (mut masher, mut dice) = (Masher::of(&setup), dice(2));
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

/// A crowded belt, and two ships with these mods that dodge, graze, deflect and kill all the time.
fn with_mods(mods: &[&String], seed: u64) -> Setup {
    setup(&format!(
        "mode = 'campaign'\nwaves = true\nseed = {seed}\nplayer = [{{ pilot = 'auto' }}, {{ position = [1900, 20] }}]
        run = {{ sector = 12, level = 10, ship = [{{ mods = {mods:?} }}, {{ mods = {mods:?} }}] }}
        [rules]
        ship.hull = 100
        spawn.truce = 0
        saucer = {{ announce = 0.1, gun = {{ reload = 0.5, signal = 0.2, speed = 500 }} }}
        campaign = {{ saucer.hull = [4], lancer.hull = [4], bluffer.hull = [4], bracket.hull = [4] }}"
    ))
}

#[test]
fn so_is_each_pair_of_mods_in_a_sample_which_more_effort_makes_all_of_them() {
    let sheet = deflection_game::RuleSheet::of(deflection_game::Mode::Campaign);
    let keys: Vec<_> = sheet.rules().mods.keys().collect();
    let mut pairs: Vec<_> = (0..keys.len())
        .flat_map(|a| (0..a).map(move |b| [a, b]))
        .collect();
    rand::seq::SliceRandom::shuffle(&mut pairs[..], &mut dice(26));
    for (seed, pair) in (0..15 * effort()).zip(pairs) {
        let mods = pair.map(|index| keys[index]);
        let result = sync_test(&with_mods(&mods, seed.into()), 180, Check::Everything, None);
        assert_eq!(result.err(), None, "{mods:?}");
    }
}

#[test]
fn so_are_all_the_mods_at_once_and_the_bodies_that_they_make_are_bounded() {
    let sheet = deflection_game::RuleSheet::of(deflection_game::Mode::Campaign);
    let all = with_mods(&Vec::from_iter(sheet.rules().mods.keys()), 1);
    let names = sync_test(&all, 480 * effort().min(4), Check::Everything, None).unwrap();
    assert!(
        ["triggered", "arc", "blast"]
            .iter()
            .all(|name| names.contains(name)),
        "{names:?}"
    );
    let mut game = Game::new(&all);
    for _ in 0..3600 {
        game.step(&Inputs::default());
        let bodies = game
            .world_mut()
            .query::<&deflection_physics::Body>()
            .iter(game.world_mut())
            .count();
        assert!(bodies < 350, "{bodies}");
    }
}
