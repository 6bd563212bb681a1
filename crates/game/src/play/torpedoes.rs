//! Enemy torpedoes: how they are launched, what they chase, and when they burn out.

use bevy::prelude::*;
use deflection_guidance::{Guidance, Law, Steering};
use deflection_orbit::{Navigator, Planner};
use deflection_physics::{Body, DT, Engine, Flying, Heading, Target, Tick, Torus, ticks};

use super::{
    Describe, Detail, Expires, Owner, Player, Ship, Spawner, Stage, Wreck, nearest, stores::Decoy,
};
use crate::{
    Event, Side, Thing,
    frame::{Frame, Homing},
    rules::Rules,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            seek.in_set(Stage::Seekers),
            launch.in_set(Stage::Launchers),
            burn_out.in_set(Stage::BurnOut).run_if(on_message::<Wreck>),
        ),
    )
    .add_systems(Describe, describe.in_set(Detail::Torpedoes));
}

/// How a torpedo is steered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Steered {
    /// At a constant speed, turning at up to this many degrees a second.
    ByLaw(Law, f32),
    /// As a rocket.
    ByPlanner(Planner),
}

impl Steered {
    /// By the law or, where the rules make torpedoes rockets, the planner of this name.
    pub fn named(name: Option<&str>, rules: &Rules) -> Result<Self, String> {
        let name = name.unwrap_or("predictive").trim();
        if rules.torpedo.rocket {
            name.parse()
                .map(Self::ByPlanner)
                .map_err(|error| error.to_string())
        } else {
            let law = name.parse::<Law>().map_err(|error| error.to_string())?;
            Ok(Self::ByLaw(law, rules.torpedo.turn_rate))
        }
    }
}

/// An enemy torpedo.
#[derive(Component, Debug)]
pub(crate) struct Seeker {
    /// The player whom it is after, who is paid if it is lured into something.
    pub quarry: Option<Owner>,
    /// The tick from which it can hit a carrier.
    armed: u64,
}

/// Launches torpedoes at the ship.
#[derive(Component, Debug)]
pub(crate) struct Launcher {
    steered: Steered,
    reload: u32,
    /// The first tick at which the next launch may be signalled.
    pub(super) due: u64,
    /// When the launch that has been signalled happens.
    pub(super) leaves: Option<u64>,
}

impl Launcher {
    pub fn new(steered: Steered, reload: f32, due: u64) -> Self {
        Self {
            steered,
            reload: ticks(reload).max(1),
            due,
            leaves: None,
        }
    }
}

/// Spawns an enemy torpedo. Only a rocket keeps the `velocity`.
pub(crate) fn spawn(
    spawner: &mut Spawner,
    steered: Steered,
    position: Vec2,
    velocity: Vec2,
    heading: f32,
) {
    let rules = spawner.rules.torpedo.clone();
    let seeker = Seeker {
        quarry: None,
        armed: spawner.after(rules.arming),
    };
    let common = (seeker, Heading(heading), Expires(spawner.after(rules.life)));
    match steered {
        Steered::ByLaw(law, turn_rate) => {
            let guidance = Guidance::new(law, rules.speed, turn_rate.to_radians());
            let velocity = Vec2::from_angle(heading) * rules.speed;
            spawner
                .spawn(Thing::Torpedo(Side::Carrier), position, velocity)
                .insert((common, guidance));
        }
        Steered::ByPlanner(planner) => {
            let rocket = (
                Navigator::strike(planner),
                Engine::new(rules.thrust, rules.turn_rate.to_radians()),
            );
            spawner
                .spawn(Thing::Torpedo(Side::Raider), position, velocity)
                .insert((common, rocket));
        }
    }
}

fn seek(
    (rules, tick, torus): (Res<Rules>, Res<Tick>, Res<Torus>),
    mut seekers: Query<(&mut Seeker, &mut Target, &mut Body, &Transform, &Heading)>,
    ships: Query<(Entity, &Body, &Transform), (With<Ship>, Without<Seeker>)>,
    decoys: Query<(Entity, &Body, &Transform), (With<Decoy>, Without<Seeker>)>,
    owners: Query<&Owner>,
) {
    for (mut seeker, mut target, mut body, transform, heading) in &mut seekers {
        if tick.0 >= seeker.armed {
            body.touches |= Thing::CARRIER_BIT;
        }
        if !target.0.is_some_and(|chased| decoys.contains(chased)) {
            let from = transform.translation.truncate();
            let in_sight = decoys.iter().filter(|(.., decoy)| {
                let offset = torus.delta(from, decoy.translation.truncate());
                offset.length() <= rules.decoy.sight
                    && offset.dot(Vec2::from_angle(heading.0)) > 0.0
            });
            target.0 = nearest(&torus, from, ships.iter().chain(in_sight));
        }
        seeker.quarry = target.0.and_then(|chased| owners.get(chased).ok()).copied();
    }
}

