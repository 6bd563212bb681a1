//! The marks that explain planned burns and foreseen collisions. A path is one [`Mark::Path`].

use bevy::prelude::*;
pub use deflection_host::marks::{Mark, Pen};

use crate::Decision;

/// Only this many collisions have a label, the soonest first.
const MOST_LABELS: usize = 3;

/// Draws the burn that a craft of this radius has decided on, if any. A longer burn has a longer arrow.
pub fn draw_burn(pen: &mut impl Pen, position: Vec2, radius: f32, decision: Decision) {
    if decision.burn > 0.0 {
        let along = Vec2::from_angle(decision.heading);
        let tail = position + along * radius;
        let tip = tail + along * pen.unit() * (16.0 + 30.0 * decision.burn.min(2.0));
        pen.line(Mark::Burn, [tail, tip]);
        let verb = if decision.giving_way { "Dodge" } else { "Burn" };
        let text = format_args!("{verb} for {:.1} s", decision.burn.max(0.1));
        pen.label(Mark::Burn, tip, Vec2::Y * 13.0_f32.copysign(along.y), text);
    }
}

/// Draws collisions, from the position of each and the seconds until it.
pub fn draw_collisions(pen: &mut impl Pen, collisions: impl IntoIterator<Item = (Vec2, f32)>) {
    let mut collisions = Vec::from_iter(collisions);
    collisions.sort_by(|(_, first), (_, second)| first.total_cmp(second));
    for (index, (at, seconds)) in collisions.into_iter().enumerate() {
        pen.point(Mark::Collision, at);
        if index < MOST_LABELS {
            let text = format_args!("Collision in {seconds:.1} s");
            pen.label(Mark::Collision, at, Vec2::Y * -15.0, text);
        }
    }
}
