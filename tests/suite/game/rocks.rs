//! Rocks that bounce off each other and spin, and ropes, in whole games.

use bevy::prelude::*;
use deflection_game::{Game, Inputs, Kind, Setup, Source, frame::BodyView, world::rock_shape};
use deflection_physics::{Body, Velocity};
use rand::RngExt;

use crate::support::{Story, dice, setup};

pub const ROCKS_AND_ROPE: &str = include_str!("../../scenarios/rocks-and-rope.toml");

fn run(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.step(&Inputs::default()));
}

fn rocks(game: &mut Game) -> Vec<BodyView> {
    let mut bodies = game.frame().bodies;
    bodies.retain(|body| body.kind == Kind::ASTEROID);
    bodies
}

/// A rock's area, by the shoelace formula.
fn mass(rock: &BodyView) -> f32 {
    let (corners, _) = rock_shape(rock.rock_seed.unwrap().into(), rock.radius);
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(from, to)| from.perp_dot(*to)).sum::<f32>() / 2.0 * rock.radius.powi(2)
}

fn spin(game: &mut Game, id: u64) -> f32 {
    let world = game.world_mut();
    let mut bodies = world.query::<(&Body, &Velocity)>();
    bodies
        .iter(world)
        .find(|(body, _)| body.id.0 == id)
        .unwrap()
        .1
        .angular
}

#[test]
fn campaign_rocks_bounce_with_their_momentum_and_a_new_spin_in_the_open_and_across_an_edge_and_a_corner()
 {
    let mut game = Game::new(&setup(ROCKS_AND_ROPE));
    let before = rocks(&mut game);
    let spins: Vec<_> = before.iter().map(|rock| spin(&mut game, rock.id)).collect();
    run(&mut game, 150);
    let after = rocks(&mut game);
    assert_eq!(after.len(), before.len(), "neither harms the other");
    for first in [1, 3, 5] {
        let momentum = |rocks: &[BodyView]| -> Vec2 {
            rocks[first..first + 2]
                .iter()
                .map(|rock| rock.velocity * mass(rock))
                .sum()
        };
        let exchanged =
            (after[first].velocity - before[first].velocity).length() * mass(&before[first]);
        assert!(
            exchanged > 20.0 * mass(&before[first + 1]),
            "pair {first} did not bounce"
        );
        assert!(
            momentum(&after).distance(momentum(&before)) < 1e-3 * exchanged,
            "pair {first}"
        );
        let mut spun =
            (first..first + 2).map(|rock| (spin(&mut game, after[rock].id) - spins[rock]).abs());
        assert!(
            spun.any(|change| change > 0.05),
            "pair {first} was not set spinning"
        );
    }
}

#[test]
fn classics_rocks_pass_through_each_other() {
    let mut game = Game::new(&setup(
        "ship.position = [50, 50]
        asteroid = [{ position = [400, 300], velocity = [80, 0] }, { position = [620, 320], velocity = [-60, 0] }]",
    ));
    run(&mut game, 240);
    let speeds: Vec<_> = rocks(&mut game)
        .iter()
        .map(|rock| rock.velocity.x)
        .collect();
    assert_eq!(speeds, [80.0, -60.0]);
}

#[test]
fn a_rope_holds_its_length_and_drags_its_rock_along() {
    let (setup, mut longest) = (setup(ROCKS_AND_ROPE), 0.0_f32);
    let mut game = Game::new(&setup);
    for _ in 0..240 {
        run(&mut game, 1);
        let [ship, rock] = [1, 2].map(|id| game.position(id).unwrap());
        longest = longest.max(setup.rules().torus().distance(ship, rock));
    }
    assert!((149.9..150.5).contains(&longest), "{longest}");
    assert!(rocks(&mut game)[0].velocity.length() > 1.0);
}

#[test]
fn a_rope_to_a_later_body_is_refused() {
    let text = "ship.position = [0, 0]\nasteroid = [{ position = [200, 0], tied_to = 2 }]";
    let error = Setup::load(Source::new("test", text.as_bytes()), None).unwrap_err();
    assert!(error.to_string().contains("asteroid.tied_to"), "{error}");
}

#[test]
fn a_campaign_rocks_pieces_begin_apart_and_keep_its_course_between_them() {
    let mut game = Game::new(&setup(
        "mode = 'campaign'
        ship = { position = [500, 500], heading = 0 }
        rules.asteroid.large.hull = 1
        asteroid = [{ position = [800, 500], velocity = [0, 10] }]
        input = [{ to = 0.1, hold = ['fire'] }]",
    ));
    run(&mut game, 60);
    let [_, first, second] = Story(game.take_events()).spawned(Kind::ASTEROID)[..] else {
        panic!("the rock did not split in two");
    };
    assert!(first.position.distance(second.position) > 60.0);
    assert!((first.velocity + second.velocity).distance(Vec2::new(0.0, 20.0)) < 1e-3);
}

#[test]
fn a_crowded_belt_neither_stops_nor_runs_away_in_two_minutes() {
    let mut dice = dice(11);
    let tables = (0..40).map(|place| {
        let [x, y] = [120 + place % 8 * 240, 100 + place / 8 * 216];
        let [dx, dy] = [(); 2].map(|()| dice.random_range(-60..=60));
        format!("{{ position = [{x}, {y}], velocity = [{dx}, {dy}] }},")
    });
    let tables: String = tables.collect();
    let mut game = Game::new(&setup(&format!("mode = 'campaign'\nasteroid = [{tables}]")));
    let world = game.world_mut();
    let ship = world
        .query_filtered::<Entity, With<deflection_game::world::Ship>>()
        .single(world)
        .unwrap();
    world.despawn(ship);
    let energy = |game: &mut Game| -> f32 {
        rocks(game)
            .iter()
            .map(|rock| mass(rock) * rock.velocity.length_squared())
            .sum()
    };
    let before = energy(&mut game);
    run(&mut game, 7200);
    // Spin takes about a third of it.
    let share = energy(&mut game) / before;
    assert!((0.3..1.1).contains(&share), "{share}");
}
