//! One body in a track.
//!
//! It has a keyframe when it appears, and another whenever it strays from what the last one foretells.
//! The arithmetic that carries a keyframe forward is part of the file format.

use bevy::prelude::*;
use deflection_physics::{DT, Torus, turn_between};
use serde::{Deserialize, Serialize};

use super::records::{BodyRecord, LARGEST, rounded};
use crate::frame::BodyView;

/// How far a body may be drawn from where it was, in world units and in radians.
const STRAY: f32 = 0.5;
const STRAY_ANGLE: f32 = 0.02;
/// The looser limits for drones and whatever circles a ship, which are many and turn all the time.
const LOOSE_STRAY: f32 = 3.0;
const LOOSE_STRAY_ANGLE: f32 = 0.35;
/// A body's path is shown this many ticks ahead.
const PATH_TICKS: u64 = 180;

/// One body, from its first move up to but not including the tick `until`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Life<B = BodyRecord> {
    pub first: B,
    until: u64,
    moves: Vec<Move>,
    /// The poses are kept apart from the moves, because an unsteady hand changes these in every tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    poses: Vec<Pose>,
}

/// The tick, and the position, velocity and acceleration.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Move(u64, Vec2, Vec2, Vec2);

/// The tick, the heading and its rate, and the looks.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Pose(u64, f32, f32, Looks);

/// How a body looks, in four numbers. The first is its thrust in eighths. The second is twice the hits
/// that it can survive, plus 1 if it is shielded. The last two are the progress of a signal and of a
/// launch in eighths, counting from 1, or 0 if there is none.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Looks(u8, u8, u8, u8);

impl Move {
    /// The position and velocity at a later tick.
    fn at(&self, tick: u64) -> (Vec2, Vec2) {
        let Self(from, position, velocity, acceleration) = *self;
        let seconds = (tick - from) as f32 * DT;
        let gained = acceleration * seconds;
        (
            position + velocity * seconds + gained * (seconds + DT) / 2.0,
            velocity + gained,
        )
    }
}

impl Pose {
    fn heading_at(&self, tick: u64) -> f32 {
        self.1 + self.2 * (tick - self.0) as f32 * DT
    }
}

impl<B> Life<B> {
    /// The same life, with another format's record of the body.
    pub fn convert<C>(self, body: fn(B) -> C) -> Life<C> {
        Life {
            first: body(self.first),
            until: self.until,
            moves: self.moves,
            poses: self.poses,
        }
    }
}

impl Life {
    pub fn new(first: &BodyView, is_guess: bool) -> Self {
        Self {
            first: BodyRecord::of(first, is_guess),
            until: 0,
            moves: Vec::new(),
            poses: Vec::new(),
        }
    }

    /// Adds the body as it is at the next tick, and says how many keyframes that took.
    pub fn extend(&mut self, tick: u64, now: &BodyView, before: &BodyView, torus: Torus) -> usize {
        self.until = tick + 1;
        let is_loose = matches!(now.kind.name(), "drone" | "wingman" | "moonlet");
        let (stray, stray_angle, before) = if is_loose {
            (LOOSE_STRAY, LOOSE_STRAY_ANGLE, now)
        } else {
            (STRAY, STRAY_ANGLE, before)
        };
        let has_strayed = self
            .motion(tick)
            .is_none_or(|(at, _)| torus.distance(at, now.position) > stray);
        if has_strayed {
            let acceleration = (now.velocity - before.velocity) / DT;
            let [position, velocity, acceleration] =
                [now.position, now.velocity, acceleration].map(|vector| vector.map(rounded));
            self.moves
                .push(Move(tick, position, velocity, acceleration));
        }

        let progress = |share: Option<f32>| share.map_or(0, |share| 1 + (share * 8.0) as u8);
        let looks = Looks(
            (now.thrust * 8.0).ceil() as u8,
            u8::from(now.shielded) + 2 * now.hull.saturating_sub(1).min(100) as u8,
            progress(now.signal),
            progress(now.launch),
        );
        let (pose, heading) = (self.pose(tick), now.heading.unwrap_or(0.0));
        let has_changed =
            pose.3 != looks || turn_between(pose.heading_at(tick), heading).abs() > stray_angle;
        if has_changed {
            let rate = turn_between(before.heading.unwrap_or(0.0), heading) / DT;
            self.poses
                .push(Pose(tick, rounded(heading), rounded(rate), looks));
        }
        usize::from(has_strayed) + usize::from(has_changed)
    }

    /// Its size, counted in keyframes.
    pub fn weight(&self) -> usize {
        3 + self.moves.len() + self.poses.len()
    }

    fn motion(&self, tick: u64) -> Option<(Vec2, Vec2)> {
        let begun = &self.moves[..self.moves.partition_point(|key| key.0 <= tick)];
        begun
            .last()
            .filter(|_| tick < self.until)
            .map(|key| key.at(tick))
    }

    fn pose(&self, tick: u64) -> Pose {
        let begun = &self.poses[..self.poses.partition_point(|key| key.0 <= tick)];
        begun.last().copied().unwrap_or_default()
    }

    /// The body at a tick, if it is there then.
    pub fn view(&self, tick: u64, torus: Torus) -> Option<BodyView> {
        let ((position, velocity), pose) = (self.motion(tick)?, self.pose(tick));
        let Looks(thrust, shielded, signal, launch) = pose.3;
        let progress = |eighths: u8| Some(f32::from(eighths.checked_sub(1)?) / 8.0);
        Some(BodyView {
            thrust: f32::from(thrust) / 8.0,
            shielded: shielded % 2 == 1,
            hull: u32::from(shielded / 2) + 1,
            signal: progress(signal),
            launch: progress(launch),
            ..(self.first).view(torus.wrap(position), velocity, pose.heading_at(tick))
        })
    }

    /// Where the body went from `tick` on, with no jumps at the edges.
    pub fn path(&self, tick: u64, torus: Torus) -> Vec<Vec2> {
        let places = (tick..tick + PATH_TICKS)
            .step_by(6)
            .map_while(|tick| self.motion(tick));
        let mut last = None;
        places
            .map(|(place, _)| *last.insert(torus.nearest_image(last.unwrap_or(place), place)))
            .collect()
    }

    /// Whether its numbers are ones that a game could have recorded.
    pub fn is_sane(&self) -> bool {
        let is_sane = |vector: &Vec2| vector.abs().cmple(Vec2::splat(LARGEST)).all();
        (0.0..=32_768.0).contains(&self.first.radius)
            && self.moves.is_sorted_by_key(|key| key.0)
            && self.poses.is_sorted_by_key(|key| key.0)
            && self
                .moves
                .iter()
                .all(|key| [key.1, key.2, key.3].iter().all(is_sane))
            && self
                .poses
                .iter()
                .all(|key| is_sane(&Vec2::new(key.1, key.2)))
    }
}
