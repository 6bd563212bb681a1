//! Where a target has been, and which of those moments are like another.

use std::collections::VecDeque;

use bevy::prelude::*;
use deflection_snapshot::Save;

/// It keeps this many moments, which are at least this many seconds apart: about a minute.
const KEPT: usize = 4096;
const SPACING: f64 = 1.0 / 72.0;
/// A velocity that differs by this share of the usual speed is another move.
const ANOTHER_MOVE: f32 = 0.3;
/// No move counts as longer than this many seconds.
const LONGEST_MOVE: f32 = 3.0;
/// A turn is measured over this many moments.
const TURN: usize = 6;

#[derive(Debug, Default, Clone, Save)]
pub(super) struct Trail {
    pub moments: VecDeque<Moment>,
    /// The target's greatest speed lately.
    speed: f32,
}

#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Moment {
    pub time: f64,
    /// Where the target was. It is not wrapped.
    pub position: Vec3,
    pub velocity: Vec3,
    /// Which way the target was last going, on the level.
    pub forward: Vec3,
    /// What it was doing: its speed; how its velocity was changing, forward and to the left; for how long it had
    /// kept to this move; its velocity in the move before, in the same two ways; how long that lasted; and the
    /// time since it was last shot at.
    pub traits: [f32; 8],
    pub was_shot_at: bool,
}

impl Trail {
    /// Notes the target's state, unless it has only just been noted.
    pub fn note(&mut self, time: f64, position: Vec3, velocity: Vec3, up: Vec3, since_shot: f32) {
        let last = self.moments.back().copied();
        if last.is_some_and(|last| time - last.time < SPACING) || !(position + velocity).is_finite()
        {
            return;
        }
        // A leap across the world is over in a step, and must not count as a speed.
        let kept_speed = last.map_or(0.0, |last| last.velocity.length().min(velocity.length()));
        self.speed = (0.998 * self.speed).max(kept_speed);
        let usual = self.speed.max(velocity.length()).max(f32::MIN_POSITIVE);
        let level = velocity.reject_from_normalized(up);
        let forward = match last {
            Some(last) if level.length() < 0.05 * usual => last.forward,
            _ => level.normalize_or(Vec3::X),
        };
        let own = |vector: Vec3| {
            (Vec2::new(vector.dot(forward), vector.dot(up.cross(forward))) / usual)
                .clamp(Vec2::splat(-2.0), Vec2::splat(2.0))
        };
        let seconds_since = |moment: &Moment| (time - moment.time) as f32;
        let mut earlier = self.moments.iter().rev();
        let turn =
            (earlier.clone().nth(TURN)).map_or(Vec2::ZERO, |then| own(velocity - then.velocity));
        let another = earlier.find(|then| {
            then.velocity.distance(velocity) > ANOTHER_MOVE * usual
                || seconds_since(then) > LONGEST_MOVE
        });
        let (held, before, held_before) =
            another.map_or((LONGEST_MOVE, Vec2::X, LONGEST_MOVE), |another| {
                // The move before is clearest from a little before its end.
                let during = earlier.nth(TURN).unwrap_or(another);
                (
                    seconds_since(another),
                    own(during.velocity),
                    during.traits[3],
                )
            });
        let speed = velocity.length() / usual;
        if self.moments.len() == KEPT {
            self.moments.pop_front();
        }
        self.moments.push_back(Moment {
            time,
            position,
            velocity,
            forward,
            traits: [
                speed,
                turn.x,
                turn.y,
                held,
                before.x,
                before.y,
                held_before,
                since_shot.min(LONGEST_MOVE),
            ],
            was_shot_at: false,
        });
    }

    /// The index of the last moment that is no later than a time.
    pub fn at(&self, time: f64) -> usize {
        (self.moments.partition_point(|moment| moment.time <= time)).saturating_sub(1)
    }

    /// How far the target moved in some seconds from a moment, as far as that has been seen.
    pub fn moved(&self, from: usize, seconds: f32) -> Vec3 {
        let start = &self.moments[from];
        let time = start.time + f64::from(seconds);
        let end = &self.moments[self.at(time)];
        end.position + end.velocity * (time - end.time) as f32 - start.position
    }

    /// The moments up to `last` that are most like `now`, nearest first, each with how unlike it is. Of each
    /// stretch in which the target did one thing, it takes only the nearest. With `before_shots`, it takes only those
    /// that were this many seconds before a shot.
    pub fn most_like(
        &self,
        now: &Moment,
        last: usize,
        weights: [f32; 8],
        before_shots: Option<f32>,
        most: usize,
    ) -> Vec<(usize, f32)> {
        let halves = |all: &[f32; 8]| [Vec4::from_slice(&all[..4]), Vec4::from_slice(&all[4..])];
        let (own, weights) = (halves(&now.traits), halves(&weights));
        let (mut found, mut before, mut is_nearing) = (Vec::new(), f32::MAX, false);
        for (index, moment) in self.moments.range(..=last).enumerate() {
            let (index, moment) = match before_shots {
                None => (index, moment),
                Some(_) if !moment.was_shot_at => continue,
                Some(seconds) => {
                    let earlier = self.at(moment.time - f64::from(seconds) + SPACING / 2.0);
                    (earlier, &self.moments[earlier])
                }
            };
            let theirs = halves(&moment.traits);
            let [first, second] = [0, 1].map(|half| (theirs[half] - own[half]) * weights[half]);
            let unlike = (first * first + second * second).element_sum();
            if before_shots.is_some() || index == last && unlike <= before {
                found.push((index, unlike));
            } else if is_nearing && unlike > before {
                found.push((index - 1, before));
            }
            (is_nearing, before) = (unlike <= before, unlike);
        }
        // Habits change, so of two that are alike the later is the nearer.
        for (index, unlike) in &mut found {
            *unlike += 0.01 * (now.time - self.moments[*index].time) as f32;
        }
        let order = |a: &(usize, f32), b: &(usize, f32)| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0));
        if found.len() > most {
            found.select_nth_unstable_by(most, order);
            found.truncate(most);
        }
        found.sort_unstable_by(order);
        found
    }
}
