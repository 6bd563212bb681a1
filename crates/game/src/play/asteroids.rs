//! How asteroids arrive and split.

use bevy::prelude::*;
use deflection_physics::Flying;
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use super::Bounty;
use crate::{
    Appearance, Kind, Size,
    scenario::{Scenario, Table},
    world::{AddToPhase, Blueprint, Class, Dice, Phase, Spawner, Team, Wreck},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Asteroid>()
        .add_systems(Startup, place.in_set(Table::Asteroids))
        .add_to_phase(Phase::Hit, split);
}

/// Marks an asteroid.
#[derive(Component, Clone, Save)]
pub struct Asteroid;

/// Spawns an asteroid of this size.
pub fn spawn_asteroid<'a>(
    spawner: &'a mut Spawner,
    size: Size,
    (position, velocity): (Vec2, Vec2),
) -> EntityCommands<'a> {
    let rock = spawner.rules.asteroid.of(size).clone();
    let body = Blueprint::new(Kind::ASTEROID, Team::Neutral, Class::Rock, rock.radius)
        .looking_like(Appearance::sized(size, Kind::ASTEROID));
    let mut asteroid = spawner.spawn(body, position, velocity);
    asteroid.insert((Asteroid, size, Bounty::of(rock.points), BlocksSpawn::Hazard));
    asteroid
}

fn place(mut spawner: Spawner, scenario: Res<Scenario>) {
    for rock in &scenario.asteroids {
        let course = (spawner.rules.place(rock.position), rock.velocity);
        spawn_asteroid(&mut spawner, rock.size.unwrap_or(Size::Large), course);
    }
}

fn split(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut dice: ResMut<Dice>,
    asteroids: Query<(&Size, Flying), With<Asteroid>>,
) {
    let is_swallowed = |wreck: &Wreck| wreck.by.is_some_and(|by| by.class == Class::Terrain);
    for wreck in wrecks.read().filter(|wreck| !is_swallowed(wreck)) {
        let (piece, rock) = match asteroids.get(wreck.entity) {
            Ok((Size::Large, rock)) => (Size::Medium, rock),
            Ok((Size::Medium, rock)) => (Size::Small, rock),
            _ => continue,
        };
        for _ in 0..2 {
            // The root spreads kicks evenly over a disc, so that few pieces barely part.
            let strength = spawner.rules.asteroid.kick * dice.splits.between([0.0, 1.0]).sqrt();
            let velocity = rock.velocity() + dice.splits.direction() * strength;
            spawn_asteroid(&mut spawner, piece, (rock.position(), velocity));
        }
    }
}
