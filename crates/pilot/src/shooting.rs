//! What to shoot at, when to fire, and when to use a decoy or a torpedo.

use deflection_rules::rules::LauncherKeys;
use deflection_ships::Harpoon;
use deflection_world::prelude::*;

use crate::{
    briefing::Goal,
    situation::{Luck, Role, Sighting, Situation},
};

/// By eye, it misjudges a target's speed by up to this share, anew every so many ticks.
const LEAD_ERROR: f32 = 0.45;
const LEAD_ERROR_TICKS: u64 = 30;
/// Ticks that it gives a decoy to work before it drops another.
const DECOY_EVERY: u64 = 120;
/// Ticks between its launches from a rack that rebuilds its stock, and from one that does not.
const LAUNCH_EVERY: u64 = 60;
const SPARE_EVERY: u64 = 300;
/// It throws a rock at a craft that is within this distance.
const THROW_WITHIN: f32 = 450.0;

/// The part of a pilot that works the weapons.
#[derive(Default, Clone, Save)]
pub(super) struct Gunner {
    pub target: Option<Sighting>,
    /// Targets that a shot is on its way to, and the ticks by which each should have hit.
    shot_at: Vec<(BodyId, u64)>,
    /// By how many radians its next shot will be off.
    error: f32,
    /// The first ticks at which it will use each again.
    next_shot: u64,
    next_decoy: u64,
    next_launch: Option<u64>,
}

