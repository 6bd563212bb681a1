//! A learner that goes by positions alone.
//!
//! It has three *theories* of its target: that it carries on, that it keeps a rhythm, and that it reacts to being
//! shot at. For the last two it finds the moments that were most like this one, plays what the target did then from
//! where it is now, and takes the line of fire that hits most of those. It keeps a score of which theory's shots
//! would have hit, and fires by the best. The idea is that of Robocode's guess-factor guns.

use std::collections::VecDeque;

use bevy::prelude::*;
use deflection_motion::{Estimate, Torus};
use deflection_snapshot::Save;

use super::{likeliest, trail::Trail};

/// How a theory finds the moments that were like this one.
#[derive(Clone, Copy)]
struct Theory {
    /// What each of a moment's traits weighs.
    weights: [f32; 8],
    /// Whether only a moment at which the target was shot at will do.
    only_shots: bool,
}

/// The theories that the target keeps a rhythm, and that it reacts to shots. They are numbered 1 and 2. Theory 0, that
/// it carries on, needs no moments.
const THEORIES: [Theory; 2] = [
    Theory {
        weights: [3.0, 1.5, 1.5, 8.0, 1.0, 2.0, 1.5, 0.0],
        only_shots: false,
    },
    Theory {
        weights: [3.0, 1.0, 1.0, 0.5, 0.3, 0.6, 0.0, 1.0],
        only_shots: true,
    },
];
/// The most moments that a theory goes by.
const MOST_GUESSES: usize = 24;
/// What the guess that the target carries on weighs, beside the moment that is most like this one.
const CARRYING_ON: f32 = 0.8;
/// The share of each theory's score that is kept from one shot to the next.
const FADE: f32 = 0.98;
/// The hits by which a theory must beat that of carrying on, before the guns go by it.
const LEAD: f32 = 1.5;
/// After this many seconds with no real shot, it scores imagined ones.
const QUIET: f64 = 10.0;
/// The least seconds between two shots that are scored, real or imagined.
const SCORED_EVERY: f64 = 0.25;
/// It promises a hit by a theory that hits with this share of its shots.
const SURE: f32 = 0.9;
/// It does not wait longer than this many seconds to see how a shot does.
const LONGEST_FLIGHT: f32 = 10.0;

/// What has been seen of a target in the last minute, for the guns that have [`Aimer::Learner`](crate::Aimer::Learner).
///
/// They put it on their target and share it. Move it to a player's next body to have them remember, or remove it to
/// have them forget. A gun that goes by an `Observation` has its own.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Movements {
    trail: Trail,
    /// The seconds for which it has watched.
    now: f64,
    /// When the last real shot left.
    shot_at: Option<f64>,
    /// When the last shot that is scored left.
    scored_at: f64,
    /// The last position that it was told, which may be wrapped, and the same one unwrapped.
    position: Option<(Vec3, Vec3)>,
    /// The axis about which the target's turns are alike.
    pub(super) up: Option<Vec3>,
    /// Whether they are those of the entity that has them, and not of what it tracks.
    pub(super) is_of_its_body: bool,
    in_flight: VecDeque<Volley>,
    /// Each theory's hits, and the shots that they are out of.
    hits: [f32; 3],
    shots: f32,
}

/// A gun, as a learner needs to know it.
#[derive(Debug, Clone, Copy, Save)]
pub(crate) struct Gunner {
    /// From the gun to the target.
    pub offset: Vec3,
    /// The velocity that its shots inherit, their mean speed, and how far out they start.
    pub drift: Vec3,
    pub speed: f32,
    pub muzzle: f32,
    /// A miss by no more than this is a hit.
    pub reach: f32,
    /// The seconds by which it sees the target late.
    pub delay: f32,
    /// The seconds from when the target was at `offset` until the shot leaves.
    pub wait: f32,
}

/// Where a shot meets the target: how far that has moved, and after how many seconds of flight.
#[derive(Debug, Clone, Copy, Save)]
pub(crate) struct Meeting {
    pub moved: Vec3,
    pub seconds: f32,
}

