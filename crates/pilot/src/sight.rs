//! What the pilot can see. With `screen_only` that is each body's kind, size, place and motion, and how
//! far a signal has got, and the rest is guessed as a player would guess it.

use deflection_guidance::Guidance;
use deflection_gunnery::{FiringSolution, Gun};
use deflection_sensors::{Conspicuous, Unseen};
use deflection_weapons::{FiresItself, Signal};
use deflection_world::prelude::*;

use crate::situation::{Luck, Role, Sighting, Situation};

/// Ticks to either side of a signalled shot's arrival in which the ship should be elsewhere.
const MARGIN: u64 = 12;
/// The speed that it expects of an enemy's missile until it has seen one.
const FIRST_GUESS: f32 = 200.0;
/// How fast it assumes that any torpedo can turn, in radians a second.
const ASSUMED_TURN: f32 = 1.0;

#[derive(QueryData)]
struct Shown {
    body: &'static Body,
    flying: Flying,
    team: &'static Team,
    class: &'static Class,
    owner: Option<&'static Owner>,
    size: Option<&'static Size>,
    hull: Option<&'static Hull>,
    is_armoured: Has<Armour>,
    is_large: Has<Conspicuous>,
    is_drone: Has<Flimsy>,
    has_gun: Has<Signal>,
    exposed: Option<&'static Exposed>,
}

/// All that the pilot could know of other bodies.
#[derive(SystemParam)]
pub(super) struct Sight<'w, 's> {
    policies: Res<'w, Policies>,
    shown: Query<'w, 's, (Entity, Shown), Or<(With<Owner>, Without<Unseen>)>>,
    signals: Query<
        'w,
        's,
        (
            Entity,
            &'static Body,
            Flying,
            &'static Signal,
            Has<FiresItself>,
        ),
        Without<Unseen>,
    >,
    /// The screen does not show these.
    flights: Query<'w, 's, (&'static Expires, Option<&'static Guidance>)>,
    plans: Query<'w, 's, (&'static Gun, &'static FiringSolution)>,
}

/// What a pilot who knows only the screen has made of it.
#[derive(Default, Clone, Save)]
pub(super) struct Guesses {
    /// The id and speed of the newest enemy missile that it has seen.
    missile: Option<(BodyId, f32)>,
    /// For each enemy that is signalling: the tick at which it first saw that, and the threat that it
    /// took from it.
    signals: Vec<(u64, Sighting)>,
}

impl Sight<'_, '_> {
    /// Adds every threat and target that the pilot notices.
    pub fn sense(&self, situation: &Situation, guesses: &mut Guesses, seen: &mut Vec<Sighting>) {
        self.sense_signals(situation, guesses, seen);
        let skill = situation.skill;
        for (entity, shown) in &self.shown {
            let is_fired = matches!(shown.class, Class::Shot | Class::Torpedo);
            let is_noticed = || {
                skill.notices >= 1.0
                    || situation
                        .luck(Luck::Noticing, shown.body.id.0)
                        .happens(skill.notices)
            };
            if !self
                .policies
                .is_hostile(situation.owner, *shown.team, shown.owner)
                || matches!(shown.class, Class::Terrain | Class::Pickup | Class::Decoy)
                || (is_fired && !is_noticed())
            {
                continue;
            }
            let mut sighting = shown.sighting(situation);
            if is_fired
                && !skill.screen_only
                && let Ok((expires, guidance)) = self.flights.get(entity)
            {
                let swerve = guidance.map_or(situation.rules.torpedo.thrust, |law| {
                    law.speed * law.turn_rate
                });
                (sighting.lasts[1], sighting.agility) =
                    (expires.0, sighting.agility.and(Some(swerve)));
            }
            if sighting.class == Class::Shot
                && guesses.missile.is_none_or(|(id, _)| id < sighting.id)
            {
                guesses.missile = Some((sighting.id, sighting.flight.velocity.length().max(1.0)));
            }
            seen.push(sighting);
        }
    }

