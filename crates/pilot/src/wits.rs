//! Playing for Deflects and baits.

use deflection_world::prelude::*;

use crate::situation::{Luck, Role, Sighting, Situation};

/// It plans to send back what will reach the ring within this many seconds.
const FORESIGHT: f32 = 2.0;
/// It means to press this share of the ring's time before a shot enters, and is out by up to these many seconds.
const EARLY: f32 = 0.2;
const TIMING_ERROR: f32 = 0.15;
/// It would rather dodge a shot that would go on to destroy this many.
const GOOD_BAIT: f32 = 3.0;
/// It throws a drone back if there are this many within this distance of it.
const GOOD_FILE: usize = 3;
const FILE_LENGTH: f32 = 100.0;
/// What it counts a craft that is not a drone as.
const THINKER: f32 = 2.0;

/// The part of a pilot that works Deflect.
#[derive(Default, Clone, Save)]
pub(super) struct Wits {
    /// The shot that it will press for, and the tick at which it will.
    press: Option<(BodyId, u64)>,
}

impl Wits {
    /// Chooses as many threats to send back as it has `charges` for, and takes them out of those to be dodged.
    pub fn claim(
        &mut self,
        situation: &Situation,
        charges: usize,
        seen: &[Sighting],
        threats: &mut Vec<Sighting>,
    ) {
        let keys = &situation.rules.deflect;
        let mut coming: Vec<_> = (seen.iter())
            .filter(|body| body.role != Role::Drone || leads_a_file(situation, seen, body))
            .filter_map(|body| Some((arrival(situation, body)?, body)))
            .filter(|(when, body)| *when < 0.4 || worth_as_bait(situation, seen, body) < GOOD_BAIT)
            .collect();
        coming.sort_by(|a, b| a.0.total_cmp(&b.0));
        coming.truncate(charges);
        threats.retain(|threat| {
            coming
                .iter()
                .all(|(_, body)| (body.id, body.role) != (threat.id, threat.role))
        });
        let first = coming.iter().find(|(_, body)| body.role != Role::Signal);
        self.press = first.map(|(when, body)| {
            // Once the shot is nearly there, it has made up its mind.
            if let Some(decided) = self
                .press
                .filter(|(id, _)| *id == body.id && *when < TIMING_ERROR)
            {
                return decided;
            }
            let error = situation
                .luck(Luck::Timing, body.id.0)
                .between([-TIMING_ERROR, TIMING_ERROR]);
            // A drone is slow, so it can be let well into the ring.
            let lead = if body.role == Role::Drone {
                -0.5 * TIMING_ERROR
            } else {
                EARLY * keys.seconds
            };
            let wait = (when - lead + error).max(0.0);
            (body.id, situation.now + u64::from(ticks(wait)))
        });
    }

    /// Whether to press in this tick.
    pub fn presses(&mut self, now: u64) -> bool {
        self.press.take_if(|(_, tick)| *tick <= now).is_some()
    }
}

/// In how many seconds a shot that is coming at the ship enters its ring.
fn arrival(situation: &Situation, body: &Sighting) -> Option<f32> {
    let (offset, closing) = (
        situation.offset(&body.flight),
        body.flight.velocity - situation.ship.velocity,
    );
    let radius = situation.rules.deflect.radius;
    match body.role {
        Role::Signal => Some(FORESIGHT + body.lasts[0].saturating_sub(situation.now) as f32 * DT),
        Role::Missile | Role::Drone => {
            // A torpedo or a drone that looks as if it will miss is still turning in.
            let steers = body.agility.is_some() || body.role == Role::Drone;
            let reach = if steers { 1.0 } else { 0.7 } * radius;
            let is_closing = offset.dot(closing) < 0.0;
            situation
                .torus
                .first_touch(offset, closing, reach, FORESIGHT)
                .filter(|_| is_closing)?;
            situation
                .torus
                .first_touch(offset, closing, radius, FORESIGHT)
        }
        _ => None,
    }
}

/// Whether this drone is the nearest of enough to be worth a charge.
fn leads_a_file(situation: &Situation, seen: &[Sighting], drone: &Sighting) -> bool {
    let distance = |body: &Sighting| situation.offset(&body.flight).length();
    let file = seen.iter().filter(|body| {
        let gap = (situation.torus).distance(drone.flight.position, body.flight.position);
        body.role == Role::Drone && gap < FILE_LENGTH
    });
    file.clone().count() >= GOOD_FILE && file.map(distance).all(|own| own >= distance(drone))
}

/// What a shot would destroy once it had passed the ship.
fn worth_as_bait(situation: &Situation, seen: &[Sighting], shot: &Sighting) -> f32 {
    if shot.role != Role::Missile || shot.agility.is_some() {
        return 0.0;
    }
    on_line(
        situation,
        seen,
        situation.ship.position,
        shot.flight.velocity.normalize_or_zero(),
    )
}

/// What the craft are worth that lie on the line from a point, this way.
fn on_line(situation: &Situation, seen: &[Sighting], from: Vec2, way: Vec2) -> f32 {
    let keys = &situation.rules.crossfire;
    let worth = |body: &Sighting| {
        let offset = situation.torus.delta(from, body.flight.position);
        let is_hit =
            offset.dot(way) > 0.0 && way.perp_dot(offset).abs() < body.radius + 2.0 * keys.radius;
        f32::from(is_hit)
            * if body.role == Role::Drone {
                1.0
            } else {
                THINKER
            }
    };
    let craft = seen
        .iter()
        .filter(|body| keys.on && body.class == Class::Craft);
    craft.map(worth).sum()
}

/// The most that any gun's shot would destroy if the ship dodged it from this place.
pub(super) fn worth_of_place(situation: &Situation, seen: &[Sighting], place: Vec2) -> f32 {
    let guns = seen
        .iter()
        .filter(|body| body.role == Role::Gun && situation.skill.outwits);
    let worths = guns.map(|gun| {
        let way = situation
            .torus
            .delta(gun.flight.position, place)
            .normalize_or_zero();
        on_line(situation, seen, place, way)
    });
    worths.fold(0.0, f32::max)
}
