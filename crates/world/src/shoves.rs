//! Rocks that shots and blasts move, and that then hurt whichever enemy they meet.

use deflection_rules::{Credit, prelude::*};

use crate::{
    body::Owner,
    hull::{Hull, Turned},
    messages::{Hit, Wreck},
    passing::{Flimsy, Piercing},
    phases::{AddToPhase, Phase},
    spawner::Spawner,
};

/// For how many seconds a rock is the doing of the player who moved it.
const CREDIT_SECONDS: f32 = 3.0;
/// The speed that a point of damage gives a rock of radius 1, and that a blast does. A larger rock gets
/// less, in proportion.
const SHOT_PUSH: f32 = 1500.0;
const BLAST_PUSH: f32 = 4000.0;
/// No shove adds more speed than this.
const HARDEST_PUSH: f32 = 220.0;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Rules>().crossfire.on {
        app.add_to_phase(Phase::BreakUp, blast)
            .add_to_phase(Phase::React, shove);
    }
}

/// The parts of a rock that a player has just moved.
pub fn moved_by(player: Owner, size: Size, spawner: &Spawner) -> (Turned, Piercing) {
    let turned = Turned {
        credit: Credit::Rock,
        by: Some(player),
        damage: spawner.rules.asteroid.of(size).blow,
        until: spawner.after(CREDIT_SECONDS),
    };
    (turned, Piercing)
}

/// A shot that a rock survives pushes it along, and spins it if it lands off centre.
fn shove(
    mut hits: PopulatedMessageReader<Hit>,
    mut spawner: Spawner,
    mut rocks: Query<(&Body, &Class, &Size, &Transform, &mut Velocity)>,
    shots: Query<Flying, Without<Size>>,
) {
    for hit in hits
        .read()
        .filter(|hit| hit.by.class != Class::Craft || hit.by.credit == Credit::Weapon)
    {
        let (Ok((body, Class::Rock, size, at, mut velocity)), Ok(shot)) =
            (rocks.get_mut(hit.entity), shots.get(hit.by.entity))
        else {
            continue;
        };
        let arm = spawner.torus.delta(at.translation.xy(), shot.position());
        // A beam comes from the ship itself.
        let way = if hit.by.class == Class::Craft {
            -arm
        } else {
            shot.velocity()
        };
        let radius = body.radius.max(1.0);
        let change =
            way.normalize_or_zero() * (SHOT_PUSH * hit.damage as f32 / radius).min(HARDEST_PUSH);
        velocity.linear += change;
        velocity.angular += arm.clamp_length_max(radius).perp_dot(change) / (radius * radius);
        if let Some(player) = hit.by.owner {
            let moved = moved_by(player, *size, &spawner);
            spawner.commands.entity(hit.entity).insert(moved);
        }
    }
}

/// An enemy that a bait, a Deflect or a rock destroys blows up. That takes the drones round it, and
/// throws rocks outward. A drone's own blast reaches only its neighbours, and so runs down a file.
fn blast(
    mut wrecks: PopulatedMessageReader<Wreck>,
    mut spawner: Spawner,
    bodies: Query<(
        Entity,
        &Body,
        &Transform,
        (&Team, &Class, &Hull),
        Has<Flimsy>,
        Option<&Size>,
    )>,
) {
    let (keys, torus) = (spawner.rules.crossfire.clone(), *spawner.torus);
    let mut left: Option<Vec<_>> = None;
    for wreck in wrecks.read() {
        let (Some(by), Ok((_, _, at, (Team::Enemies, Class::Craft, _), is_drone, _))) = (
            wreck.by.filter(|by| by.credit.is_by_wits()),
            bodies.get(wreck.entity),
        ) else {
            continue;
        };
        let left = left.get_or_insert_with(|| {
            let mut all: Vec<_> = (bodies.iter())
                .filter(|(.., (_, class, hull), is_drone, _)| {
                    hull.0 > 0 && (*is_drone || **class == Class::Rock)
                })
                .collect();
            all.sort_unstable_by_key(|(_, body, ..)| body.id);
            all
        });
        let (position, radius) = (
            at.translation.xy(),
            if is_drone { keys.chain } else { keys.blast },
        );
        if !is_drone {
            spawner.log(Event::Blast { position, radius });
        }
        (spawner.commands.entity(wreck.entity)).insert(Turned::for_good(by.credit, by.owner, 1));
        let mut blasts = vec![(position, radius)];
        while let Some((centre, radius)) = blasts.pop() {
            let reached = left.extract_if(.., |(_, body, at, ..)| {
                torus.distance(centre, at.translation.xy()) - body.radius < radius
            });
            for (other, body, at, _, is_drone, size) in reached {
                if is_drone {
                    spawner.damage(other, wreck.entity, 1);
                    blasts.push((at.translation.xy(), keys.chain));
                } else if let Some((size, player)) = size.zip(by.owner) {
                    let way = torus.delta(centre, at.translation.xy()).normalize_or_zero();
                    spawner.push(other, way * (BLAST_PUSH / body.radius).min(HARDEST_PUSH));
                    let moved = moved_by(player, *size, &spawner);
                    spawner.commands.entity(other).insert(moved);
                }
            }
        }
    }
}
