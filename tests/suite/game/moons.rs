//! A scenario's `[[moon]]` tables. The reference is the same sky in double precision, which shares no
//! code with the game.

use bevy::{math::DVec2, prelude::*};
use deflection_game::{
    BodyState, Button, Cause, Cheat, Command, Controls, Event, Game, Inputs, Kind, Mode, Setup,
    Source, replay::Replay,
};
use deflection_physics::ticks;

use crate::{
    masher::Masher,
    support::{assert_near, dice, play, setup},
};

const CENTRE: DVec2 = DVec2::new(960.0, 540.0);
const GM: f64 = 3e6;
/// Each moon's orbit, angle and gm.
const MOONS: [[f64; 3]; 3] = [[330.0, 0.0, 3e4], [380.0, 100.0, 6e4], [425.0, 250.0, 3e4]];
const SKY: &str = "arena.size = [1920, 1080]\nplanet = { gm = 3e6, radius = 70 }\nship.drag = 0";

/// A scenario with these keys, and the three moons round the planet.
fn three_moons(keys: &str) -> String {
    let tables = MOONS.map(|[orbit, angle, gm]| {
        format!("[[moon]]\norbit = {orbit}\nangle = {angle}\ngm = {gm}\nradius = 22\n")
    });
    format!("{keys}\n[rules]\n{SKY}\n{}", tables.concat())
}

fn moon_at([orbit, angle, _]: [f64; 3], seconds: f64) -> DVec2 {
    CENTRE + DVec2::from_angle(angle.to_radians() + (GM / orbit.powi(3)).sqrt() * seconds) * orbit
}

fn pull(at: DVec2, seconds: f64, moons: &[[f64; 3]]) -> DVec2 {
    let towards = |centre: DVec2, gm: f64| {
        let offset = (centre - at + CENTRE).rem_euclid(2.0 * CENTRE) - CENTRE;
        let left = (5.0 - 5.0 * offset.length() / CENTRE.y).clamp(0.0, 1.0);
        offset * gm / offset.length().powi(3) * left * left * (3.0 - 2.0 * left)
    };
    let moons = moons.iter().map(|it| towards(moon_at(*it, seconds), it[2]));
    towards(CENTRE, GM) + moons.sum::<DVec2>()
}

/// Where a body is after `seconds`, by Verlet steps a twentieth of the game's.
fn integrate(mut at: DVec2, mut velocity: DVec2, seconds: f64, moons: &[[f64; 3]]) -> Vec2 {
    const STEP: f64 = 1.0 / 1200.0;
    // The game's velocity is half a tick behind its position.
    velocity += pull(at, 0.0, moons) / 120.0;
    for step in 0..(seconds / STEP).round() as u32 {
        velocity += pull(at, f64::from(step) * STEP, moons) * (STEP / 2.0);
        at += velocity * STEP;
        velocity += pull(at, f64::from(step + 1) * STEP, moons) * (STEP / 2.0);
    }
    at.as_vec2()
}

fn after(game: &mut Game, seconds: f64) -> Vec<BodyState> {
    (0..ticks(seconds)).for_each(|_| game.step(&Inputs::default()));
    let Event::State { bodies } = game.state(true).event else {
        unreachable!()
    };
    bodies
}

fn moons(bodies: &[BodyState]) -> Vec<&BodyState> {
    bodies.iter().filter(|it| it.kind == Kind::MOON).collect()
}

#[test]
fn in_every_mode_a_moon_goes_round_anticlockwise_at_the_speed_of_a_circular_orbit() {
    for mode in Mode::ALL {
        let ships = match mode {
            Mode::Versus => "player = [{ position = [9, 9] }, {}]",
            _ => "ship.position = [9, 9]",
        };
        let keys = format!("mode = '{mode}'\nharmless = true\n{ships}");
        // A round of Versus would end, and the next has moons of its own.
        let rules = match mode {
            Mode::Versus => "versus = { time_limit = 600, ring.after = 600 }\nship.drag",
            _ => "ship.drag",
        };
        let mut game = Game::new(&setup(&three_moons(&keys).replace("ship.drag", rules)));
        let mut now = 0.0;
        for seconds in [0.0, 1.0, 9.0, 110.0] {
            let bodies = after(&mut game, seconds);
            now += seconds;
            assert_eq!(moons(&bodies).len(), 3, "{mode}");
            for (moon, given) in moons(&bodies).into_iter().zip(MOONS) {
                let [before, place] = [now - 1.0 / 60.0, now].map(|it| moon_at(given, it));
                assert_near(moon.position, place.as_vec2(), 0.02);
                assert_near(moon.velocity, ((place - before) * 60.0).as_vec2(), 0.05);
                assert!((f64::from(moon.velocity.length()) - (GM / given[0]).sqrt()).abs() < 0.05);
            }
        }
    }
}

