//! The three bosses.

mod boss;
mod fortress;
mod mothership;
mod warlord;

use deflection_rules::{rules, run::SectorKind};
use deflection_world::prelude::*;

pub use self::boss::Boss;
use self::boss::BossBuilder;

/// Adds the bosses to a mode that has them.
pub fn enable_bosses(app: &mut App) {
    app.add_plugins((
        boss::plugin,
        fortress::plugin,
        mothership::plugin,
        warlord::plugin,
    ));
}

/// Spawns the boss of this kind of sector, with each hull as `scaled` makes it, and gives its own hull.
pub fn spawn_boss(
    spawner: &mut Spawner,
    kind: SectorKind,
    position: Vec2,
    scaled: impl Fn(u32) -> u32,
    chance: &mut Chance,
) -> u32 {
    let all = &spawner.rules.campaign().boss;
    let (own, build): (_, fn(&mut BossBuilder)) = match kind {
        SectorKind::Fortress => (&all.fortress, fortress::build),
        SectorKind::Mothership => (&all.mothership, mothership::build),
        _ => (&all.warlord, warlord::build),
    };
    let hull = scaled(own.hull);
    let keys = rules::Boss {
        hull,
        part_hull: scaled(own.part_hull),
        ..own.clone()
    };
    build(&mut BossBuilder {
        spawner,
        keys,
        position,
        chance,
    });
    hull
}
