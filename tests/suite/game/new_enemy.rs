//! An enemy that the game knows nothing of, added with one plugin.

use std::{fs, path::Path};

use bevy::prelude::*;
use deflection_game::{
    Cause, Event, Game, Inputs, Kind, Source,
    play::Bounty,
    players::Quarry,
    replay::{Recorder, Replay},
    weapons::turret,
    world::{AddToPhase, Blueprint, Class, Dice, Hull, Phase, Spawner, Team},
};
use deflection_gunnery::Aimer;
use deflection_physics::{DT, Heading, Outline, Target};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use crate::support::{Story, setup};

const FRIGATE: Kind = Kind::new("frigate");

/// A long hull that turns slowly, takes three hits, and shoots at its quarry.
fn frigate_plugin(app: &mut App) {
    app.register_component_state::<Frigate>()
        .add_to_phase(Phase::Start, arrive)
        .add_to_phase(Phase::Steer, steer);
}

#[derive(Component, Clone, Save)]
struct Frigate {
    turn_rate: f32,
}

fn arrive(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    let (hull, rules) = (Outline::capsule(80.0, 10.0).unwrap(), &spawner.rules);
    let due = spawner.after(3.0);
    let gun = turret(
        rules,
        &rules.saucer.gun,
        (10.0, Aimer::Deadeye),
        due,
        dice.enemies.fork(),
    );
    let body = Blueprint::new(FRIGATE, Team::Enemies, Class::Craft, hull.radius());
    spawner
        .spawn(body, Vec2::new(700.0, 400.0), Vec2::ZERO)
        .insert((
            (Frigate { turn_rate: 0.02 }, Heading(0.0), hull, Hull(3)),
            (Quarry(None), gun, Bounty::of(2500), BlocksSpawn::Enemy),
        ));
}

fn steer(mut frigates: Query<(&Frigate, &Quarry, &mut Target, &mut Heading)>) {
    for (frigate, quarry, mut target, mut heading) in &mut frigates {
        target.0 = quarry.0;
        heading.0 += frigate.turn_rate * DT;
    }
}

const THREE_SHOTS: &str = "input = [
    { to = 0.1, hold = ['fire'] },
    { from = 0.5, to = 0.6, hold = ['fire'] },
    { from = 1, to = 1.1, hold = ['fire'] },
]";

fn with_frigate(scenario: &str, ticks: u32) -> Story {
    let mut game = Game::with_plugins(&setup(scenario), frigate_plugin);
    (0..ticks).for_each(|_| game.step(&Inputs::default()));
    Story(game.take_events())
}

#[test]
fn it_is_hit_along_its_hull_takes_three_hits_and_pays() {
    let story = with_frigate(&format!("ship.position = [770, 200]\n{THREE_SHOTS}"), 150);
    assert_eq!(story.spawned(FRIGATE).len(), 1);
    let hulls = story.each(|event| match event {
        Event::Damaged {
            by: Kind::MISSILE,
            hull,
            ..
        } => Some(*hull),
        _ => None,
    });
    assert!(matches!(hulls[..], [(_, 2), (_, 1)]));
    assert_eq!(
        (story.destroyed(FRIGATE).len(), story.points()),
        (1, vec![2500])
    );
}

#[test]
fn a_shot_along_its_side_misses_though_it_is_within_its_radius() {
    let scenario = format!("ship = {{ position = [400, 370], heading = 0 }}\n{THREE_SHOTS}");
    assert_eq!(with_frigate(&scenario, 150).removed(Kind::MISSILE).len(), 3);
}

#[test]
fn it_signals_aims_and_destroys_a_ship() {
    let story = with_frigate("ship = { position = [500, 200], velocity = [30, 0] }", 360);
    assert_eq!(
        story.ticks_of(|it| matches!(it, Event::Signalled { .. }))[0],
        156
    );
    let owners = story.each(|event| match event {
        Event::Spawned { owner, .. } => *owner,
        _ => None,
    });
    assert_eq!(owners[0], (180, FRIGATE));
    let by = Cause::Contact(Kind::MISSILE);
    assert!(story.0.iter().any(
        |it| matches!(it.event, Event::Destroyed { kind: Kind::SHIP, by: cause, .. } if cause == by)
    ));
}

#[test]
fn a_restore_brings_it_back_whole_and_a_replay_shows_it() {
    let setup = setup(&format!("ship.position = [770, 200]\n{THREE_SHOTS}"));
    let mut game = Game::with_plugins(&setup, frigate_plugin);
    let (start, frame, events) = (game.snapshot(), game.frame(), game.take_events());
    let [first, again] = [(); 2].map(|()| {
        game.restore(&start);
        let mut recorder = Recorder::new(&frame, &events);
        for _ in 0..150 {
            game.step(&Inputs::default());
            let (frame, events) = (game.frame(), game.take_events());
            recorder.add(&game, &frame, &events);
        }
        recorder.finish(&setup, game.end()).to_bytes().unwrap()
    });
    assert!(first == again);

    let track = Replay::read(Source::new("replay", &first)).unwrap().track;
    let is_shown = |tick| {
        track
            .frame(tick)
            .bodies
            .iter()
            .any(|it| it.appearance.name() == "frigate")
    };
    assert_eq!([10, 150].map(is_shown), [true, false]);
}

/// The Rust files under a folder that have this word, but for tests, studies, the autopilot and the
/// file formats.
fn files_with(word: &str, path: &Path, found: &mut Vec<String>) {
    let name = path.file_stem().unwrap().to_str().unwrap();
    if ["tests", "lab", "autopilot", "formats"].contains(&name) {
        return;
    }
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            files_with(word, &entry.unwrap().path(), found);
        }
    } else if path.extension().is_some_and(|it| it == "rs")
        && fs::read_to_string(path)
            .unwrap()
            .to_lowercase()
            .contains(word)
    {
        found.push(path.display().to_string());
    }
}

#[test]
fn each_of_the_games_own_enemies_is_in_at_most_three_files_and_the_campaigns_list() {
    for enemy in ["carrier", "saucer", "raider"] {
        let mut found = Vec::new();
        for folder in ["src", "crates"] {
            files_with(enemy, &crate::support::in_repository(folder), &mut found);
        }
        found.retain(|it| !it.ends_with("campaign/foes.rs"));
        assert!((2..=3).contains(&found.len()), "{enemy}: {found:#?}");
    }
}
