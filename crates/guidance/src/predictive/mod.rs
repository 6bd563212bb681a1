//! The `predictive` law: fit the target, forecast it, try plans against the forecast, fly the best.
//!
//! It plans in rounds, and between them steers by feedback on the chosen plan.

mod attitude;
mod controller;
mod forecast;
mod model;
mod search;
mod trial;

use bevy::math::Vec3;
use deflection_snapshot::Save;

use self::{
    controller::{AttackPlan, Controller, TorpedoState},
    forecast::TargetForecast,
    model::TargetModel,
    search::Search,
};
use crate::{Advice, Memory, Request};

pub(crate) fn steer(request: &Request, memory: &mut Memory) -> Advice {
    memory.predictive.steer(request)
}

/// The law's state between steps.
#[derive(Debug, Default, Clone, Save)]
pub(crate) struct PredictiveLaw {
    model: TargetModel,
    forecast: TargetForecast,
    plan: AttackPlan,
    /// The offset to the chased image at the last step.
    image: Vec3,
    /// When the plan's trial passed the target, in seconds from the forecast.
    arrival: f32,
    /// Seconds since the forecast.
    age: f32,
    rounds: u32,
}

impl PredictiveLaw {
    /// Returns one step's advice, whose turn is not yet limited.
    fn steer(&mut self, request: &Request) -> Advice {
        self.image = request.image_near(self.image);
        self.age += request.dt;
        if let (Some(acceleration), None) = (request.target_acceleration, request.estimate) {
            self.model.observe(request, acceleration);
        }
        // The second observation is the first that shows an acceleration.
        if self.rounds < 2 || self.age >= self.forecast.step {
            self.replan(request);
        }
        let controller = Controller {
            dynamics: request.dynamics,
            forecast: &self.forecast,
            stall: self.age + request.stall,
        };
        // Positioning the torpedo relative to the real target corrects the aim for the forecast's
        // error so far.
        let mut state = TorpedoState::of(request);
        state.position = self.plan.image + self.forecast.point(self.age, 0.0) - self.image;
        let turn = controller.turn(&mut self.plan, &state, self.age, request.dt);

        let time_to_go = (self.arrival - self.age).max(0.0);
        let aim = controller.aim(&self.plan, self.age + time_to_go) - state.position;
        Advice {
            turn: turn * request.dynamics.stiffness,
            image: self.image,
            aim,
            miss: aim - request.velocity * time_to_go,
            time_to_go,
        }
    }

    fn replan(&mut self, request: &Request) {
        match &request.estimate {
            Some(estimate) => self
                .forecast
                .follow(estimate, request.half_length, step(request)),
            None => self.forecast.refresh(request, &self.model, step(request)),
        }
        let controller = Controller {
            dynamics: request.dynamics,
            forecast: &self.forecast,
            stall: request.stall,
        };
        let held = AttackPlan {
            image: self.image,
            opening: self.plan.opening - self.age,
            meeting: self.plan.meeting - self.age,
            ..self.plan
        };
        let (plan, pass) = Search::run(&controller, request, held, self.rounds);
        (self.plan, self.image, self.arrival) = (plan, plan.image, pass.time);
        self.age = 0.0;
        self.rounds = self.rounds.wrapping_add(1);
    }
}

/// Seconds in a step of a trial, and between rounds. It is the time to turn a tenth of a radian, so
/// a forecast spans two full circles, but a far target stretches it to stay within the horizon.
fn step(request: &Request) -> f32 {
    let dynamics = request.dynamics;
    let to_turn = (0.1 / dynamics.turn_rate()).clamp(0.05, 1.0);
    let to_arrive = request.image_near(Vec3::ZERO).length() / dynamics.speed.max(1e-6);
    // An estimate changes all the time, so plans that rest on one go stale sooner.
    let share = if request.estimate.is_some() {
        0.45
    } else {
        1.0
    };
    (to_turn.max((to_arrive / 40.0).min(10.0)) * share).max(request.dt)
}
