//! The arena and the clock, whoever keeps them.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_motion::{Gravity, Plane, TICK_RATE, Torus};

use crate::plugin::Host;

/// One run of the plugins' schedule.
#[derive(Debug, Default, Clone, Copy)]
pub struct Step {
    /// Its length. It is zero while the game is paused.
    pub seconds: f32,
    /// How many sixtieths of a second ended in it. Paths and timers count in those.
    pub ticks: u32,
    /// Its number, which goes up by one with each step.
    pub number: u64,
}

#[derive(Resource, Default)]
pub(crate) struct Clock {
    step: Step,
    /// The part of a tick that has not been counted yet.
    spare: f64,
}

pub(crate) fn count_step(time: Option<Res<Time>>, mut clock: ResMut<Clock>) {
    let seconds = time.map_or(0.0, |time| time.delta_secs_f64());
    let due = clock.spare + seconds * f64::from(TICK_RATE);
    let ticks = due.round();
    clock.spare = due - ticks;
    clock.step = Step {
        seconds: seconds as f32,
        ticks: ticks as u32,
        number: clock.step.number + 1,
    };
}

/// Reads the arena, its gravity and the clock. None of their resources has to be there.
#[derive(SystemParam)]
pub struct Space<'w> {
    torus: Option<Res<'w, Torus>>,
    gravity: Option<Res<'w, Gravity>>,
    plane: Option<Res<'w, Plane>>,
    host: Res<'w, Host>,
    clock: Res<'w, Clock>,
    #[cfg(feature = "physics")]
    tick: Option<Res<'w, deflection_physics::Tick>>,
}

impl Space<'_> {
    /// The arena.
    #[inline]
    pub fn torus(&self) -> Torus {
        self.torus.as_deref().copied().unwrap_or(Torus::UNBOUNDED)
    }

    /// The plane of the 2D plugins. Bodies are read on its axes.
    #[inline]
    pub fn plane(&self) -> Plane {
        self.plane.as_deref().copied().unwrap_or_default()
    }

    /// The arena's wells and moons.
    #[inline]
    pub fn gravity(&self) -> &Gravity {
        self.gravity.as_deref().unwrap_or(Gravity::NONE)
    }

    /// The image of `point` that lies in the game's own arena, wherever that has its corner.
    pub fn wrap(&self, point: Vec2) -> Vec2 {
        self.host.origin + self.torus().wrap(point - self.host.origin)
    }

    /// The step that is being run.
    #[inline]
    pub fn step(&self) -> Step {
        self.physics_step().unwrap_or(self.clock.step)
    }

    /// Whether `PhysicsPlugin` moves the bodies, so that every step is exactly one tick.
    #[inline]
    pub fn has_our_physics(&self) -> bool {
        self.physics_step().is_some()
    }

    #[inline]
    fn physics_step(&self) -> Option<Step> {
        #[cfg(feature = "physics")]
        if let Some(tick) = &self.tick {
            return Some(Step {
                seconds: deflection_motion::DT,
                ticks: 1,
                number: tick.0,
            });
        }
        None
    }
}
