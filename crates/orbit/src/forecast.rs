//! A body's path, as evenly spaced points.

use bevy::prelude::*;
use deflection_motion::{DT, Gravity};
use deflection_snapshot::Save;

use crate::{
    PathRequest,
    trace::{ControlledFlight, LONGEST_STEP, PathTracer},
};

/// The length of a [`Slice`], in seconds.
pub(crate) const SLICE: f32 = LONGEST_STEP as f32 * DT;

/// A body that is this share of the spacing away from its path has left it.
const DRIFT: f32 = 0.02;

/// A path older than this many ticks is started again, which bounds its memory and its rounding.
const OLDEST: u32 = 1200;

/// A place on a path, and when the body is there.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct PathPoint {
    /// The seconds from now until the body is there.
    pub time: f32,
    /// Where the body's centre is. It is not wrapped, so a path has no jumps.
    pub position: Vec2,
}

/// The box that holds a quarter of a second of a path.
#[derive(Debug, Clone, Copy, Save)]
pub(crate) struct Slice {
    pub min: Vec2,
    pub max: Vec2,
    /// Where the body is at its start.
    pub edge: Vec2,
    /// The index of the point at or before its start.
    pub point: usize,
}

/// Where a body will go: points a fixed distance apart, each with its time. Where the body is slow
/// they are closer, and never more than 0.25 s apart. A path that meets a well's surface ends there.
///
/// Put `Forecast::default()` on a body and [`OrbitPlugin`](crate::OrbitPlugin) updates it. It
/// assumes that the present heading and thrust are held, except on a
/// [`Navigator`](crate::Navigator), where it follows the decision. The one that comes with an
/// [`Obstacle`](crate::Obstacle) is empty while no navigator needs it.
#[derive(Component, Debug, Default, Clone, Save)]
#[cfg_attr(
    feature = "reflect",
    derive(Reflect),
    reflect(opaque, Component, Clone)
)]
pub struct Forecast {
    /// Timed from when the path was started, `age` ticks ago.
    pub(crate) points: Vec<PathPoint>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) age: u32,
    pub(crate) radius: f32,
    /// Whether it is kept only while a navigator needs it.
    pub(crate) on_demand: bool,
    /// The ticks for which the body has had a path, over every restart.
    pub(crate) known: u32,
    /// The index of the first point that is not past.
    first: usize,
    /// The body as it should be now, and the far end of its path.
    ends: Option<(ControlledFlight, PathTracer)>,
}

impl Forecast {
    /// The path that the request describes. It is empty if the body's position is not finite.
    pub fn predict(request: &PathRequest) -> Self {
        let mut forecast = Self::default();
        forecast.restart(request);
        forecast
    }

    /// Whether there is no path.
    pub fn is_empty(&self) -> bool {
        self.first >= self.points.len()
    }