/// The shot that each theory would have fired at one moment.
#[derive(Debug, Clone, Save)]
struct Volley {
    time: f64,
    gunner: Gunner,
    shots: [Meeting; 3],
}

impl Gunner {
    /// Finds where a shot meets the target. `moved` gives how far the target has gone after so many seconds.
    fn meet(&self, moved: impl Fn(f32) -> Vec3) -> Meeting {
        let mut meeting = Meeting {
            moved: Vec3::ZERO,
            seconds: 0.0,
        };
        for _ in 0..6 {
            let distance = self.line(&meeting).length() - self.muzzle;
            meeting.seconds = LONGEST_FLIGHT.min(distance.max(0.0) / self.speed);
            meeting.moved = moved(self.wait + meeting.seconds);
        }
        meeting
    }

    /// The offset to a meeting, in the frame that moves with the shot's drift.
    fn line(&self, meeting: &Meeting) -> Vec3 {
        self.offset + meeting.moved - self.drift * meeting.seconds
    }

    /// Whether a shot in the direction `shot`, of length 1, hits a target that is at the offset `line`.
    fn hits(&self, shot: Vec3, line: Vec3) -> bool {
        let along = line.dot(shot);
        along > 0.0 && line.distance(shot * along) <= self.reach.max(0.01 * along)
    }
}

impl Movements {
    /// Takes in the target's motion, `seconds` after the last, and scores the shots that have arrived.
    pub(super) fn watch(&mut self, motion: &Estimate, seconds: f32, torus: Torus) {
        self.now += f64::from(seconds);
        let seen = motion.position();
        let position = self.position.map_or(seen, |(before, unwrapped)| {
            unwrapped
                + torus
                    .delta(before.xy(), seen.xy())
                    .extend(seen.z - before.z)
        });
        self.position = Some((seen, position)).filter(|_| position.is_finite());
        let since_shot = self
            .shot_at
            .map_or(f32::MAX, |time| (self.now - time) as f32);
        let up = self.up.unwrap_or(Vec3::Z);
        (self.trail).note(self.now, position, motion.velocity(), up, since_shot);

        let has_arrived = |volley: &mut Volley| {
            let slowest = volley
                .shots
                .iter()
                .map(|shot| shot.seconds)
                .fold(0.0, f32::max);
            self.now > volley.time + f64::from(volley.gunner.wait + 1.25 * slowest)
        };
        while let Some(Volley {
            time,
            gunner,
            shots,
        }) = self.in_flight.pop_front_if(has_arrived)
        {
            let from = self.trail.at(time);
            let truth = gunner.line(&gunner.meet(|seconds| self.trail.moved(from, seconds)));
            for (hits, shot) in self.hits.iter_mut().zip(shots) {
                let is_hit = gunner.hits(gunner.line(&shot).normalize_or_zero(), truth);
                *hits = FADE * *hits + f32::from(is_hit);
            }
            self.shots = FADE * self.shots + 1.0;
        }
    }

    /// Notes a shot that left `fired` seconds ago. With none, it imagines one now and then.
    pub(super) fn note_shot(&mut self, gunner: &Gunner, fired: Option<f32>) {
        let time = self.now - f64::from(fired.unwrap_or(0.0));
        let is_quiet = self.shot_at.is_none_or(|last| time > last + QUIET);
        let is_due = time >= self.scored_at + SCORED_EVERY;
        if self.trail.moments.is_empty() || fired.is_none() && !(is_quiet && is_due) {
            return;
        }
        let index = self.trail.at(time + 1e-6);
        if fired.is_some() {
            (self.trail.moments[index].was_shot_at, self.shot_at) = (true, Some(time));
        }
        if is_due {
            let (index, gunner) = self.last_seen(gunner, time);
            let shots = [0, 1, 2].map(|theory| self.guesses(theory, index, &gunner)[0].0);
            self.in_flight.push_back(Volley {
                time: self.trail.moments[index].time,
                gunner,
                shots,
            });
            self.scored_at = time;
        }
    }

