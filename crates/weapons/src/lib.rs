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

use deflection_guidance::{Guidance, GuidancePlugin, GuidanceSystems};
use deflection_gunnery::{Gun, GunneryPlugin, GunnerySystems};
use deflection_sensors::Quarry;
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
    let has_enemies = |all: Query<(), Or<(With<Quarry>, With<Gun>)>>| !all.is_empty();
    let sets = (
        Needs::Enemies.run_if(has_enemies),
        GuidanceSystems
            .before(GunnerySystems)
            .run_if(any_with_component::<Guidance>),
        GunnerySystems.in_set(Needs::Enemies),
    );
    app.configure_sets(FixedUpdate, sets).add_plugins((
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
