//! What each side sees, and what enemies do when they cannot.

use bevy::prelude::*;
use deflection_game::frame::Hiding;
use deflection_game::{Appearance, Event, Game, Inputs, Kind, frame::Frame};
use deflection_physics::ticks;

use crate::support::{Story, assert_near, play, setup};

/// A scenario in which sensors reach 500, or 150 for a cold ship, and a ship keeps its speed.
fn scenario(keys: &str, rules: &str) -> String {
    format!(
        "{keys}\n[rules]\narena.size = [2000, 2000]\nship.drag = 0
        sensors = {{ range = 500, cold_range = 150, memory = 3 }}\n{rules}"
    )
}

/// A saucer that only watches.
fn watcher(x: f32, y: f32) -> String {
    format!("{{ position = [{x}, {y}], shots = 0 }}")
}

/// The tick of each `sighted`, as true, and of each `lost_sight`, with the ship's id.
fn sightings(story: &Story) -> Vec<(u64, (bool, u64))> {
    story.each(|event| match event {
        Event::Sighted { id } => Some((true, *id)),
        Event::LostSight { id } => Some((false, *id)),
        _ => None,
    })
}

fn frame_at(text: &str, seconds: f32) -> Frame {
    let mut game = Game::new(&setup(text));
    (0..ticks(seconds)).for_each(|_| game.step(&Inputs::default()));
    game.frame()
}

#[test]
fn with_no_range_nothing_is_hidden_and_there_are_no_sightings() {
    let text =
        "seconds = 3\nship.position = [100, 100]\nsaucer = [{ position = [700, 400], shots = 0 }]";
    let frame = frame_at(text, 2.0);
    assert_eq!(
        (
            frame.bodies.len(),
            frame.guesses.len(),
            frame.players[0].sensors
        ),
        (2, 0, None)
    );
    assert_eq!(sightings(&play(text)), []);
}

#[test]
fn a_cold_ship_is_seen_only_within_the_cold_range_even_across_an_edge() {
    for x in [1000.0, 0.0] {
        let keys = format!(
            "seconds = 8\nship = {{ position = [{}, 90], velocity = [100, 0] }}\nsaucer = [{}]",
            x - 300.5,
            watcher(x, 0.0)
        );
        // It is within 150 from 120 before the saucer to 120 after it.
        assert_eq!(
            sightings(&play(&scenario(&keys, ""))),
            [(109, (true, 1)), (253, (false, 1))]
        );
    }
}

#[test]
fn thrust_or_a_shot_shows_a_ship_within_the_range_for_a_second_and_turning_does_not() {
    let seen = |key: &str, distance: f32| {
        let keys = format!(
            "seconds = 4\nship.position = [1000, 1000]\nsaucer = [{}]
            input = [{{ from = 1, to = 1.5, hold = ['{key}'] }}]",
            watcher(1000.0 + distance, 1000.0)
        );
        let story = play(&scenario(&keys, "ship.thrust = 1"));
        sightings(&story)
            .iter()
            .map(|(tick, _)| *tick)
            .collect::<Vec<_>>()
    };
    assert_eq!(seen("thrust", 499.0), [61, 150]);
    assert_eq!(seen("fire", 499.0), [61, 121]);
    assert_eq!(seen("left", 499.0), [0; 0]);
    assert_eq!(seen("thrust", 501.0), [0; 0]);
}

#[test]
fn a_planet_or_a_moon_hides_each_side_from_the_other() {
    // The ship passes behind the centre, and the line to it grazes a radius of 28 at 58.3 either side.
    let keys = format!(
        "seconds = 4\nship = {{ position = [800.5, 1100], velocity = [100, 0] }}\nsaucer = [{}]",
        watcher(1000.0, 900.0)
    );
    let planet = scenario(&keys, "planet = { gm = 1e-9, radius = 28 }");
    let moon = scenario(
        &format!("{keys}\nmoon = [{{ orbit = 0.01, radius = 28 }}]"),
        "",
    );
    for text in [planet, moon].map(|it| it.replace("cold_range = 150", "cold_range = 500")) {
        assert_eq!(
            sightings(&play(&text)),
            [(0, (true, 1)), (85, (false, 1)), (155, (true, 1))]
        );
        let [seen, hidden] = [1.0, 2.0].map(|seconds| frame_at(&text, seconds));
        assert!(seen.body(2).is_some() && seen.guesses.is_empty());
        assert!(seen.players[0].sensors.unwrap().hiding == Hiding::Seen);
        assert!(
            hidden.body(2).is_none() && hidden.players[0].sensors.unwrap().hiding != Hiding::Seen
        );
        let ghosts: Vec<_> = hidden.guesses.iter().map(|it| it.kind).collect();
        assert_eq!(ghosts, [Kind::SAUCER, Kind::SHIP]);
    }
}

