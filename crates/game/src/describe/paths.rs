//! Predicted paths, planned burns and conflicts.

use bevy::prelude::*;
use deflection_orbit::{Conflicts, Forecast, Navigator, PathRequest};
use deflection_physics::{Body, Flying, FlyingItem, Gravity, Torus};

use crate::{
    frame::{Burn, Frame, PathView},
    rules::Rules,
    sensors::Unseen,
    world::{AddToPhase, Owner, Phase, Ship},
};

/// More paths than this cannot be read on a screen.
const MOST_SHOWN: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Describe, describe);
}

/// A ship's path. It is made when asked for, so that a game that nobody watches does not pay.
pub(super) fn ship_forecast(
    body: &Body,
    ship: &FlyingItem,
    rules: &Rules,
    gravity: &Gravity,
) -> Forecast {
    let request = PathRequest::new(ship.flight(), body.radius, rules.torus(), gravity)
        .with_spacing(rules.prediction.spacing)
        .with_points(rules.prediction.points as usize);
    Forecast::predict(&request)
}

fn view(body: &Body, forecast: &Forecast) -> PathView {
    PathView {
        id: body.id.0,
        points: forecast.points().map(|point| point.position).collect(),
        impact: forecast.impact().map(|point| (point.position, point.time)),
    }
}

fn describe(
    mut frame: ResMut<Frame>,
    rules: Res<Rules>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    conflicts: Option<Res<Conflicts>>,
    ships: Query<(&Owner, &Body, Flying), With<Ship>>,
    others: Query<
        (&Body, &Transform, &Forecast, Option<&Navigator>),
        (Without<Ship>, Without<Unseen>),
    >,
    hidden: Query<&Body, (With<Unseen>, Without<Owner>)>,
) {
    let mut others: Vec<_> = others
        .iter()
        .filter(|(_, _, forecast, _)| !forecast.is_empty())
        .collect();
    others.sort_unstable_by_key(|(body, .., navigator)| (navigator.is_none(), body.id));
    others.truncate(MOST_SHOWN);

    for (owner, body, ship) in ships.iter().filter(|_| !gravity.wells().is_empty()) {
        let own = ship_forecast(body, &ship, &rules, &gravity);
        let distance =
            |other: &Transform| torus.distance(ship.position(), other.translation.truncate());
        let escorts = others
            .iter()
            .filter(|(.., navigator)| navigator.and_then(Navigator::range).is_some());
        let nearest = escorts.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let approach =
            nearest.and_then(|(_, _, forecast, _)| own.closest_approach(forecast, *torus));
        let player = &mut frame.players[owner.0];
        player.approach = approach.map(|approach| (approach.positions, approach.time));
        player.orbit = Some(view(body, &own));
    }
    for (body, _, forecast, navigator) in others {
        frame.paths.push(view(body, forecast));
        let decision = navigator
            .map(Navigator::decision)
            .filter(|decision| decision.burn > 0.0);
        frame.burns.extend(decision.map(|decision| Burn {
            id: body.id.0,
            heading: decision.heading,
            seconds: decision.burn,
            gives_way: decision.giving_way,
        }));
    }
    let conflicts = conflicts.iter().flat_map(|conflicts| conflicts.iter());
    let is_hidden = |id| hidden.iter().any(|body| body.id == id);
    frame.conflicts = conflicts
        .filter(|conflict| !is_hidden(conflict.body) && !conflict.other.is_some_and(is_hidden))
        .map(|conflict| (conflict.position, conflict.time))
        .take(MOST_SHOWN)
        .collect();
}
