//! Draws each waiting maker's clearance, and marks what holds it back.

use bevy::prelude::*;
use deflection_host::{
    DeflectionGizmos,
    internal::{AnyBody, colours, cross},
};

use crate::{BlocksSpawn, Hold, ShipMaker};

pub(crate) fn draw(
    mut gizmos: Gizmos<DeflectionGizmos>,
    makers: Query<&ShipMaker>,
    blockers: Query<AnyBody, With<BlocksSpawn>>,
) {
    for maker in makers.iter().filter(|maker| maker.is_waiting()) {
        let (site, is_clear) = (maker.site, maker.holds().is_empty());
        let colour = if is_clear {
            colours::GOOD
        } else {
            colours::WAITING
        };
        gizmos
            .circle_2d(site.home, site.clearance, colour)
            .resolution(64);
        gizmos.circle_2d(site.home, site.radius, colour);
        for body in &blockers {
            let hold = maker.holds().iter().find(|(_, id)| *id == body.id());
            let (Some((hold, _)), Some(motion)) = (hold, body.motion()) else {
                continue;
            };
            let estimate = motion.estimate();
            let size = body.radius().max(site.radius);
            cross(&mut gizmos, estimate.position(), size, colours::BAD);
            if *hold == Hold::OnCourse {
                let at = |piece: u8| estimate.at(site.lookahead * f32::from(piece) / 16.0).0;
                gizmos.linestrip((0..=16).map(at), colours::BAD);
            }
        }
    }
}
