//! How asteroids arrive and split.

use std::collections::BTreeMap;

use deflection_rules::prelude::*;
use deflection_spawn_safety::BlocksSpawn;

use crate::{
    body::Blueprint,
    dice::Dice,
    hull::Hull,
    messages::Wreck,
    outlines::ROCK_REACH,
    phases::{AddToPhase, Needs, Phase},
    policies::Policies,
    score::Bounty,
    shoves::moved_by,
    spawner::Spawner,
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Asteroid>()
        .add_systems(Startup, place.in_set(Table::Asteroids))
        .add_to_phase(Phase::Start, tie_ropes)
        .add_to_phase_if(Needs::Endings, Phase::React, split);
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
    asteroid.insert((
        Asteroid,
        size,
        Hull(rock.hull),
        Bounty(rock.points),
        BlocksSpawn::Hazard,
    ));
    asteroid
}

fn place(mut spawner: Spawner, scenario: Res<Scenario>) {
    for rock in &scenario.asteroids {
        let course = (spawner.rules.place(rock.position), rock.velocity);
        spawn_asteroid(&mut spawner, rock.size.unwrap_or(Size::Large), course);
    }
}

/// Each rope is as long as the distance at which its ends begin.
fn tie_ropes(
    mut commands: Commands,
    scenario: Res<Scenario>,
    torus: Res<Torus>,
    bodies: Query<(Entity, &Body, &Transform)>,
) {
    let by_id: BTreeMap<_, _> = (bodies.iter())
        .map(|(entity, body, at)| (body.id.0, (entity, at.translation.xy())))
        .collect();
    for ends in scenario.ropes() {
        if let [Some((rock, from)), Some((other, to))] = ends.map(|id| by_id.get(&id)) {
            let rope = RopeJointBuilder::new(torus.distance(*from, *to));
            commands
                .entity(*rock)
                .insert(ImpulseJoint::new(*other, rope));
        }
    }
}

fn split(
    mut wrecks: PopulatedMessageReader<Wreck>,
    mut spawner: Spawner,
    mut dice: ResMut<Dice>,
    policies: Res<Policies>,
    asteroids: Query<(&Size, Flying), With<Asteroid>>,
) {
    for wreck in wrecks.read().filter(|wreck| !wreck.is_swallowed()) {
        let (piece, rock) = match asteroids.get(wreck.entity) {
            Ok((Size::Large, rock)) => (Size::Medium, rock),
            Ok((Size::Medium, rock)) => (Size::Small, rock),
            _ => continue,
        };
        // The root spreads kicks evenly over a disc, so that few pieces barely part.
        let mut kicks = [(); 2].map(|()| {
            let strength = spawner.rules.asteroid.kick * dice.splits.between([0.0, 1.0]).sqrt();
            dice.splits.direction() * strength
        });
        let mut aside = Vec2::ZERO;
        if policies.real_shapes {
            // Pieces that can hit each other begin side by side, and part with the rock's momentum.
            kicks[1] = -kicks[0];
            aside = kicks[0].normalize_or(Vec2::X)
                * ROCK_REACH
                * spawner.rules.asteroid.of(piece).radius;
        }
        let player = (wreck.by.and_then(|by| by.owner)).filter(|_| spawner.rules.crossfire.on);
        let moved = player.map(|player| moved_by(player, piece, &spawner));
        for (kick, offset) in kicks.into_iter().zip([aside, -aside]) {
            let course = (rock.position() + offset, rock.velocity() + kick);
            let mut piece = spawn_asteroid(&mut spawner, piece, course);
            if let Some(moved) = moved {
                piece.insert(moved);
            }
        }
    }
}
