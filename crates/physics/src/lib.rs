//! A wrapping 2D arena for Bevy games.
//!
//! [`PhysicsPlugin`] has Rapier move every [`Body`] at a fixed 60 Hz, wraps it round the
//! [`Torus`], and reports each [`Contact`], across edges and corners and at any speed. How a craft
//! moves is written once, in [`Flight`], so a predicted [`Path`] is the one that is then flown.
//!
//! Lengths are world units, times are seconds and angles are radians, anticlockwise from +x.
//!
//! ```
//! use bevy::prelude::*;
//! use deflection_physics::{Body, BodyId, PhysicsPlugin, Torus, headless_app};
//!
//! let mut app = headless_app(1);
//! app.add_plugins(PhysicsPlugin::new(Torus::new(Vec2::splat(1024.0))));
//! let rock = Body::new(BodyId(1), 48.0).at(Vec2::new(1020.0, 0.0), Vec2::new(600.0, 0.0));
//! let rock = app.world_mut().spawn(rock).id();
//! app.update(); // Bevy's first update runs no tick.
//! app.update();
//! assert_eq!(app.world().get::<Transform>(rock).unwrap().translation.x, 6.0);
//! ```

mod body;
mod contacts;
mod flight;
mod gravity;
mod movement;
mod path;
mod tick;
mod torus;

use bevy::prelude::*;

pub use bevy_rapier2d::prelude::Velocity;
pub use body::{Body, BodyId, Target};
pub use contacts::Contact;
pub use flight::{Engine, Flight, Flying, FlyingItem, Heading, Intent, MAX_SPEED, turn_between};
pub use gravity::{Gravity, Weightless, Well};
pub use path::Path;
pub use tick::{DT, TICK_RATE, Tick, TickSet, headless_app, ticks};
pub use torus::Torus;

/// Moves and wraps every [`Body`], and reports its contacts, in `FixedUpdate` at 60 Hz.
///
/// It adds Rapier's plugin itself, and sets the fixed timestep.
pub struct PhysicsPlugin {
    torus: Torus,
    wells: Vec<Well>,
}

impl PhysicsPlugin {
    /// An arena with no gravity.
    pub fn new(torus: Torus) -> Self {
        Self {
            torus,
            wells: Vec::new(),
        }
    }

    /// Adds a source of gravity.
    #[must_use]
    pub fn with_well(mut self, well: Well) -> Self {
        self.wells.push(well);
        self
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.torus)
            .insert_resource(Gravity::new(self.torus, self.wells.iter().copied()))
            .add_plugins((tick::plugin, movement::plugin, contacts::plugin));
    }
}
