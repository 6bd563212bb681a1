//! A planner's answer, and the controls that fly it.

use deflection_motion::{DT, Intent, turn_between};
use deflection_snapshot::Save;

/// A burn starts once the nose is within this many radians of its heading.
const ALIGNED: f32 = 0.25;

/// Turn to a heading, thrust along it for a time, then coast. The default is to coast.
#[derive(Debug, Default, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy::reflect::Reflect))]
pub struct Decision {
    /// Where to point, in radians anticlockwise from +x. It means nothing once `burn` is zero.
    pub heading: f32,
    /// The seconds of full thrust that are left. They do not run down during the turn.
    pub burn: f32,
    /// Whether the burn is one that steers clear of another body.
    pub giving_way: bool,
}

impl Decision {
    /// A burn of `seconds` along `heading`. It is a coast unless both are finite and the time is
    /// positive.
    pub fn new(heading: f32, seconds: f32) -> Self {
        if !(heading.is_finite() && seconds.is_finite() && seconds > 0.0) {
            return Self::default();
        }
        Self {
            heading,
            burn: seconds,
            giving_way: false,
        }
    }

    /// The controls for one tick of a craft that points along `heading` and turns at `turn_rate`
    /// radians a second. What they burn is taken off [`burn`](Self::burn).
    #[inline]
    pub fn steer(&mut self, heading: f32, turn_rate: f32) -> Intent {
        self.steer_for(heading, turn_rate, DT)
    }

    /// Returns the controls for a step of `dt` seconds. Use it in place of [`steer`](Self::steer) if
    /// your steps are not ticks.
    #[inline]
    pub fn steer_for(&mut self, heading: f32, turn_rate: f32, dt: f32) -> Intent {
        if dt <= 0.0 || self.burn <= 0.0 {
            return Intent::default();
        }
        let error = turn_between(heading, self.heading);
        let most = (turn_rate * dt).max(0.0);
        let turn = (error / most).clamp(-1.0, 1.0);
        let aligned = error.abs() - most <= ALIGNED;
        let burnt = if aligned { self.burn.min(dt) } else { 0.0 };
        self.burn -= burnt;
        self.giving_way &= self.burn > 0.0;
        Intent::new(if turn.is_nan() { 0.0 } else { turn }, burnt / dt)
    }

    /// The seconds of turning before the burn starts; enormous if the craft cannot turn.
    pub(crate) fn delay(&self, heading: f32, turn_rate: f32) -> f32 {
        (turn_between(heading, self.heading).abs() - ALIGNED).max(0.0) / turn_rate.max(1e-6)
    }

    /// Whether the two lead to the same path.
    pub(crate) fn flies_as(&self, other: &Self) -> bool {
        self.burn == other.burn && (self.burn <= 0.0 || self.heading == other.heading)
    }
}
