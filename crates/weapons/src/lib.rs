//! Everyone's missiles, and the enemies' torpedoes, turrets and launchers.

mod battery;
mod crossfire;
mod describe;
mod launcher;
mod learning;
mod missile;
mod navigation;
mod outwit;
mod pressure;
mod timing;
mod torpedo;
mod turret;

use deflection_guidance::{GuidancePlugin, GuidanceSystems};
use deflection_gunnery::{GunneryPlugin, GunnerySystems};
use deflection_world::prelude::*;

pub use self::{
    battery::{Battery, Besieger},
    describe::Aiming,
    launcher::{Launcher, ROCKETS},
    learning::{ExpectsDodge, SpotsRoutines, enable_learning},
    missile::spawn_missile,
    navigation::enable_navigation,
    outwit::Threat,
    pressure::Pace,
    timing::{Ammo, OneShotAtATime, Patience, Punctual, Reload, Signal, Timing},
    torpedo::spawn_torpedo,
    turret::{AimError, AimsEvery, Calibre, FiresBlind, FiresItself, Turret, Unjammable, turret},
};

/// Adds the weapons, with the library's gunnery and guidance.
pub fn plugin(app: &mut App) {
    let seed = app.world().resource::<Scenario>().seed;
    app.configure_sets(FixedUpdate, GuidanceSystems.before(GunnerySystems))
        .add_plugins((
            (GunneryPlugin::seeded(seed), GuidancePlugin),
            (
                missile::plugin,
                timing::plugin,
                turret::plugin,
                battery::plugin,
            ),
            (torpedo::plugin, launcher::plugin),
            (
                outwit::plugin,
                crossfire::plugin,
                pressure::plugin,
                describe::plugin,
            ),
        ));
}
