//! Obstacles' paths, cut into the steps of a trial.

use bevy::prelude::*;

use super::{STEPS, horizon};
use crate::{Forecast, PlanRequest};

/// Obstacles are followed for this many steps. Later than that, everyone will have decided again.
pub(super) const TRAFFIC_STEPS: usize = 14;

/// Where a body is at the start of each step.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Course {
    /// The seconds in a step.
    step: f32,
    pub(super) places: [Vec2; TRAFFIC_STEPS + 1],
    pub(super) radius: f32,
    /// When it meets a surface; infinite if it does not.
    pub(super) crash: f32,
}

impl Course {
    /// Cuts a body's path into steps of this many seconds; `None` if it has no path.
    pub(super) fn of(body: &Forecast, step: f32) -> Option<Self> {
        let mut places = [Vec2::ZERO; TRAFFIC_STEPS + 1];
        for (index, place) in places.iter_mut().enumerate() {
            *place = body.roughly_at(index as f32 * step)?;
        }
        Some(Self {
            step,
            places,
            radius: body.radius,
            crash: body.impact().map_or(f32::INFINITY, |impact| impact.time),
        })
    }
}

/// The courses that have been needed in this tick. In a crowd, many decisions need each.
pub(crate) struct Courses(Vec<Option<Box<Course>>>);

impl Courses {
    pub fn new(bodies: usize) -> Self {
        Self(vec![None; bodies])
    }

    /// Notes that a body has a new path.
    pub fn forget(&mut self, body: usize) {
        self.0[body] = None;
    }

    /// The courses of these bodies, in the steps that the request's trials take.
    pub fn of<'a>(
        &mut self,
        bodies: &[usize],
        path: impl Fn(usize) -> &'a Forecast,
        request: &PlanRequest,
    ) -> Vec<&Course> {
        let step = horizon(request) / STEPS as f32;
        for &body in bodies {
            if self.0[body]
                .as_ref()
                .is_none_or(|course| course.step != step)
            {
                self.0[body] = Course::of(path(body), step).map(Box::new);
            }
        }
        let mut courses = Vec::with_capacity(bodies.len());
        courses.extend(bodies.iter().filter_map(|&body| self.0[body].as_deref()));
        courses
    }
}
