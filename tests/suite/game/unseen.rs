//! Enemies never use what they cannot see: two games that differ only in what a ship did unseen have
//! the same enemy moves until it is sighted, or touches something.

use bevy::prelude::*;
use deflection_game::{
    Button, Controls, Deed, Event, Game, Inputs, Kind, Setup,
    run::SectorKind,
    sensors::Unseen,
    world::{Class, Owner, Team},
};
use deflection_physics::{Body, Contact, Flight, Flying, ticks};
use rand::RngExt;

use crate::support::{Dice, dice, effort, every_enemy, hurry_boss, setup};

/// The least and the most games that are played of each scenario, and for how many seconds each.
const GAMES: [u32; 2] = [2, 40];
const SECONDS: f32 = 40.0;
/// The two games are compared for at most this many seconds from where they part.
const LONGEST_PARTING: f32 = 12.0;

/// What the comparisons of one scenario came to.
#[derive(Debug, Default)]
struct Tally {
    partings: u32,
    /// The ticks in which the ship's place differed, with enemies in the arena.
    ticks_apart: u32,
    /// The enemies' shots, signals and arrivals in those ticks.
    enemy_acts: u32,
    leaks: Vec<String>,
}

impl Tally {
    fn proves_enough(&self) -> bool {
        self.ticks_apart >= ticks(30.0) && self.enemy_acts >= 10
    }
}

/// Each enemy craft and shot, in order of id. The ids are left out, since a ship's own shots use some up.
fn enemies(game: &mut Game) -> Vec<(Kind, Flight)> {
    let world = game.world_mut();
    let mut query = world.query::<(&Body, &Kind, Flying, &Team)>();
    let mut found: Vec<_> = query
        .iter(world)
        .filter(|it| *it.3 == Team::Enemies)
        .collect();
    found.sort_unstable_by_key(|(body, ..)| body.id);
    found
        .iter()
        .map(|(_, kind, flying, _)| (**kind, flying.flight()))
        .collect()
}

/// Players who fly in bursts, and so are often cold.
struct Pilots {
    dice: Dice,
    held: Vec<Controls>,
}

impl Pilots {
    fn new(seed: u64, players: usize) -> Self {
        let held = vec![Controls::default(); players];
        Self {
            dice: dice(seed),
            held,
        }
    }

    fn next(&mut self) -> Vec<Controls> {
        let dice = &mut self.dice;
        let each = self.held.iter_mut().map(|held| {
            if dice.random_bool(0.06) {
                *held = Controls::new(dice.random_range(-1.0..=1.0), dice.random_bool(0.2).into());
            }
            held.with(Button::Fire, dice.random_bool(0.005))
                .with(Button::Deflect, dice.random_bool(0.005))
                .with(Button::Decoy, dice.random_bool(0.003))
                .with(Button::Torpedo, dice.random_bool(0.002))
                .with(Button::Hyperspace, dice.random_bool(0.0005))
        });
        each.collect()
    }
}

/// Whether enemies have just sighted the ship, or seen it explode, or a beam or a returned shot has left it, or
/// it has dodged a shot that was aimed at it while it was seen. `own` has the
/// ids of its player's bodies.
fn gives_away(event: &Event, player: usize, own: &[u64]) -> bool {
    match event {
        Event::Sighted { id } | Event::Beam { id, .. } | Event::Returned { id, .. } => {
            own.contains(id)
        }
        Event::Outwitted {
            how, player: by, ..
        } => *how == Deed::Dodge && *by == player,
        Event::Destroyed { id, kind, .. } => *kind == Kind::SHIP && own.contains(id),
        _ => false,
    }
}

/// Whether any of those has just touched something other than terrain.
fn has_touched(game: &mut Game, own: &[u64]) -> bool {
    let world = game.world_mut();
    let is_terrain = |entity: &Entity| world.get(*entity) == Some(&Class::Terrain);
    let mut contacts = world
        .resource::<Messages<Contact>>()
        .iter_current_update_messages();
    contacts.any(|it| {
        it.ids.iter().any(|id| own.contains(&id.0)) && !it.entities.iter().any(is_terrain)
    })
}

/// The ids of a player's bodies.
fn owned(game: &mut Game, player: usize) -> Vec<u64> {
    let world = game.world_mut();
    let mut query = world.query::<(&Body, &Owner)>();
    let own = query.iter(world).filter(|(_, owner)| owner.0 == player);
    own.map(|(body, _)| body.id.0).collect()
}

/// Where a player's bodies are, in order of id.
fn places_of(game: &mut Game, player: usize) -> Vec<Vec3> {
    let world = game.world_mut();
    let mut query = world.query::<(&Body, &Owner, &Transform)>();
    let mut own = Vec::from_iter(query.iter(world).filter(|(_, owner, _)| owner.0 == player));
    own.sort_unstable_by_key(|(body, ..)| body.id);
    own.iter().map(|(.., at)| at.translation).collect()
}

