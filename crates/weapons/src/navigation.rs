//! Predicted paths, for the games in which something plans its burns.

use deflection_orbit::{Obstacle, OrbitPlugin};
use deflection_world::prelude::*;

/// Lets a `Navigator` fly in this game, round asteroids and whatever is a player's. Call it from the
/// plugin that spawns one; a game without any does not pay for the paths.
pub fn enable_navigation(app: &mut App) {
    if app.is_plugin_added::<OrbitPlugin>() {
        return;
    }
    let rules = &app.world().resource::<Rules>().prediction;
    let paths = OrbitPlugin::default()
        .with_spacing(rules.spacing)
        .with_points(rules.points as usize)
        .with_batch(rules.batch as usize);
    app.add_plugins(paths)
        .register_required_components::<Asteroid, Obstacle>()
        .register_required_components::<Owner, Obstacle>();
}
