//! Draws each path, burn and collision through Bevy's `Gizmos`.

use bevy::prelude::*;
use deflection_host::internal::{AnyBody, GizmoPen};

use crate::{
    Conflicts, Forecast, Navigator,
    marks::{Mark, Pen, draw_burn, draw_collisions},
    plugin::Settings,
};

pub(crate) fn draw(
    mut pen: GizmoPen,
    settings: Res<Settings>,
    conflicts: Res<Conflicts>,
    bodies: Query<(AnyBody, &Forecast, Option<&Navigator>)>,
) {
    pen.set_scale(settings.layout.spacing / GizmoPen::SYMBOL, false);
    for (body, forecast, navigator) in &bodies {
        let Some(position) = body.position().map(Vec3::truncate) else {
            continue;
        };
        let mark = Mark::Path {
            is_planned: navigator.is_some(),
            crashes: forecast.impact().is_some(),
        };
        let points = forecast.points().map(|point| point.position);
        pen.line(mark, [position].into_iter().chain(points));
        if let Some(navigator) = navigator {
            draw_burn(&mut pen, position, body.radius(), navigator.decision());
        }
    }
    draw_collisions(
        &mut pen,
        conflicts
            .iter()
            .map(|conflict| (conflict.position, conflict.time)),
    );
}
