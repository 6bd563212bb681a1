//! What mods do. Each is a list of effects in the rules, and an effect is a trigger and an action. So this
//! crate knows no mod by name: it notices what happens, and carries out the actions that are due.

mod act;
mod areas;
mod field;
mod held;
mod lasting;
mod launches;
mod occasions;

use deflection_world::prelude::*;

pub use self::held::{MadeBy, Mods};

/// Lets a player who has [`Mods`] use them. Wingmen must be enabled too.
pub fn plugin(app: &mut App) {
    app.register_component_state::<Mods>()
        .register_component_state::<MadeBy>()
        .add_to_phase(
            Phase::Fired,
            (occasions::of_ships, occasions::of_new_shots, act::act),
        )
        .add_to_phase(
            Phase::React,
            (
                occasions::of_deeds,
                occasions::of_hits,
                occasions::of_flights,
            ),
        )
        .add_plugins((occasions::plugin, lasting::plugin));
}
