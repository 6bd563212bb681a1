//! The carrier: a slow craft that launches torpedoes, and that its own can hit.

use std::f32::consts::TAU;

use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::Launcher;
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Capture, Enemy, Orders},
    cruising::Cruise,
};

pub(super) fn plugin(app: &mut App) {
    let cruise = Cruise {
        agility: TAU / 24.0,
        has_nose: true,
        ..Cruise::within([480.0, 600.0])
    };
    app.add_enemy(Enemy::new(Kind::CARRIER, spawn, Some(cruise)));
}

/// Spawns a carrier that first signals within half a reload.
fn spawn<'a>(spawner: &'a mut Spawner, mut orders: Orders) -> EntityCommands<'a> {
    let delay = spawner.rules.carrier.reload * orders.chance.between([0.0, 0.5]);
    spawn_carrier(spawner, &orders, delay)
}

/// Spawns a carrier that signals its first launch after `delay` seconds.
pub fn spawn_carrier<'a>(
    spawner: &'a mut Spawner,
    orders: &Orders,
    delay: f32,
) -> EntityCommands<'a> {
    let (rules, (position, velocity)) = (&spawner.rules, orders.course);
    let steering = (orders.torpedoes).unwrap_or((Steered::best(rules), rules.torpedo.turn_rate));
    let parts = (
        Launcher::new(steering, rules.carrier.reload, spawner.after(delay)),
        (Capture::Steering(steering.0), Bounty(rules.carrier.points)),
        (Heading(velocity.to_angle()), Weightless),
        (HitByOwnTorpedoes, BlocksSpawn::Hazard),
    );
    let body = Blueprint::new(
        Kind::CARRIER,
        Team::Enemies,
        Class::Craft,
        rules.carrier.radius,
    );
    let mut carrier = spawner.spawn(body, position, velocity);
    carrier.insert(parts);
    carrier
}