#[test]
fn a_ship_that_passes_a_moon_goes_where_the_reference_and_its_own_path_say() {
    let (start, velocity) = (DVec2::new(1215.0, 600.0), DVec2::new(-10.0, 105.0));
    let keys = format!("ship = {{ position = {start}, velocity = {velocity} }}");
    let mut game = Game::new(&setup(&three_moons(&keys)));
    let path = after(&mut game, 0.0).remove(0).path.unwrap();
    assert_eq!(path.len(), 100);
    for &[seconds, x, y] in &path {
        let reference = integrate(start, velocity, seconds.into(), &MOONS);
        assert_near(Vec2::new(x, y), reference, 1.0);
    }
    let flown = after(&mut game, 10.0)[0].position;
    assert_near(flown, integrate(start, velocity, 10.0, &MOONS), 1.0);
    assert!(flown.distance(integrate(start, velocity, 10.0, &[])) > 30.0);
}

/// A ship that meets the first moon head on, in about three seconds.
const HEAD_ON: &str = "ship = { position = [960, 870], velocity = [95.3, 0] }\nreserve = 0";

#[test]
fn a_moon_destroys_what_touches_it_at_the_moment_that_the_path_foretold() {
    for mode in ["classic", "hunter", "orbit"] {
        let text = three_moons(&format!("mode = '{mode}'\nseconds = 5\n{HEAD_ON}"));
        let path = after(&mut Game::new(&setup(&text)), 0.0).remove(0).path;
        let [foretold, ..] = *path.unwrap().last().unwrap();
        let story = play(&text);
        let causes = story.each(|event| match event {
            Event::Destroyed {
                id: 1, by, by_id, ..
            } => Some((*by, *by_id)),
            _ => None,
        });
        let moon = story.spawned(Kind::MOON)[0].id;
        let cause = (Cause::Contact(Kind::MOON), Some(moon));
        assert_eq!(causes, [(u64::from(ticks(foretold)), cause)], "{mode}");
        assert!(story.destroyed(Kind::MOON).is_empty());
    }
}

#[test]
fn a_raider_foresees_a_moon_and_keeps_clear_of_it() {
    let chase = |planner: &str| {
        let keys = format!(
            "mode = 'orbit'\nship = {{ position = [1130, 540], velocity = [0, -132] }}
            raider = [{{ position = [1193, 773], velocity = [67, -67], armed = false, planner = '{planner}' }}]"
        );
        let mut game = Game::new(&setup(&three_moons(&keys)));
        after(&mut game, 10.0)
            .iter()
            .any(|it| it.kind == Kind::RAIDER)
    };
    assert!(chase("predictive"));

    // One with no engine can only list the conflict.
    let keys = "mode = 'orbit'\nship.position = [9, 9]
        raider = [{ position = [960, 870], velocity = [95.3, 0], armed = false }]";
    let text = three_moons(keys).replace("ship.drag", "raider.thrust = 0\nship.drag");
    let mut game = Game::new(&setup(&text));
    after(&mut game, 0.5);
    let [(place, seconds)] = game.frame().conflicts[..] else {
        panic!("{:?}", game.frame().conflicts);
    };
    let (seconds, lost) = (0.5 + seconds, play(&text).destroyed(Kind::RAIDER));
    assert_eq!(lost, [u64::from(ticks(seconds))]);
    let gap = place.as_dvec2().distance(moon_at(MOONS[0], seconds.into()));
    assert!((gap - 34.0).abs() < 0.2, "{gap}");
}

