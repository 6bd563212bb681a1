//! The planet or sun, as a body that things can hit.

use bevy::prelude::*;
use deflection_physics::{Body, BodyId, Gravity, Torus, Weightless, Well};

use crate::{
    Kind,
    scenario::Table,
    world::{Blueprint, Class, Damage, Hull, Spawner, TERRAIN, Team},
};

/// The planet has no `spawned` event, and so takes none of the ids that those give out.
const ID: BodyId = BodyId(0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, place.before(Table::Players));
}

fn place(mut commands: Commands, gravity: Res<Gravity>) {
    spawn_planet(&mut commands, &gravity);
}

/// What orbits go round: the planet, or twin stars as one. A moon that stands still is not that.
pub(crate) fn central_well(gravity: &Gravity, torus: &Torus) -> Option<Well> {
    (gravity.primaries()).find(|well| well.centre == torus.centre())
}

/// Spawns the body of the gravity's fixed well, if it has one.
pub(crate) fn spawn_planet(commands: &mut Commands, gravity: &Gravity) {
    let Some(well) = gravity.fixed_wells().first() else {
        return;
    };
    let body = Body::new(ID, well.radius).on_layer(TERRAIN.0, TERRAIN.1);
    commands
        .spawn(Blueprint::new(
            Kind::PLANET,
            Team::Neutral,
            Class::Terrain,
            well.radius,
        ))
        .insert((
            body.at(well.centre, Vec2::ZERO),
            Weightless,
            Damage(u32::MAX),
        ))
        .remove::<Hull>();
}

/// Removes every body. The planet goes with no event, as it came.
pub(crate) fn clear_arena(spawner: &mut Spawner, bodies: &Query<(Entity, &Kind), With<Body>>) {
    for (planet, _) in bodies.iter().filter(|it| *it.1 == Kind::PLANET) {
        spawner.commands.entity(planet).despawn();
    }
    spawner.remove(bodies.iter().map(|(body, _)| body));
}
