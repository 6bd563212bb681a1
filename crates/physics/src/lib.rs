#![doc = include_str!("../README.md")]

mod body;
mod bounce;
mod contacts;
mod movement;
mod outline;
mod rapier;
mod rays;
mod tick;

use bevy::prelude::*;
use deflection_snapshot::RegisterState;

pub use bevy_rapier2d::prelude::Velocity;
pub use body::{Body, Flying, FlyingItem};
pub use bounce::bounce;
pub use contacts::Contact;
pub use deflection_motion::{
    BodyId, DT, Engine, Flight, Gravity, Heading, Intent, MAX_SPEED, Moon, Path, TICK_RATE, Target,
    TickSet, Torus, Weightless, Well, headless_app, ticks, turn_between,
};
pub use movement::OnRail;
pub use outline::Outline;
pub use rays::{RayHit, Rays};
pub use tick::Tick;

/// Moves and wraps every [`Body`], and reports its contacts, in `FixedUpdate` at 60 Hz.
///
/// It sets the fixed timestep, and adds Rapier's plugin unless it is [`stateless`](Self::stateless).
pub struct PhysicsPlugin {
    torus: Torus,
    wells: Vec<Well>,
    moons: Vec<Moon>,
    steps_rapier: bool,
}

impl PhysicsPlugin {
    /// An arena with no gravity.
    pub fn new(torus: Torus) -> Self {
        Self {
            torus,
            wells: Vec::new(),
            moons: Vec::new(),
            steps_rapier: true,
        }
    }

    /// Adds a source of gravity.
    #[must_use]
    pub fn with_well(mut self, well: Well) -> Self {
        self.wells.push(well);
        self
    }

    /// Adds a source of gravity that moves. For contacts with it, spawn a body with [`OnRail`].
    #[must_use]
    pub fn with_moon(mut self, moon: Moon) -> Self {
        self.moons.push(moon);
        self
    }

    /// Leaves out Rapier's plugin, and with it Rapier's copy of every body. Bodies move and touch
    /// just the same, a tick is faster, and a `deflection_snapshot` snapshot holds all the state
    /// that there is. Rapier's own colliders, joints and dynamic bodies then do nothing.
    #[must_use]
    pub fn stateless(mut self) -> Self {
        self.steps_rapier = false;
        self
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let gravity = Gravity::new(self.torus, self.wells.iter().copied());
        app.insert_resource(self.torus)
            .insert_resource(gravity.with_moons(self.moons.iter().copied()))
            .register_resource_state::<Gravity>()
            .add_plugins((
                tick::plugin,
                body::plugin,
                movement::plugin,
                contacts::plugin,
            ));
        if self.steps_rapier {
            app.add_plugins(rapier::plugin);
        } else {
            app.add_systems(FixedUpdate, movement::translate.in_set(movement::Translate));
        }
    }
}
