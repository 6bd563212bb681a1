//! Choosing a target, and shooting it.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest, Aimer, FiringSolution, Weapon};
use deflection_physics::{BodyId, DT, ticks, turn_between};

use super::{Situation, sight::Sight};
use crate::{Button, Kind, play::Stores};

/// Ticks between presses of the fire key: about as fast as a finger goes.
const PRESS_EVERY: u64 = 9;

#[derive(Default)]
pub(super) struct Gunner {
    target: Option<Sight>,
    /// Targets that a shot is on its way to, and the ticks by which each should have hit.
    shot_at: Vec<(BodyId, u64)>,
    next_press: u64,
}

impl Gunner {
    /// Picks what can be hit soonest, favouring enemies and whatever is coming at the ship.
    pub fn choose(&mut self, here: &Situation, seen: &[Sight]) {
        self.shot_at.retain(|(_, until)| *until > here.now);
        let current = self.target.map(|target| target.id);
        let cost = |it: &Sight| {
            let solution = solve(here, it, Aimer::OneStep);
            let turn = turn_between(here.ship.heading, solution.direction.to_angle()).abs();
            let offset = it.flight.position - here.ship.position;
            let velocity = it.flight.velocity - here.ship.velocity;
            let (when, miss) = here.torus.closest_approach(offset, velocity, 3.0);
            let is_coming = miss < 1.5 * (it.radius + here.rules.ship.radius);
            // The terms are in seconds.
            turn / here.ship.engine.turn_rate.max(0.01) + solution.time
                - if is_coming { 3.5 - when } else { 0.0 }
                - if it.thing.kind() == Kind::Asteroid {
                    0.0
                } else {
                    0.8
                }
                - if Some(it.id) == current { 0.2 } else { 0.0 }
        };
        self.target = (seen.iter())
            .filter(|it| it.thing.kind() != Kind::Missile)
            .filter(|it| self.shot_at.iter().all(|(id, _)| *id != it.id))
            .map(|it| (cost(it), *it))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, it)| it);
    }

    /// Whether a shot is on its way to this body.
    pub fn will_destroy(&self, now: u64) -> impl Fn(BodyId) -> bool {
        move |id| {
            self.shot_at
                .iter()
                .any(|(shot, until)| *shot == id && *until > now)
        }
    }

    /// The heading that it wants, and whether to fire in this tick.
    pub fn aim(&mut self, here: &Situation) -> (Option<f32>, bool) {
        let Some(target) = &mut self.target else {
            return (None, false);
        };
        let solution = solve(here, target, Aimer::Iterative);
        let heading = solution.direction.to_angle();
        let distance = solution.aim_point.distance(here.ship.position);
        let aside = turn_between(here.ship.heading, heading).abs() * distance;
        let fires = solution.expects_hit
            && aside < 0.9 * target.radius
            && here.now >= self.next_press
            && self.shot_at.len() < here.rules.ship.gun.limit as usize
            && is_clear_of_wells(here, solution.time);
        target.flight.step(here.gravity);
        if fires {
            let known = solution.time + here.rules.autopilot.reaction + 2.0 * DT;
            self.shot_at
                .push((target.id, here.now + u64::from(ticks(known))));
            (self.target, self.next_press) = (None, here.now + PRESS_EVERY);
        }
        (Some(heading), fires)
    }
}

/// Aims in the ship's own frame, because its shots inherit its velocity. Gravity pulls a shot and
/// a nearby target alike, so it is left out.
fn solve(here: &Situation, target: &Sight, aimer: Aimer) -> FiringSolution {
    let ship = &here.rules.ship;
    let weapon = Weapon::new(ship.gun.speed, ship.gun.life).with_muzzle(ship.radius);
    let velocity = target.flight.velocity - here.ship.velocity;
    let request = AimRequest::new(weapon, here.ship.position, target.flight.position, velocity);
    aimer.aim(&request.on(here.torus).with_target_radius(target.radius))
}

fn is_clear_of_wells(here: &Situation, seconds: f32) -> bool {
    let shot = here.ship.velocity + Vec2::from_angle(here.ship.heading) * here.rules.ship.gun.speed;
    here.gravity.wells().iter().all(|well| {
        let offset = well.centre - here.ship.position;
        here.torus.closest_approach(offset, -shot, seconds).1 > well.radius
    })
}

/// A decoy, when the ship is running from a torpedo; or a torpedo, when there is a carrier.
pub(super) fn store_to_use(here: &Situation, seen: &[Sight], stores: &Stores) -> Option<Button> {
    let is_astern = |it: &Sight| {
        let offset = here.torus.delta(here.ship.position, it.flight.position);
        let is_coming =
            offset.dot(it.flight.velocity) < 0.0 && offset.length() < here.rules.decoy.sight / 2.0;
        it.agility.is_some() && is_coming && offset.dot(Vec2::from_angle(here.ship.heading)) < 0.0
    };
    let skills = &here.rules.autopilot;
    if skills.evades && stores.decoys > 0 && seen.iter().any(is_astern) {
        Some(Button::Decoy)
    } else if skills.shoots
        && stores.torpedoes > 0
        && seen.iter().any(|it| it.thing.kind() == Kind::Carrier)
    {
        Some(Button::Torpedo)
    } else {
        None
    }
}
