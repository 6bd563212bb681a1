//! Where a body will be.

use bevy::prelude::*;

use crate::{DT, Estimate, Flight, Gravity, Intent, TICK_RATE, ticks};

/// A body's future if its pilot keeps the controls as they are: its position at every tick, by
/// the simulation's own steps. Positions are not wrapped, so the path has no jumps.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    // Never fewer than two.
    points: Vec<Vec2>,
    top_speed: f32,
    top_acceleration: f32,
    crashes: bool,
}

/// A body at rest at the origin.
impl Default for Path {
    fn default() -> Self {
        Self::predict(Flight::new(Vec2::ZERO, Vec2::ZERO), 0.0, Gravity::NONE, 0.0)
    }
}

impl Path {
    /// No path looks further ahead than this many seconds.
    pub const HORIZON: f32 = 60.0;

    /// The next `seconds` of a body of this `radius`. It ends early on a well's surface.
    pub fn predict(flight: Flight, radius: f32, gravity: &Gravity, seconds: f32) -> Self {
        let mut path = Self {
            points: Vec::new(),
            top_speed: 0.0,
            top_acceleration: 0.0,
            crashes: false,
        };
        path.refresh(flight, radius, gravity, seconds);
        path
    }

    /// Replaces this path with a new prediction, reusing its memory. Use it in place of
    /// [`predict`](Self::predict) in every tick.
    pub fn refresh(&mut self, flight: Flight, radius: f32, gravity: &Gravity, seconds: f32) {
        self.refresh_steered(flight, radius, gravity, seconds, |_| flight.intent);
    }

    /// Replaces this path with a prediction for a pilot who changes the controls. `controls` gives
    /// them for each tick from now.
    #[inline]
    pub fn refresh_steered(
        &mut self,
        mut flight: Flight,
        radius: f32,
        gravity: &Gravity,
        seconds: f32,
        controls: impl Fn(u32) -> Intent,
    ) {
        let steps = ticks(seconds.min(Self::HORIZON)).max(1);
        self.points.clear();
        self.points.reserve(steps as usize + 1);
        self.points.push(flight.position);
        self.crashes = false;
        let (mut speed_squared, mut change_squared) = (0.0_f32, 0.0_f32);
        for step in 0..steps {
            let before = flight.velocity;
            flight.intent = controls(step);
            flight.step_after(gravity, step as i32);
            self.points.push(flight.position);
            speed_squared = speed_squared.max(flight.velocity.length_squared());
            if step > 0 {
                change_squared = change_squared.max(flight.velocity.distance_squared(before));
            }
            if gravity.touches_surface_after(flight.position, radius, step as i32 + 1) {
                self.crashes = true;
                break;
            }
        }
        self.top_speed = speed_squared.sqrt();
        self.top_acceleration = change_squared.sqrt() / DT;
    }

    /// Makes it the next `seconds` of an estimate, in the XY plane. Among wells, the body is taken to
    /// hold whatever thrust their pull does not explain.
    pub fn follow(&mut self, estimate: &Estimate, radius: f32, gravity: &Gravity, seconds: f32) {
        if !gravity.wells().is_empty() {
            return self.refresh(estimate.flight(gravity), radius, gravity, seconds);
        }
        self.points.clear();
        (self.top_speed, self.crashes) = (0.0, false);
        for step in 0..=ticks(seconds.min(Self::HORIZON)).max(1) {
            let (position, velocity) = estimate.at(step as f32 * DT);
            self.points.push(position.xy());
            self.top_speed = self.top_speed.max(velocity.length());
        }
        self.top_acceleration = estimate.acceleration().length();
    }

    /// The position now and after each tick.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The seconds from now to the last point.
    pub fn seconds(&self) -> f32 {
        (self.points.len() - 1) as f32 * DT
    }

    /// Whether it ends on a well's surface.
    pub fn crashes(&self) -> bool {
        self.crashes
    }

    /// The highest speed along it.
    pub fn top_speed(&self) -> f32 {
        self.top_speed
    }

    /// The highest acceleration along it.
    pub fn top_acceleration(&self) -> f32 {
        self.top_acceleration
    }

    /// The position and velocity at any time. Past either end the body goes straight on.
    #[inline]
    pub fn at(&self, seconds: f32) -> (Vec2, Vec2) {
        let steps = seconds * TICK_RATE as f32;
        let index = (steps as u32).min(self.points.len() as u32 - 2);
        let from = self.points[index as usize];
        let step = self.points[index as usize + 1] - from;
        (
            from + step * (steps - index as f32),
            step * TICK_RATE as f32,
        )
    }
}
