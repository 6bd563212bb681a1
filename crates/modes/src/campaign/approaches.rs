//! Where enemies come in. They go by where they think the ships are.

use std::f32::consts::TAU;

use deflection_sensors::Known;
use deflection_world::prelude::*;

use super::layout::scale;

/// How far from a ship they come in, and the least room that they leave round any ship.
const DISTANCE: [f32; 2] = [340.0, 400.0];
const ROOM: f32 = 300.0;
/// The room that they leave round rocks, terrain and bosses.
const CLEARANCE: f32 = 90.0;
/// How many bearings are tried, each this many radians round from the last.
const TRIES: u8 = 12;
const STEP: f32 = 0.5;
/// The orbit at which raiders come in, how many places on it are compared, and the seconds for which
/// the place must be clear of moons.
const ORBIT: f32 = 275.0;
const PLACES: u8 = 10;
const CLEAR_FOR: f32 = 4.0;

/// Finds a position and a velocity for an enemy that is to come after the usual warning.
#[derive(SystemParam)]
pub(super) struct Approaches<'w, 's> {
    rules: Res<'w, Rules>,
    torus: Res<'w, Torus>,
    gravity: Res<'w, Gravity>,
    known: Known<'w, 's>,
    velocities: Query<'w, 's, &'static Velocity>,
    bodies: Query<
        'w,
        's,
        (
            &'static Body,
            &'static Class,
            &'static Transform,
            Has<Champion>,
        ),
    >,
}

impl Approaches<'_, '_> {
    pub fn has_gravity(&self) -> bool {
        !self.gravity.wells().is_empty()
    }

    /// Where each ship is expected to be when the enemy arrives, in order of player.
    fn ships(&self) -> Vec<Vec2> {
        let mut ships: Vec<_> = self.known.all().collect();
        ships.sort_unstable_by_key(|ship| ship.owner.0);
        let expected = ships.into_iter().map(|ship| {
            let velocity = self
                .velocities
                .get(ship.entity)
                .map_or(Vec2::ZERO, |own| own.linear);
            ship.position + velocity * self.rules.arrival_warning().min(1.0)
        });
        expected.collect()
    }

    /// A course that heads for a ship, from the side opposite to these friends, or from any side if
    /// there are none. Its velocity has length 1.
    pub fn flanking(&self, friends: &[Vec2], chance: &mut Chance) -> (Vec2, Vec2) {
        let (ships, torus) = (self.ships(), *self.torus);
        let ship = chance.take(&mut ships.clone()).unwrap_or(torus.centre());
        let theirs: Vec2 = friends
            .iter()
            .map(|at| torus.delta(ship, *at).normalize_or_zero())
            .sum();
        let first = (chance.direction() * 0.3 - theirs).to_angle();
        let distance = chance
            .between(DISTANCE)
            .min(0.45 * torus.size().min_element());
        let course = |number: u8| {
            let side = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
            let out = Vec2::from_angle(first + side * STEP * f32::from(number.div_ceil(2)));
            (torus.wrap(ship + out * distance), -out)
        };
        let is_clear = |(position, _): &(Vec2, Vec2)| {
            let mut solids = (self.bodies.iter()).filter(|(_, class, _, is_boss)| {
                *is_boss || matches!(class, Class::Rock | Class::Terrain)
            });
            ships
                .iter()
                .all(|ship| torus.distance(*ship, *position) > ROOM)
                && solids.all(|(body, _, at, _)| {
                    torus.distance(at.translation.xy(), *position) > body.radius + CLEARANCE
                })
        };
        (0..TRIES).map(course).find(is_clear).unwrap_or(course(0))
    }

    /// A course that heads for a ship, from the side on which this friend is.
    pub fn beside(&self, friend: Vec2, chance: &mut Chance) -> (Vec2, Vec2) {
        let ship = self.ships().first().copied().unwrap_or(self.torus.centre());
        let across =
            Vec2::from_angle(0.6 * STEP + TAU / 2.0).rotate(self.torus.delta(ship, friend));
        self.flanking(&[ship + across], chance)
    }

    /// A circular orbit that is clear of the moons, as far as may be from the ships and from these friends.
    pub fn in_orbit(&self, friends: &[Vec2], chance: &mut Chance) -> (Vec2, Vec2) {
        let (rules, torus, ships) = (&self.rules, *self.torus, self.ships());
        let (first, mut gravity_then) = (chance.between([0.0, TAU]), self.gravity.clone());
        (0..ticks(rules.arrival_warning().min(10.0))).for_each(|_| gravity_then.advance());
        let places = (0..PLACES).map(|place| {
            let direction = Vec2::from_angle(first + TAU * f32::from(place) / f32::from(PLACES));
            let position = torus.centre() + direction * ORBIT * scale(rules);
            let flight = Flight::new(position, self.gravity.circular_velocity(position));
            let crashes =
                Path::predict(flight, 2.0 * rules.raider.radius, &gravity_then, CLEAR_FOR)
                    .crashes();
            // A friend needs less room than a ship.
            let rooms = (ships.iter().map(|at| torus.distance(*at, position)))
                .chain(friends.iter().map(|at| 3.0 * torus.distance(*at, position)));
            (
                !crashes,
                rooms.fold(f32::MAX, f32::min),
                (position, flight.velocity),
            )
        });
        let best = places.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(.., course)| course).unwrap_or_default()
    }
}