    /// The points that are still to come, soonest first.
    pub fn points(&self) -> impl Iterator<Item = PathPoint> + '_ {
        let now = self.now();
        self.points[self.first..]
            .iter()
            .map(move |point| PathPoint {
                time: point.time - now,
                position: point.position,
            })
    }

    /// The time of the last point; zero if there is none.
    pub fn seconds(&self) -> f32 {
        let last = self.points.last();
        last.map_or(0.0, |last| (last.time - self.now()).max(0.0))
    }

    /// When and where the body touches a well's surface, if the path ends on one.
    pub fn impact(&self) -> Option<PathPoint> {
        let (_, tracer) = self.ends.as_ref()?;
        let last = self.points.last().filter(|_| tracer.crashed())?;
        Some(PathPoint {
            time: self.seconds(),
            position: last.position,
        })
    }

    /// Where the body is in `seconds`, unless there is no path. It goes straight between points,
    /// and straight on after the last unless that is an impact, where it stays.
    #[inline]
    pub fn position_at(&self, seconds: f32) -> Option<Vec2> {
        let last = self.points.last()?;
        // The cap keeps the answer finite, and a time that is not a number counts as now.
        let time = self.now() + if seconds > 0.0 { seconds.min(1e6) } else { 0.0 };
        if self.points.len() == 1 || (time >= last.time && self.impact().is_some()) {
            return Some(last.position);
        }
        Some(self.along(self.segment_at(time), time))
    }

    /// Returns the body's position now and each `step` seconds after, in one pass.
    pub(crate) fn positions_every<const COUNT: usize>(&self, step: f32) -> Option<[Vec2; COUNT]> {
        let last = self.points.last()?;
        let (now, has_impact) = (self.now(), self.impact().is_some());
        let mut segment = self.first.saturating_sub(2);
        let mut positions = [last.position; COUNT];
        for (index, position) in positions.iter_mut().enumerate() {
            let time = now + index as f32 * step;
            if self.points.len() == 1 || (time >= last.time && has_impact) {
                break;
            }
            segment = self.segment_from(segment, time);
            *position = self.along(segment, time);
        }
        Some(positions)
    }

    /// Returns the body's position in `seconds`, to within a few units. It goes straight through each
    /// slice, which saves searching for a segment.
    #[inline(always)]
    pub(crate) fn roughly_at(&self, seconds: f32) -> Option<Vec2> {
        let slices = (self.now() + seconds) * SLICE.recip();
        let index = slices as u16;
        match self.slices.get(usize::from(index)..) {
            Some([from, to, ..]) => Some(from.edge.lerp(to.edge, slices - f32::from(index))),
            _ => self.position_at(seconds),
        }
    }

    /// The seconds since the path was started.
    #[inline]
    pub(crate) fn now(&self) -> f32 {
        self.age as f32 * DT
    }

    /// The index of the point that begins the segment in which `time` falls, counted from the
    /// path's start. There must be two points.
    #[inline]
    pub(crate) fn segment_at(&self, time: f32) -> usize {
        let slice = ((time / SLICE) as u32 as usize).min(self.slices.len() - 1);
        self.segment_from(self.slices[slice].point, time)
    }

    /// Finds the segment in which `time` falls, where that is known to be no earlier than `index`.
    #[inline]
    fn segment_from(&self, mut index: usize, time: f32) -> usize {
        while index + 2 < self.points.len() && self.points[index + 1].time <= time {
            index += 1;
        }
        index
    }

    /// The position at `time` on the line through a segment.
    #[inline]
    pub(crate) fn along(&self, segment: usize, time: f32) -> Vec2 {
        between(self.points[segment], self.points[segment + 1], time)
    }

    pub(crate) fn on_demand() -> Self {
        Self {
            on_demand: true,
            ..default()
        }
    }

    pub(crate) fn clear(&mut self) {
        self.points.clear();
        self.slices.clear();
        (self.age, self.first, self.ends) = (0, 0, None);
    }

    /// Flies the whole path again, reusing its memory.
    pub(crate) fn restart(&mut self, request: &PathRequest) {
        self.clear();
        let position = request.body.flight.position;
        if position.is_finite() {
            self.radius = request.radius;
            self.ends = Some((request.body, PathTracer::new(request)));
            let time = 0.0;
            self.points.push(PathPoint { time, position });
            self.refresh(request);
        }
    }

    /// Brings a path that the body is still on back to its full length.
    pub(crate) fn refresh(&mut self, request: &PathRequest) {
        if self.age > OLDEST {
            return self.restart(request);
        }
        // Taken out, the tracer can stay in registers.
        let Some((present, mut tracer)) = self.ends.take() else {
            return;
        };
        while self.points.len() < self.first + request.layout.points
            && let Some(point) = tracer.next(request.torus, request.gravity, self.age)
        {
            self.push(point);
        }
        self.ends = Some((present, tracer));
    }

    /// Whether the thrust or the plan is not the one that the path assumes.
    pub(crate) fn controls_changed(&self, body: &ControlledFlight) -> bool {
        let assumed = self.ends.as_ref().map(|(present, _)| present);
        assumed.is_some_and(|assumed| match (assumed.plan, body.plan) {
            (Some(assumed), Some(plan)) => !assumed.flies_as(&plan),
            (None, None) => assumed.held_thrust() != body.held_thrust(),
            _ => true,
        })
    }

    /// Whether there is a path and the body is on it. Wrapping round an edge counts as leaving it.
    /// The body may be `slack` seconds ahead of it or behind.
    pub(crate) fn is_followed(&self, request: &PathRequest, slack: f32) -> bool {
        let near = |(present, _): &(ControlledFlight, PathTracer)| {
            let mut drift = present.flight.position - request.body.flight.position;
            if slack > 0.0 {
                let along = drift.project_onto(present.flight.velocity);
                let most = present.flight.velocity.length() * slack;
                drift -= Some(along.clamp_length_max(most))
                    .filter(|along| along.is_finite())
                    .unwrap_or_default();
            }
            drift.abs().max_element() <= DRIFT * request.layout.spacing
        };
        !self.is_empty() && self.radius == request.radius && self.ends.as_ref().is_some_and(near)
    }

    /// Ages the path by the tick that began so many ticks from now.
    pub(crate) fn advance(&mut self, gravity: &Gravity, ahead: i32) {
        let Some((present, _)) = &mut self.ends else {
            return;
        };
        present.step(gravity, ahead);
        self.age += 1;
        self.known = self.known.saturating_add(1);
        let now = self.now();
        let coming = self.points[self.first..].iter();
        self.first += coming.take_while(|point| point.time < now).count();
    }

    #[inline]
    fn push(&mut self, to: PathPoint) {
        let point = self.points.len() - 1;
        let from = self.points[point];
        self.points.push(to);
        while self.slices.len() as f32 * SLICE <= to.time.max(0.0) {
            let edge = between(from, to, self.slices.len() as f32 * SLICE);
            self.cover(edge);
            let (min, max) = (edge, edge);
            self.slices.push(Slice {
                min,
                max,
                edge,
                point,
            });
        }
        self.cover(to.position);
    }

    fn cover(&mut self, position: Vec2) {
        if let Some(slice) = self.slices.last_mut() {
            (slice.min, slice.max) = (slice.min.min(position), slice.max.max(position));
        }
    }
}

#[inline]
fn between(from: PathPoint, to: PathPoint, time: f32) -> Vec2 {
    let share = (time - from.time) / (to.time - from.time).max(1e-9);
    from.position + (to.position - from.position) * share
}
