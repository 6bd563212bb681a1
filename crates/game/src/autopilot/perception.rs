//! What the autopilot sees, delayed by its reaction time.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_guidance::Guidance;
use deflection_gunnery::{FiringSolution, Gun};
use deflection_physics::{Body, BodyId, DT, Flight, Flying, ticks};
use deflection_snapshot::Save;

use super::{
    Situation,
    screen::{Guesses, Screen},
};
use crate::{
    Kind, Size,
    sensors::Unseen,
    weapons::Signal,
    world::{Class, Expires, Team},
};

/// Only this many of the nearest bodies are considered.
const MAX_SIGHTINGS: usize = 24;

/// Ticks to either side of a signalled shot's arrival in which the ship should be elsewhere.
pub(super) const MARGIN: u64 = 12;

/// All that the autopilot could know of other bodies.
#[derive(SystemParam)]
pub(super) struct Visible<'w, 's> {
    screen: Screen<'w, 's>,
    bodies: Query<
        'w,
        's,
        (
            &'static Body,
            (
                &'static Kind,
                &'static Team,
                &'static Class,
                Option<&'static Size>,
            ),
            Flying,
            Option<&'static Expires>,
            Option<&'static Guidance>,
        ),
        Without<Unseen>,
    >,
    guns: Query<
        'w,
        's,
        (
            &'static Body,
            &'static Gun,
            &'static FiringSolution,
            &'static Signal,
        ),
    >,
}

impl Visible<'_, '_> {
    /// Adds every threat and target, with each torpedo's true agility and each gun's own plan.
    fn sense(&self, situation: &Situation, seen: &mut Vec<Sighting>) {
        for (body, (kind, team, class, size), flying, expires, guidance) in &self.bodies {
            if *team != Team::Players && !matches!(class, Class::Terrain | Class::Pickup) {
                let mut flight = Flight::new(flying.position(), flying.velocity());
                flight.weightless = flying.flight().weightless;
                seen.push(Sighting {
                    id: body.id,
                    kind: *kind,
                    is_small_rock: *kind == Kind::ASTEROID && size == Some(&Size::Small),
                    radius: body.radius,
                    flight,
                    lasts: [0, expires.map_or(u64::MAX, |expires| expires.0)],
                    agility: (*class == Class::Torpedo).then(|| {
                        guidance.map_or(situation.rules.torpedo.thrust, |guidance| {
                            guidance.speed * guidance.turn_rate
                        })
                    }),
                });
            }
        }
        seen.extend(self.warnings(situation));
    }

    /// Each signalled shot, as a threat that follows the course which the gun expects of the ship
    /// and is dangerous only around the time of the shot's arrival.
    fn warnings(&self, situation: &Situation) -> impl Iterator<Item = Sighting> {
        self.guns
            .iter()
            .filter_map(|(body, gun, solution, signal)| {
                let arrives = signal.leaves? + u64::from(ticks(solution.time));
                let believed = gun.belief()?;
                Some(Sighting {
                    id: body.id,
                    kind: Kind::MISSILE,
                    is_small_rock: false,
                    radius: situation.rules.missile.radius,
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

/// A threat or target, as the autopilot saw it.
#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Sighting {
    pub id: BodyId,
    pub kind: Kind,
    /// Whether it is an asteroid that leaves no pieces.
    pub is_small_rock: bool,
    pub radius: f32,
    /// Its motion, which is assumed to be unpowered.
    pub flight: Flight,
    /// The ticks between which it can do harm.
    pub lasts: [u64; 2],
    /// For a torpedo, how hard it can swerve, in units a second squared.
    pub agility: Option<f32>,
}

/// Holds sightings back for the reaction time.
#[derive(Default, Clone, Save)]
pub(super) struct Perception {
    /// Records that are not yet a reaction time old, with their ticks.
    pending: VecDeque<(u64, Vec<Sighting>)>,
    known: Vec<Sighting>,
    guesses: Guesses,
}

impl Perception {
    /// Records what is visible now. Returns the newest record that is a reaction time old,
    /// extrapolated to the present.
    pub fn look(&mut self, situation: &Situation, sensors: &Visible) -> &[Sighting] {
        let mut seen = std::mem::take(&mut self.known);
        seen.clear();
        match situation.rules.autopilot.screen_only {
            true => sensors
                .screen
                .sense(situation, &mut self.guesses, &mut seen),
            false => sensors.sense(situation, &mut seen),
        }
        self.recall(situation, seen, situation.rules.autopilot.reaction)
    }

    /// The same, for one who has done the looking, and is this many seconds slow.
    pub fn recall(
        &mut self,
        situation: &Situation,
        mut seen: Vec<Sighting>,
        reaction: f32,
    ) -> &[Sighting] {
        self.known.clear();
        if seen.len() > MAX_SIGHTINGS {
            // Anything but an asteroid counts as nearer than it is, because it attacks.
            let rank = |it: &Sighting| {
                let weight = if it.kind == Kind::ASTEROID { 1.0 } else { 0.1 };
                weight
                    * situation
                        .torus
                        .delta(situation.ship.position, it.flight.position)
                        .length_squared()
            };
            seen.select_nth_unstable_by(MAX_SIGHTINGS, |a, b| {
                rank(a).total_cmp(&rank(b)).then(a.id.cmp(&b.id))
            });
            seen.truncate(MAX_SIGHTINGS);
        }
        seen.sort_unstable_by_key(|sighting| (sighting.id, sighting.lasts));
        self.pending.push_back((situation.now, seen));

        let reaction = u64::from(ticks(reaction));
        if let Some((then, seen)) = self
            .pending
            .pop_front_if(|(then, _)| *then + reaction <= situation.now)
        {
            self.known = seen;
            for sighting in &mut self.known {
                coast(
                    &mut sighting.flight,
                    situation,
                    (situation.now - then) as f32 * DT,
                );
            }
        }
        &self.known
    }
}

/// Advances a coasting body by one step of any short length.
pub(super) fn coast(flight: &mut Flight, situation: &Situation, seconds: f32) {
    let midway = flight.position + flight.velocity * (seconds / 2.0);
    if !flight.weightless {
        flight.velocity += situation.gravity.pull(midway) * seconds;
    }
    flight.position = midway + flight.velocity * (seconds / 2.0);
}
