//! What components do, an effect to a file.

mod decoys;
mod gun;
mod harpoon;
mod jammer;
mod kick;
mod lead_marker;
mod plotter;
mod point_defence;
mod rack;
mod shield;
mod turret;

use deflection_world::prelude::*;

use crate::fitting::AddEffect;

pub(crate) use self::turret::{AutoGun, TurretTargets};
pub use self::{
    decoys::Decoys,
    gun::MainGun,
    harpoon::Harpoon,
    kick::Kicker,
    lead_marker::LeadMarker,
    plotter::Plotter,
    rack::{Rack, launch_one},
};

pub(super) fn plugin(app: &mut App) {
    app.add_effect::<decoys::Decoys>()
        .add_effect::<gun::MainGun>()
        .add_effect::<harpoon::Harpoon>()
        .add_effect::<jammer::Jammer>()
        .add_effect::<kick::Kicker>()
        .add_effect::<lead_marker::LeadMarker>()
        .add_effect::<plotter::Plotter>()
        .add_effect::<point_defence::PointDefence>()
        .add_effect::<rack::Rack>()
        .add_effect::<shield::Deflector>()
        .add_effect::<turret::AutoTurret>();
}
