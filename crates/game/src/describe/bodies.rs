//! Each body, and how each torpedo is steering.

use bevy::prelude::*;
use deflection_guidance::{Guidance, Steering};
use deflection_orbit::Navigator;
use deflection_physics::{Body, Flying, Heading, Intent, Tick};

use crate::{
    Appearance, Kind, Steered,
    frame::{BodyView, Frame, Homing, Shot},
    rules::Rules,
    weapons::{Launcher, Signal},
    world::{
        AddToPhase, Armour, Class, Exposed, Hull, Link, Owner, Phase, Recovery, RockSeed, Shield,
        Team, Wave,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::List, (bodies, conditions, torpedoes));
}

fn bodies(
    mut frame: ResMut<Frame>,
    tick: Res<Tick>,
    rules: Res<Rules>,
    wave: Res<Wave>,
    bodies: Query<(
        (&Body, Flying, &Kind, &Appearance, &Team, Option<&Owner>),
        (
            Option<&Heading>,
            Option<&Intent>,
            Option<&Shield>,
            Option<&Hull>,
            Option<&Recovery>,
        ),
        (
            Option<&Signal>,
            Option<&Launcher>,
            Option<&Shot>,
            Option<&RockSeed>,
        ),
    )>,
) {
    (frame.tick, frame.arena, frame.wave) = (tick.0, rules.arena.size, wave.number);
    for (identity, (heading, intent, shield, hull, recovery), (signal, launcher, shot, rock)) in
        &bodies
    {
        let (body, flying, kind, appearance, team, owner) = identity;
        frame.bodies.push(BodyView {
            id: body.id.0,
            kind: *kind,
            appearance: *appearance,
            team: *team,
            player: owner.map(|owner| owner.0),
            radius: body.radius,
            rock_seed: rock.map(|seed| seed.0),
            position: flying.position(),
            velocity: flying.velocity(),
            heading: heading.map(|heading| heading.0),
            thrust: intent.map_or(0.0, |intent| intent.thrust),
            shielded: shield.is_some_and(|shield| shield.is_up(tick.0))
                || recovery.is_some_and(|recovery| recovery.is_safe(tick.0)),
            hull: hull.map_or(1, |hull| hull.0),
            signal: signal.and_then(|signal| signal.progress(tick.0)),
            launch: launcher.and_then(|launcher| launcher.progress(tick.0, &rules)),
            shot: shot.copied(),
            steered: None,
            condition: default(),
        });
    }
    frame.bodies.sort_unstable_by_key(|body| body.id);
}

fn conditions(
    mut frame: ResMut<Frame>,
    marked: Query<(&Body, AnyOf<(&Armour, &Exposed, &Link)>)>,
    bodies: Query<&Body>,
) {
    let now = frame.tick;
    for (body, (armour, exposed, link)) in &marked {
        if let Some(view) = frame.body_mut(body.id.0) {
            view.shielded |= armour.is_some();
            view.condition.is_exposed = exposed.is_some_and(|until| now < until.0);
            view.condition.link = link.and_then(|link| Some(bodies.get(link.0?).ok()?.id.0));
        }
    }
}

fn torpedoes(
    mut frame: ResMut<Frame>,
    guided: Query<(&Body, &Transform, &Guidance, &Steering)>,
    planned: Query<(&Body, &Class, &Navigator)>,
) {
    let laws = guided
        .iter()
        .map(|(body, _, guidance, _)| (body, Steered::Law(guidance.law)));
    let planners = (planned.iter())
        .filter(|(_, class, _)| **class == Class::Torpedo)
        .map(|(body, _, navigator)| (body, Steered::Planner(navigator.planner())));
    for (body, steered) in laws.chain(planners) {
        if let Some(view) = frame.body_mut(body.id.0) {
            view.steered = Some(steered);
        }
    }

    // A law that is not closing has an enormous time to go, and an aim point to match.
    let most = frame.arena.max_element() / 2.0;
    let nearby = |offset: Vec2| offset.clamp_length_max(most);
    for (body, transform, guidance, steering) in
        guided.iter().filter(|(.., steering)| steering.locked)
    {
        let position = transform.translation.truncate();
        frame.homing.push(Homing {
            id: body.id.0,
            target: steering.image,
            aim_point: position + nearby(steering.aim_point - position),
            miss: nearby(steering.zero_effort_miss),
            time: steering.time_to_go,
            turn_radius: (guidance.speed / guidance.turn_rate)
                .min(4.0 * most)
                .copysign(steering.turn_rate),
        });
    }
    frame.homing.sort_unstable_by_key(|homing| homing.id);
}
