//! Choosing a target, and shooting it.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest, Aimer, FiringSolution, Weapon};
use deflection_physics::{BodyId, DT, ticks, turn_between};
use deflection_snapshot::Save;

use super::{Situation, perception::Sighting};
use crate::{Button, Kind, players::Stores};

/// Ticks between presses of the fire key: about as fast as a person can press it.
const PRESS_EVERY: u64 = 9;

/// Chooses targets, and keeps count of the shots in flight.
#[derive(Default, Clone, Save)]
pub(super) struct Gunner {
    target: Option<Sighting>,
    /// Targets that a shot is on its way to, and the ticks by which each should have hit.
    shot_at: Vec<(BodyId, u64)>,
    /// The first tick at which it may fire again.
    next_press: u64,
}

impl Gunner {
    /// Picks what can be hit soonest, favouring enemies and whatever is coming at the ship.
    pub fn choose(&mut self, situation: &Situation, seen: &[Sighting]) {
        self.shot_at.retain(|(_, until)| *until > situation.now);
        let current = self.target.map(|target| target.id);
        let cost = |it: &Sighting| {
            let solution = solve(situation, it, Aimer::OneStep);
            let turn = turn_between(situation.ship.heading, solution.direction.to_angle()).abs();
            let offset = it.flight.position - situation.ship.position;
            let velocity = it.flight.velocity - situation.ship.velocity;
            let (when, miss) = situation.torus.closest_approach(offset, velocity, 3.0);
            let is_coming = miss < 1.5 * (it.radius + situation.rules.ship.radius);
            // The terms are in seconds.
            turn / situation.ship.engine.turn_rate.max(0.01) + solution.time
                - if is_coming { 3.5 - when } else { 0.0 }
                - if it.kind == Kind::ASTEROID { 0.0 } else { 0.8 }
                - if Some(it.id) == current { 0.2 } else { 0.0 }
        };
        self.target = (seen.iter())
            .filter(|it| it.kind != Kind::MISSILE)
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

    /// The heading to turn to, in radians, and whether to fire in this tick.
    pub fn aim(&mut self, situation: &Situation) -> (Option<f32>, bool) {
        let Some(target) = &mut self.target else {
            return (None, false);
        };
        let solution = solve(situation, target, Aimer::Iterative);
        let heading = solution.direction.to_angle();
        let distance = solution.aim_point.distance(situation.ship.position);
        let aside = turn_between(situation.ship.heading, heading).abs() * distance;
        let fires = solution.expects_hit
            && aside < 0.9 * target.radius
            && situation.now >= self.next_press
            && self.shot_at.len() < situation.rules.ship.gun.limit as usize
            && is_clear_of_wells(situation, situation.rules.ship.gun.speed, solution.time);
        target.flight.step(situation.gravity);
        if fires {
            let known = solution.time + situation.rules.autopilot.reaction + 2.0 * DT;
            self.shot_at
                .push((target.id, situation.now + u64::from(ticks(known))));
            (self.target, self.next_press) = (None, situation.now + PRESS_EVERY);
        }
        (Some(heading), fires)
    }
}

/// Aims in the ship's own frame, because its shots inherit its velocity. Gravity pulls a shot and
/// a nearby target alike, so it is left out.
fn solve(situation: &Situation, target: &Sighting, aimer: Aimer) -> FiringSolution {
    let ship = &situation.rules.ship;
    let weapon = Weapon::new(ship.gun.speed, ship.gun.life).with_muzzle(ship.radius);
    let velocity = target.flight.velocity - situation.ship.velocity;
    let request = AimRequest::new(
        weapon,
        situation.ship.position,
        target.flight.position,
        velocity,
    );
    aimer.aim(
        &request
            .on(situation.torus)
            .with_target_radius(target.radius),
    )
}

/// Whether a shot of this speed would fly for so long without meeting one.
pub(super) fn is_clear_of_wells(situation: &Situation, speed: f32, seconds: f32) -> bool {
    let shot = situation.ship.velocity + Vec2::from_angle(situation.ship.heading) * speed;
    situation.gravity.wells().iter().all(|well| {
        let offset = well.centre - situation.ship.position;
        situation.torus.closest_approach(offset, -shot, seconds).1 > well.radius
    })
}

/// The button to press: a decoy if a torpedo is closing from behind, or else a torpedo if there
/// is a carrier.
pub(super) fn store_to_use(
    situation: &Situation,
    seen: &[Sighting],
    stores: &Stores,
) -> Option<Button> {
    let is_astern = |it: &Sighting| {
        let offset = situation
            .torus
            .delta(situation.ship.position, it.flight.position);
        let is_coming = offset.dot(it.flight.velocity) < 0.0
            && offset.length() < situation.rules.decoy.sight / 2.0;
        it.agility.is_some()
            && is_coming
            && offset.dot(Vec2::from_angle(situation.ship.heading)) < 0.0
    };
    let skills = &situation.rules.autopilot;
    if skills.evades && stores.decoys > 0 && seen.iter().any(is_astern) {
        Some(Button::Decoy)
    } else if skills.shoots
        && stores.torpedoes > 0
        && seen.iter().any(|it| it.kind == Kind::CARRIER)
    {
        Some(Button::Torpedo)
    } else {
        None
    }
}
