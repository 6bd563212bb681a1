//! What the autopilot sees, and how late.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_guidance::Guidance;
use deflection_gunnery::{FiringSolution, Gun};
use deflection_physics::{Body, BodyId, DT, Flight, Flying, ticks};

use super::Situation;
use crate::{
    Side, Thing,
    play::{Expires, Trigger},
};

/// It attends to this many of the nearest bodies.
const ATTENTION: usize = 24;

/// Ticks to either side of a signalled shot's arrival in which the ship should be elsewhere.
const MARGIN: u64 = 12;

#[derive(SystemParam)]
pub(super) struct Eyes<'w, 's> {
    bodies: Query<
        'w,
        's,
        (
            &'static Body,
            &'static Thing,
            Flying,
            Option<&'static Expires>,
            Option<&'static Guidance>,
        ),
    >,
    guns: Query<
        'w,
        's,
        (
            &'static Body,
            &'static Gun,
            &'static FiringSolution,
            &'static Trigger,
        ),
    >,
}

impl Eyes<'_, '_> {
    /// What a signal means: the ship must not be where it would have been when the shot arrives.
    fn warnings(&self, here: &Situation) -> impl Iterator<Item = Sight> {
        self.guns
            .iter()
            .filter_map(|(body, gun, solution, trigger)| {
                let arrives = trigger.leaves? + u64::from(ticks(solution.time));
                let believed = gun.belief()?;
                Some(Sight {
                    id: body.id,
                    thing: Thing::Missile(Side::Saucer),
                    radius: here.rules.missile.radius,
                    flight: Flight::new(
                        believed.position + believed.velocity * DT,
                        believed.velocity,
                    ),
                    lasts: [arrives.saturating_sub(MARGIN), arrives + MARGIN],
                    agility: None,
                })
            })
    }
}

/// Something that is not the player's.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sight {
    pub id: BodyId,
    pub thing: Thing,
    pub radius: f32,
    /// Taken to coast.
    pub flight: Flight,
    /// The ticks between which it can do harm.
    pub lasts: [u64; 2],
    /// For a torpedo, how hard it can swerve, in units a second squared.
    pub agility: Option<f32>,
}

#[derive(Default)]
pub(super) struct Memory {
    /// Looks that have not sunk in yet, with their ticks.
    pending: VecDeque<(u64, Vec<Sight>)>,
    known: Vec<Sight>,
}

impl Memory {
    /// Looks round, and returns the newest look that is a reaction time old, carried on to now.
    pub fn look(&mut self, here: &Situation, eyes: &Eyes) -> &[Sight] {
        let mut seen = std::mem::take(&mut self.known);
        seen.clear();
        for (body, thing, flying, expires, guidance) in &eyes.bodies {
            if !thing.is_friendly() && *thing != Thing::Planet {
                let mut flight = Flight::new(flying.position(), flying.velocity());
                flight.weightless = flying.flight().weightless;
                seen.push(Sight {
                    id: body.id,
                    thing: *thing,
                    radius: body.radius,
                    flight,
                    lasts: [0, expires.map_or(u64::MAX, |expires| expires.0)],
                    agility: matches!(thing, Thing::Torpedo(_)).then(|| {
                        guidance.map_or(here.rules.torpedo.thrust, |guidance| {
                            guidance.speed * guidance.turn_rate
                        })
                    }),
                });
            }
        }
        seen.extend(eyes.warnings(here));
        if seen.len() > ATTENTION {
            // A missile counts as nearer than it is, because it comes on purpose.
            let rank = |it: &Sight| {
                let weight = if matches!(it.thing, Thing::Asteroid(_)) {
                    1.0
                } else {
                    0.1
                };
                weight
                    * here
                        .torus
                        .delta(here.ship.position, it.flight.position)
                        .length_squared()
            };
            seen.select_nth_unstable_by(ATTENTION, |a, b| {
                rank(a).total_cmp(&rank(b)).then(a.id.cmp(&b.id))
            });
            seen.truncate(ATTENTION);
        }
        seen.sort_unstable_by_key(|sight| (sight.id, sight.lasts));
        self.pending.push_back((here.now, seen));

        let reaction = u64::from(ticks(here.rules.autopilot.reaction));
        if let Some((then, seen)) = self
            .pending
            .pop_front_if(|(then, _)| *then + reaction <= here.now)
        {
            self.known = seen;
            for sight in &mut self.known {
                coast(&mut sight.flight, here, (here.now - then) as f32 * DT);
            }
        }
        &self.known
    }
}

/// Carries a coasting body on by one step of any short length.
pub(super) fn coast(flight: &mut Flight, here: &Situation, seconds: f32) {
    let midway = flight.position + flight.velocity * (seconds / 2.0);
    if !flight.weightless {
        flight.velocity += here.gravity.pull(midway) * seconds;
    }
    flight.position = midway + flight.velocity * (seconds / 2.0);
}
