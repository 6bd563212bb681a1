//! Motion that the game knows, which spares the tracker.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_motion::{Estimate, Plane, Vector};

/// A body's exact velocity in the world. Keep it up to date, and guns have nothing to work out: they can fire
/// from the first step, and take the body to fly straight.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct KnownVelocity(pub Vec3);

/// The corners that a body goes round at a steady speed, as a creep in a tower defence does. Guns and torpedoes aim round
/// those corners, and guns promise nothing past the last.
///
/// Your game still moves the body, and how far it has got is read from its `Transform`. Clones share their
/// points, so make one for a road and clone it for each creep.
#[derive(Component, Debug, Clone)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(opaque, Component, Clone)
)]
pub struct Waypoints {
    /// The body's speed, in world units a second. Change it when the body is slowed.
    pub speed: f32,
    /// Each point, and the distance from it to the end.
    points: Arc<[(Vec3, f32)]>,
    /// Whether y and z are each the same at every point. The body may then ride off the road along that axis.
    is_level: BVec3,
    /// The point that the body is heading for, and its distance at the last look.
    next: Option<(usize, f32)>,
}

/// One straight part of a body's way.
#[derive(Debug, Clone, Copy)]
pub struct Leg {
    /// A straight course along this leg's line, which passes the leg's start in `from` seconds.
    pub motion: Estimate,
    /// The seconds until the body begins the leg.
    pub from: f32,
    /// The seconds until it ends it.
    pub until: f32,
}

impl Waypoints {
    /// A body that goes through these points of the world, from wherever it is among them. If they all have the
    /// same z or y, the body may keep another, as a sprite does that is drawn over its road.
    pub fn new(points: impl IntoIterator<Item = impl Vector>, speed: f32) -> Self {
        let mut points = Vec::from_iter(points.into_iter().map(|point| (point.to_3d(), 0.0)));
        points.dedup();
        for index in (1..points.len()).rev() {
            points[index - 1].1 = points[index].1 + points[index].0.distance(points[index - 1].0);
        }
        let is_level = |axis: usize| {
            points.len() > 1
                && points
                    .iter()
                    .all(|point| point.0[axis] == points[0].0[axis])
        };
        Self {
            speed,
            is_level: BVec3::new(false, is_level(1), is_level(2)),
            points: points.into(),
            next: None,
        }
    }

    /// How far the body had still to go, when it was last looked at.
    #[inline]
    pub fn distance_left(&self) -> Option<f32> {
        self.next
            .map(|(next, distance)| distance + self.points[next].1)
    }

    /// Where something is that has gone this far from the first point; `None` past the last. You can move
    /// the body by it.
    pub fn point_at(&self, distance: f32) -> Option<Vec3> {
        let left = self.points.first()?.1 - distance.max(0.0);
        let next = self.points.partition_point(|point| point.1 > left);
        let (end, from_end) = *self.points.get(next)?;
        Some(end.move_towards(self.points[next.saturating_sub(1)].0, left - from_end))
    }

    /// Notes where the body is, `seconds` after the last look, and gives its velocity.
    #[inline]
    pub(crate) fn follow(&mut self, position: Vec3, seconds: f32) -> Vec3 {
        let points = &*self.points;
        let position = points.first().map_or(position, |first| {
            Vec3::select(self.is_level, first.0, position)
        });
        let off_leg = |end: usize| {
            let (from, to) = (points[end.saturating_sub(1)].0, points[end].0);
            let share = (position - from).dot(to - from) / from.distance_squared(to);
            position.distance(from.lerp(to, if share > 0.0 { share.min(1.0) } else { 0.0 }))
        };
        let nearest = || (0..points.len()).min_by(|a, b| off_leg(*a).total_cmp(&off_leg(*b)));
        let Some((mut next, mut before)) = self.next.or_else(|| Some((nearest()?, f32::MAX)))
        else {
            return Vec3::ZERO;
        };
        let mut distance = position.distance(points[next].0);
        // A body that has come nearer to a point that is still far off has not turned there.
        let is_on_its_way = distance <= before && before - distance < 0.1 * distance;
        while !is_on_its_way && next + 1 < points.len() {
            // Where the way doubles back, only the body's own stride tells a turn from a knock back.
            let stride = self.speed * seconds;
            let has_turned = distance > before
                && ((distance - before - stride).abs() < 0.25 * stride
                    || before + distance < 1.25 * stride);
            let slack = 1e-4 * (points[next].1 - points[next + 1].1);
            let slack = if has_turned || distance <= slack {
                slack
            } else {
                -slack
            };
            if off_leg(next + 1) >= off_leg(next) + slack {
                break;
            }
            (next, before) = (next + 1, f32::MAX);
            distance = position.distance(points[next].0);
        }
        self.next = Some((next, distance));
        (points[next].0 - position).normalize_or_zero() * self.speed
    }

    /// Returns a straight course for the body at `position`, to the place where a chaser that sets off now at `speed` can
    /// meet it. It is `None` if they cannot meet, or meet before the next corner. All is on the axes of the plane.
    #[doc(hidden)]
    pub fn short_cut(
        &self,
        position: Vec3,
        plane: Plane,
        chaser: Vec3,
        speed: f32,
    ) -> Option<Estimate> {
        let is_met = |leg: &Leg, time: f32| leg.motion.at(time).0.distance(chaser) <= speed * time;
        // A slow chaser may reach a leg only where that passes nearest.
        let nearest = |leg: &Leg| {
            let along = (chaser - leg.motion.position()).dot(leg.motion.velocity());
            (along / (self.speed * self.speed))
                .max(leg.from)
                .min(leg.until)
        };
        let reached = |leg: Leg| {
            [nearest(&leg), leg.until]
                .into_iter()
                .find(|time| is_met(&leg, *time))
                .map(|time| (leg, time))
        };
        let (leg, mut late) = self
            .legs(position, plane)
            .find_map(reached)
            .filter(|(leg, _)| leg.from > 0.0)?;
        let mut early = leg.from;
        for _ in 0..20 {
            let time = early.midpoint(late);
            if is_met(&leg, time) {
                late = time;
            } else {
                early = time;
            }
        }
        Some(Estimate::new(
            position,
            (leg.motion.at(late).0 - position) / late,
        ))
    }

    /// The legs that are left to a body at `position`, on the axes of a plane. One that stands still has none.
    #[inline]
    pub fn legs(&self, position: Vec3, plane: Plane) -> impl Iterator<Item = Leg> {
        let next = self.next.filter(|_| self.speed > 0.0);
        let left = &self.points[next.map_or(self.points.len(), |(next, _)| next)..];
        let (mut ends, mut start, mut time, speed) = (left.iter(), position, 0.0, self.speed);
        let (is_level, in_world) = (self.is_level, plane.to_world(position));
        std::iter::from_fn(move || {
            loop {
                let end = plane.from_world(Vec3::select(is_level, in_world, ends.next()?.0));
                let (from, seconds) = (time, start.distance(end) / speed);
                let velocity = (end - start) / seconds;
                let motion = Estimate::new(start - velocity * from, velocity);
                (start, time) = (end, from + seconds);
                if time > from {
                    return Some(Leg {
                        motion,
                        from,
                        until: time,
                    });
                }
            }
        })
    }
}
