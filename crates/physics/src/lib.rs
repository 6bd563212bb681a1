#![doc = include_str!("../README.md")]

mod body;
mod contacts;
mod movement;
mod outline;
mod rays;
mod solver;
mod tick;

use bevy::prelude::*;
use deflection_snapshot::RegisterState;

pub use bevy_rapier2d::prelude::{
    CoefficientCombineRule, ColliderMassProperties, Damping, ExternalImpulse, FixedJointBuilder,
    Friction, ImpulseJoint, LockedAxes, PrismaticJointBuilder, Restitution, RevoluteJointBuilder,
    RigidBody, RopeJointBuilder, Sensor, SpringJointBuilder, Velocity,
};
pub use body::{Body, Flying, FlyingItem};
pub use contacts::Contact;
pub use deflection_motion::{
    BodyId, DT, Engine, Flight, Gravity, Heading, Intent, MAX_SPEED, Moon, Path, SolverSystems,
    TICK_RATE, Target, TickSet, Torus, Weightless, Well, headless_app, ticks, turn_between,
};
pub use movement::OnRail;
pub use outline::Outline;
pub use rays::{RayHit, Rays};
pub use solver::PassThrough;
pub use tick::Tick;

/// Moves and wraps every [`Body`], reports its contacts, and has Rapier's solver settle those of
/// dynamic bodies. It runs in `FixedUpdate`, and sets the fixed timestep to 60 Hz.
pub struct PhysicsPlugin {
    torus: Torus,
    wells: Vec<Well>,
    moons: Vec<Moon>,
}

impl PhysicsPlugin {
    /// An arena with no gravity.
    pub fn new(torus: Torus) -> Self {
        Self {
            torus,
            wells: Vec::new(),
            moons: Vec::new(),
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
                solver::plugin,
            ));
    }
}
