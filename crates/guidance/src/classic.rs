//! The six laws of the 2021 comparison at github.com/cckolon/torpedo-evasion.
//!
//! Their constants are that comparison's. Each formula gives a torque, and has its own conversion
//! to a turn rate for a torpedo of constant speed.

use bevy::math::{Vec3, ops};

use crate::{Advice, Memory, Request, finite};

/// Beyond this range `intercept` ignores the target's acceleration.
const INTERCEPT_RANGE: f32 = 303.0;

/// The turn rate of `pn2d` at constant speed, over the rate of the bearing.
const BEARING_GAIN: f32 = 3.0;

/// A turn of less than this many radians in a step is lost in the rounding of a heading.
const NO_TURN: f32 = 2.5e-7;
/// The sine of the angle within which a target is dead astern, and the cosine of that within which it
/// is ahead again.
const DEAD_ASTERN: f32 = 1e-4;
const AHEAD_AGAIN: f32 = 0.99;

pub(crate) fn naive(request: &Request, memory: &mut Memory) -> Advice {
    Encounter::new(request).steer(Encounter::naive, memory)
}

pub(crate) fn leading(request: &Request, memory: &mut Memory) -> Advice {
    Encounter::new(request).steer(Encounter::leading, memory)
}

pub(crate) fn intercept(request: &Request, memory: &mut Memory) -> Advice {
    Encounter::new(request).steer(Encounter::intercept, memory)
}

pub(crate) fn pn2d(request: &Request, memory: &mut Memory) -> Advice {
    Encounter::new(request).steer(Encounter::pn2d, memory)
}

pub(crate) fn pn3d(request: &Request, memory: &mut Memory) -> Advice {
    Encounter::new(request).steer(Encounter::pn3d, memory)
}

pub(crate) fn pn3d_improved(request: &Request, memory: &mut Memory) -> Advice {
    Encounter::new(request).steer(Encounter::pn3d_improved, memory)
}

/// The geometry that all six start from.
pub(crate) struct Encounter<'a> {
    request: &'a Request,
    offset: Vec3,
    relative_velocity: Vec3,
    time_to_go: f32,
    miss: Vec3,
}

impl<'a> Encounter<'a> {
    pub fn new(request: &'a Request) -> Self {
        let offset = request.image_near(Vec3::ZERO);
        // These laws take the torpedo to be going where it points, even when it slides.
        let own_velocity = request.heading * request.velocity.length();
        let relative_velocity = request.target_velocity - own_velocity;
        // The source's floor of 0.1 would swamp an encounter that is measured in large units.
        let floor = (0.01 * offset.length() * request.dynamics.speed).clamp(1e-30, 0.1);
        let closing = relative_velocity.dot(offset).abs().max(floor);
        let time_to_go = finite::size(offset.length_squared() / closing);
        Self {
            request,
            offset,
            relative_velocity,
            time_to_go,
            miss: offset + relative_velocity * time_to_go,
        }
    }

    #[inline]
    fn steer(&self, law: impl Fn(&Self) -> Advice, memory: &mut Memory) -> Advice {
        self.unless_stuck(law(self), &mut memory.is_turning_round)
    }

    fn naive(&self) -> Advice {
        self.point_at(self.offset)
    }

    fn leading(&self) -> Advice {
        self.point_at(self.lead())
    }

    fn intercept(&self) -> Advice {
        let acceleration = self.request.target_acceleration();
        if self.offset.length() > INTERCEPT_RANGE {
            return self.leading();
        }
        self.point_at(self.lead() + acceleration * (self.time_to_go * self.time_to_go / 2.0))
    }

    fn pn2d(&self) -> Advice {
        let heading = self.request.heading;
        let flat = self.offset.truncate();
        let sweep = flat.perp_dot(self.relative_velocity.truncate());
        let bearing_rate = sweep / flat.length_squared().max(1e-12);
        let (yaw, climb) = if self.request.dynamics.by_torque {
            let pitch = ops::asin(heading.z.clamp(-1.0, 1.0)).to_degrees();
            let climb = (self.offset.z - pitch / 2.0).clamp(-20.0, 20.0) / 10.0;
            (bearing_rate.to_degrees(), climb)
        } else {
            // That rule for the depth is in the source's units. The elevation's rate has none.
            let (outward, level) = flat.normalize_and_length();
            let motion = self.relative_velocity;
            let rise = level * motion.z - self.offset.z * outward.dot(motion.truncate());
            let elevation_rate = rise / self.offset.length_squared().max(1e-12);
            (bearing_rate * BEARING_GAIN, elevation_rate * BEARING_GAIN)
        };
        let climb = heading.cross(Vec3::Z).normalize_or_zero() * climb;
        self.advice(Vec3::Z * yaw + climb, self.lead())
    }

    fn pn3d(&self) -> Advice {
        let time = self.time_to_go.max(0.1);
        self.cancel_miss(time * time)
    }

    fn pn3d_improved(&self) -> Advice {
        self.cancel_miss(self.time_to_go.max(0.1))
    }

    /// With its target dead astern and falling behind, none of the six has a side to turn to, and it
    /// would fly off for ever. Such a torpedo turns left until the target is ahead again.
    /// `is_turning_round` carries that from one step to the next.
    fn unless_stuck(&self, advice: Advice, is_turning_round: &mut bool) -> Advice {
        let Request {
            heading,
            dynamics,
            dt,
            ..
        } = *self.request;
        let toward = self.offset.normalize_or_zero();
        let (ahead, aside) = (heading.dot(toward), heading.cross(toward));
        let is_dead_astern = ahead < 0.0 && aside.length() < DEAD_ASTERN;
        let turn = dynamics.limited(advice.turn).length() / dynamics.stiffness * dt;
        let is_leaving = self.relative_velocity.dot(self.offset) >= 0.0;
        *is_turning_round |= is_dead_astern && is_leaving && turn < NO_TURN;
        *is_turning_round &= ahead < AHEAD_AGAIN;
        if !*is_turning_round {
            return advice;
        }
        let left = Vec3::Z
            .reject_from_normalized(heading)
            .normalize_or(Vec3::Y);
        let axis = if is_dead_astern {
            left
        } else {
            aside.normalize_or(left)
        };
        self.advice(axis * dynamics.limit, self.offset)
    }

    pub fn lead(&self) -> Vec3 {
        self.offset + self.request.target_velocity * self.time_to_go
    }

    pub fn point_at(&self, aim: Vec3) -> Advice {
        let direction = finite::vector(aim).normalize_or_zero();
        let axis = self.request.heading.cross(direction);
        let effort = (10.0 * ops::asin(axis.length().min(1.0))).min(1.0);
        self.advice(self.share(axis.normalize_or_zero() * effort), aim)
    }

    fn cancel_miss(&self, divisor: f32) -> Advice {
        let request = self.request;
        let sideways = request.heading.cross(self.miss * (request.gain / divisor));
        let turn = if request.dynamics.by_torque {
            sideways
        } else {
            sideways / request.dynamics.speed.max(1e-6)
        };
        self.advice(turn, self.lead())
    }

    /// At constant speed, an effort with no unit is a share of the limit.
    fn share(&self, effort: Vec3) -> Vec3 {
        if self.request.dynamics.by_torque {
            effort
        } else {
            effort * self.request.dynamics.limit
        }
    }

    pub fn advice(&self, turn: Vec3, aim: Vec3) -> Advice {
        Advice {
            turn,
            image: self.offset,
            aim,
            miss: self.miss,
            time_to_go: self.time_to_go,
        }
    }
}
