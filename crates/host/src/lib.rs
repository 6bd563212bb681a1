#![doc = include_str!("../README.md")]

mod any_body;
#[cfg(feature = "gizmos")]
mod gizmos;
pub mod marks;
mod named;
mod plugin;
mod sight;
mod space;
mod watched;

#[cfg(feature = "gizmos")]
pub use gizmos::{DeflectionGizmos, DeflectionGizmosPlugin, ShowGizmos};
pub use plugin::{HostPlugin, WatchSystems};
pub use watched::{Radius, Watched};

/// What each of the four crates re-exports, so that a game needs only that one crate. `Torus` and
/// `Gravity` are left inside `motion`, since Bevy and Avian have those names in their preludes.
#[doc(hidden)]
pub mod prelude {
    pub use deflection_motion::{
        self as motion, BodyId, Estimate, Observation, Target, TickSet, Tracker, Well, headless_app,
    };

    #[cfg(feature = "gizmos")]
    pub use crate::{DeflectionGizmos, DeflectionGizmosPlugin, ShowGizmos};
    pub use crate::{HostPlugin, Radius, WatchSystems, Watched};
}

/// What the four plugins are built from. It is not for games, and may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::{GizmoPen, add_drawing};
    pub use crate::{
        any_body::{AnyBody, AnyBodyItem},
        plugin::{connect, needs, watch},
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
