//! Guesses how the target's nose will move: it goes on as it is, and turns back where it has
//! turned back before.

use bevy::math::{Vec2, ops};

use super::track::{STILL, Swing, Track};

/// A climb or dive with no known end is expected to level off after this many seconds.
const LONGEST_CLIMB: f32 = 20.0;

/// The nose's compass course.
pub(super) struct Yaw {
    course: Vec2,
    /// Its ends are measured from the present course.
    weave: Swing,
    turned: f32,
    /// One step's turn.
    rotation: Vec2,
    step: f32,
    seconds_left: f32,
}

impl Yaw {
    pub fn new(track: &Track, step: f32) -> Self {
        let rate = track.yaw.value;
        let Swing { low, high, .. } = track.weave.measured_from(track.bearing);
        Self {
            course: track.nose.truncate().normalize_or(Vec2::X),
            // An end that it has already gone past says nothing.
            weave: Swing {
                rate,
                low: low.filter(|low| *low < 0.01),
                high: high.filter(|high| *high > -0.01),
            },
            turned: 0.0,
            rotation: Vec2::from_angle(rate * step),
            step,
            seconds_left: track.yaw.expected_life(),
        }
    }

    /// The unit course after one more step.
    pub fn advance(&mut self) -> Vec2 {
        if self.seconds_left > 0.0 {
            self.seconds_left -= self.step;
            let halfway = self.turned + self.weave.rate * self.step / 2.0;
            if self.weave.turns_back(halfway) {
                self.rotation.y = -self.rotation.y;
            }
            self.turned += self.weave.rate * self.step;
            self.course = self.rotation.rotate(self.course);
        }
        self.course
    }
}

/// The nose's angle above the level.
pub(super) struct Pitch {
    angle: f32,
    slope: Vec2,
    /// The angle that it is making for.
    goal: f32,
    steepest: f32,
    /// Its ends are measured from the present height.
    porpoise: Swing,
    step: f32,
    /// Seconds spent at the goal.
    held: f32,
}

impl Pitch {
    pub fn new(track: &Track, step: f32) -> Self {
        let angle = ops::asin(track.nose.z.clamp(-1.0, 1.0));
        let steepest = ops::asin(track.steepest.min(1.0));
        let pitching = track.pitch.abs() >= STILL;
        Self {
            angle,
            slope: Vec2::from_angle(angle),
            goal: if pitching {
                steepest.copysign(track.pitch)
            } else {
                angle
            },
            steepest,
            porpoise: track.porpoise.measured_from(track.height),
            step,
            held: 0.0,
        }
    }

    /// The cosine and sine of the angle after one more step, in the middle of which the target is
    /// `height` above where it is now.
    pub fn advance(&mut self, height: f32) -> Vec2 {
        if self.porpoise.turns_back(height) {
            (self.goal, self.held) = (self.steepest.copysign(self.porpoise.rate), 0.0);
        } else if self.held > LONGEST_CLIMB && self.porpoise.end_ahead().is_none() {
            self.goal = 0.0;
        }
        if self.angle == self.goal {
            self.held += self.step;
        } else {
            let most = self.porpoise.rate.abs() * self.step;
            self.angle = self.goal.min(self.angle + most).max(self.angle - most);
            self.slope = Vec2::from_angle(self.angle);
        }
        self.slope
    }
}
