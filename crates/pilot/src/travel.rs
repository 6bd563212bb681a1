//! Getting somewhere: each of a few manoeuvres is tried ahead, and the one that gets nearest soonest
//! is taken if it is safe.

use std::f32::consts::TAU;

use deflection_sensors::{LastSeen, Unseen};
use deflection_world::prelude::*;

use crate::{
    briefing::Fence,
    evade::{self, Manoeuvre, Trial},
    situation::{Sighting, Situation},
    wits::worth_of_place,
};

/// Courses are compared in this many pieces, each of `PIECE` ticks.
const PIECES: usize = 12;
const PIECE: u32 = 12;
const DIRECTIONS: usize = 10;
const BURNS: [u32; 2] = [22, 55];
/// How many of the best it checks for danger.
const MOST_CHECKED: usize = 8;
/// The costs, in units of distance: of a second's delay, of a tick's burn, and of each unit of speed
/// beyond the one that it is comfortable at.
const DELAY_COST: f32 = 25.0;
const EFFORT_COST: f32 = 0.5;
const HASTE_COST: f32 = 1.0;
const COMFORTABLE_SPEED: f32 = 230.0;
/// What each drone that a baited shot would destroy takes off a manoeuvre's cost, and the piece at which that is judged.
const BAIT_BONUS: f32 = 14.0;
const BAITED_AT: u32 = 5;
/// The cost of a planet or a moon in the line of fire.
const BLOCKED_COST: f32 = 220.0;
/// It keeps this far inside a fence, and minds each unit beyond that this many times as much as one
/// of distance from where it wants to be.
const MARGIN: f32 = 35.0;
const OUTSIDE_COST: f32 = 8.0;
/// It is content with a distance within this of the one that it was told to keep.
const SLACK: f32 = 110.0;
/// It breaks off a fight for a pickup that is this near.
const DETOUR: f32 = 220.0;
/// Within this distance it counts on a pickup being drawn in.
const DRAWN_IN: f32 = 50.0;
/// It keeps this share of its fighting distance between itself and an enemy, to have time to dodge.
const STANDOFF: f32 = 0.7;

/// Something to fly to.
struct Destination {
    flight: Flight,
    /// The least and the greatest distance to end at.
    between: [f32; 2],
    needs_clear_line: bool,
}

/// What the screen shows that is worth flying to.
#[derive(SystemParam)]
pub(super) struct Chart<'w, 's> {
    bodies: Query<
        'w,
        's,
        (&'static Body, &'static Team, &'static Class, Flying),
        (Without<Owner>, Without<Intangible>),
    >,
    guesses: Query<'w, 's, (&'static Body, &'static LastSeen), With<Unseen>>,
    /// Salvage does not last. The pickups that do are what a job is about.
    lasting: Query<'w, 's, (&'static Body, &'static Class, Flying), Without<Expires>>,
    fence: Option<Res<'w, Fence>>,
}

impl Chart<'_, '_> {
    /// A pickup that is near, or one that the job is about, or its target, or any pickup, or a friend, or where an enemy was last
    /// seen, or else the middle.
    fn destination(
        &self,
        situation: &Situation,
        target: Option<Sighting>,
        keep: Option<f32>,
    ) -> Destination {
        let torus = situation.torus;
        let distance = |body: &Flight| situation.offset(body).length();
        let nearest = |flights: &mut dyn Iterator<Item = (BodyId, Flight)>| {
            let nearest = flights.min_by(|a, b| {
                distance(&a.1)
                    .total_cmp(&distance(&b.1))
                    .then(a.0.cmp(&b.0))
            });
            nearest.map(|(_, flight)| flight)
        };
        let charted = |is_meant: fn(Team, Class) -> bool| {
            let bodies = self
                .bodies
                .iter()
                .filter(|(_, team, class, _)| is_meant(**team, **class));
            nearest(&mut bodies.map(|(body, .., flying)| (body.id, flying.flight())))
        };
        let oldest = (situation.now).saturating_sub(ticks(situation.rules.sensors.memory).into());
        let guess = || {
            let fresh = self.guesses.iter().filter(|(_, last)| last.tick >= oldest);
            nearest(&mut fresh.map(|(body, last)| (body.id, last.flight)))
        };
        let within = |most: f32| {
            move |flight| Destination {
                flight,
                between: [0.0, most],
                needs_clear_line: false,
            }
        };

        let pickup = charted(|_, class| class == Class::Pickup);
        let reach = (0.6 * situation.gun.range()).min(380.0);
        let enemy = target.filter(|target| target.class == Class::Craft);
        let is_detour = |pickup: &Flight| {
            let is_fighting =
                enemy.is_some_and(|enemy| distance(&enemy.flight) < reach + enemy.radius);
            let is_guarded = enemy.is_some_and(|enemy| {
                torus.distance(enemy.flight.position, pickup.position) < STANDOFF * reach
            });
            !is_guarded && distance(pickup) < if is_fighting { DETOUR } else { 2.0 * DETOUR }
        };
        let fight = |enemy: Sighting| Destination {
            flight: enemy.flight,
            between: match keep {
                Some(distance) => [distance - SLACK, distance + SLACK],
                None => [STANDOFF * reach + enemy.radius, reach + enemy.radius],
            },
            needs_clear_line: situation.skill.shoots,
        };
        let goals = (self.lasting.iter()).filter(|(_, class, _)| **class == Class::Pickup);
        let mut goals = goals.map(|(body, _, flying)| (body.id, flying.flight()));
        // From round the middle it sees most, and is soonest found.
        let mut middle = Flight::new(torus.centre(), Vec2::ZERO);
        middle.weightless = true;
        (pickup.filter(is_detour).map(within(DRAWN_IN)))
            .or(nearest(&mut goals).map(within(DRAWN_IN)))
            .or(enemy.map(fight))
            .or(target.map(|_| within(reach)(situation.ship)))
            .or(pickup.map(within(DRAWN_IN)))
            .or_else(|| {
                charted(|team, class| (team, class) == (Team::Players, Class::Craft))
                    .or_else(guess)
                    .map(within(reach / 2.0))
            })
            .unwrap_or_else(|| within(torus.size().min_element() / 3.5)(middle))
    }

