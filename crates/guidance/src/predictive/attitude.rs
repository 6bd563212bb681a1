//! Predicts the target's yaw and pitch: each goes on at its present rate, and reverses where it
//! has reversed before.

use bevy::math::{Vec2, ops};

use super::model::{Oscillation, STILL_RATE, TargetModel};

/// A climb or dive with no known end is expected to level off after this many seconds.
const LONGEST_CLIMB: f32 = 20.0;

/// The nose's compass course.
pub(super) struct Yaw {
    course: Vec2,
    /// Its ends are measured from the present course.
    yaw_swing: Oscillation,
    turned: f32,
    /// The turn that it makes in one step.
    rotation: Vec2,
    step: f32,
    seconds_left: f32,
}

impl Yaw {
    pub fn new(model: &TargetModel, step: f32) -> Self {
        let rate = model.yaw.value;
        let Oscillation { low, high, .. } = model.yaw_swing.measured_from(model.bearing);
        Self {
            course: model.nose.truncate().normalize_or(Vec2::X),
            // An end that it has already gone past is ignored.
            yaw_swing: Oscillation {
                rate,
                low: low.filter(|low| *low < 0.01),
                high: high.filter(|high| *high > -0.01),
            },
            turned: 0.0,
            rotation: Vec2::from_angle(rate * step),
            step,
            seconds_left: model.yaw.expected_life(),
        }
    }

    /// The unit course after one more step.
    pub fn advance(&mut self) -> Vec2 {
        if self.seconds_left > 0.0 {
            self.seconds_left -= self.step;
            let halfway = self.turned + self.yaw_swing.rate * self.step / 2.0;
            if self.yaw_swing.turns_back(halfway) {
                self.rotation.y = -self.rotation.y;
            }
            self.turned += self.yaw_swing.rate * self.step;
            self.course = self.rotation.rotate(self.course);
        }
        self.course
    }
}

/// The nose's angle above the level.
pub(super) struct Pitch {
    angle: f32,
    slope: Vec2,
    /// The angle that it is turning towards, in radians.
    goal: f32,
    steepest: f32,
    /// Its ends are measured from the present height.
    pitch_swing: Oscillation,
    step: f32,
    /// Seconds spent at the goal.
    held: f32,
}

impl Pitch {
    pub fn new(model: &TargetModel, step: f32) -> Self {
        let angle = ops::asin(model.nose.z.clamp(-1.0, 1.0));
        let steepest = ops::asin(model.steepest.min(1.0));
        let pitching = model.pitch.abs() >= STILL_RATE;
        Self {
            angle,
            slope: Vec2::from_angle(angle),
            goal: if pitching {
                steepest.copysign(model.pitch)
            } else {
                angle
            },
            steepest,
            pitch_swing: model.pitch_swing.measured_from(model.height),
            step,
            held: 0.0,
        }
    }

    /// The cosine and sine of the angle after one more step, in the middle of which the target is
    /// `height` above where it is now.
    pub fn advance(&mut self, height: f32) -> Vec2 {
        if self.pitch_swing.turns_back(height) {
            (self.goal, self.held) = (self.steepest.copysign(self.pitch_swing.rate), 0.0);
        } else if self.held > LONGEST_CLIMB && self.pitch_swing.end_ahead().is_none() {
            self.goal = 0.0;
        }
        if self.angle == self.goal {
            self.held += self.step;
        } else {
            let most = self.pitch_swing.rate.abs() * self.step;
            self.angle = self.goal.min(self.angle + most).max(self.angle - most);
            self.slope = Vec2::from_angle(self.angle);
        }
        self.slope
    }
}