#[test]
fn a_moon_hides_a_ship_for_as_long_as_it_takes_to_pass() {
    let keys = format!(
        "seconds = 4\nship.position = [1000, 1600]\nsaucer = [{}]
        moon = [{{ orbit = 300, angle = 60, radius = 30 }}]",
        watcher(1000.0, 1150.0)
    );
    let text = scenario(&keys, "planet = { gm = 3e6, radius = 9 }")
        .replace("cold_range = 150", "cold_range = 500")
        .replace("drag = 0", "drag = 1000");
    // It covers 157 units to the line at 100 a second, and takes 0.3 s either side of that.
    assert_eq!(
        sightings(&play(&text)),
        [(0, (true, 1)), (77, (false, 1)), (113, (true, 1))]
    );
}

#[test]
fn an_enemy_shoots_at_a_ship_that_only_its_ally_can_see() {
    let is_shot = |ally: f32| {
        let keys = format!(
            "seconds = 4\nship.position = [1000, 1000]
            saucer = [{{ position = [1400, 1000], aimer = 'deadeye' }}, {}]",
            watcher(1000.0, 1000.0 + ally)
        );
        let story = play(&scenario(&keys, ""));
        (
            !story.spawned(Kind::MISSILE).is_empty(),
            !story.destroyed(Kind::SHIP).is_empty(),
        )
    };
    assert_eq!([140.0, 160.0].map(is_shot), [(true, true), (false, false)]);
}

#[test]
fn the_players_see_an_enemy_that_any_of_them_can_and_each_ship_is_sighted_by_itself() {
    let keys = |friend: f32| {
        let players = format!("[{{ position = [100, 1000] }}, {{ position = [{friend}, 1000] }}]");
        scenario(
            &format!(
                "seconds = 1\nplayer = {players}\nsaucer = [{}]",
                watcher(1000.0, 1000.0)
            ),
            "",
        )
    };
    let is_shown = |friend| frame_at(&keys(friend), 1.0).body(3).is_some();
    assert_eq!([499.0, 501.0].map(is_shown), [false, true]);
    assert_eq!(sightings(&play(&keys(900.0))), [(0, (true, 2))]);
}

/// The ship leaves the cold range at 0.5 s, going right at 100, and burns up the screen at 1 s if it
/// `swerves`. That is beyond the range, which is short here.
fn escape(enemies: &str, swerves: bool) -> String {
    let hold = if swerves { "'thrust'" } else { "" };
    let keys = format!(
        "seconds = 9\nreserve = 0\nship = {{ position = [1100, 1000], velocity = [100, 0] }}
        input = [{{ from = 1, to = 1.5, hold = [{hold}] }}]\n{enemies}"
    );
    scenario(&keys, "saucer.gun.speed = 400").replace("range = 500", "range = 160")
}

const SNIPER: &str = "saucer = [{ position = [1000, 1000], aimer = 'deadeye', first_shot = 2 }]";

#[test]
fn an_enemy_shoots_at_its_reckoning_which_is_right_only_if_the_ship_has_coasted() {
    let [coasting, swerving] = [false, true].map(|swerves| play(&escape(SNIPER, swerves)));
    let aim_points = |story: &Story| {
        story.each(|event| match event {
            Event::Fired { aim_point, .. } => Some(aim_point.unwrap_or(Vec2::NAN)),
            _ => None,
        })
    };
    assert_eq!(
        sightings(&swerving)[..2],
        [(0, (true, 1)), (31, (false, 1))]
    );
    assert_eq!(aim_points(&coasting)[0], aim_points(&swerving)[0]);
    assert_near(aim_points(&swerving)[0].1, [1392.7, 1000.0], 0.5);
    assert_eq!(coasting.destroyed(Kind::SHIP).len(), 1);
    assert_eq!(swerving.destroyed(Kind::SHIP).len(), 0);
    // It holds its fire once its memory of three seconds has run out.
    let searching = 31 + 180..sightings(&swerving).get(2).map_or(u64::MAX, |it| it.0);
    assert!(
        aim_points(&swerving)
            .iter()
            .all(|(tick, _)| !searching.contains(tick))
    );
}

