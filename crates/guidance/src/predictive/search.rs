//! Chooses a plan. Each round tries a few, and starts from the winner of the last.

use std::f32::consts::PI;

use bevy::math::{Vec2, Vec3};

use super::{
    controller::{AttackPlan, Controller, TorpedoState},
    trial::{self, Pass},
};
use crate::Request;

/// The most new plans in a round, and the most small changes.
const MAX_TRIES: u32 = 8;
/// So that the torpedo does not keep switching, a plan for another image or with a new opening
/// must cost less than this share of the best.
const NEW_IMAGE_MARGIN: f32 = 0.9;
const NEW_OPENING_MARGIN: f32 = 0.97;
/// Where the target's heading is only guessed, the torpedo strikes this close to its middle.
const GUESSED_STATION: f32 = 0.25;

/// One round of the search, and its best plan so far.
pub(super) struct Search<'a> {
    controller: &'a Controller<'a>,
    request: &'a Request,
    best: AttackPlan,
    pass: Pass,
}

impl<'a> Search<'a> {
    /// The best plan found in round number `round`, and its pass.
    pub fn run(
        controller: &'a Controller,
        request: &'a Request,
        held: AttackPlan,
        round: u32,
    ) -> (AttackPlan, Pass) {
        let pass = Pass {
            cost: f32::INFINITY,
            time: 0.0,
        };
        let mut search = Self {
            controller,
            request,
            best: held,
            pass,
        };
        search.consider(held, 1.0);
        search.try_images();
        // The longer a round lasts the more it tries, which keeps the mean cost of a step constant.
        let tries = ((controller.forecast.step / request.dt / 3.0) as u32).clamp(1, MAX_TRIES);
        let first = round.wrapping_mul(tries);
        let sample = || (0..tries).map(|index| quasi_random(first.wrapping_add(index)));
        sample().for_each(|sample| search.explore(sample));
        sample().for_each(|sample| search.refine(sample));
        (search.best, search.pass)
    }

    /// Goes straight for each of the nine images round the nearest.
    fn try_images(&mut self) {
        let nearest = self.request.image_near(Vec3::ZERO);
        let size = self.request.torus.size();
        // Images are a whole side apart.
        let same_image = if size == Vec2::ZERO {
            1.0
        } else {
            (size.max_element() / 256.0).min(1.0)
        };
        for lap in self.request.torus.image_offsets() {
            let image = nearest + lap.extend(0.0);
            let margin = if image.distance(self.best.image) < same_image {
                1.0
            } else {
                NEW_IMAGE_MARGIN
            };
            let plan = AttackPlan {
                image,
                opening: 0.0,
                ..self.best
            };
            self.consider(self.timed(plan), margin);
        }
    }

    /// Tries a new opening and a new point of the hull. Courses near the present one come up most.
    fn explore(&mut self, sample: Vec3) {
        let ahead = self.request.heading.truncate().normalize_or(Vec2::X);
        let longest = self.pass.cost.min(self.controller.forecast.horizon() * 0.4);
        let plan = AttackPlan {
            course: Vec2::from_angle(PI * sample.x * sample.x.abs()).rotate(ahead),
            opening: longest * (sample.y + 1.0) / 2.0,
            station: sample.z,
            ..self.best
        };
        self.consider(self.timed(plan), NEW_OPENING_MARGIN);
    }

    /// Tries a change to the best so far: at most 0.3 rad in the course, a fifth of the time to go
    /// in the opening and a quarter of the hull in the station, and usually much less.
    fn refine(&mut self, sample: Vec3) {
        let best = self.best;
        let course = if best.opening > 0.0 {
            best.course
        } else {
            self.request.heading.truncate().normalize_or(Vec2::X)
        };
        let sample = sample * sample.abs();
        let plan = AttackPlan {
            course: Vec2::from_angle(0.3 * sample.x).rotate(course),
            opening: best.opening.max(0.0) + sample.y * self.pass.time * 0.2,
            station: (best.station + sample.z * 0.5).clamp(-1.0, 1.0),
            ..best
        };
        self.consider(plan, 1.0);
    }

    /// The plan with its time of meeting worked out afresh.
    fn timed(&self, mut plan: AttackPlan) -> AttackPlan {
        let state = TorpedoState::of(self.request);
        plan.meeting = self.controller.stall;
        for _ in 0..4 {
            self.controller.solve(&mut plan, &state, 0.0);
        }
        plan
    }

    /// Takes the plan if it costs less than `margin` times the best.
    fn consider(&mut self, plan: AttackPlan, margin: f32) {
        let most = if self.request.estimate.is_some() {
            GUESSED_STATION
        } else {
            1.0
        };
        let plan = AttackPlan {
            station: plan.station.clamp(-most, most),
            ..plan
        };
        if let Some(pass) = trial::fly(self.controller, self.request, plan, self.pass.cost * margin)
        {
            (self.best, self.pass) = (plan, pass);
        }
    }
}

/// Point `index` of a sequence that fills the cube from −1 to 1 evenly: Roberts's R3.
fn quasi_random(index: u32) -> Vec3 {
    const STRIDES: [u32; 3] = [0xD1B5_4A33, 0xABC9_8389, 0x8CB9_2BA7];
    let share = |stride: u32| stride.wrapping_mul(index).cast_signed() as f32 / i32::MAX as f32;
    Vec3::from_array(STRIDES.map(share))
}
