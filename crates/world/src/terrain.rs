//! The planet or sun, moons and twin stars, as bodies that things can hit.

use deflection_rules::prelude::*;

use crate::{
    body::Blueprint,
    hull::{Damage, Hull},
    layers::TERRAIN,
    spawner::Spawner,
};

/// The planet has no `spawned` event, and so takes none of the ids that those give out.
const ID: BodyId = BodyId(0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, place_planet.before(Table::Players))
        .add_systems(Startup, place_moons.in_set(Table::Moons));
}

fn place_planet(mut commands: Commands, gravity: Res<Gravity>) {
    spawn_planet(&mut commands, &gravity);
}

fn place_moons(mut spawner: Spawner, gravity: Res<Gravity>) {
    spawn_moons(&mut spawner, &gravity, Kind::MOON);
}

/// Spawns a body of this kind on each of the gravity's rails.
pub fn spawn_moons(spawner: &mut Spawner, gravity: &Gravity, kind: Kind) {
    for (index, moon) in gravity.moons().iter().enumerate() {
        let [before, now] = [-1, 0].map(|ticks| moon.well_after(ticks));
        let body = Blueprint::new(kind, Team::Neutral, Class::Terrain, now.radius);
        spawner
            .spawn(body, now.centre, (now.centre - before.centre) / DT)
            .insert((OnRail(index), Damage(u32::MAX)))
            .remove::<Hull>();
    }
}

/// What orbits go round: the planet, or twin stars as one. A moon that stands still is not that.
pub fn central_well(gravity: &Gravity, torus: &Torus) -> Option<Well> {
    (gravity.primaries()).find(|well| well.centre == torus.centre())
}

/// Spawns the body of the gravity's fixed well, if it has one.
pub fn spawn_planet(commands: &mut Commands, gravity: &Gravity) {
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
pub fn clear_arena(spawner: &mut Spawner, bodies: &Query<(Entity, &Kind), With<Body>>) {
    for (planet, _) in bodies.iter().filter(|(_, kind)| **kind == Kind::PLANET) {
        spawner.commands.entity(planet).despawn();
    }
    spawner.remove(bodies.iter().map(|(body, _)| body));
}
