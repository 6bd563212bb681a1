//! Everyone's missiles, and the enemies' torpedoes, turrets and launchers.

mod launcher;
mod learning;
mod missile;
mod navigation;
mod timing;
mod torpedo;
mod turret;

use bevy::prelude::*;
use deflection_guidance::{GuidancePlugin, GuidanceSystems};
use deflection_gunnery::{GunneryPlugin, GunnerySystems};

pub use self::{
    launcher::Launcher,
    learning::enable_learning,
    missile::spawn_missile,
    navigation::enable_navigation,
    timing::{Ammo, OneShotAtATime, Patience, Punctual, Reload, Signal, Timing},
    torpedo::spawn_torpedo,
    turret::{AimError, AimsEvery, FiresBlind, Turret, turret},
};
use crate::scenario::Scenario;

pub(crate) fn plugin(app: &mut App) {
    let seed = app.world().resource::<Scenario>().seed;
    app.configure_sets(FixedUpdate, GuidanceSystems.before(GunnerySystems))
        .add_plugins((
            (GunneryPlugin::seeded(seed), GuidancePlugin),
            (missile::plugin, timing::plugin, turret::plugin),
            (torpedo::plugin, launcher::plugin),
        ));
}
