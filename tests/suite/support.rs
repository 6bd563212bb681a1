//! What the tests share.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use deflection_game::{
    Event, Game, Inputs, Kind, Mode, Setup, Source, Stamped,
    rules::{RuleSheet, Slot},
    run::SectorKind,
};
use deflection_physics::{PhysicsPlugin, Torus, headless_app, ticks};
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

pub type Dice = Xoshiro256PlusPlus;

/// A file or a folder, by its path from the repository's root. These tests do not run in that folder.
pub fn in_repository(path: impl AsRef<std::path::Path>) -> std::path::PathBuf {
    let own = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    own.ancestors().nth(2).unwrap().join(path)
}

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

pub fn point_in(size: Vec2, dice: &mut Dice) -> Vec2 {
    size * Vec2::new(dice.random(), dice.random())
}

pub fn velocity_up_to(speed: f32, dice: &mut Dice) -> Vec2 {
    Vec2::from_angle(dice.random_range(0.0..std::f32::consts::TAU)) * dice.random_range(0.0..speed)
}

/// How many times its usual work a long-running test does: `DEFLECTION_EFFORT`, or 1.
pub fn effort() -> u32 {
    std::env::var("DEFLECTION_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// A property test of this many cases, the same ones every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases: cases * effort(),
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn square() -> Torus {
    Torus::new(Vec2::splat(1024.0))
}

/// An app that has started and run no tick, with physics and what `add` adds.
pub fn started(physics: PhysicsPlugin, ticks_a_frame: u32, add: impl FnOnce(&mut App)) -> App {
    let mut app = headless_app(ticks_a_frame);
    add(app.add_plugins(physics));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
    app
}

pub fn position_of(app: &App, body: Entity) -> Vec2 {
    app.world()
        .get::<Transform>(body)
        .unwrap()
        .translation
        .truncate()
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: impl Into<Vec2>, within: f32) {
    let expected = expected.into();
    assert!(
        actual.distance(expected) <= within,
        "{actual} is not within {within} of {expected}"
    );
}

#[track_caller]
pub fn setup(scenario: &str) -> Setup {
    Setup::load(Source::new("test", scenario.as_bytes()), None).unwrap()
}

/// The keys that seat this pilot in a game of this mode. In Versus it gets a rival.
pub fn seating(mode: Mode, pilot: &str) -> String {
    match mode {
        Mode::Versus => format!("player = [{{ pilot = '{pilot}' }}, {{ pilot = 'auto' }}]"),
        _ => format!("pilot = '{pilot}'"),
    }
}

/// A scenario's `run` key for a sector of this kind, with any number and threat. Each ship has random
/// components in every slot, a habit, and salvage to spend.
pub fn generated_run(kind: SectorKind, players: usize, dice: &mut Dice) -> String {
    let sheet = RuleSheet::of(Mode::Campaign);
    let number = kind
        .numbers()
        .filter(|number| *number > 1)
        .choose(dice)
        .unwrap();
    let (threat, level) = (
        dice.random_range(0..=3),
        dice.random_range(0..=sheet.rules().levels.len()),
    );
    let ship = |_| {
        let components = Slot::ALL.iter().map(|slot| {
            let all = sheet.rules().components.iter();
            all.filter(|it| it.1.slot() == *slot)
                .choose(dice)
                .unwrap()
                .0
        });
        let components: Vec<_> = components.collect();
        let count = dice.random_range(0..=12);
        let mods = sheet.rules().mods.keys().sample(dice, count);
        format!(
            "{{ components = {components:?}, mods = {mods:?}, salvage = 150, dodges = [[[9, 127, 255]]] }}"
        )
    };
    let ships = (0..players).map(ship).collect::<Vec<_>>().join(", ");
    format!(
        "run = {{ sector = {number}, level = {level}, route = {{ kind = '{kind}', threat = {threat} }}, ship = [{ships}] }}"
    )
}

/// A scenario's `enemy` key, with each of the campaign's enemies, in pairs, round the arena's edge.
pub fn every_enemy() -> String {
    let kinds = "bracket bracket artillery spotter warden saucer hive drone lancer bluffer minelayer mirror rival carrier";
    let tables = kinds.split(' ').zip(0..).map(|(kind, index)| {
        let position = Vec2::new(960.0, 540.0) + Vec2::from_angle(0.448 * index as f32) * 480.0;
        let follows = index % 2 == 1 && index < 8;
        format!("{{ kind = '{kind}', position = {position}, follows = {follows} }}")
    });
    format!("enemy = [{}]", tables.collect::<Vec<_>>().join(", "))
}

/// Takes a boss, if there is one, to the end of its phase, unless that is its last.
pub fn hurry_boss(game: &mut Game) {
    use deflection_game::{
        enemies::Boss,
        world::{Champion, Hull},
    };
    let world = game.world_mut();
    let mut bosses = world.query_filtered::<(&Champion, &mut Hull), With<Boss>>();
    for (champion, mut hull) in bosses
        .iter_mut(world)
        .filter(|(champion, _)| champion.floor > 0)
    {
        hull.0 = champion.floor;
    }
}

/// Every event of a scenario, with its `end`.
#[track_caller]
pub fn play(scenario: &str) -> Story {
    let setup = setup(scenario);
    let mut game = Game::new(&setup);
    (0..ticks(setup.scenario.seconds)).for_each(|_| game.step(&Inputs::default()));
    let mut events = game.take_events();
    events.push(game.end());
    Story(events)
}

#[derive(Debug, PartialEq)]
pub struct Story(pub Vec<Stamped>);

#[derive(Debug, Clone, Copy)]
pub struct Birth {
    pub tick: u64,
    pub id: u64,
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Story {
    /// What `pick` makes of each event, with its tick.
    pub fn each<T>(&self, pick: impl Fn(&Event) -> Option<T>) -> Vec<(u64, T)> {
        self.0
            .iter()
            .filter_map(|it| Some((it.tick, pick(&it.event)?)))
            .collect()
    }

    pub fn ticks_of(&self, is_wanted: impl Fn(&Event) -> bool) -> Vec<u64> {
        self.0
            .iter()
            .filter(|it| is_wanted(&it.event))
            .map(|it| it.tick)
            .collect()
    }

    pub fn spawned(&self, of: Kind) -> Vec<Birth> {
        let birth = |it: &Stamped| match it.event {
            Event::Spawned {
                id,
                kind,
                position,
                velocity,
                ..
            } if kind == of => Some(Birth {
                tick: it.tick,
                id,
                position,
                velocity,
            }),
            _ => None,
        };
        self.0.iter().filter_map(birth).collect()
    }

    pub fn destroyed(&self, of: Kind) -> Vec<u64> {
        self.ticks_of(|event| matches!(event, Event::Destroyed { kind, .. } if *kind == of))
    }

    pub fn removed(&self, of: Kind) -> Vec<u64> {
        self.ticks_of(|event| matches!(event, Event::Removed { kind, .. } if *kind == of))
    }

    pub fn points(&self) -> Vec<u32> {
        let scored = self.each(|event| {
            if let Event::Scored { points, .. } = event {
                Some(*points)
            } else {
                None
            }
        });
        scored.into_iter().map(|(_, points)| points).collect()
    }

    pub fn waves(&self) -> Vec<u64> {
        self.ticks_of(|event| matches!(event, Event::Wave { .. }))
    }
}
