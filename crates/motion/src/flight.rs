//! How a craft moves. The simulation and every prediction take their steps from here.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{DT, Gravity, lanes::One};

/// No engine or gravity drives a body faster than this, in world units a second.
pub const MAX_SPEED: f32 = 30_000.0;

/// A spin of fewer radians a second than this stops. Damping alone would never quite end it.
const LEAST_SPIN: f32 = 1e-6;

/// The signed turn from heading `from` to heading `to`, the short way: within ±π.
#[inline]
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// Where a body points, in radians anticlockwise from +x. `deflection_physics` turns this, and leaves
/// the rotation of the body's `Transform` alone.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Heading(pub f32);

/// What a pilot asks of a craft in one tick. A player, a script and a planner all write this.
#[derive(Component, Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Intent {
    /// The share of the turn rate, from −1 (clockwise) to 1.
    pub turn: f32,
    /// The share of full thrust, from 0 to 1.
    pub thrust: f32,
    /// Buttons pressed in this tick, one bit each. The game gives them their meaning.
    pub buttons: u32,
}

impl Intent {
    /// Turning and thrusting, with no button pressed.
    pub fn new(turn: f32, thrust: f32) -> Self {
        Self {
            turn,
            thrust,
            buttons: 0,
        }
    }
}

/// A craft's thrust, turn rate, drag and top speed.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[require(Heading, Intent)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Engine {
    /// The acceleration along the heading at full thrust, in world units a second squared.
    pub thrust: f32,
    /// The radians a second at which it turns at full turn.
    pub turn_rate: f32,
    /// Friction: dv/dt = thrust − drag × v.
    pub drag: f32,
    /// The limit on speed, in world units a second.
    pub top_speed: f32,
}

impl Engine {
    /// An engine with no drag and no top speed of its own.
    pub const fn new(thrust: f32, turn_rate: f32) -> Self {
        Self {
            thrust,
            turn_rate,
            drag: 0.0,
            top_speed: MAX_SPEED,
        }
    }

    /// Sets the friction, which slows the craft by this share of its speed each second.
    #[must_use]
    pub const fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Sets the limit on speed, in world units a second.
    #[must_use]
    pub const fn with_top_speed(self, top_speed: f32) -> Self {
        Self { top_speed, ..self }
    }
}

/// All that decides where a body goes if its pilot keeps the controls as they are.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Flight {
    /// Where it is, in world units. [`step`](Self::step) does not wrap it, so a course has no jumps.
    pub position: Vec2,
    /// The velocity of its last step, which under acceleration is half a tick behind `position`.
    pub velocity: Vec2,
    /// Where it points, in radians.
    pub heading: f32,
    /// The radians a second at which it is spinning, besides any turn that its pilot makes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub spin: f32,
    /// Friction on the spin: d(spin)/dt = −`spin_damping` × spin.
    #[cfg_attr(feature = "serde", serde(default))]
    pub spin_damping: f32,
    /// Its thrust, turn rate, drag and top speed.
    pub engine: Engine,
    /// The controls that are held.
    pub intent: Intent,
    /// Whether it ignores gravity.
    pub weightless: bool,
}

impl Flight {
    /// A body with no engine.
    pub fn new(position: Vec2, velocity: Vec2) -> Self {
        Self {
            position,
            velocity,
            heading: 0.0,
            spin: 0.0,
            spin_damping: 0.0,
            engine: Engine::new(0.0, 0.0),
            intent: Intent::default(),
            weightless: false,
        }
    }

    /// Gives it an engine, a heading and a pilot's controls.
    #[must_use]
    pub fn piloted(self, engine: Engine, heading: f32, intent: Intent) -> Self {
        Self {
            engine,
            heading,
            intent,
            ..self
        }
    }

    /// Advances one tick, exactly as the simulation does: turn, accelerate, then move.
    #[inline]
    pub fn step(&mut self, gravity: &Gravity) {
        self.step_after(gravity, 0);
    }

    /// Takes the step that begins this many ticks from now, when any moons have moved on. Use it to
    /// look ahead.
    #[inline(always)]
    pub fn step_after(&mut self, gravity: &Gravity, ticks: i32) {
        self.accelerate_after(gravity, ticks);
        self.position += self.velocity * DT;
    }

    /// The first part of a step, for a physics engine that does the moving: turn and accelerate.
    #[inline]
    pub fn accelerate(&mut self, gravity: &Gravity) {
        self.accelerate_after(gravity, 0);
    }

    #[inline(always)]
    fn accelerate_after(&mut self, gravity: &Gravity, ticks: i32) {
        let Self { engine, intent, .. } = *self;
        if intent.turn != 0.0 {
            self.turn(intent.turn.clamp(-1.0, 1.0) * engine.turn_rate * DT);
        }
        if self.spin != 0.0 {
            self.spin /= 1.0 + self.spin_damping.max(0.0) * DT;
            if self.spin.abs() < LEAST_SPIN {
                self.spin = 0.0;
            }
            self.turn(self.spin * DT);
        }
        if intent.thrust > 0.0 {
            let thrust = intent.thrust.min(1.0) * engine.thrust;
            self.velocity += Vec2::from_angle(self.heading) * (thrust * DT);
        }
        if !self.weightless {
            self.velocity += gravity.pull_after(self.position, ticks) * DT;
        }
        if engine.drag > 0.0 {
            // Without this the compiler divides in every step, and then picks.
            std::hint::cold_path();
            self.velocity /= 1.0 + engine.drag * DT;
        }
        let top_speed = engine.top_speed.clamp(0.0, MAX_SPEED);
        self.velocity = One::splat(self.velocity).within_speed(top_speed).into();
    }

    #[inline(always)]
    fn turn(&mut self, radians: f32) {
        self.heading += radians;
        if !(0.0..TAU).contains(&self.heading) {
            self.heading = self.heading.rem_euclid(TAU);
        }
    }
}
