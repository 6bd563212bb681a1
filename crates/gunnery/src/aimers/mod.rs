//! The aimers by name. To add one, write its file and give it a line in the table.

mod arcade;
mod deadeye;
mod direct;
mod fixed_lead;
mod iterative;
mod random;
mod sweep;

use std::sync::Arc;

use bevy::prelude::*;
use deflection_host::{named_methods, warn_once};
use deflection_snapshot::Save;

use crate::{AimRequest, FiringSolution};

named_methods! {
    /// A way of choosing where to shoot. Give one to a [`Gun`](crate::Gun), or call
    /// [`aim`](Self::aim) yourself.
    #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Save)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
    #[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
    pub enum Aimer: fn(&AimRequest) -> FiringSolution {
        /// Shoots in a random direction.
        Random = "random" => random::aim,
        /// Where the target is, to the nearest 5.625°.
        Arcade = "arcade" => arcade::aim,
        /// Where the target is.
        Direct = "direct" => direct::aim,
        /// Where the target will be in 1.5 s.
        FixedLead = "fixed-lead" => fixed_lead::aim,
        /// Where the target will be when a shot could reach the place where it is now.
        OneStep = "one-step" => iterative::aim_once,
        /// `OneStep`'s correction, repeated: three times unless the request says otherwise.
        #[default]
        Iterative = "iterative" => iterative::aim,
        /// The best of the target's positions at every hundredth of a second of the missile's life.
        Sweep = "sweep" => sweep::aim,
        /// The earliest true intercept, over the target's real path and every image of it.
        Deadeye = "deadeye" => deadeye::aim;
        /// The label for an aimer of your own: see [`CustomAimer`]. By itself it is `Direct`.
        Custom = "custom" => missing,
        /// `Deadeye`, on the course that the target's habits lead to. In your own game it needs nothing more, and
        /// learns from the target's [`Movements`](crate::Movements). On `deflection_physics`, see [`Learner`](crate::Learner).
        Learner = "learner" => learner,
    }
    pub struct UnknownAimer("aimer");
}

impl Aimer {
    /// Aims. If there is no intercept, the solution is the aimer's best attempt.
    #[inline]
    pub fn aim(self, request: &AimRequest) -> FiringSolution {
        request.aim_with(self.function())
    }

    /// Where it aims before its first pass and after each one, for drawing. An aimer that
    /// makes no passes gives nothing.
    pub fn passes(self, request: &AimRequest) -> impl Iterator<Item = Vec2> {
        let points = match self {
            Self::OneStep => 2,
            Self::Iterative => usize::from(request.passes) + 1,
            _ => 0,
        };
        (0..points).map(move |passes| iterative::iterate(request, passes as u8))
    }
}

/// The aimer itself is `deadeye`. The plugin gives it the path of the learner's guess.
fn learner(request: &AimRequest) -> FiringSolution {
    FiringSolution {
        aimer: Aimer::Learner,
        ..Aimer::Deadeye.aim(request)
    }
}

fn missing(request: &AimRequest) -> FiringSolution {
    warn_once!("a gun with `Aimer::Custom` and no `CustomAimer` aims straight at its target");
    direct::aim(request)
}

/// Aims a [`Gun`](crate::Gun) by a function of your own, in place of its [`Aimer`]. The request has the
/// target's entity and path, and the gravity. The plugin trusts the `expects_hit` that you return, so set that yourself
/// if you have a model of your own.
///
/// ```
/// use deflection_gunnery::{Aimer, CustomAimer};
///
/// let half_a_second_ahead = CustomAimer::new(|request| {
///     let (position, _) = request.target_at(0.5);
///     request.shot_at(Aimer::Custom, position)
/// });
/// ```
#[derive(Component, Clone)]
pub struct CustomAimer(pub(crate) Arc<dyn Fn(&AimRequest) -> FiringSolution + Send + Sync>);

impl CustomAimer {
    /// Makes the component from a function that turns a request into a solution.
    pub fn new(aim: impl Fn(&AimRequest) -> FiringSolution + Send + Sync + 'static) -> Self {
        Self(Arc::new(aim))
    }
}
