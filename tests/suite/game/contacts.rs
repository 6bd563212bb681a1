//! Damage, bounces, pickups, harmless games, and a ship's own parts.

use bevy::prelude::*;
use deflection_game::{
    Event, Game, Inputs, Kind, Team,
    ships::MainGun,
    world::{AddToPhase, Blueprint, Bouncy, Bounty, Class, Hull, Phase, Player, Ship, Spawner},
};
use deflection_physics::{
    CoefficientCombineRule, ColliderMassProperties::Density, Engine, Restitution,
};

use crate::support::{Story, assert_near, play, setup};

const SHIP: &str = "rules.ship.drag = 0\nship = { position = [100, 300], velocity = [120, 0] }";
const THING: Kind = Kind::new("thing");

/// Two seconds of a ship that flies into a body at rest, which is the size of the ship. At every
/// tick the game first goes on and comes back.
fn meet(class: Class, team: Team, parts: impl Bundle + Clone, hull: u32) -> (Game, Story) {
    let place = move |mut spawner: Spawner, mut ships: Query<&mut Hull, With<Ship>>| {
        ships.iter_mut().for_each(|mut it| it.0 = hull);
        let body = Blueprint::new(THING, team, class, 12.0);
        spawner
            .spawn(body, Vec2::new(200.0, 300.0), Vec2::ZERO)
            .insert(parts.clone());
    };
    let mut game = Game::with_plugins(&setup(SHIP), move |app: &mut App| {
        app.add_to_phase(Phase::Start, place.clone());
    });
    let mut events = game.take_events();
    for _ in 0..120 {
        let now = game.snapshot();
        (0..2).for_each(|_| game.step(&Inputs::default()));
        game.restore(&now);
        game.step(&Inputs::default());
        events.extend(game.take_events());
    }
    (game, Story(events))
}

fn velocities(game: &mut Game) -> Vec<Vec2> {
    game.frame().bodies.iter().map(|it| it.velocity).collect()
}

#[test]
fn a_ship_bounces_off_a_bouncy_body_unharmed_by_their_masses() {
    // Against three times its mass, an elastic bounce sends each off at half the speed.
    let elastic = Restitution {
        coefficient: 1.0,
        combine_rule: CoefficientCombineRule::Max,
    };
    let (mut game, story) = meet(
        Class::Rock,
        Team::Neutral,
        (Bouncy, elastic, Density(3.0)),
        1,
    );
    assert_eq!(story.0.len(), 2, "only the two `spawned`");
    let after = velocities(&mut game);
    assert_near(after[0], (-60.0, 0.0), 0.01);
    assert_near(after[1], (60.0, 0.0), 0.01);
    // They touch after 76 units, and spend the rest of the two seconds parting.
    let parted = 60.0 * (2.0 - 76.0 / 120.0);
    assert_near(game.position(1).unwrap(), (176.0 - parted, 300.0), 0.05);
}

#[test]
fn two_hulls_that_meet_each_take_one_hit_and_part() {
    let (mut game, story) = meet(Class::Craft, Team::Enemies, (Hull(2), Density(1e9)), 3);
    let damage = story.each(|event| match event {
        Event::Damaged { id, by, hull } => Some((*id, *by, *hull)),
        _ => None,
    });
    assert!(matches!(
        damage[..],
        [(_, (1, THING, 2)), (_, (2, Kind::SHIP, 1))]
    ));
    assert_near(velocities(&mut game)[0], (-60.0, 0.0), 0.01);
}

#[test]
fn a_ship_collects_a_pickup_once_and_flies_on() {
    let (mut game, story) = meet(Class::Pickup, Team::Neutral, Bounty(75), 1);
    assert_eq!((story.removed(THING).len(), story.points()), (1, vec![75]));
    assert_eq!(velocities(&mut game), [Vec2::new(120.0, 0.0)]);
}

#[test]
fn in_a_harmless_game_each_pair_touches_once_and_nothing_is_destroyed() {
    // The ship goes round the arena and through both rocks twice.
    let story = play(
        "harmless = true
        seconds = 5
        rules = { ship.drag = 0, arena.size = [512, 512] }
        ship = { position = [10, 100], velocity = [200, 0] }
        asteroid = [{ position = [170, 100] }, { position = [370, 100] }]",
    );
    let touches = story.each(|event| match event {
        Event::Touched { ids } => Some(*ids),
        _ => None,
    });
    assert!(
        matches!(touches[..], [(30..=31, [1, 2]), (90..=91, [1, 3])]),
        "{touches:?}"
    );
    assert_eq!(
        story.0.len(),
        6,
        "three `spawned`, two `touched` and the `end`"
    );
}

#[test]
fn each_ship_flies_and_fires_by_its_own_parts() {
    let scenario = "player = [{}, {}]
        input = [{ hold = ['thrust', 'fire'] }, { hold = ['thrust', 'fire'], player = 1 }]";
    let mut game = Game::new(&setup(scenario));
    let world = game.world_mut();
    let mut ships = world.query::<(&Transform, &mut Engine)>();
    let on_the_right = ships
        .iter_mut(world)
        .find(|(at, ..)| at.translation.x > 683.0);
    on_the_right.unwrap().1.thrust = 440.0;
    let mut players = world.query::<(&Player, &mut MainGun)>();
    let second = players
        .iter_mut(world)
        .find(|(player, _)| player.number == 1);
    second.unwrap().1.keys.speed = 100.0;
    game.step(&Inputs::default());
    let [slow, quick, first_shot, second_shot] = velocities(&mut game)[..] else {
        panic!("not two ships and two shots");
    };
    assert_near(quick, 2.0 * slow, 1e-3);
    assert_near(first_shot, (0.0, 470.0), 1e-3);
    assert_near(second_shot, (0.0, 100.0), 1e-3);
}
