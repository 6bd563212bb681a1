//! The enemies. Each is one file that says what it is. A mode says when it comes, and with what numbers.

mod bosses;
mod carrier;
mod catalogue;
mod cruising;
mod raider;
mod saucer;
mod visitor;

use deflection_world::prelude::*;

pub use self::{
    bosses::{Boss, enable_bosses, spawn_boss},
    carrier::spawn_carrier,
    catalogue::{AddEnemy, Capture, Enemies, Enemy, Loot, Orders},
    cruising::{Cruise, Cruiser},
    raider::enable_raiders,
    saucer::{Saucer, spawn_saucer},
    visitor::{Visitor, Wander, lurking, visiting},
};

/// Adds the enemies that any game may have. Raiders and bosses cost time in every tick, so a mode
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
