//! A player's ship, built from their numbers.

use deflection_rules::run::ShipNumbers;
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<ShipNumbers>()
        .register_component_state::<crate::queries::LockedOn>();
}

/// Spawns a whole ship for a player.
pub fn spawn_ship<'a>(
    spawner: &'a mut Spawner,
    owner: Owner,
    numbers: &ShipNumbers,
    (position, velocity): (Vec2, Vec2),
    heading: f32,
) -> EntityCommands<'a> {
    let body = Blueprint::new(Kind::SHIP, Team::Players, Class::Craft, numbers.radius);
    let recovery = Recovery::new(spawner.rules.ship.recovery);
    let mut ship = spawner.spawn(body.looking_like(numbers.appearance), position, velocity);
    ship.insert((Ship, owner, Heading(heading), Hull(numbers.hull)))
        .insert((numbers.engine, Handling::new(numbers.throttle.clone())))
        .insert_if(recovery, || numbers.hull > 1);
    ship
}
