//! Chooses a plan. Each round tries a few, and starts from the winner of the last.

use std::f32::consts::PI;

use bevy::math::{Vec2, Vec3};

use super::{
    helm::{Helm, Plan, State},
    trial::{self, Pass},
};
use crate::Request;

/// The most new plans in a round, and the most small changes.
const MOST_TRIES: u32 = 8;
/// So that the torpedo does not dither, a plan for another image or with a new opening must cost
/// less than this share of the best.
const OTHER_IMAGE: f32 = 0.9;
const OTHER_OPENING: f32 = 0.97;

/// One round.
pub(super) struct Search<'a> {
    helm: &'a Helm<'a>,
    request: &'a Request,
    best: Plan,
    pass: Pass,
}

impl<'a> Search<'a> {
    /// The best plan found in round number `round`, and its pass.
    pub fn run(helm: &'a Helm, request: &'a Request, held: Plan, round: u32) -> (Plan, Pass) {
        let pass = Pass {
            cost: f32::INFINITY,
            time: 0.0,
        };
        let mut search = Self {
            helm,
            request,
            best: held,
            pass,
        };
        search.consider(held, 1.0);
        search.try_images();
        // The longer a round lasts the more it tries, which keeps the mean cost of a step level.
        let tries = ((helm.forecast.step / request.dt / 3.0) as u32).clamp(1, MOST_TRIES);
        let first = round.wrapping_mul(tries);
        let dice = || (0..tries).map(|index| scatter(first.wrapping_add(index)));
        dice().for_each(|dice| search.explore(dice));
        dice().for_each(|dice| search.refine(dice));
        (search.best, search.pass)
    }

    /// Goes straight for each of the nine images round the nearest.
    fn try_images(&mut self) {
        let nearest = self.request.image_near(Vec3::ZERO);
        let size = self.request.torus.size();
        let laps = |side: f32| {
            [0.0, -side, side]
                .into_iter()
                .take(if side > 0.0 { 3 } else { 1 })
        };
        for (x, y) in laps(size.x).flat_map(|x| laps(size.y).map(move |y| (x, y))) {
            let image = nearest + Vec3::new(x, y, 0.0);
            let margin = if image.distance(self.best.image) < 1.0 {
                1.0
            } else {
                OTHER_IMAGE
            };
            let plan = Plan {
                image,
                opening: 0.0,
                ..self.best
            };
            self.consider(self.timed(plan), margin);
        }
    }

    /// Tries a new opening and a new point of the hull. Courses near the present one come up most.
    fn explore(&mut self, dice: Vec3) {
        let ahead = self.request.heading.truncate().normalize_or(Vec2::X);
        let longest = self.pass.cost.min(self.helm.forecast.horizon() * 0.4);
        let plan = Plan {
            course: Vec2::from_angle(PI * dice.x * dice.x.abs()).rotate(ahead),
            opening: longest * (dice.y + 1.0) / 2.0,
            station: dice.z,
            ..self.best
        };
        self.consider(self.timed(plan), OTHER_OPENING);
    }

    /// Tries a change to the best so far: at most 0.3 rad in the course, a fifth of the time to go
    /// in the opening and a quarter of the hull in the station, and usually much less.
    fn refine(&mut self, dice: Vec3) {
        let best = self.best;
        let course = match best.opening > 0.0 {
            true => best.course,
            false => self.request.heading.truncate().normalize_or(Vec2::X),
        };
        let dice = dice * dice.abs();
        let plan = Plan {
            course: Vec2::from_angle(0.3 * dice.x).rotate(course),
            opening: best.opening.max(0.0) + dice.y * self.pass.time * 0.2,
            station: (best.station + dice.z * 0.5).clamp(-1.0, 1.0),
            ..best
        };
        self.consider(plan, 1.0);
    }

    /// The plan with its time of meeting worked out afresh.
    fn timed(&self, mut plan: Plan) -> Plan {
        let state = State::of(self.request);
        plan.meeting = self.helm.stall;
        for _ in 0..4 {
            self.helm.solve(&mut plan, &state, 0.0);
        }
        plan
    }

    /// Takes the plan if it costs less than `margin` times the best.
    fn consider(&mut self, plan: Plan, margin: f32) {
        if let Some(pass) = trial::fly(self.helm, self.request, plan, self.pass.cost * margin) {
            (self.best, self.pass) = (plan, pass);
        }
    }
}

/// Point `index` of a sequence that fills the cube from −1 to 1 evenly: Roberts's R3.
fn scatter(index: u32) -> Vec3 {
    const STRIDES: [u32; 3] = [0xD1B5_4A33, 0xABC9_8389, 0x8CB9_2BA7];
    let share = |stride: u32| stride.wrapping_mul(index).cast_signed() as f32 / i32::MAX as f32;
    Vec3::from_array(STRIDES.map(share))
}