#[test]
fn the_reckoning_is_shown_as_a_ghost_and_then_as_each_place_that_is_searched() {
    let ghost = |seconds| {
        frame_at(&escape(SNIPER, true), seconds)
            .guesses
            .pop()
            .unwrap()
    };
    assert_eq!(
        (ghost(3.0).player, ghost(3.0).appearance),
        (Some(0), Kind::SHIP.into())
    );
    assert_near(ghost(3.0).position, [1400.0, 1000.0], 0.1);
    let places = [4.0, 8.0, 9.0].map(ghost);
    assert!(places.iter().all(|it| it.appearance == Appearance::SEARCH));
    assert!(places[0].position == places[1].position && places[1].position != places[2].position);
    assert_near(places[0].position, [1452.0, 1000.0], 161.0);
}

#[test]
fn a_torpedo_goes_for_the_ghost_and_misses_a_ship_that_burned_unseen() {
    let enemies = format!(
        "saucer = [{}]\ntorpedo = [{{ position = [400, 1000] }}]",
        watcher(1000.0, 1000.0)
    );
    let is_hit = |swerves| {
        let text = escape(&enemies, swerves).replace("memory = 3", "memory = 20");
        !play(&text).destroyed(Kind::SHIP).is_empty()
    };
    assert_eq!([false, true].map(is_hit), [true, false]);
}

#[test]
fn a_raider_that_has_never_seen_the_ship_searches_until_it_finds_it() {
    for seed in 0..8 {
        let story = play(&format!(
            "mode = 'orbit'\nseed = {seed}\nseconds = 90\nplayer = [{{}}]
            raider = [{{ position = [1024, 976], velocity = [-86, 0], armed = false }}]
            rules.sensors = {{ range = 500, cold_range = 150 }}"
        ));
        assert!(
            sightings(&story)
                .first()
                .is_some_and(|(tick, _)| *tick > 60),
            "seed {seed}"
        );
    }
}

#[test]
fn an_unseen_enemy_is_a_ghost_that_coasts_and_nothing_else_on_the_screen_gives_it_away() {
    let text = "mode = 'orbit'\nplayer = [{}]\nrules.sensors = { range = 200, cold_range = 100 }
        raider = [{ position = [1024, 976], armed = false }]";
    let mut game = Game::new(&setup(text));
    (0..90).for_each(|_| game.step(&Inputs::default()));
    let frame = game.frame();
    assert!(frame.body(2).is_none() && frame.players[0].approach.is_none());
    assert!(frame.paths.is_empty() && frame.burns.is_empty() && frame.conflicts.is_empty());
    // The ghost has fallen for 1.5 s, while the raider has burned.
    assert_near(frame.guesses[0].position, [1024.0, 954.4], 0.5);
    assert!(
        game.position(2)
            .unwrap()
            .distance(frame.guesses[0].position)
            > 10.0
    );
}

#[test]
fn an_enemy_that_is_signalling_is_seen_from_anywhere() {
    let keys = format!(
        "ship.position = [1000, 1000]\nsaucer = [{{ position = [1900, 1000], aimer = 'direct', first_shot = 2 }}, {}]",
        watcher(1000.0, 1100.0)
    );
    let is_shown = |seconds| frame_at(&scenario(&keys, ""), seconds).body(2).is_some();
    assert_eq!([1.5, 1.8].map(is_shown), [false, true]);
}

#[test]
fn a_raider_dodges_a_shot_unless_it_came_from_a_ship_that_has_not_been_seen() {
    let is_hit = |range: f32| {
        let keys = "mode = 'orbit'\nseconds = 3\nship = { position = [1000, 1000], heading = 0 }
            raider = [{ position = [1800, 1000], armed = false }]\ninput = [{ hold = ['fire'] }]";
        let rules = "planet.gm = 0\nship.gun.life = 3\nraider.range = 1100\nspawn.orbit = 1";
        let text = scenario(keys, rules).replace("range = 500", &format!("range = {range}"));
        !play(&text).destroyed(Kind::RAIDER).is_empty()
    };
    assert_eq!([700.0, 900.0].map(is_hit), [true, false]);
}