    /// Each signalled shot is a threat that follows the course which its gun expects of the ship, and
    /// is dangerous only around the time of its arrival.
    fn sense_signals(
        &self,
        situation: &Situation,
        guesses: &mut Guesses,
        seen: &mut Vec<Sighting>,
    ) {
        let before = std::mem::take(&mut guesses.signals);
        for (entity, body, flying, signal, rams) in &self.signals {
            let Some(leaves) = signal.leaves else {
                continue;
            };
            let threat = |flight: Flight, seconds: f32| {
                let arrives = leaves + u64::from(ticks(seconds));
                Sighting {
                    id: body.id,
                    class: Class::Shot,
                    radius: if rams {
                        body.radius
                    } else {
                        situation.rules.missile.radius
                    },
                    flight: Flight::new(flight.position, flight.velocity),
                    lasts: [arrives.saturating_sub(MARGIN), arrives + MARGIN],
                    agility: None,
                    worth: None,
                    is_brittle: false,
                    is_small_rock: false,
                    role: if rams { Role::Other } else { Role::Signal },
                }
            };
            if situation.skill.screen_only {
                let speed = guesses.missile.map_or(FIRST_GUESS, |(_, speed)| speed);
                let seconds = situation.offset(&flying.flight()).length() / speed;
                let known = before
                    .iter()
                    .find(|(_, threat)| threat.id == body.id)
                    .copied();
                let (since, mut threat) =
                    known.unwrap_or((situation.now, threat(situation.ship, seconds)));
                guesses.signals.push((since, threat));
                situation.coast(&mut threat.flight, (situation.now - since) as f32 * DT);
                seen.push(threat);
            } else if let Ok((gun, solution)) = self.plans.get(entity)
                && let Some(believed) = gun.belief()
            {
                let next = Flight::new(
                    believed.position + believed.velocity * DT,
                    believed.velocity,
                );
                seen.push(threat(next, solution.time));
            }
        }
        // The order of a query must not be saved.
        guesses
            .signals
            .sort_unstable_by_key(|(_, threat)| threat.id);
    }
}

impl ShownItem<'_, '_> {
    fn sighting(&self, situation: &Situation) -> Sighting {
        let whole = self.flying.flight();
        let mut flight = Flight::new(whole.position, whole.velocity);
        flight.weightless = whole.weightless;
        let swerve = || (flight.velocity.length() * ASSUMED_TURN).max(situation.ship.engine.thrust);
        let worth = || {
            let is_part = self.body.radius < 2.0 * situation.rules.ship.radius;
            let is_turned_away =
                || Vec2::from_angle(whole.heading).dot(situation.offset(&whole)) > 0.0;
            let is_exposed = self.exposed.is_some_and(|until| situation.now < until.0);
            match (self.is_large, is_part) {
                // Drones are left for baits and blasts.
                _ if self.is_drone && situation.skill.outwits => -0.5,
                _ if self.is_drone => 0.1,
                _ if is_exposed && situation.skill.outwits => 2.0,
                (true, true) if is_turned_away() => -2.0,
                (true, false) => 1.6,
                _ => 1.0,
            }
        };
        Sighting {
            id: self.body.id,
            class: *self.class,
            radius: self.body.radius,
            flight,
            lasts: [0, u64::MAX],
            agility: (*self.class == Class::Torpedo).then(swerve),
            worth: (*self.class == Class::Craft && !self.is_armoured).then(worth),
            is_brittle: self.hull == Some(&Hull(1)) && self.owner.is_none(),
            is_small_rock: *self.class == Class::Rock && self.size == Some(&Size::Small),
            role: match self.class {
                Class::Shot | Class::Torpedo => Role::Missile,
                _ if self.is_drone => Role::Drone,
                _ if self.has_gun => Role::Gun,
                _ => Role::Other,
            },
        }
    }
}