fn launch(
    mut spawner: Spawner,
    mut launchers: Query<(&Body, Flying, &mut Launcher)>,
    players: Query<&Player>,
    ships: Query<(Entity, &Body, &Transform), With<Ship>>,
    rockets: Query<(), (With<Seeker>, With<Navigator>)>,
) {
    let now = spawner.now();
    let mut busy: Vec<_> = launchers
        .iter_mut()
        .filter(|(.., launcher)| launcher.due <= now)
        .collect();
    busy.sort_unstable_by_key(|(body, _, launcher)| (launcher.due, body.id));
    let signalled = busy
        .iter()
        .filter(|(.., launcher)| launcher.leaves.is_some());
    let mut rockets = rockets.count() + signalled.count();

    for (body, flying, mut launcher) in busy {
        let ship =
            nearest(&spawner.torus, flying.position(), ships).and_then(|ship| ships.get(ship).ok());
        let Some((.., ship)) = ship.filter(|_| !Player::is_truce(&players, &spawner.rules, now))
        else {
            launcher.leaves = None;
            continue;
        };
        let is_rocket = matches!(launcher.steered, Steered::ByPlanner(_));
        match launcher.leaves {
            None if is_rocket && rockets >= spawner.rules.raider.rockets as usize => {}
            None => {
                rockets += 1;
                launcher.leaves = Some(spawner.after(spawner.rules.torpedo.signal));
                spawner.log(Event::Signalled {
                    shooter: body.id.0,
                    launch: true,
                });
            }
            Some(leaves) if leaves <= now => {
                let toward = spawner
                    .torus
                    .delta(flying.position(), ship.translation.truncate());
                let toward = toward.normalize_or(Vec2::X);
                let position =
                    flying.position() + toward * (body.radius + 2.0 * spawner.rules.torpedo.radius);
                spawn(
                    &mut spawner,
                    launcher.steered,
                    position,
                    flying.velocity(),
                    toward.to_angle(),
                );
                (launcher.leaves, launcher.due) = (None, now + u64::from(launcher.reload));
            }
            Some(_) => {}
        }
    }
}

fn burn_out(
    spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut seekers: Query<&mut Expires, With<Seeker>>,
) {
    if wrecks
        .read()
        .filter(|wreck| wreck.thing == Thing::Ship)
        .count()
        > 0
    {
        for mut expires in &mut seekers {
            expires.0 = expires.0.min(spawner.after(spawner.rules.torpedo.burn_out));
        }
    }
}

fn describe(
    (mut frame, rules): (ResMut<Frame>, Res<Rules>),
    guided: Query<(&Body, &Transform, &Guidance, &Steering)>,
    rockets: Query<(&Body, &Navigator), With<Seeker>>,
    launchers: Query<(&Body, &Launcher)>,
) {
    let now = frame.tick;
    for (body, transform, guidance, steering) in &guided {
        if let Some(sprite) = frame.body_mut(body.id.0) {
            sprite.law = Some(guidance.law.to_string());
        }
        if steering.locked {
            // A law that is not closing has an enormous time to go, and an aim point to match.
            let (position, most) = (
                transform.translation.truncate(),
                rules.arena.size.max_element() / 2.0,
            );
            let nearby = |offset: Vec2| offset.clamp_length_max(most);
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
    }
    frame.homing.sort_unstable_by_key(|homing| homing.id);
    for (body, navigator) in &rockets {
        if let Some(sprite) = frame.body_mut(body.id.0) {
            sprite.law = Some(navigator.planner().to_string());
        }
    }
    for (body, launcher) in &launchers {
        if let (Some(sprite), Some(leaves)) = (frame.body_mut(body.id.0), launcher.leaves) {
            let left = leaves.saturating_sub(now) as f32 * DT;
            sprite.launch = Some((1.0 - left / rules.torpedo.signal.max(DT)).max(0.0));
        }
    }
}
