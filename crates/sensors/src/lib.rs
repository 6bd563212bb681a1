//! What each side can see, and where it reckons the rest is. With `sensors.range` at 0 everyone sees
//! everything, and none of this runs unless the mode changes the range.
//!
//! An enemy must never read a player's body that is [`Unseen`]. It finds the ships through [`Known`],
//! which gives a guess in place of each one that is hidden.

mod describe;
mod hiding;
mod known;
mod quarry;
mod reckoning;
mod sight;
mod signature;

use deflection_world::prelude::*;

pub use self::{
    known::{Known, KnownShip},
    quarry::Quarry,
    reckoning::Reckoning,
    sight::{LastSeen, is_in_view},
    signature::{Blind, Conspicuous, Revealed, SensorRange, Signature, Unseen},
};

/// Adds the sensors, and shares the ships out among the enemies.
pub fn plugin(app: &mut App) {
    app.register_component_state::<Signature>()
        .register_component_state::<Revealed>()
        .register_component_state::<Conspicuous>()
        .register_component_state::<Blind>()
        .register_component_state::<Quarry>();
    let sensors = app.world().resource::<Rules>().sensors.clone();
    if sensors.range == 0.0 && !app.world().resource::<Policies>().changes_sight {
        app.add_to_phase_if(Needs::Enemies, Phase::Reckon, quarry::share_out);
        return;
    }
    app.insert_resource(SensorRange::new(sensors.range, sensors.cold_range))
        .register_resource_state::<SensorRange>()
        .register_component_state::<Unseen>()
        .register_required_components::<Owner, Unseen>()
        .add_to_phase(
            Phase::Reckon,
            (reckoning::reckon, hiding::note, quarry::share_out),
        )
        .add_plugins((sight::plugin, reckoning::plugin, describe::plugin));
}
