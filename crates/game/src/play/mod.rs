//! The rules that every mode shares: asteroids, the planet, waves, points and goals.

mod asteroids;
mod cheats;
mod edges;
mod fuel;
mod goal;
mod moons;
mod outwit;
mod planet;
mod pressure;
mod score;
mod wave;

use bevy::prelude::*;

pub use self::{
    asteroids::{Asteroid, spawn_asteroid},
    edges::EdgeCourses,
    outwit::{Outwitted, Threat},
    score::{Bounty, LureBounty},
    wave::{Wave, WaveMember},
};
pub(crate) use self::{
    moons::spawn_moons,
    planet::{central_well, clear_arena, spawn_planet},
    pressure::Pace,
    score::Multiplier,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        planet::plugin,
        moons::plugin,
        wave::plugin,
        cheats::plugin,
        asteroids::plugin,
        score::plugin,
        goal::plugin,
        fuel::plugin,
        outwit::plugin,
        pressure::plugin,
    ));
}
