//! Draws each path, each navigator's next burn, and a cross where a collision lies ahead.

use bevy::prelude::*;
use deflection_host::{
    DeflectionGizmos,
    internal::{AnyBody, colours, cross},
};
use deflection_motion::Engine;

use crate::{Conflicts, Forecast, Navigator, plugin::Settings};

pub(crate) fn draw(
    mut gizmos: Gizmos<DeflectionGizmos>,
    (settings, conflicts): (Res<Settings>, Res<Conflicts>),
    bodies: Query<(AnyBody, &Forecast, Option<(&Navigator, &Engine)>)>,
) {
    for (body, forecast, pilot) in &bodies {
        let Some(position) = body.position().map(Vec3::truncate) else {
            continue;
        };
        let colour = if pilot.is_some() {
            colours::GOOD
        } else {
            colours::PATH
        };
        let points = forecast.points().map(|point| point.position);
        gizmos.linestrip_2d([position].into_iter().chain(points), colour);
        if let Some((navigator, engine)) = pilot.filter(|(it, _)| it.decision().burn > 0.0) {
            // The arrow is the change of velocity, over one second.
            let burn = navigator.decision();
            let change = Vec2::from_angle(burn.heading) * (burn.burn * engine.thrust);
            gizmos.arrow_2d(position, position + change, colours::WAITING);
        }
    }
    for conflict in conflicts.iter() {
        let at = conflict.position.extend(0.0);
        cross(&mut gizmos, at, settings.layout.spacing, colours::BAD);
    }
}
