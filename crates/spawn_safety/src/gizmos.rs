//! Draws each waiting maker's clearance, and what holds it back, through Bevy's `Gizmos`.

use bevy::prelude::*;
use deflection_host::internal::{AnyBody, GizmoPen};

use crate::{
    BlocksSpawn, ShipMaker,
    marks::{BlockerMarks, Mark, Pen, Wait},
};

pub(crate) fn draw(
    mut pen: GizmoPen,
    makers: Query<&ShipMaker>,
    blockers: Query<AnyBody, With<BlocksSpawn>>,
) {
    for maker in makers.iter().filter(|maker| maker.is_waiting()) {
        let (site, holds) = (maker.site, maker.holds());
        let wait = if holds.is_empty() {
            Wait::Clear
        } else {
            Wait::Held
        };
        pen.set_scale(site.radius / GizmoPen::SYMBOL, false);
        pen.circle(Mark::Clearance(wait), site.home, Vec3::Z, site.clearance);
        for body in &blockers {
            let hold = holds.iter().find(|(_, id)| *id == body.id());
            let (Some((hold, _)), Some(motion)) = (hold, body.motion()) else {
                continue;
            };
            let estimate = motion.estimate();
            let place = |piece: u8| estimate.at(site.lookahead * f32::from(piece) / 16.0).0.xy();
            let marks = BlockerMarks {
                hold: *hold,
                position: estimate.position().xy(),
                radius: body.radius(),
                course: (0..=16).map(place).collect(),
                has_company: maker.has_company,
            };
            marks.draw(&mut pen);
        }
    }
}