    /// The manoeuvre to fly from now, or none if coasting is as good. `keep` is the distance to keep
    /// from a target.
    pub fn plan(
        &self,
        situation: &Situation,
        seen: &[Sighting],
        target: Option<Sighting>,
        keep: Option<f32>,
        current: Option<Manoeuvre>,
    ) -> Option<Manoeuvre> {
        let (goal, torus) = (self.destination(situation, target, keep), situation.torus);
        let (mut ahead, [least, most]) = (goal.flight, goal.between);
        let places = [(); PIECES].map(|()| {
            situation.coast(&mut ahead, PIECE as f32 * DT);
            ahead.position
        });
        let outside = |at: Vec2, tick: u64| {
            let ring = self
                .fence
                .as_ref()
                .map(|fence| fence.0)
                .filter(|ring| tick > ring.ticks[0]);
            ring.map_or(0.0, |ring| {
                (torus.distance(at, torus.centre()) + MARGIN - ring.radius(tick)).max(0.0)
            })
        };
        let cost = |manoeuvre: Manoeuvre| {
            let mut trial = Trial::new(situation, manoeuvre);
            let (mut best, mut discomfort) = (f32::INFINITY, 0.0);
            for (piece, place) in (0..).zip(places) {
                let at = trial.fly(PIECE);
                if piece == BAITED_AT {
                    discomfort -= BAIT_BONUS * PIECES as f32 * worth_of_place(situation, seen, at);
                }
                let line = torus.delta(at, place);
                let is_blocked = goal.needs_clear_line && situation.is_blocked(at, line);
                let delay = DELAY_COST * (piece * PIECE) as f32 * DT;
                best = best.min(
                    (line.length() - most).max(0.0) + delay + BLOCKED_COST * f32::from(is_blocked),
                );
                discomfort += (least - line.length()).max(0.0)
                    + OUTSIDE_COST * outside(at, situation.now + u64::from((piece + 1) * PIECE));
            }
            let turn = turn_between(situation.ship.heading, manoeuvre.heading).abs();
            let effort = manoeuvre.burn as f32 + if manoeuvre.is_done() { 0.0 } else { 8.0 * turn };
            let haste = (trial.ship.velocity.length() - COMFORTABLE_SPEED).max(0.0);
            best + discomfort / PIECES as f32 + EFFORT_COST * effort + HASTE_COST * haste
        };
        let coasting = cost(Manoeuvre::COAST);
        let seeks_bait = situation.skill.outwits && situation.rules.crossfire.on;
        if coasting < if seeks_bait { -BAIT_BONUS } else { DELAY_COST } {
            return None;
        }
        let first = situation.offset(&goal.flight).to_angle();
        let options = (0..DIRECTIONS).flat_map(|index| {
            let heading = first + TAU * index as f32 / DIRECTIONS as f32;
            BURNS.map(|burn| Manoeuvre { heading, burn })
        });
        let mut options: Vec<_> = (options.chain(current))
            .map(|option| (cost(option), option))
            .filter(|(cost, _)| *cost < coasting)
            .collect();
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = options
            .into_iter()
            .take(MOST_CHECKED)
            .map(|(_, option)| option);
        best.find(|option| evade::is_safe(situation, seen, *option))
    }
}