#[test]
fn a_moon_stops_shots_and_deadeye_knows_where_it_will_be() {
    // The line from the saucer to the ship is clear when it fires, and the moon then crosses it.
    let duel = |aimer: &str| {
        let story = play(&format!(
            "seconds = 3\nship.position = [1400, 620]
            saucer = [{{ position = [1100, 620], aimer = '{aimer}', first_shot = 0, shots = 1 }}]
            moon = [{{ orbit = 300, radius = 30 }}]
            [rules]\narena.size = [1920, 1080]\nplanet = {{ gm = 3e6, radius = 20 }}
            ship.drag = 1000\nsaucer.gun.speed = 220"
        ));
        let promised = story.each(|event| match event {
            Event::Fired { expects_hit, .. } => Some(*expects_hit),
            _ => None,
        });
        let ended = story.each(|event| match event {
            Event::Destroyed {
                kind: Kind::MISSILE,
                by: Cause::Contact(by),
                ..
            } => Some(*by),
            _ => None,
        });
        (promised[0].1, ended.first().map(|(_, by)| *by))
    };
    assert_eq!(duel("direct"), (true, Some(Kind::MOON)));
    let (promised, ended) = duel("deadeye");
    assert_eq!(promised, ended == Some(Kind::SHIP));
}

/// Six large moons, in the middle of the orbits that a jump or a new ship may be given.
fn crowded(keys: &str) -> String {
    let moon = |index| {
        format!(
            "{{ orbit = {}, angle = {}, radius = 35 }}",
            180 + 25 * index,
            270 + 60 * index
        )
    };
    let moons: Vec<_> = (0..6).map(moon).collect();
    format!(
        "mode = 'orbit'\n{keys}\nmoon = [{}]\n[rules]\n{SKY}\n",
        moons.join(", ")
    )
}

#[test]
fn a_jump_ends_clear_of_the_moons() {
    let mut setup = setup(&crowded("ship.position = [9, 9]"));
    let jump = Inputs::solo(Controls::default().with(Button::Hyperspace, true));
    for seed in 0..100 {
        setup.scenario.seed = seed;
        let mut game = Game::new(&setup);
        game.step(&jump);
        let bodies = after(&mut game, 2.6);
        let ship = bodies.iter().find(|it| it.kind == Kind::SHIP);
        assert!(ship.is_some_and(|it| it.id > 1), "seed {seed}");
    }
}

#[test]
fn a_new_ship_waits_or_moves_until_no_moon_will_touch_it_for_two_seconds() {
    let mut moved = 0;
    for tenths in (0..120).step_by(4) {
        let delay = f64::from(tenths) / 10.0;
        let story = play(&format!(
            "{}spawn.delay = {delay}",
            crowded("seconds = 17\nreserve = 1")
        ));
        let ship = story.spawned(Kind::SHIP)[0];
        assert!(
            story
                .destroyed(Kind::SHIP)
                .iter()
                .all(|tick| *tick > ship.tick + 120),
            "{delay}"
        );
        moved += usize::from(ship.position != Vec2::new(960.0, 340.0));
    }
    assert!(moved > 0);
}

#[test]
fn each_of_orbits_systems_has_the_moons_again_and_no_ship_starts_on_one() {
    let mut game = Game::new(&setup(&crowded("waves = true\nship.position = [9, 9]")));
    let skip = Inputs {
        commands: vec![Command::Cheat(Cheat::SkipWave)],
        ..default()
    };
    after(&mut game, 1.0);
    let mut speeds = Vec::new();
    for system in 2..6 {
        game.step(&skip);
        let bodies = after(&mut game, 0.1);
        assert_eq!((game.frame().wave, moons(&bodies).len()), (system, 6));
        speeds.push(moons(&bodies)[0].velocity.length());
        assert!((moons(&bodies)[0].position.distance(CENTRE.as_vec2()) - 180.0).abs() < 0.01);
        assert!(after(&mut game, 1.9).iter().any(|it| it.kind == Kind::SHIP));
    }
    // Each planet has a mass of its own.
    assert!(speeds.array_windows().all(|[a, b]| a != b));
}

#[test]
fn with_no_planet_a_moon_stands_still_and_a_jump_keeps_to_its_area() {
    let story = |gm: f32| {
        format!(
            "ship.position = [500, 384]\nmoon = [{{ orbit = 300, angle = 180, gm = {gm} }}]
            rules.hyperspace = {{ area = 0, fatal = false }}"
        )
    };
    let mut game = Game::new(&setup(&story(0.0)));
    let bodies = after(&mut game, 5.0);
    assert_near(bodies[0].position, [500.0, 384.0], 0.0);
    assert_near(bodies[1].position, [383.0, 384.0], 0.001);
    game.step(&Inputs::solo(
        Controls::default().with(Button::Hyperspace, true),
    ));
    assert_near(after(&mut game, 1.0)[1].position, [683.0, 384.0], 0.0);
    assert_eq!(play(&story(1e6)).destroyed(Kind::SHIP).len().min(1), 1);
}

