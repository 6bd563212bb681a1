//! The order in which systems are added does not change a game.

use bevy::prelude::*;
use deflection_game::{
    Event, Game, Inputs, Kind, Stamped, Team,
    world::{AddToPhase, Blueprint, Class, Dice, Phase, Spawner},
};

use crate::support::setup;

fn lay(name: &str, spawner: &mut Spawner, dice: &mut Dice) {
    let body = Blueprint::new(Kind::new(name), Team::Neutral, Class::Pickup, 1.0);
    spawner.spawn(body, dice.enemies.direction() * 100.0, Vec2::ZERO);
}

fn apples(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    lay("apple", &mut spawner, &mut dice);
}

fn pears(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    lay("pear", &mut spawner, &mut dice);
}

fn plums(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    lay("plum", &mut spawner, &mut dice);
}

fn played(order: [usize; 3]) -> (Vec<Stamped>, u64) {
    let mut game = Game::with_plugins(&setup(""), move |app: &mut App| {
        for line in order {
            match line {
                0 => app.add_to_phase(Phase::Arrive, apples),
                1 => app.add_to_phase(Phase::Arrive, pears),
                _ => app.add_to_phase(Phase::Advance, plums),
            };
        }
    });
    game.step(&Inputs::default());
    (game.take_events(), game.hash())
}

#[test]
fn systems_run_by_phase_and_then_by_name_in_whatever_order_they_were_added() {
    let first = played([0, 1, 2]);
    let kinds = first.0.iter().filter_map(|stamped| match &stamped.event {
        Event::Spawned { kind, .. } if *kind != Kind::SHIP => Some(kind.name()),
        _ => None,
    });
    assert_eq!(kinds.collect::<Vec<_>>(), ["plum", "apple", "pear"]);
    for order in [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert_eq!(played(order), first, "{order:?}");
    }
}
