//! The ship and its gun.

use bevy::prelude::*;
use deflection_physics::{Flying, Heading, Intent};

use super::{Owner, Spawner, Stage, missiles};
use crate::{Button, Side, Thing};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, fire.in_set(Stage::ShipFires));
}

/// A player's ship, and what is known of how it is being flown.
#[derive(Component, Debug, Default)]
pub(crate) struct Ship {
    /// For how many ticks a thrust key has been down.
    pub thrust_held: u32,
    /// The turn and thrust that the controls have stayed near, and since which tick.
    pub steady_at: Vec2,
    pub steady_since: u64,
}

/// Nothing touches this body up to and including this tick.
#[derive(Component, Debug, Clone, Copy, Hash)]
pub(crate) struct Shield(pub u64);

pub(crate) fn spawn<'a>(
    spawner: &'a mut Spawner,
    owner: Owner,
    position: Vec2,
    velocity: Vec2,
    heading: f32,
) -> EntityCommands<'a> {
    let engine = spawner.rules.ship.engine();
    let mut ship = spawner.spawn(Thing::Ship, position, velocity);
    ship.insert((Ship::default(), owner, engine, Heading(heading)));
    ship
}

fn fire(
    mut spawner: Spawner,
    ships: Query<(&Owner, &Intent, Flying), With<Ship>>,
    owned: Query<(&Owner, &Thing)>,
) {
    for (owner, intent, ship) in &ships {
        if !Button::Fire.is_in(intent.buttons) {
            continue;
        }
        let rules = &spawner.rules.ship;
        let in_flight = owned
            .iter()
            .filter(|shot| *shot == (owner, &Thing::Missile(Side::Ship)));
        if in_flight.count() < rules.gun.limit as usize {
            let nose = Vec2::from_angle(ship.flight().heading);
            let position = ship.position() + nose * rules.radius;
            let velocity = ship.velocity() + nose * rules.gun.speed;
            missiles::spawn(&mut spawner, Side::Ship, position, velocity).insert(*owner);
        }
    }
}
