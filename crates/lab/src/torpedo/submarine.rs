//! The scripted submarine that the torpedo chases. A unit is 10 ft, and z is up.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_6, PI, TAU};

use bevy::math::{Vec2, Vec3};

/// Seconds in a step of the study.
pub(super) const DT: f32 = 0.02;
/// The water's drag on both boats.
pub(super) const DRAG: f32 = 0.3;
/// A torpedo hits within this distance of the submarine's axis.
pub(super) const REACH: f32 = 3.7;
/// The axis runs this far each way from the centre.
pub(super) const HALF_LENGTH: f32 = 27.0;

const THRUST: f32 = 1.5;
/// How fast it turns and pitches, in radians a second.
const YAW_RATE: f32 = 0.08;
const PITCH_RATE: f32 = 0.05;
/// The depths at which it turns back when it is changing depth.
const FLOOR: f32 = -70.0;
const CEILING: f32 = -20.0;

/// The evasions in use. At most one of `corkscrew` and `zigzag` is set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Script {
    pub corkscrew: bool,
    pub depth: bool,
    pub zigzag: bool,
}

pub(super) struct Submarine {
    pub position: Vec3,
    pub velocity: Vec3,
    pub heading: Vec3,
    script: Script,
    /// Radians anticlockwise from north, which is +y.
    yaw: f32,
    pitch: f32,
    turning_left: bool,
    diving: bool,
}

impl Submarine {
    /// A submarine that is at rest and level, pointing `yaw` radians anticlockwise from north, within ±π.
    pub fn new(script: Script, position: Vec3, yaw: f32) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            heading: direction(yaw, 0.0),
            script,
            yaw,
            pitch: 0.0,
            turning_left: true,
            diving: true,
        }
    }

    pub fn step(&mut self) {
        if self.script.corkscrew {
            self.yaw = (self.yaw - YAW_RATE * DT + PI).rem_euclid(TAU) - PI;
        }
        if self.script.zigzag {
            if self.yaw.abs() > FRAC_PI_3 {
                self.turning_left = self.yaw < 0.0;
            }
            let side = if self.turning_left { 1.0 } else { -1.0 };
            self.yaw += side * YAW_RATE * DT;
        }
        if self.script.depth {
            if !(FLOOR..=CEILING).contains(&self.position.z) {
                self.diving = self.position.z > CEILING;
            }
            let wanted = if self.diving { -FRAC_PI_6 } else { FRAC_PI_6 };
            self.pitch += (wanted - self.pitch).clamp(-PITCH_RATE * DT, PITCH_RATE * DT);
        }
        self.heading = direction(self.yaw, self.pitch);
        self.velocity = (self.velocity + self.heading * (THRUST * DT)) * (1.0 - DRAG * DT);
        self.position += self.velocity * DT;
    }

    /// How far `point` is from its axis.
    pub fn distance(&self, point: Vec3) -> f32 {
        let offset = point - self.position;
        let along = offset.dot(self.heading).clamp(-HALF_LENGTH, HALF_LENGTH);
        offset.distance(self.heading * along)
    }
}

fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let slope = Vec2::from_angle(pitch);
    (Vec2::from_angle(yaw + FRAC_PI_2) * slope.x).extend(slope.y)
}
