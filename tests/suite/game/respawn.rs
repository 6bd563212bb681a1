//! The ShipMaker in the game.

use std::collections::BTreeSet;

use bevy::prelude::*;
use deflection_game::{Event, Game, Inputs, Kind, Size, scenario::Asteroid};
use deflection_spawn_safety::Hold;
use rand::RngExt;

use crate::support::{Story, assert_near, dice, play, point_in, setup, velocity_up_to};

#[test]
fn with_no_ship_the_first_comes_out_of_the_reserve_after_the_delay() {
    let story = play("seconds = 4\nreserve = 2");
    let ship = story.spawned(Kind::SHIP)[0];
    assert_eq!(
        (ship.tick, ship.position, ship.velocity),
        (180, Vec2::new(683.0, 384.0), Vec2::ZERO)
    );
    assert!(matches!(
        story.0.last().unwrap().event,
        Event::End { reserve: 1, .. }
    ));
}

#[test]
fn the_ship_waits_for_a_fast_asteroid_and_then_survives() {
    let story = play(
        "seconds = 5\nrules.spawn.delay = 0\nasteroid = [{ position = [533, 384], velocity = [200, 0] }]",
    );
    assert_eq!(
        (
            story.spawned(Kind::SHIP)[0].tick,
            story.destroyed(Kind::SHIP)
        ),
        (76, vec![])
    );
}

#[test]
fn a_slow_asteroid_on_the_centre_moves_the_ship_nearby_when_patience_runs_out() {
    let ship = play("seconds = 9\nasteroid = [{ position = [683, 384], velocity = [1, 0] }]")
        .spawned(Kind::SHIP)[0];
    assert_eq!(ship.tick, 480);
    assert_near(ship.position, (683., 384.), 110.0);
}

#[test]
fn in_hundreds_of_crowded_fields_a_new_ship_is_never_hit_within_two_seconds() {
    let mut ways = [0; 3];
    let empty = setup("reserve = 1\nrules.spawn = { delay = 0, patience = 0.3 }");
    for seed in 0..300 {
        let (mut dice, mut setup) = (dice(seed), empty.clone());
        setup.scenario.asteroids = (0..[12, 40, 220][seed as usize % 3])
            .map(|_| Asteroid {
                tied_to: None,
                position: point_in(empty.rules().arena.size, &mut dice).as_dvec2(),
                velocity: velocity_up_to(300.0, &mut dice),
                size: Some(Size::ALL[dice.random_range(0..3)]),
            })
            .collect();
        let mut game = Game::new(&setup);
        let ship = loop {
            game.step(&Inputs::default());
            if let Some(ship) = Story(game.take_events()).spawned(Kind::SHIP).first() {
                break *ship;
            }
            assert!(game.tick() < 30, "seed {seed}");
        };
        let is_shielded = game.frame().ship(0).unwrap().shielded;
        ways[if is_shielded {
            2
        } else {
            usize::from(ship.position != Vec2::new(683.0, 384.0))
        }] += 1;
        (0..120).for_each(|_| game.step(&Inputs::default()));
        assert_eq!(
            Story(game.take_events()).destroyed(Kind::SHIP),
            [0; 0],
            "seed {seed}"
        );
    }
    assert!(
        ways.iter().all(|count| *count >= 10),
        "at home, moved and shielded: {ways:?}"
    );
}

#[test]
fn in_whole_games_a_saucer_a_missile_and_a_close_asteroid_each_hold_a_ship_back() {
    let mut alone = BTreeSet::new();
    for seed in 0..6 {
        let mut game = Game::new(&setup(&format!(
            "waves = true\nseed = {seed}\nreserve = 30\nship.position = [683, 384]"
        )));
        for _ in 0..9000 {
            game.step(&Inputs::default());
            let Some(wait) = game.frame().players[0]
                .spawn
                .clone()
                .and_then(|site| site.wait)
                .filter(|wait| wait.delay == 0.0)
            else {
                continue;
            };
            let holds: BTreeSet<_> = wait.holds.iter().map(|(hold, _)| *hold).collect();
            alone.extend(holds.first().copied().filter(|_| holds.len() == 1));
        }
    }
    assert_eq!(
        alone,
        [Hold::Enemy, Hold::Shot, Hold::TooClose, Hold::OnCourse].into()
    );
}

#[test]
fn an_idle_new_ship_survives_ten_laps_of_the_sun_and_so_does_one_that_has_jumped() {
    let sun = "rules = { planet.gm = 1000000, ship.drag = 0, hyperspace.fatal = false }";
    for jump in ["", "input = [{ from = 4, hold = ['hyperspace'] }]"] {
        let mut game = Game::new(&setup(&format!("{sun}\n{jump}")));
        (0..300).for_each(|_| game.step(&Inputs::default()));
        let id = game.frame().ship(0).unwrap().id;
        let height = |game: &Game| game.position(id).unwrap().distance(Vec2::new(683.0, 384.0));
        let radius = height(&game);
        let lap = std::f32::consts::TAU * radius / (1e6 / radius).sqrt();
        for _ in 0..(600.0 * lap) as u32 {
            game.step(&Inputs::default());
            assert!((height(&game) / radius - 1.0).abs() < 0.01);
        }
    }
}
