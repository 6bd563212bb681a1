//! An enemy that the game knows nothing of, added with one plugin.

use bevy::prelude::*;
use deflection_game::{
    Cause, Event, Game, Inputs, Kind, Source, Team,
    enemies::{AddEnemy, Cruise, Enemy, Orders},
    replay::{Recorder, Replay},
    weapons::{Battery, turret},
    world::{AddToPhase, Blueprint, Bounty, Chance, Class, Hull, Phase, Spawner},
};
use deflection_gunnery::Aimer;
use deflection_physics::{Heading, Outline};
use deflection_spawn_safety::BlocksSpawn;

use crate::support::{Story, setup};

const FRIGATE: Kind = Kind::new("frigate");

/// It comes in place of half the usual enemies.
fn frigate_plugin(app: &mut App) {
    app.add_enemy(Enemy {
        kind: FRIGATE,
        spawn: spawn_frigate,
        cruise: Some(Cruise {
            has_nose: true,
            agility: 0.3,
            ..Cruise::within([300.0, 400.0])
        }),
        chance: |_| 0.5,
        partner: None,
    });
}

/// A long hull that takes three hits, and shoots at its quarry.
fn spawn_frigate<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let (hull, rules) = (Outline::capsule(80.0, 10.0).unwrap(), &spawner.rules);
    let due = spawner.after(3.0);
    let gun = turret(
        rules,
        &rules.saucer.gun,
        (10.0, Aimer::Deadeye),
        due,
        orders.chance,
    );
    let body = Blueprint::new(FRIGATE, Team::Enemies, Class::Craft, hull.radius());
    let mut frigate = spawner.spawn(body, orders.course.0, orders.course.1);
    frigate.insert((
        (Heading(0.0), hull, Hull(3), Bounty(2500)),
        (gun, Battery::new(Aimer::Deadeye), BlocksSpawn::Hazard),
    ));
    frigate
}

/// Puts one at rest in the arena at the start.
fn moored_frigate(app: &mut App) {
    app.add_to_phase(Phase::Start, |mut spawner: Spawner| {
        let course = (Vec2::new(700.0, 400.0), Vec2::ZERO);
        spawn_frigate(&mut spawner, Orders::new(course, 0, Chance::of(0, 0)));
    });
}

#[test]
fn it_comes_among_the_usual_enemies_and_fires_in_both_classic_and_the_campaign() {
    for mode in ["classic", "campaign"] {
        let setup = setup(&format!(
            "mode = '{mode}'\nwaves = true\npilot = 'auto'\nreserve = 50"
        ));
        let mut game = Game::with_plugins(&setup, frigate_plugin);
        (0..9000).for_each(|_| game.step(&Inputs::default()));
        let story = Story(game.take_events());
        let frigates: Vec<_> = story
            .spawned(FRIGATE)
            .iter()
            .map(|birth| birth.id)
            .collect();
        assert!(
            !frigates.is_empty() && !story.spawned(Kind::SAUCER).is_empty(),
            "{mode}"
        );
        let announced =
            story.ticks_of(|event| matches!(event, Event::Incoming { kind: FRIGATE, .. }));
        assert!(announced.len() >= frigates.len(), "{mode}");
        let shots = story.ticks_of(
            |event| matches!(event, Event::Fired { shooter, .. } if frigates.contains(shooter)),
        );
        assert!(
            !shots.is_empty() && story.points().iter().any(|points| points % 2500 == 0),
            "{mode}"
        );
    }
}

const THREE_SHOTS: &str = "input = [
    { to = 0.1, hold = ['fire'] },
    { from = 0.5, to = 0.6, hold = ['fire'] },
    { from = 1, to = 1.1, hold = ['fire'] },
]";

fn with_frigate(scenario: &str, ticks: u32) -> Story {
    let mut game = Game::with_plugins(&setup(scenario), moored_frigate);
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
    let mut game = Game::with_plugins(&setup, moored_frigate);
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
