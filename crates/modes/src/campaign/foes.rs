//! Which enemies suit a sector, and the campaign's numbers for them. They have hulls, and stay until
//! they are destroyed.

use deflection_enemies::{Cruiser, Enemies, Loot, Orders};
use deflection_gunnery::Aimer;
use deflection_rules::{
    rules,
    run::{SECTORS, SectorKind},
};
use deflection_weapons::ROCKETS;
use deflection_world::prelude::*;

use super::sector::Sector;

/// An enemy that is to come, and what it is armed with.
#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Foe {
    pub kind: Kind,
    aimer: Aimer,
    torpedoes: Option<(Steered, f32)>,
}

/// One of a list whose later entries come later in the run.
fn for_sector<T: Copy>(list: &[T], sector: &Sector, chance: &mut Chance) -> T {
    let along = (sector.number + sector.threat) as f32 / SECTORS as f32;
    let newest = ((along * list.len() as f32 + 0.8) as usize).min(list.len() - 1);
    list[newest.saturating_sub(chance.up_to(2) as usize)]
}

impl Foe {
    /// One that suits this sector.
    pub fn draw(
        sector: &Sector,
        rules: &Rules,
        enemies: &Enemies,
        has_gravity: bool,
        chance: &mut Chance,
    ) -> Self {
        let mut foe = Self::hunter(sector, has_gravity);
        let carriers = match sector.kind {
            SectorKind::Picket => 1.0,
            SectorKind::Nebula | SectorKind::Escort => 0.1 * sector.act() as f32,
            _ => 0.0,
        };
        if !has_gravity && chance.happens(carriers) {
            let law = for_sector(&rules.campaign().laws, sector, chance).0;
            (foe.kind, foe.torpedoes) = (
                Kind::CARRIER,
                Some((Steered::Law(law), rules.torpedo.turn_rate)),
            );
        } else if !has_gravity {
            foe.aimer = for_sector(&rules.campaign().aimers, sector, chance).0;
        }
        foe.kind = enemies
            .draw(sector.number, has_gravity, chance)
            .unwrap_or(foe.kind);
        foe
    }

    /// What comes in overtime. After the first act, what flies in orbit has rockets.
    pub fn hunter(sector: &Sector, has_gravity: bool) -> Self {
        Self {
            kind: if has_gravity {
                Kind::RAIDER
            } else {
                Kind::SAUCER
            },
            aimer: Aimer::Deadeye,
            torpedoes: (has_gravity && sector.act() > 1).then_some(ROCKETS),
        }
    }

    /// Spawns it. A kind that has no keys of its own keeps its hull, and takes the saucer's speed and salvage.
    pub fn spawn<'a>(
        self,
        spawner: &'a mut Spawner,
        enemies: &Enemies,
        sector: &Sector,
        (position, mut velocity): (Vec2, Vec2),
        mut chance: Chance,
    ) -> EntityCommands<'a> {
        let (enemy, campaign) = (enemies.get(self.kind), spawner.rules.campaign());
        let own = campaign.foe(self.kind);
        let hull = own.map(|keys| Hull(*for_wave(&keys.hull, sector.act())));
        let &rules::Foe { speed, salvage, .. } = own.unwrap_or(&campaign.saucer);
        let cruiser = enemy.cruise.map(|cruise| {
            velocity = velocity.normalize_or(Vec2::X) * speed;
            Cruiser::new(cruise, velocity, chance.fork())
        });
        let orders = Orders {
            course: (position, velocity),
            wave: sector.number,
            aimer: self.aimer,
            torpedoes: self.torpedoes,
            chance,
        };
        let mut foe = (enemy.spawn)(spawner, orders);
        foe.insert(Loot(salvage));
        if let Some(hull) = hull {
            foe.insert(hull);
        }
        if let Some(cruiser) = cruiser {
            foe.insert(cruiser);
        }
        foe
    }
}
