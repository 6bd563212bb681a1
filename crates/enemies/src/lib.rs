//! The enemies. Each is one file that says what it is. A mode says when it comes, and with what numbers.

mod artillery;
mod bluffer;
mod bosses;
mod bracket;
mod carrier;
mod catalogue;
mod cruising;
mod drone;
mod hive;
mod lancer;
mod minelayer;
mod mirror;
mod raider;
mod rival;
mod saucer;
mod thinker;
mod visitor;
mod warden;

use deflection_world::prelude::*;

pub use self::{
    bosses::{Boss, spawn_boss},
    carrier::spawn_carrier,
    catalogue::{AddEnemy, Capture, Enemies, Enemy, Loot, Orders},
    cruising::{Cruise, Cruiser},
    raider::enable_raiders,
    saucer::{Saucer, spawn_saucer},
    visitor::{Visitor, Wander, lurking, visiting},
};

/// Adds the enemies that any game may have. Raiders and the campaign's enemies cost time in every tick, so a mode
/// that has them adds them itself.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        catalogue::plugin,
        cruising::plugin,
        visitor::plugin,
        saucer::plugin,
        carrier::plugin,
    ));
    if !app.world().resource::<Scenario>().raiders.is_empty() {
        enable_raiders(app);
    }
}

/// Adds the enemies and the bosses whose keys are in the campaign's rules.
pub fn enable_campaign_enemies(app: &mut App) {
    enable_raiders(app);
    deflection_weapons::enable_learning(app);
    app.add_plugins((
        (
            drone::plugin,
            lancer::plugin,
            bluffer::plugin,
            bracket::plugin,
        ),
        (minelayer::plugin, artillery::plugin, warden::plugin),
        (mirror::plugin, hive::plugin, rival::plugin, bosses::plugin),
    ));
}
