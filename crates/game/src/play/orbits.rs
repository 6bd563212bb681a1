//! Describes predicted paths, planned burns and conflicts.

use bevy::prelude::*;
use deflection_orbit::{Conflicts, Forecast, Navigator, PathRequest};
use deflection_physics::{Body, Flying, FlyingItem, Gravity, Torus};

use super::{Describe, Detail, Ship, raiders::Raider};
use crate::{
    frame::{Burn, Course, Frame, Orbits},
    rules::Rules,
};

/// More paths than this cannot be read on a screen.
const MOST_SHOWN: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Describe, describe.in_set(Detail::Orbits));
}

/// The ship's path. It is made when asked for, so that a game that nobody watches does not pay.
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

fn course(body: &Body, forecast: &Forecast) -> Course {
    Course {
        id: body.id.0,
        points: forecast.points().map(|point| point.position).collect(),
        impact: forecast.impact().map(|point| (point.position, point.time)),
    }
}

fn describe(
    mut frame: ResMut<Frame>,
    (rules, torus, gravity): (Res<Rules>, Res<Torus>, Res<Gravity>),
    conflicts: Option<Res<Conflicts>>,
    ships: Query<(&Body, Flying), With<Ship>>,
    others: Query<
        (
            &Body,
            &Transform,
            &Forecast,
            Option<&Navigator>,
            Has<Raider>,
        ),
        Without<Ship>,
    >,
) {
    let mut others: Vec<_> = others
        .iter()
        .filter(|(_, _, forecast, ..)| !forecast.is_empty())
        .collect();
    others.sort_unstable_by_key(|(body, _, _, navigator, _)| (navigator.is_none(), body.id));
    others.truncate(MOST_SHOWN);

    let mut orbits = Orbits::default();
    for (body, ship) in ships.iter().filter(|_| !gravity.wells().is_empty()) {
        let own = ship_forecast(body, &ship, &rules, &gravity);
        let distance = |transform: &Transform| {
            torus.distance(ship.position(), transform.translation.truncate())
        };
        let raiders = others.iter().filter(|(.., is_raider)| *is_raider);
        let nearest = raiders.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let approach =
            nearest.and_then(|(_, _, forecast, ..)| own.closest_approach(forecast, *torus));
        orbits.approach = approach.map(|approach| (approach.positions, approach.time));
        orbits.own = Some(course(body, &own));
    }
    for (body, _, forecast, navigator, _) in others {
        orbits.others.push(course(body, forecast));
        let decision = navigator
            .map(Navigator::decision)
            .filter(|decision| decision.burn > 0.0);
        orbits.burns.extend(decision.map(|decision| Burn {
            id: body.id.0,
            heading: decision.heading,
            seconds: decision.burn,
            gives_way: decision.giving_way,
        }));
    }
    let conflicts = conflicts.iter().flat_map(|conflicts| conflicts.iter());
    orbits.conflicts = conflicts
        .map(|it| (it.position, it.time))
        .take(MOST_SHOWN)
        .collect();
    frame.orbits = orbits;
}
