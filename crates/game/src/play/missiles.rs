//! Missiles, and everything else that lasts a fixed time.

use bevy::prelude::*;
use deflection_physics::Body;

use super::{Spawner, Stage};
use crate::{Side, Thing};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, expire.in_set(Stage::Expiry));
}

/// The body is removed at this tick, after that tick's contacts.
#[derive(Component, Debug, Clone, Copy, Hash)]
pub(crate) struct Expires(pub u64);

pub(super) fn spawn<'a>(
    spawner: &'a mut Spawner,
    side: Side,
    position: Vec2,
    velocity: Vec2,
) -> EntityCommands<'a> {
    let expires = Expires(spawner.after(match side {
        Side::Ship => spawner.rules.ship.gun.life,
        Side::Saucer | Side::Carrier => spawner.rules.saucer.gun.life,
        Side::Raider => spawner.rules.raider.gun.life,
    }));
    let mut missile = spawner.spawn(Thing::Missile(side), position, velocity);
    missile.insert(expires);
    missile
}

fn expire(mut spawner: Spawner, bodies: Query<((Entity, &Body, &Thing), &Expires)>) {
    let now = spawner.now();
    spawner.remove(
        bodies
            .iter()
            .filter(|(_, expires)| expires.0 <= now)
            .map(|(body, _)| body),
    );
}
