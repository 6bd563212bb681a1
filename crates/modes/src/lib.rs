//! The ways to play. Each is a rules file and a plugin, which inserts its `Policies`, briefs the
//! computer pilot, and sends its waves. Nothing in the layers below knows which one is being played.

mod campaign;
mod classic;
mod edges;
mod fuel;
mod goal;
mod hunter;
mod lesson;
mod orbit;
mod raids;
mod range;
mod versus;
mod visits;

use deflection_rules::Mode;
use deflection_world::prelude::*;

pub use self::{
    campaign::{LANES, Offers, Place, map_of_act, mods_on_offer},
    edges::EdgeCourses,
    range::MOST_PASSES,
};

/// Adds the mode that the scenario names.
pub fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    match scenario.mode {
        _ if scenario.is_lesson => app.add_plugins(lesson::plugin),
        Mode::Classic => app.add_plugins(classic::plugin),
        Mode::Hunter => app.add_plugins((classic::plugin, hunter::plugin)),
        Mode::Orbit => app.add_plugins(orbit::plugin),
        Mode::Range => app.add_plugins(range::plugin),
        Mode::Campaign => app.add_plugins(campaign::plugin),
        Mode::Versus => app.add_plugins(versus::plugin),
    };
}

/// Judges a scenario's `[goal]`, in any mode.
pub fn challenge_plugin(app: &mut App) {
    app.add_plugins((goal::plugin, fuel::plugin));
}
