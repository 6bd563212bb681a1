//! Brings a player's ship back only when it will not be hit at once.
//!
//! A [`ShipMaker`] that has been asked for a ship announces it with [`ShipReady`] on the first tick
//! when all of these hold:
//!
//! 1. its delay has passed;
//! 2. there is no [`BlocksSpawn::Enemy`];
//! 3. there is no [`BlocksSpawn::Shot`];
//! 4. no [`BlocksSpawn::Hazard`] has its centre within the clearance of the spot;
//! 5. no hazard's present course touches a ship left alone there within the lookahead.
//!
//! When only 4 or 5 has held it back for `patience` seconds, it takes the nearest spot where both
//! hold. If there is none it takes the best, and asks for a shield. Under gravity the ship starts
//! in a circular orbit, and courses curve.
//!
//! While another player's ship is in play, set [`ShipMaker::has_company`], which bounds the wait.
//!
//! The geometry needs no `App`:
//!
//! ```
//! use bevy::math::Vec2;
//! use deflection_physics::{Flight, Torus};
//! use deflection_spawn_safety::{Hazard, Hold, Site, Survey};
//!
//! let torus = Torus::new(Vec2::splat(1024.0));
//! let survey = Survey::new(Site::new(torus.centre(), 12.0), torus);
//! let rock = Hazard::new(Flight::new(Vec2::new(300.0, 512.0), Vec2::new(150.0, 0.0)), 48.0);
//! assert_eq!(survey.danger(torus.centre(), &rock), Some(Hold::OnCourse));
//!
//! let refuge = survey.nearest_safe_spot(&[rock]).position;
//! assert_eq!(survey.danger(refuge, &rock), None);
//! ```

mod maker;
mod survey;

pub use maker::{BlocksSpawn, Hold, ShipMaker, ShipReady, SpawnSafetyPlugin};
pub use survey::{Hazard, Site, Spot, Survey};
