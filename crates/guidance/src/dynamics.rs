//! How a torpedo responds to steering.

use bevy::math::Vec3;

use crate::finite;

/// How a torpedo moves, and the limit on its turning. It also sets the unit of
/// [`Advice::turn`](crate::Advice::turn).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dynamics {
    /// The speed that it settles at on a straight course.
    pub(crate) speed: f32,
    /// The largest turn that may be asked for: a torque if `by_torque`, else radians a second.
    pub(crate) limit: f32,
    /// The turn to ask for to settle at one radian a second.
    pub(crate) stiffness: f32,
    /// Seconds by which the velocity trails the heading.
    pub(crate) velocity_lag: f32,
    /// Seconds by which the spin trails the turn asked for.
    pub(crate) spin_lag: f32,
    /// Whether it is steered by a torque rather than a turn rate.
    pub(crate) by_torque: bool,
}

impl Dynamics {
    /// A torpedo that always flies along its heading at `speed`, and is steered by a turn rate of
    /// at most `turn_rate` radians a second.
    pub fn constant_speed(speed: f32, turn_rate: f32) -> Self {
        Self {
            speed: finite::size(speed),
            limit: finite::size(turn_rate),
            stiffness: 1.0,
            velocity_lag: 0.0,
            spin_lag: 0.0,
            by_torque: false,
        }
    }

    /// A torpedo with momentum, steered by a torque of at most `max_torque`:
    ///
    /// - d(velocity)/dt = `thrust` × heading − `drag` × velocity
    /// - d(spin)/dt = torque / `inertia` − `spin_drag` × spin
    ///
    /// The two drags and the inertia are taken to be at least 0.001.
    pub fn inertial(thrust: f32, drag: f32, inertia: f32, spin_drag: f32, max_torque: f32) -> Self {
        let [drag, inertia, spin_drag] =
            [drag, inertia, spin_drag].map(|value| finite::size(value).max(1e-3));
        Self {
            speed: finite::size(thrust / drag),
            limit: finite::size(max_torque),
            stiffness: inertia * spin_drag,
            velocity_lag: drag.recip(),
            spin_lag: spin_drag.recip(),
            by_torque: true,
        }
    }

    /// The fastest steady turn, in radians a second.
    pub(crate) fn turn_rate(&self) -> f32 {
        self.limit / self.stiffness
    }

    /// `turn`, scaled down to the limit if it is larger.
    pub(crate) fn limited(&self, turn: Vec3) -> Vec3 {
        // In 64 bits the square of a tiny turn does not vanish.
        let turn = finite::vector(turn).as_dvec3();
        turn.clamp_length_max(self.limit.into()).as_vec3()
    }
}
