//! The ship and its gun.

use bevy::prelude::*;
use deflection_physics::{Body, Engine, Flying, Heading, Intent};
use deflection_snapshot::{RegisterState, Save};

use super::{DecoyRack, Handling, TorpedoTube};
use crate::{
    Button, Kind,
    rules::{Rules, ShipGun, Throttle},
    weapons::spawn_missile,
    world::{AddToPhase, Blueprint, Class, Hull, Owner, Phase, Recovery, Spawner, Team},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Loadout>()
        .register_component_state::<Ship>()
        .register_component_state::<Cannon>()
        .add_to_phase(Phase::Fire, fire);
}

/// Marks a player's ship.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Ship;

/// A ship's gun, which fires along its nose.
#[derive(Component, Debug, Clone, Save)]
pub struct Cannon(pub ShipGun);

/// What each new ship of a player's is built from. A ship carries its own copy of each part.
#[derive(Component, Debug, Clone, Save)]
pub struct Loadout {
    /// In world units.
    pub radius: f32,
    /// How much damage destroys it.
    pub hull: Hull,
    /// How it turns and thrusts.
    pub engine: Engine,
    /// How thrust builds up while a key is held.
    pub throttle: Throttle,
    /// What the fire button fires.
    pub cannon: Cannon,
    /// What the decoy button drops.
    pub decoys: DecoyRack,
    /// What the torpedo button launches.
    pub torpedoes: TorpedoTube,
}

impl Loadout {
    /// The ship that the rules describe.
    pub fn standard(rules: &Rules) -> Self {
        Self {
            radius: rules.ship.radius,
            hull: Hull(rules.ship.hull),
            engine: rules.ship.engine(),
            throttle: rules.ship.throttle.clone(),
            cannon: Cannon(rules.ship.gun.clone()),
            decoys: DecoyRack(rules.decoy.clone()),
            torpedoes: TorpedoTube(rules.ship.torpedo.clone()),
        }
    }
}

pub(crate) fn spawn_ship<'a>(
    spawner: &'a mut Spawner,
    owner: Owner,
    loadout: &Loadout,
    (position, velocity): (Vec2, Vec2),
    heading: f32,
) -> EntityCommands<'a> {
    let parts = loadout.clone();
    let body = Blueprint::new(Kind::SHIP, Team::Players, Class::Craft, parts.radius);
    let (recovery, is_tough) = (
        Recovery::new(spawner.rules.ship.recovery),
        spawner.rules.ship.hull > 1,
    );
    let mut ship = spawner.spawn(body, position, velocity);
    ship.insert((
        (Ship, owner, Heading(heading), parts.hull),
        (parts.engine, Handling::new(parts.throttle)),
        (parts.cannon, parts.decoys, parts.torpedoes),
    ))
    .insert_if(recovery, || is_tough);
    ship
}

fn fire(
    mut spawner: Spawner,
    ships: Query<(&Body, &Owner, &Intent, Flying, &Cannon)>,
    owned: Query<(&Owner, &Class)>,
) {
    for (body, owner, intent, ship, Cannon(gun)) in &ships {
        if !Button::Fire.is_in(intent.buttons) {
            continue;
        }
        let in_flight = owned.iter().filter(|shot| *shot == (owner, &Class::Shot));
        if in_flight.count() < gun.limit as usize {
            let nose = Vec2::from_angle(ship.flight().heading);
            let position = ship.position() + nose * body.radius;
            let velocity = ship.velocity() + nose * gun.speed;
            let expires = spawner.after(gun.life);
            spawner.act_for(body);
            spawn_missile(&mut spawner, Kind::SHIP, (position, velocity), expires).insert(*owner);
        }
    }
}