impl Gunner {
    /// Picks what can be hit soonest, favouring craft and whatever is coming at the ship.
    pub fn choose(&mut self, situation: &Situation, seen: &[Sighting]) {
        self.shot_at.retain(|(_, until)| *until > situation.now);
        let (ship, gun) = (&situation.ship, situation.gun);
        let clears = situation.goal == Goal::Clear;
        // The terms are in seconds.
        let cost = |body: &Sighting| {
            let (offset, velocity) = (
                situation.offset(&body.flight),
                body.flight.velocity - ship.velocity,
            );
            let (when, miss) = situation.torus.closest_approach(offset, velocity, 3.0);
            let is_coming = miss < 1.5 * (body.radius + situation.rules.ship.radius);
            let urgency = if is_coming { 3.5 - when } else { 0.0 };
            let worth = match body.class {
                Class::Craft if clears => body.worth? + urgency,
                Class::Craft if body.role == Role::Drone && is_coming => {
                    (2.0 - when).max(body.worth?)
                }
                Class::Craft => body.worth?,
                Class::Torpedo if clears => 0.8 + urgency,
                Class::Rock if clears => urgency,
                Class::Rock | Class::Torpedo if is_coming && offset.length() < gun.range() => {
                    2.0 - when
                }
                _ => return None,
            };
            let time = offset.length() / gun.keys.speed.min(600.0);
            let lead = offset + velocity * (offset.length() / gun.keys.speed);
            let turn =
                turn_between(ship.heading, lead.to_angle()).abs() / ship.engine.turn_rate.max(0.01);
            let is_current = self.target.is_some_and(|target| target.id == body.id);
            Some((turn + time - worth - 0.25 * f32::from(is_current), *body))
        };
        let open = seen.iter().filter(|body| !self.will_destroy(body.id));
        let best = open.filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0));
        self.target = best.map(|(_, body)| body);
    }

    /// Whether a shot is on its way to this body.
    pub fn will_destroy(&self, id: BodyId) -> bool {
        self.shot_at.iter().any(|(target, _)| *target == id)
    }

    /// The heading to turn to, and whether to fire in this tick. It moves the target on by a tick.
    pub fn aim(&mut self, situation: &Situation, by_eye: bool) -> Option<(f32, bool)> {
        let Situation {
            now,
            ship,
            gun,
            skill,
            ..
        } = situation;
        let target = self.target.as_mut()?;
        let mut judged = target.flight;
        target.flight.step(situation.gravity);
        if !skill.shoots {
            return None;
        }
        if by_eye {
            let mut luck =
                situation.luck(Luck::Leading, target.id.0 << 24 ^ (now / LEAD_ERROR_TICKS));
            judged.velocity +=
                (judged.velocity - ship.velocity) * luck.between([-LEAD_ERROR, LEAD_ERROR]);
        }
        let solution = gun.aim(
            ship,
            &judged,
            target.radius,
            situation.torus,
            situation.gravity,
        );
        let heading = solution.direction.to_angle() + self.error;
        let off = turn_between(ship.heading, heading).abs() - gun.keys.spread.to_radians() / 2.0;
        // With few shots to have in flight it takes more care, and spends only one on what one destroys.
        let is_sparing = gun.keys.limit.is_some();
        let tolerance = target.radius * if is_sparing { 0.9 } else { 1.3 };
        let shot = || ship.velocity + Vec2::from_angle(ship.heading) * gun.keys.speed;
        let fires = solution.expects_hit
            && off * solution.aim_point.distance(ship.position) < tolerance
            && *now >= self.next_shot
            && gun.is_ready(*now)
            && (gun.keys.limit).is_none_or(|limit| self.shot_at.len() < limit as usize)
            && !situation.is_blocked(ship.position, shot() * solution.time);
        if fires {
            self.next_shot = now + u64::from(ticks(skill.fire_every));
            self.error = situation
                .luck(Luck::Aiming, *now)
                .between([-skill.error, skill.error]);
            if is_sparing && target.is_brittle {
                let known = solution.time + skill.reaction + 2.0 * DT;
                self.shot_at
                    .push((target.id, now + u64::from(ticks(known))));
                self.target = None;
            }
        }
        Some((heading, fires))
    }

    /// Whether to work the harpoon now: to rope a rock that is in reach, or to throw the one that it holds at
    /// the craft that the ship points at.
    pub fn works_harpoon(
        &mut self,
        situation: &Situation,
        seen: &[Sighting],
        harpoon: &Harpoon,
    ) -> bool {
        let heading = situation.ship.heading;
        let is_wanted = |body: &Sighting| {
            let offset = situation.offset(&body.flight);
            match harpoon.held {
                None => body.class == Class::Rock && harpoon.reaches(heading, offset, body.radius),
                Some(_) => {
                    let lead = offset
                        + body.flight.velocity * offset.length() / harpoon.keys.throw.max(1.0);
                    body.role == Role::Gun
                        && offset.length() < THROW_WITHIN
                        && turn_between(heading, lead.to_angle()).abs() < 0.15
                }
            }
        };
        let works = situation.skill.outwits
            && Some(situation.now) >= self.next_launch
            && seen.iter().any(is_wanted);
        if works {
            self.next_launch = Some(situation.now + LAUNCH_EVERY);
        }
        works
    }

    /// Whether to drop a decoy now, because a torpedo is closing from behind.
    pub fn drops_decoy(&mut self, situation: &Situation, seen: &[Sighting]) -> bool {
        let is_astern = |body: &Sighting| {
            let offset = situation.offset(&body.flight);
            body.class == Class::Torpedo
                && offset.length() < 0.75 * situation.rules.decoy.sight
                && offset.dot(body.flight.velocity - situation.ship.velocity) < 0.0
                && offset.dot(Vec2::from_angle(situation.ship.heading)) < 0.0
        };
        let drops = situation.skill.evades
            && situation.now >= self.next_decoy
            && seen.iter().any(is_astern);
        if drops {
            self.next_decoy = situation.now + DECOY_EVERY;
        }
        drops
    }

    /// Whether to launch a torpedo or lay a mine now, because a craft is within its reach.
    pub fn launches(
        &mut self,
        situation: &Situation,
        seen: &[Sighting],
        keys: &LauncherKeys,
    ) -> bool {
        let wait = if keys.reload.is_finite() {
            LAUNCH_EVERY
        } else {
            SPARE_EVERY
        };
        let is_due = situation.now >= *self.next_launch.get_or_insert(situation.now + wait / 2);
        let is_in_reach = |body: &Sighting| {
            let offset = situation.offset(&body.flight);
            if keys.trigger > 0.0 {
                offset.length() - body.radius < 2.0 * keys.trigger
            } else {
                offset.length() < 0.6 * keys.speed * keys.life
                    && turn_between(situation.ship.heading, offset.to_angle()).abs() < 0.5
            }
        };
        let launches = situation.skill.shoots
            && is_due
            && seen
                .iter()
                .any(|body| body.worth > Some(0.0) && is_in_reach(body));
        if launches {
            self.next_launch = Some(situation.now + wait);
        }
        launches
    }
}
