//! What a player could know from the screen with the gizmos off: each body's kind, size, place and
//! motion, and how far a signal has got. The rest is guessed, as a player would guess it.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_physics::{Body, BodyId, DT, Flight, Flying, ticks};
use deflection_snapshot::Save;

use super::{
    Situation,
    perception::{MARGIN, Sighting, coast},
};
use crate::{
    Kind, Size,
    sensors::Unseen,
    weapons::Signal,
    world::{Class, Team},
};

/// The speed that it expects of an enemy's missile until it has seen one.
const FIRST_GUESS: f32 = 200.0;
/// How fast it assumes that any torpedo can turn, in radians a second.
const ASSUMED_TURN: f32 = 1.0;

/// It has no way to read a gun, a guidance law or a lifetime.
#[derive(SystemParam)]
pub(super) struct Screen<'w, 's> {
    bodies: Query<
        'w,
        's,
        (
            (&'static Body, Flying, Option<&'static Signal>),
            (
                &'static Kind,
                &'static Team,
                &'static Class,
                Option<&'static Size>,
            ),
        ),
        Without<Unseen>,
    >,
}

/// What it has made of what it saw.
#[derive(Default, Clone, Save)]
pub(super) struct Guesses {
    /// The id and speed of the newest enemy missile that it has seen.
    missile: Option<(BodyId, f32)>,
    /// For each enemy that is signalling: the tick at which it first saw that, and the threat that it
    /// took from it.
    signals: Vec<(u64, Sighting)>,
}

impl Screen<'_, '_> {
    /// Adds every threat and target that is on the screen.
    pub fn sense(&self, situation: &Situation, guesses: &mut Guesses, seen: &mut Vec<Sighting>) {
        let (before, speed) = (std::mem::take(&mut guesses.signals), guesses.missile);
        let speed = speed.map_or(FIRST_GUESS, |(_, speed)| speed);
        for ((body, flying, signal), (kind, team, class, size)) in &self.bodies {
            if *team == Team::Players || matches!(class, Class::Terrain | Class::Pickup) {
                continue;
            }
            let mut flight = Flight::new(flying.position(), flying.velocity());
            flight.weightless = flying.flight().weightless;
            let swerve =
                (flight.velocity.length() * ASSUMED_TURN).max(situation.ship.engine.thrust);
            seen.push(Sighting {
                id: body.id,
                kind: *kind,
                is_small_rock: *kind == Kind::ASTEROID && size == Some(&Size::Small),
                radius: body.radius,
                flight,
                lasts: [0, u64::MAX],
                agility: (*class == Class::Torpedo).then_some(swerve),
            });

            if *class == Class::Shot && guesses.missile.is_none_or(|(id, _)| id < body.id) {
                guesses.missile = Some((body.id, flight.velocity.length().max(1.0)));
            }
            if let Some(leaves) = signal.and_then(|signal| signal.leaves) {
                let known = before
                    .iter()
                    .find(|(_, threat)| threat.id == body.id)
                    .copied();
                let new = || {
                    (
                        situation.now,
                        threat(situation, body.id, flight, leaves, speed),
                    )
                };
                guesses.signals.push(known.unwrap_or_else(new));
            }
        }
        // The order of a query must not be saved.
        guesses
            .signals
            .sort_unstable_by_key(|(_, threat)| threat.id);
        seen.extend(guesses.signals.iter().map(|(since, threat)| {
            let mut threat = *threat;
            coast(
                &mut threat.flight,
                situation,
                (situation.now - since) as f32 * DT,
            );
            threat
        }));
    }
}

/// What a signal means: the ship must not be where it is now heading when a shot could get there.
fn threat(situation: &Situation, id: BodyId, gun: Flight, leaves: u64, speed: f32) -> Sighting {
    let distance = situation
        .torus
        .distance(gun.position, situation.ship.position);
    let arrives = leaves + u64::from(ticks(distance / speed));
    Sighting {
        id,
        kind: Kind::MISSILE,
        is_small_rock: false,
        radius: situation.rules.missile.radius,
        flight: Flight::new(situation.ship.position, situation.ship.velocity),
        lasts: [arrives.saturating_sub(MARGIN), arrives + MARGIN],
        agility: None,
    }
}