#[test]
fn a_game_with_moons_and_sensors_is_the_same_after_a_restore_and_its_replay_verifies() {
    for mode in Mode::ALL.iter().filter(|mode| **mode != Mode::Campaign) {
        let keys = format!(
            "mode = '{mode}'\nwaves = true\nplayer = [{{}}, {{ pilot = 'auto' }}]
            raider = [{{ position = [960, 990], velocity = [-80, 0] }}]"
        );
        let sensors = "sensors = { range = 600, cold_range = 250, memory = 2 }\nship.drag";
        let setup = setup(&three_moons(&keys).replace("ship.drag", sensors));
        let (mut game, mut masher, mut dice) = (Game::new(&setup), Masher::new(1), dice(4));
        let mut played = Vec::new();
        for _ in 0..8 {
            let mut copy = Game::new(&setup);
            copy.restore(&game.snapshot());
            game.take_events();
            for _ in 0..150 {
                played.push(masher.mash(&mut dice));
                let [ours, theirs] = [&mut game, &mut copy].map(|game| {
                    game.step(played.last().unwrap());
                    (game.take_events(), game.hash())
                });
                assert!(ours == theirs, "{mode}, at tick {}", game.tick());
            }
        }
        let bytes = Replay::record(&setup, played.iter()).to_bytes().unwrap();
        let replay = Replay::read(Source::new("test", &bytes)).unwrap();
        let rerun = replay.rerun(&replay.setup("test").unwrap());
        assert_eq!((rerun.difference, rerun.end), (None, game.end()), "{mode}");
        let (shown, live) = (replay.track.frame(game.tick()), game.frame());
        for moon in live.bodies.iter().filter(|it| it.kind == Kind::MOON) {
            assert_near(shown.body(moon.id).unwrap().position, moon.position, 0.51);
        }
    }
}

#[test]
fn a_bad_moon_gets_an_error_that_names_the_key() {
    let seventeen = ["{ orbit = 200 }"; 17].join(", ");
    for (moons, cause) in [
        ("{}", "orbit"),
        ("{ orbit = 0 }", "moon[0].orbit"),
        ("{ orbit = 9 }, { orbit = -200 }", "moon[1].orbit"),
        ("{ orbit = nan }", "moon[0].orbit"),
        ("{ orbit = 200, angle = inf }", "moon[0].angle"),
        ("{ orbit = 200, gm = -1 }", "moon[0].gm"),
        ("{ orbit = 200, radius = 'big' }", "moon[0].radius"),
        ("{ orbit = 200, raduis = 9 }", "did you mean `radius`?"),
        (&seventeen, "the limit is 16"),
    ] {
        let text = format!("mode = 'orbit'\nmoon = [{moons}]");
        let error = Setup::load(Source::new("test", text.as_bytes()), None).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_most_extreme_moons_that_are_accepted_leave_every_number_finite() {
    let (mut masher, mut dice) = (Masher::new(1), dice(1));
    for planet in [0.0, 1e-30, 3e6, 1e12] {
        for orbit in [0.01, 60.0, 560.0, 32_768.0] {
            for (gm, radius) in [(0.0, 0.0), (1e12, 0.0), (3e4, 20.0), (1e12, 4096.0)] {
                let text = format!(
                    "mode = 'orbit'\nwaves = true\nship.position = [1024, 376]
                    raider = [{{ position = [1024, 900] }}]
                    moon = [{{ orbit = {orbit}, angle = -1e300, gm = {gm:e}, radius = {radius} }}]
                    [rules]\nplanet.gm = {planet:e}\nspawn = {{ delay = 0.2, patience = 0.1 }}
                    sensors = {{ range = 500, memory = 0 }}"
                );
                let mut game = Game::new(&setup(&text));
                for _ in 0..60 {
                    game.step(&masher.mash(&mut dice));
                    let mut ghosts = game.frame().guesses.into_iter();
                    assert!(ghosts.all(|it| it.position.is_finite()), "{text}");
                    let state = serde_json::to_string(&game.state(true)).unwrap();
                    assert!(!state.contains("null"), "{text}");
                }
            }
        }
    }
}
