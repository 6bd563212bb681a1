//! Flies a body ahead by the simulation's own steps, and marks off points along the way.

use bevy::prelude::*;
use deflection_motion::{DT, Flight, Gravity, Torus};
use deflection_snapshot::Save;

use crate::{Decision, PathPoint, sweep};

/// However slow the body, points are no more than this many ticks apart: a quarter of a second.
pub(crate) const LONGEST_STEP: u32 = 15;

/// The distance between a path's points, and their number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    pub spacing: f32,
    pub points: usize,
}

impl Layout {
    pub const DEFAULT: Self = Self {
        spacing: 12.0,
        points: 100,
    };

    pub fn set_spacing(&mut self, spacing: f32) {
        if spacing.is_normal() && spacing > 0.0 {
            self.spacing = spacing;
        }
    }

    pub fn set_points(&mut self, points: usize) {
        self.points = points.clamp(2, 1000);
    }
}

/// What [`Forecast::predict`](crate::Forecast::predict) needs to know.
#[derive(Debug, Clone, Copy)]
pub struct PathRequest<'a> {
    pub(crate) body: ControlledFlight,
    pub(crate) radius: f32,
    pub(crate) torus: Torus,
    pub(crate) gravity: &'a Gravity,
    pub(crate) layout: Layout,
}

impl<'a> PathRequest<'a> {
    /// Asks for 100 points, 12 units apart, of a body that keeps its present heading and thrust.
    pub fn new(mut flight: Flight, radius: f32, torus: Torus, gravity: &'a Gravity) -> Self {
        flight.intent.turn = 0.0;
        Self {
            body: ControlledFlight { flight, plan: None },
            radius,
            torus,
            gravity,
            layout: Layout::DEFAULT,
        }
    }

    /// Sets the distance between points. One that is not positive and finite is ignored.
    #[must_use]
    pub fn with_spacing(mut self, spacing: f32) -> Self {
        self.layout.set_spacing(spacing);
        self
    }

    /// Sets the number of points, which is kept within 2 to 1,000.
    #[must_use]
    pub fn with_points(mut self, points: usize) -> Self {
        self.layout.set_points(points);
        self
    }

    /// Has the body fly this decision and then coast, instead of keeping its present thrust.
    #[must_use]
    pub fn flying(mut self, decision: Decision) -> Self {
        self.body.plan = Some(decision);
        self
    }
}

/// A body and the decision that steers it. With no `plan` its controls stay as they are.
#[derive(Debug, Clone, Copy, Save)]
pub(crate) struct ControlledFlight {
    pub flight: Flight,
    pub plan: Option<Decision>,
}

impl ControlledFlight {
    /// Takes the step that begins so many ticks from now.
    #[inline(always)]
    pub fn step(&mut self, gravity: &Gravity, ahead: i32) {
        if let Some(plan) = &mut self.plan {
            self.flight.intent = plan.steer(self.flight.heading, self.flight.engine.turn_rate);
        }
        self.flight.step_after(gravity, ahead);
    }

    /// The acceleration that is held for the whole path.
    pub fn held_thrust(&self) -> Vec2 {
        let Flight { intent, engine, .. } = self.flight;
        if self.plan.is_none() && intent.thrust > 0.0 {
            Vec2::from_angle(self.flight.heading) * (intent.thrust.min(1.0) * engine.thrust)
        } else {
            Vec2::ZERO
        }
    }
}

/// The far end of a path, kept so that the path can be extended instead of flown again.
#[derive(Debug, Clone, Save)]
pub(crate) struct PathTracer {
    body: ControlledFlight,
    radius: f32,
    spacing: f32,
    /// The ticks that have been flown. The last point lies in the last of them.
    ticks: u32,
    /// The length of that tick's move, and how much of it lies beyond the last point.
    moved: f32,
    left: f32,
    /// The body can go this far before a surface needs checking again.
    clearance: f32,
    /// How much of the last move lies beyond a surface, if it met one.
    buried: Option<f32>,
    crashed: bool,
}

impl PathTracer {
    pub fn new(request: &PathRequest) -> Self {
        let start = request.body.flight.position;
        Self {
            body: request.body,
            radius: request.radius,
            spacing: request.layout.spacing,
            ticks: 0,
            moved: 0.0,
            left: 0.0,
            clearance: 0.0,
            buried: None,
            crashed: request.gravity.touches_surface(start, request.radius),
        }
    }

    /// Whether the last point is on a surface.
    pub fn crashed(&self) -> bool {
        self.crashed
    }

    /// The next point, timed from the start, which was `age` ticks ago. There is none after a crash or an overflow.
    #[inline(always)]
    pub fn next(&mut self, torus: Torus, gravity: &Gravity, age: u32) -> Option<PathPoint> {
        if self.crashed {
            return None;
        }
        let mut wanted = self.spacing;
        // A point inside a tick has used part of one of the ticks allowed.
        let last_tick = self.ticks + LONGEST_STEP - u32::from(self.left > 0.0);
        loop {
            let buried = self.buried.unwrap_or(0.0);
            if wanted < self.left - buried {
                self.left -= wanted;
                break;
            }
            if self.buried.is_some() || self.ticks == last_tick {
                (self.left, self.crashed) = (buried, self.buried.is_some());
                break;
            }
            wanted -= self.left;
            self.step(torus, gravity, self.ticks as i32 - age as i32);
        }
        let back = DT * self.left / self.moved.max(f32::MIN_POSITIVE);
        let time = self.ticks as f32 * DT - back;
        let position = self.body.flight.position - self.body.flight.velocity * back;
        position.is_finite().then_some(PathPoint { time, position })
    }

    #[inline(always)]
    fn step(&mut self, torus: Torus, gravity: &Gravity, ahead: i32) {
        let from = self.body.flight.position;
        self.body.step(gravity, ahead);
        let movement = self.body.flight.velocity * DT;
        self.ticks += 1;
        self.moved = movement.length();
        self.left = self.moved;
        let fastest = (gravity.moons().iter()).fold(0.0, |most, moon| moon.speed().max(most));
        self.clearance -= self.moved + fastest * DT;
        if self.clearance > 0.0 {
            return;
        }
        self.clearance = f32::INFINITY;
        for (well, shift) in sweep::wells(gravity, ahead, ahead + 1) {
            let (offset, reach) = (torus.delta(well.centre, from), well.radius + self.radius);
            let gap = offset.length() - reach - self.moved - fastest * DT;
            self.clearance = self.clearance.min(gap);
            if let Some(share) = sweep::touch(torus, offset, movement - shift, reach) {
                let buried = (1.0 - share) * self.moved;
                self.buried = Some(self.buried.map_or(buried, |other| other.max(buried)));
            }
        }
    }
}
