//! What to shoot at, and when to fire and to launch.

use bevy::prelude::*;
use deflection_physics::turn_between;

use super::{Display, Sighting, Situation, misjudgement};
use crate::{
    Button, Kind,
    autopilot::attack::is_clear_of_wells,
    campaign::gear::{MainGun, Rack},
    players::Stores,
    world::{Class, Team},
};

/// By eye, it misjudges a target's speed by up to this share, anew every so many ticks.
const LEAD_ERROR: f32 = 0.45;
const LEAD_SPELL: u64 = 30;
/// Ticks that it gives a decoy, and a torpedo or a mine, before it uses another.
const DECOY_EVERY: u64 = 120;
const LAUNCH_EVERY: u64 = 60;

impl Display<'_, '_> {
    /// If a sighting is an enemy craft that a shot from here could harm, how many seconds sooner it
    /// would rather shoot that than another.
    fn worth(&self, situation: &Situation, it: &Sighting) -> Option<f32> {
        let found = self.enemies.iter().find(|(body, ..)| body.id == it.id);
        let (_, Team::Enemies, Class::Craft, false, is_large, heading) = found? else {
            return None;
        };
        let to_ship = situation
            .torus
            .delta(it.flight.position, situation.ship.position);
        let is_part = is_large && it.radius < 2.0 * situation.rules.ship.radius;
        let is_turned_away = heading.is_some_and(|it| Vec2::from_angle(it.0).dot(to_ship) < 0.0);
        match (it.kind, is_part) {
            (Kind::MISSILE, _) => None,
            (_, true) => Some(if is_turned_away { -2.0 } else { 1.0 }),
            _ => Some(if is_large { 1.6 } else { 1.0 }),
        }
    }
}

/// Picks the enemy that can be hit soonest, or a rock or a torpedo that is coming at the ship.
pub(super) fn choose(
    situation: &Situation,
    (seen, display): (&[Sighting], &Display),
    gun: &MainGun,
    current: Option<Sighting>,
) -> Option<Sighting> {
    let ship = &situation.ship;
    // The terms are in seconds.
    let cost = |it: &Sighting| {
        let offset = situation.torus.delta(ship.position, it.flight.position);
        let (when, miss) =
            (situation.torus).closest_approach(offset, it.flight.velocity - ship.velocity, 2.5);
        let is_coming = matches!(it.kind, Kind::ASTEROID | Kind::TORPEDO)
            && miss < 1.5 * (it.radius + situation.rules.ship.radius)
            && offset.length() < gun.range();
        let worth = display
            .worth(situation, it)
            .or(is_coming.then_some(2.0 - when))?;
        let turn =
            turn_between(ship.heading, offset.to_angle()).abs() / ship.engine.turn_rate.max(0.01);
        let loyalty = if current.is_some_and(|current| current.id == it.id) {
            0.3
        } else {
            0.0
        };
        Some((
            turn + offset.length() / gun.range().min(600.0) - worth - loyalty,
            *it,
        ))
    };
    let best = seen
        .iter()
        .filter_map(cost)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, it)| it)
}

/// The heading to turn to, and whether to fire in this tick. It moves the target on by a tick.
pub(super) fn aim(
    situation: &Situation,
    target: &mut Sighting,
    gun: &MainGun,
    by_eye: bool,
) -> (f32, bool) {
    let (ship, mut judged) = (&situation.ship, target.flight);
    if by_eye {
        let error = LEAD_ERROR * misjudgement(target.id, situation.now / LEAD_SPELL);
        judged.velocity += (judged.velocity - ship.velocity) * error;
    }
    let solution = gun.aim(
        (ship.position, ship.velocity),
        (&judged, target.radius),
        situation.torus,
    );
    target.flight.step(situation.gravity);
    let heading = solution.direction.to_angle();
    let off = turn_between(ship.heading, heading).abs() - gun.keys.spread.to_radians() / 2.0;
    let fires = solution.expects_hit
        && off * solution.aim_point.distance(ship.position) < 1.3 * target.radius
        && gun.is_ready(situation.now)
        && is_clear_of_wells(situation, gun.keys.speed, solution.time);
    (heading, fires)
}

/// The button to press, if a decoy, a torpedo or a mine would be of use, and the ticks to wait after it.
pub(super) fn store_to_use(
    situation: &Situation,
    (seen, display): (&[Sighting], &Display),
    stores: &Stores,
    rack: Option<&Rack>,
) -> Option<(Button, u64)> {
    let (ship, rules) = (&situation.ship, situation.rules);
    let offset = |it: &Sighting| situation.torus.delta(ship.position, it.flight.position);
    let nose = Vec2::from_angle(ship.heading);
    let is_astern = |it: &Sighting| {
        let offset = offset(it);
        it.agility.is_some()
            && offset.length() < rules.decoy.sight
            && offset.dot(it.flight.velocity - ship.velocity) < 0.0
            && offset.dot(nose) < 0.0
    };
    if rules.autopilot.evades && stores.decoys > 0 && seen.iter().any(is_astern) {
        return Some((Button::Decoy, DECOY_EVERY));
    }
    let Rack { keys, .. } = rack.filter(|rack| rack.stock > 0 && rules.autopilot.shoots)?;
    let is_in_reach = |it: &&Sighting| match keys.trigger > 0.0 {
        true => offset(it).length() - it.radius < 2.0 * keys.trigger,
        false => {
            offset(it).length() < 0.6 * keys.speed * keys.life
                && nose.angle_to(offset(it)).abs() < 0.5
        }
    };
    let has_target =
        (seen.iter().filter(is_in_reach)).any(|it| display.worth(situation, it) > Some(0.0));
    has_target.then_some((Button::Torpedo, LAUNCH_EVERY))
}
