//! Copies the state out as a frame or a `state` event.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use deflection_orbit::Forecast;
use deflection_physics::{Body, DT, Flying, Gravity, Heading, Intent, Path, Tick};
use deflection_spawn_safety::ShipMaker;

use super::{Player, Ship, Trigger, Wave, hyperspace::Drive, orbits, ship::Shield};
use crate::{
    BodyState, Thing,
    frame::{Frame, Shot, Site, Sprite, Status, Wait},
    rules::Rules,
};

/// Drawn paths have a point every this many ticks.
pub(super) const STRIDE: usize = 4;

pub(super) fn plugin(app: &mut App) {
    use Detail::*;
    app.init_resource::<Frame>()
        .configure_sets(
            Describe,
            (
                Basics, Guns, Torpedoes, Stores, Orbits, Arrivals, Goal, Mode,
            )
                .chain(),
        )
        .add_systems(Describe, (bodies, player).chain().in_set(Basics));
}

/// The schedule that fills in the [`Frame`]. Its systems change nothing else.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Describe;

/// The parts of a frame, in the order that they are filled in.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Detail {
    Basics,
    Guns,
    Torpedoes,
    Stores,
    Orbits,
    Arrivals,
    Goal,
    Mode,
}

fn bodies(
    (mut frame, tick, rules): (ResMut<Frame>, Res<Tick>, Res<Rules>),
    bodies: Query<(
        (&Body, &Thing, Flying),
        (Option<&Heading>, Option<&Intent>, Option<&Shield>),
        (Option<&Trigger>, Option<&Shot>),
    )>,
) {
    (frame.tick, frame.arena) = (tick.0, rules.arena.size);
    for ((body, thing, flying), (heading, intent, shield), (trigger, shot)) in &bodies {
        frame.bodies.push(Sprite {
            id: body.id.0,
            thing: *thing,
            radius: body.radius,
            position: flying.position(),
            velocity: flying.velocity(),
            heading: heading.map(|heading| heading.0),
            thrust: intent.map_or(0.0, |intent| intent.thrust),
            shielded: shield.is_some_and(|shield| shield.0 >= tick.0),
            signal: trigger.and_then(|trigger| trigger.signal_progress(tick.0)),
            shot: shot.copied(),
            launch: None,
            law: None,
        });
    }
    frame.bodies.sort_unstable_by_key(|body| body.id);
}

fn player(
    mut frame: ResMut<Frame>,
    (rules, wave, gravity): (Res<Rules>, Res<Wave>, Res<Gravity>),
    player: Single<(&Player, &ShipMaker, &Drive)>,
    ships: Query<(&Body, Flying), With<Ship>>,
) {
    let (player, maker, drive) = *player;
    frame.status = Status {
        score: player.score,
        reserve: player.reserve,
        endless: player.endless,
        wave: wave.number,
        over: player.is_out(),
        ..default()
    };
    let recharging = drive.charged.saturating_sub(frame.tick) as f32 * DT;
    frame.hyperspace = (1.0 - recharging / rules.hyperspace.recharge.max(DT)).max(0.0);
    frame.site = (!player.is_out()).then(|| Site {
        position: maker.site.home,
        clearance: maker.site.clearance,
        lookahead: maker.site.lookahead,
        wait: maker.is_waiting().then(|| Wait {
            delay: maker.delay_left(),
            patience: maker.patience_left(),
            holds: maker
                .holds()
                .iter()
                .map(|(hold, id)| (*hold, id.0))
                .collect(),
        }),
    });
    for (body, ship) in &ships {
        let path = Path::predict(ship.flight(), body.radius, &gravity, rules.saucer.gun.life);
        frame.ship_path = path.points().iter().copied().step_by(STRIDE).collect();
    }
}

/// The bodies of a `state` event, in order of id.
pub(crate) fn body_states(world: &mut World, with_paths: bool) -> Vec<BodyState> {
    let mut query = world.query::<(&Body, &Thing, Flying, Option<&Heading>, Option<&Forecast>)>();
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
        .filter(|(_, thing, ..)| **thing != Thing::Planet)
        .map(|(body, thing, flying, heading, forecast)| BodyState {
            id: body.id.0,
            kind: thing.kind(),
            position: flying.position(),
            velocity: flying.velocity(),
            heading: heading.map(degrees),
            path: match thing {
                _ if !with_paths => None,
                Thing::Ship => Some(points(&orbits::ship_forecast(
                    body, &flying, rules, gravity,
                ))),
                _ => forecast.filter(|forecast| !forecast.is_empty()).map(points),
            },
        })
        .collect();
    bodies.sort_unstable_by_key(|body| body.id);
    bodies
}