fn ship_of(game: &mut Game, player: usize) -> Option<(Vec2, bool)> {
    let world = game.world_mut();
    let mut query = world.query::<(&Kind, &Owner, &Transform, Has<Unseen>)>();
    let ship =
        (query.iter(world)).find(|(kind, owner, ..)| **kind == Kind::SHIP && owner.0 == player);
    ship.map(|(.., at, is_unseen)| (at.translation.xy(), is_unseen))
}

/// Plays on from one state twice, with other controls for one player.
fn compare(
    games: &mut [Game; 2],
    player: usize,
    mut pilots: [Pilots; 2],
    tally: &mut Tally,
) -> Result<(), String> {
    tally.partings += 1;
    for _ in 0..ticks(LONGEST_PARTING) {
        let [usual, other] = pilots.each_mut().map(Pilots::next);
        let mut changed = usual.clone();
        changed[player] = other[player];
        let (mut has_ended, mut acts) = (false, 0);
        for (game, controls) in games.iter_mut().zip([usual, changed]) {
            let mut own = owned(game, player);
            game.step(&Inputs::of(controls));
            own.extend(owned(game, player));
            let events = game.take_events();
            // A shot can appear and be spent within one tick.
            own.extend(events.iter().filter_map(|it| match it.event {
                Event::Spawned {
                    id,
                    team: Some(Team::Players),
                    ..
                } => Some(id),
                _ => None,
            }));
            has_ended |= has_touched(game, &own);
            acts = 0;
            for stamped in events {
                has_ended |= gives_away(&stamped.event, player, &own);
                let is_act = matches!(
                    stamped.event,
                    Event::Signalled { .. } | Event::Fired { .. } | Event::Incoming { .. }
                );
                acts += u32::from(is_act);
            }
        }
        // Players share their sight, and their jumps' dice, so a hidden ship can change what a friend's turret
        // fires at, or move a friend's next jump into view.
        let is_moved = |friend| {
            let [here, there] = games.each_mut().map(|game| places_of(game, friend));
            here != there
        };
        if has_ended
            || (0..other.len())
                .filter(|friend| *friend != player)
                .any(is_moved)
        {
            break;
        }
        let [ours, theirs] = games.each_mut().map(enemies);
        if let Some(index) =
            (0..ours.len().max(theirs.len())).find(|it| ours.get(*it) != theirs.get(*it))
        {
            let (tick, ours, theirs) = (games[0].tick(), ours.get(index), theirs.get(index));
            return Err(format!("at tick {tick}, {ours:?} against {theirs:?}"));
        }
        let [here, there] = games
            .each_mut()
            .map(|game| ship_of(game, player).map(|it| it.0));
        if here != there && !ours.is_empty() {
            tally.ticks_apart += 1;
            tally.enemy_acts += acts;
        }
    }
    Ok(())
}

/// Plays the scenario's games. Each second in which one of the ships `may_part`, a game parts in two.
fn search(text: &str, may_part: fn(bool) -> bool) -> Tally {
    let mut tally = Tally::default();
    let [least, most] = GAMES.map(|it| u64::from(it * effort()));
    for seed in 0..most {
        if seed >= least && (tally.proves_enough() || !tally.leaks.is_empty()) {
            break;
        }
        let setup: Setup = setup(&format!("seed = {seed}\n{text}"));
        let players = setup.scenario.players.len();
        let (mut game, mut copies) = (Game::new(&setup), [(); 2].map(|()| Game::new(&setup)));
        let (mut pilots, mut next) = (Pilots::new(seed, players), 30);
        while game.tick() < ticks(SECONDS).into() {
            game.step(&Inputs::of(pilots.next()));
            if game.tick().is_multiple_of(600) {
                hurry_boss(&mut game);
            }
            let (tick, player) = (game.tick(), pilots.dice.random_range(0..players));
            if tick >= next
                && ship_of(&mut game, player).is_some_and(|(_, is_unseen)| may_part(is_unseen))
            {
                let snapshot = game.snapshot();
                copies.iter_mut().for_each(|copy| copy.restore(&snapshot));
                let pilots = [(); 2].map(|()| Pilots::new(pilots.dice.random(), players));
                let leak = compare(&mut copies, player, pilots, &mut tally).err();
                tally
                    .leaks
                    .extend(leak.map(|it| format!("seed {seed}, parted at tick {tick}: {it}")));
                next = tick + 90;
            }
        }
    }
    tally
}

#[track_caller]
fn assert_no_leak(name: &str, text: &str) {
    let tally = search(text, |is_unseen| is_unseen);
    assert!(tally.proves_enough(), "{name} proves too little: {tally:?}");
    let Tally {
        partings,
        ticks_apart,
        enemy_acts,
        leaks,
    } = tally;
    let seconds = ticks_apart / 60;
    println!(
        "{name}: {partings} partings, {seconds} s apart, {enemy_acts} enemy acts, {} leaks",
        leaks.len()
    );
    assert!(leaks.is_empty(), "{name}: {}", leaks[0]);
}

