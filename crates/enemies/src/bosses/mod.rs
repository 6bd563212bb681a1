//! The five bosses. Each is a [`Design`], and a system or two that fly it.

mod boss;
mod circling;
mod fortress;
mod mothership;
mod parts;
mod serpent;
mod twins;
mod warlord;

use deflection_gunnery::Aimer;
use deflection_rules::{rules, run::SectorKind};
use deflection_world::prelude::*;

pub use self::boss::{Boss, spawn_boss};
use self::parts::Plan;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        (boss::plugin, parts::plugin, circling::plugin),
        (fortress::plugin, serpent::plugin),
        (twins::plugin, warlord::plugin),
    ));
}

/// What one boss is built from.
struct Design {
    keys: fn(&rules::Bosses) -> &rules::Boss,
    radius: f32,
    /// The aimer of its main gun.
    aimer: Aimer,
    /// Its parts in each phase, from 1.
    parts: fn(u32, &Rules) -> Vec<Plan>,
    /// Adds what is its own to its hull, as each phase begins.
    begin: fn(u32, &mut EntityCommands),
}

impl Design {
    fn of(kind: SectorKind) -> &'static Self {
        match kind {
            SectorKind::Fortress => &fortress::DESIGN,
            SectorKind::Serpent => &serpent::DESIGN,
            SectorKind::Mothership => &mothership::DESIGN,
            SectorKind::Twins => &twins::DESIGN,
            _ => &warlord::DESIGN,
        }
    }
}