    /// Returns the index of the last moment that a gun sees before its shot `leaves`, and the gun with its offset and its
    /// wait measured from that moment.
    fn last_seen(&self, gunner: &Gunner, leaves: f64) -> (usize, Gunner) {
        let index = self
            .trail
            .at(leaves.min(self.now) - f64::from(gunner.delay) + 1e-6);
        let moment = &self.trail.moments[index];
        let moved = self
            .position
            .map_or(Vec3::ZERO, |(_, now)| now - moment.position);
        let (offset, wait) = (
            gunner.offset - moved,
            (leaves - moment.time).max(0.0) as f32,
        );
        (
            index,
            Gunner {
                offset,
                wait,
                ..*gunner
            },
        )
    }

    /// The theory that has been hitting most.
    fn best(&self) -> usize {
        let theory = 1 + usize::from(self.hits[2] > self.hits[1]);
        if self.hits[theory] > self.hits[0] + LEAD {
            theory
        } else {
            0
        }
    }

    /// The share of shots that have lately hit, or would have, by the theory that the guns now go by.
    pub fn hit_share(&self) -> f32 {
        self.hits[self.best()] / self.shots.max(1.0)
    }

    /// Where to meet the target and whether that is sure; `None` if it is best taken to carry on.
    pub(crate) fn guess(&self, gunner: &Gunner) -> Option<(Meeting, bool)> {
        let guesses = (self.best() > 0).then(|| self.histogram(gunner))?;
        Some((guesses.first()?.0, self.hit_share() >= SURE))
    }

    /// Each place where a shot may meet the target, with its share. The one to fire at is first.
    pub(crate) fn histogram(&self, gunner: &Gunner) -> Vec<(Meeting, f32)> {
        if self.trail.moments.is_empty() {
            return Vec::new();
        }
        let (index, then) = self.last_seen(gunner, self.now + f64::from(gunner.wait));
        let mut guesses = self.guesses(self.best(), index, &then);
        for (meeting, _) in &mut guesses {
            meeting.moved += then.offset - gunner.offset;
        }
        guesses
    }

    /// The meetings that a theory expects from the moment at `index`, each with its share. The one to fire at is first.
    fn guesses(&self, theory: usize, index: usize, gunner: &Gunner) -> Vec<(Meeting, f32)> {
        let now = &self.trail.moments[index];
        let straight = gunner.meet(|seconds| now.velocity * seconds);
        let mut guesses = vec![(straight, CARRYING_ON)];
        let seen_out = now.time - f64::from(gunner.wait + straight.seconds);
        if let Some(Theory {
            weights,
            only_shots,
        }) = theory.checked_sub(1).map(|theory| THEORIES[theory])
            && seen_out >= self.trail.moments[0].time
        {
            let alike = (self.trail).most_like(
                now,
                self.trail.at(seen_out),
                weights,
                only_shots.then_some(gunner.wait),
                MOST_GUESSES,
            );
            let up = self.up.unwrap_or(Vec3::Z);
            let axes = |forward: Vec3| Mat3::from_cols(forward, up.cross(forward), up);
            guesses.extend(alike.iter().map(|&(then, unlike)| {
                let turn = axes(now.forward) * axes(self.trail.moments[then].forward).transpose();
                let meeting = gunner.meet(|seconds| turn * self.trail.moved(then, seconds));
                (meeting, 1.0 / (1.0 + unlike - alike[0].1))
            }));
        }
        let lines = &Vec::from_iter(guesses.iter().map(|(meeting, _)| gunner.line(meeting)));
        let shot = |index: usize| {
            let shot = lines[index].normalize_or_zero();
            move |other: usize| gunner.hits(shot, lines[other])
        };
        let best = likeliest(guesses.iter().map(|guess| guess.1), usize::MAX, shot);
        guesses.swap(0, best);
        let total: f32 = guesses.iter().map(|guess| guess.1).sum();
        guesses.iter_mut().for_each(|guess| guess.1 /= total);
        guesses
    }
}
