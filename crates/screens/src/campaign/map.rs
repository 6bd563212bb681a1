//! The map of a lost run: its sectors in a row, with the bosses marked.

use deflection_draw::sector_emblem;
use deflection_game::run::{SECTORS, SectorKind};
use deflection_ui::Drawing;

use crate::prelude::*;

const SIZE: Vec2 = Vec2::new(720.0, 62.0);
/// The radius of a sector's mark, and of a boss's.
const SECTOR: f32 = 5.0;
const BOSS: f32 = 17.0;

/// The map of a run that was lost in this sector, which has a cross over it. Its seed decides its bosses.
pub fn map(reached: u32, seed: u64) -> Drawing {
    let radius = |sector| SectorKind::boss_of(sector, seed).map_or(SECTOR, |_| BOSS) + 4.0;
    let place = |sector: u32| {
        let share = (sector - 1) as f32 / (SECTORS - 1) as f32;
        Vec2::new((SIZE.x - 3.0 * BOSS) * (share - 0.5), -8.0)
    };
    Drawing::new(SIZE, |canvas| {
        for sector in 1..=SECTORS {
            let is_done = sector < reached;
            let (at, pen) = if sector <= reached {
                (place(sector), palette::PATH.wide(1.9))
            } else {
                (place(sector), palette::QUIET.dim(0.6))
            };
            if sector > 1 {
                let from = place(sector - 1) + Vec2::X * radius(sector - 1);
                canvas.line(from, at - Vec2::X * radius(sector), pen);
            }
            match SectorKind::boss_of(sector, seed) {
                Some(boss) => {
                    sector_emblem(canvas, boss, at, BOSS, if is_done { 0.5 } else { 1.0 })
                }
                None if is_done => canvas.circle(at, SECTOR / 2.0, 12, pen.wide(4.5)),
                None => canvas.circle(at, SECTOR, 12, pen),
            }
            if sector == reached {
                let above = at + Vec2::Y * (radius(sector) + 9.0);
                canvas.cross(above, 5.5, palette::DANGER.wide(2.6));
            }
        }
    })
}
