//! Moons and twin stars, as bodies that things can hit.

use bevy::prelude::*;
use deflection_physics::{DT, Gravity, OnRail};

use crate::{
    Kind,
    scenario::Table,
    world::{Blueprint, Class, Damage, Hull, Spawner, Team},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, place.in_set(Table::Moons));
}

fn place(mut spawner: Spawner, gravity: Res<Gravity>) {
    spawn_moons(&mut spawner, &gravity, Kind::MOON);
}

/// Spawns a body of this kind on each of the gravity's rails.
pub(crate) fn spawn_moons(spawner: &mut Spawner, gravity: &Gravity, kind: Kind) {
    for (index, moon) in gravity.moons().iter().enumerate() {
        let [before, now] = [-1, 0].map(|ticks| moon.well_after(ticks));
        let body = Blueprint::new(kind, Team::Neutral, Class::Terrain, now.radius);
        spawner
            .spawn(body, now.centre, (now.centre - before.centre) / DT)
            .insert((OnRail(index), Damage(u32::MAX)))
            .remove::<Hull>();
    }
}
