//! The `state` event.

use bevy::prelude::*;
use deflection_orbit::Forecast;
use deflection_physics::{Body, Flying, Gravity, Heading};

use super::paths::ship_forecast;
use crate::{
    BodyState, Class, Kind, Team,
    rules::Rules,
    world::{Hull, Owner},
};

/// Reads every body. A game keeps one, since to make it costs more than a tick.
pub(crate) type Bodies = QueryState<(
    (&'static Body, &'static Kind, Flying),
    (&'static Team, &'static Class, Option<&'static Hull>),
    (
        Option<&'static Owner>,
        Option<&'static Heading>,
        Option<&'static Forecast>,
    ),
)>;

/// The bodies of a `state` event, in order of id.
pub(crate) fn body_states(world: &World, query: &mut Bodies, with_paths: bool) -> Vec<BodyState> {
    let (rules, gravity) = (world.resource::<Rules>(), world.resource::<Gravity>());
    let torus = rules.torus();
    // The remainder of a tiny negative angle rounds up to 360 itself.
    let degrees = |heading: &Heading| heading.0.to_degrees().rem_euclid(360.0) % 360.0;
    let points = |forecast: &Forecast| {
        let points = forecast
            .points()
            .map(|point| (point.time, torus.wrap(point.position)));
        points.map(|(time, at)| [time, at.x, at.y]).collect()
    };
    let mut bodies: Vec<_> = (query.iter(world))
        .filter(|((_, kind, _), ..)| **kind != Kind::PLANET)
        .map(
            |((body, kind, flying), (team, class, hull), (owner, heading, forecast))| BodyState {
                id: body.id.0,
                kind: *kind,
                position: flying.position(),
                velocity: flying.velocity(),
                team: *team,
                class: *class,
                radius: body.radius,
                hull: hull.map_or(0, |hull| hull.0),
                heading: heading.map(degrees),
                path: match *kind {
                    _ if !with_paths => None,
                    Kind::SHIP => Some(points(&ship_forecast(body, &flying, rules, gravity))),
                    _ => forecast.filter(|forecast| !forecast.is_empty()).map(points),
                },
                player: owner.filter(|_| *kind == Kind::SHIP).map(|owner| owner.0),
            },
        )
        .collect();
    bodies.sort_unstable_by_key(|body| body.id);
    bodies
}
