//! Who sees what. Rocks, pickups and terrain are on everyone's charts.

use deflection_orbit::{Forecast, Obstacle};
use deflection_world::prelude::*;

use crate::signature::{Blind, Conspicuous, Revealed, SensorRange, Signature, Unseen};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<LastSeen>()
        .register_component_state::<FromHiding>()
        .register_required_components::<Owner, FromHiding>()
        .register_component_state::<Obstacle>()
        .register_component_state::<Forecast>()
        .add_to_phase(Phase::Look, (look_for_players, look_for_enemies))
        .add_to_phase(Phase::Fired, (warm_up, coast));
}

/// Where the players reckon that an enemy craft is: it has coasted since they last saw it.
#[derive(Component, Debug, Clone, Save)]
pub struct LastSeen {
    /// Where it would be now.
    pub flight: Flight,
    /// When they last saw it.
    pub tick: u64,
}

/// Marks a player's body whose ship has not been seen since it was launched. Enemies take no notice
/// of it: if they did, they would be acting on what a ship did unseen.
#[derive(Component, Debug, Default, Clone, Save)]
struct FromHiding;

/// Whether `to` is within `range` of `from`, with no planet or moon between.
pub fn is_in_view(gravity: &Gravity, torus: &Torus, [from, to]: [Vec2; 2], range: f32) -> bool {
    let line = torus.delta(from, to);
    line.length_squared() <= range * range
        && (gravity.wells().iter())
            .all(|well| torus.closest_approach(well.centre - from, -line, 1.0).1 >= well.radius)
}

fn look_for_players(
    mut commands: Commands,
    range: Res<SensorRange>,
    gravity: Res<Gravity>,
    torus: Res<Torus>,
    tick: Res<Tick>,
    bodies: Query<(
        (Entity, &Owner, &Transform, Has<Ship>),
        (Has<Unseen>, Has<Obstacle>, Has<FromHiding>),
    )>,
    others: Query<(&Team, &Class, &Transform), (Without<Owner>, Without<Blind>)>,
    players: Query<(&Player, &Signature)>,
) {
    let eyes: Vec<_> = (others.iter())
        .filter(|(team, class, _)| **team == Team::Enemies && **class != Class::Shot)
        .map(|(.., at)| at.translation.truncate())
        .collect();
    let is_spotted = |at: &Transform, within: f32| {
        let sees = |eye: &Vec2| is_in_view(&gravity, &torus, [*eye, at.translation.xy()], within);
        range.sees_all() || eyes.iter().any(sees)
    };
    let mut is_ship_seen = [range.sees_all(); MAX_PLAYERS];
    for ((_, owner, at, _), _) in bodies.iter().filter(|((.., is_ship), _)| *is_ship) {
        let own = players.iter().find(|(player, _)| player.number == owner.0);
        is_ship_seen[owner.0] = own.is_some_and(|(_, signature)| {
            tick.0 < signature.revealed_until
                || is_spotted(at, signature.seen_within(&range, tick.0))
        });
    }
    for ((entity, owner, at, is_ship), (was_unseen, is_obstacle, is_from_hiding)) in &bodies {
        if is_from_hiding && is_ship_seen[owner.0] {
            commands.entity(entity).remove::<FromHiding>();
        }
        let is_seen = if is_ship {
            is_ship_seen[owner.0]
        } else {
            (is_ship_seen[owner.0] || !is_from_hiding) && is_spotted(at, range.warm)
        };
        // A planner's choices depend on which bodies have paths, so one that is unseen has none.
        if is_seen && was_unseen {
            commands.entity(entity).remove::<Unseen>().insert(Obstacle);
        } else if !is_seen && (!was_unseen || is_obstacle) {
            commands.entity(entity).insert(Unseen).remove::<Obstacle>();
        }
    }
}

fn look_for_enemies(
    mut commands: Commands,
    range: Res<SensorRange>,
    gravity: Res<Gravity>,
    torus: Res<Torus>,
    tick: Res<Tick>,
    mut bodies: Query<
        (
            (Entity, &Team, &Class, Flying, Has<Unseen>, Has<Conspicuous>),
            (
                Option<&mut LastSeen>,
                Option<&Revealed>,
                Option<&mut HarmlessUntil>,
            ),
        ),
        With<Body>,
    >,
    ships: Query<(&Owner, &Transform), With<Ship>>,
    players: Query<(&Player, &Signature)>,
    roster: Roster,
) {
    // Hyperspace is too short to lose sight in.
    if ships.is_empty() && roster.has_ship() {
        return;
    }
    let eye = |(owner, at): (&Owner, &Transform)| {
        let own = players.iter().find(|(player, _)| player.number == owner.0);
        (
            at.translation.xy(),
            own.map_or(1.0, |(_, signature)| signature.stealth.sight),
        )
    };
    let eyes: Vec<_> = ships.iter().map(eye).collect();
    for (body, (last, revealed, harmless)) in &mut bodies {
        let (entity, Team::Enemies, class, flying, was_unseen, is_conspicuous) = body else {
            continue;
        };
        let is_signalling = revealed.is_some_and(|until| tick.0 < until.0);
        let sees = |(eye, sight): &(Vec2, f32)| {
            is_in_view(
                &gravity,
                &torus,
                [*eye, flying.position()],
                sight * range.warm,
            )
        };
        let is_seen = range.sees_all()
            || eyes.is_empty()
            || is_conspicuous
            || is_signalling
            || eyes.iter().any(sees);
        if is_seen && was_unseen {
            commands.entity(entity).remove::<Unseen>();
        } else if !is_seen && !was_unseen {
            commands.entity(entity).insert(Unseen);
        }
        if let Some(mut harmless) = harmless.filter(|_| !is_seen) {
            *harmless = HarmlessUntil::noticed(tick.0 + 1);
        }
        if *class == Class::Craft && (is_seen || last.is_none()) {
            let mut flight = flying.flight();
            flight.intent = Intent::default();
            let now = LastSeen {
                flight,
                tick: tick.0,
            };
            match last {
                Some(mut last) => *last = now,
                None => drop(commands.entity(entity).insert(now)),
            }
        }
    }
}

fn warm_up(
    rules: Res<Rules>,
    tick: Res<Tick>,
    ships: Query<(&Owner, &Intent), With<Ship>>,
    mut players: Query<(&Player, &mut Signature)>,
) {
    for (owner, intent) in &ships {
        let Some((_, mut signature)) = players
            .iter_mut()
            .find(|(player, _)| player.number == owner.0)
        else {
            continue;
        };
        if intent.thrust > 0.0 && !signature.stealth.has_cold_engine {
            if signature.has_nudge(&rules) && signature.is_cold(tick.0) {
                signature.nudged += 1;
            } else {
                signature.warm(tick.0);
            }
        }
    }
}

fn coast(gravity: Res<Gravity>, torus: Res<Torus>, mut guesses: Query<&mut LastSeen>) {
    for mut guess in &mut guesses {
        guess.flight.step(&gravity);
        guess.flight.position = torus.wrap(guess.flight.position);
    }
}
