#![doc = include_str!("../README.md")]

mod any_body;
#[cfg(feature = "gizmos")]
mod gizmos;
mod grid;
mod known;
pub mod marks;
mod named;
mod plugin;
mod reports;
mod sight;
mod space;
mod targeting;
mod track;
mod watched;

#[cfg(feature = "gizmos")]
pub use gizmos::{DeflectionGizmos, DeflectionGizmosPlugin, ShowGizmos};
pub use known::{KnownVelocity, Waypoints};
pub use plugin::{HostPlugin, WatchSystems};
pub use targeting::{ChoosesTarget, LineOfFire, Priority, Targetable, TargetingPlugin};
pub use watched::{Radius, Watched};

#[doc = include_str!("../GUIDE.md")]
pub mod guide {}

/// What each of the four crates re-exports, so that a game needs only that one crate. `Torus` and
/// `Gravity` are left inside `motion`, since Bevy and Avian have those names in their preludes.
#[doc(hidden)]
pub mod prelude {
    pub use deflection_motion::{
        self as motion, BodyId, Estimate, Observation, Plane, Target, TickSet, Tracker, Well,
        headless_app,
    };

    pub use crate::{
        ChoosesTarget, HostPlugin, KnownVelocity, LineOfFire, Priority, Radius, Targetable,
        TargetingPlugin, WatchSystems, Watched, Waypoints, guide,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{DeflectionGizmos, DeflectionGizmosPlugin, ShowGizmos};
}

/// What the four plugins are built from. It is not for games, and may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::{GizmoPen, add_drawing};
    pub use crate::{
        any_body::{AnyBody, AnyBodyItem},
        known::Leg,
        plugin::{connect, needs, schedule, watch},
        sight::{Motion, Sensor, SensorItem, Sight},
        space::{Space, Step},
    };

    /// Logs a warning, the first time that this line is reached.
    #[macro_export]
    #[doc(hidden)]
    macro_rules! warn_once {
        ($($message:tt)+) => {
            ::bevy::utils::once!($crate::internal::log::warn!($($message)+))
        };
    }
    pub use log;
}