const SENSORS: &str = "sensors = { range = 380, cold_range = 200, memory = 5 }";
const TOUGH: &str = "ship.hull = 50\nspawn.truce = 0.5\nhyperspace.fatal = false
    decoy = { stock = 9, life = 4 }\nship.torpedo.stock = 5";

/// Scenarios that between them have every enemy of the other modes.
fn released_modes() -> Vec<(&'static str, String)> {
    let saucers = "saucer = { interval = 1, squad = [4], small.first_wave = 1, ace.first_wave = 1, learner = { first_wave = 1, chance = 0.4 } }";
    let torpedoes = "hunter = { laws = ['predictive'], carriers = [9], at_once = [3] }\ncarrier = { reload = 3, interval = 1 }\ntorpedo.life = 4";
    let every_law: String = (deflection_guidance::Law::ALL.iter().zip(0..))
        .map(|(law, index)| format!("{{ position = [{}, 20], law = '{law}' }},", 190 * index))
        .collect();
    let raiders = "orbit = { raiders = [4], grace = [2], rockets_from = 1 }\nraider = { rocket_every = 3, learns_from = 1 }";
    let moons =
        "moon = [{ orbit = 330 }, { orbit = 380, angle = 120 }, { orbit = 430, angle = 240 }]";
    let one = "player = [{}]";
    let game = |mode: &str, keys: &str, rules: &str| {
        let rules = format!("{SENSORS}\n{TOUGH}\nwave.asteroids = [1]\n{rules}");
        format!("mode = '{mode}'\nwaves = true\nreserve = 9\n{keys}\n[rules]\n{rules}")
    };
    vec![
        ("saucers", game("classic", one, saucers)),
        (
            "saucers, three players",
            game("classic", "player = [{}, {}, {}]", saucers),
        ),
        ("carriers", game("hunter", one, torpedoes)),
        (
            "carriers, two players",
            game("hunter", "player = [{}, {}]", torpedoes),
        ),
        (
            "every law",
            game(
                "hunter",
                &format!("{one}\ntorpedo = [{every_law}]"),
                "torpedo.life = 60",
            ),
        ),
        (
            "raiders",
            game("orbit", &format!("{one}\n{moons}"), raiders),
        ),
        (
            "raiders, two players",
            game("orbit", "player = [{}, {}]", raiders),
        ),
    ]
}

#[test]
fn in_the_other_modes_enemies_never_use_what_they_cannot_see() {
    for (name, text) in released_modes() {
        assert_no_leak(name, &text);
    }
}

/// Each kind of sector, with ships that between them have every sort of component.
fn campaign() -> Vec<(&'static str, String)> {
    const SHIPS: [&str; 5] = [
        "['ion', 'scatter', 'jammer', 'mines']",
        "['pulse', 'railgun', 'decoys', 'predictive-torpedoes']",
        "['baffles', 'shield', 'deadeye-turret']",
        "['chemical', 'beam', 'point-defence']",
        "['baffles', 'jammer', 'naive-torpedoes']",
    ];
    let sector = |(index, kind): (usize, &SectorKind)| {
        let ships =
            (index..=index + index % 2).map(|it| format!("{{ components = {} }}", SHIPS[it % 5]));
        let ships: Vec<_> = ships.collect();
        let text = format!(
            "mode = 'campaign'\nwaves = true\nplayer = [{}]
            run = {{ sector = 9, route = {{ kind = '{kind}', threat = 3 }}, ship = [{}] }}
            [rules]\n{SENSORS}\nship.hull = 200\ncampaign.nebula_range = [120, 300]",
            vec!["{}"; ships.len()].join(", "),
            ships.join(", ")
        );
        (kind.name(), text)
    };
    SectorKind::ALL.iter().enumerate().map(sector).collect()
}

#[test]
fn in_each_kind_of_sector_enemies_and_bosses_never_use_what_they_cannot_see() {
    for (name, text) in campaign() {
        assert_no_leak(name, &text);
    }
}

#[test]
fn nor_does_any_of_the_campaigns_own_enemies() {
    let rules = format!("{SENSORS}\nship.hull = 200\nspawn.truce = 0");
    assert_no_leak(
        "every enemy",
        &format!("mode = 'campaign'\n{}\n[rules]\n{rules}", every_enemy()),
    );
}

#[test]
fn with_sensors_off_the_same_comparison_fails_in_each_of_them() {
    for (name, text) in released_modes() {
        let tally = search(&text.replace(SENSORS, ""), |_| true);
        assert!(
            tally.leaks.len() as u32 > tally.partings / 3,
            "{name}: {tally:?}"
        );
    }
}
