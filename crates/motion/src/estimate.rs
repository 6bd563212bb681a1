//! How a body is thought to be moving, and where that leads.

use bevy::prelude::*;
use deflection_snapshot::Save;

use crate::{DT, Engine, Flight, Gravity, Intent, Vector};

/// The fastest that an acceleration is taken to fade or turn, in radians a second.
const FASTEST_CHANGE: f32 = 10.0;

/// A body's motion, as far as it is known.
///
/// Its acceleration is taken to go on fading and turning at the present rates. That is exact for a
/// body that coasts, falls, slows by linear drag or goes round a circle.
#[derive(Debug, Default, Clone, Copy, PartialEq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Estimate {
    position: Vec3,
    velocity: Vec3,
    acceleration: Vec3,
    /// The acceleration, a quarter of a turn on.
    sideways: Vec3,
    /// A complex number: in t seconds the acceleration is multiplied by e^(`change` × t).
    change: Vec2,
    /// The likely size of the error in the position, and in each of its first three derivatives.
    errors: [f32; 4],
    /// The seconds until it is likely to do something else, if there is reason to think that it will.
    pub(crate) changes_in: Option<f32>,
}

impl Estimate {
    /// A body whose position and steady velocity are known exactly.
    #[inline]
    pub fn new<V: Vector>(position: V, velocity: V) -> Self {
        Self {
            position: position.to_3d(),
            velocity: velocity.to_3d(),
            ..default()
        }
    }

    /// Gives it a steady acceleration.
    #[must_use]
    #[inline]
    pub fn with_acceleration(self, acceleration: impl Vector) -> Self {
        Self {
            acceleration: acceleration.to_3d(),
            sideways: Vec3::ZERO,
            change: Vec2::ZERO,
            ..self
        }
    }

    /// Returns this motion as it is seen from a point that is at `origin` now and keeps `velocity`.
    #[must_use]
    #[inline]
    pub fn relative_to<V: Vector>(self, origin: V, velocity: V) -> Self {
        Self {
            position: self.position - origin.to_3d(),
            velocity: self.velocity - velocity.to_3d(),
            ..self
        }
    }

    /// Returns this motion on other axes. `rotate` must be a rotation.
    #[must_use]
    pub fn turned(self, rotate: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            position: rotate(self.position),
            velocity: rotate(self.velocity),
            acceleration: rotate(self.acceleration),
            sideways: rotate(self.sideways),
            ..self
        }
    }

    /// Makes an estimate from a position and its first three derivatives, and the likely error in each.
    pub(crate) fn fitted(derivatives: [Vec3; 4], mut errors: [f32; 4]) -> Self {
        let [position, velocity, acceleration, jerk] = derivatives;
        let (along, size) = acceleration.normalize_and_length();
        let (mut change, mut sideways) = (Vec2::ZERO, Vec3::ZERO);
        if size > 0.0 {
            let across = jerk.reject_from_normalized(along);
            // An acceleration that grew for ever would soon be absurd, so growth only adds to the error.
            change = Vec2::new(jerk.dot(along).min(0.0), across.length()) / size;
            change = change.normalize_or_zero() * change.length().min(FASTEST_CHANGE);
            sideways = across.normalize_or_zero() * size;
        }
        errors[3] += jerk.distance(acceleration * change.x + sideways * change.y);
        Self {
            position,
            velocity,
            acceleration,
            sideways,
            change,
            errors,
            changes_in: None,
        }
    }

    /// The body's position at this instant.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Its velocity at this instant.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Its acceleration at this instant.
    #[inline]
    pub fn acceleration(&self) -> Vec3 {
        self.acceleration
    }

    /// Whether the acceleration neither fades nor turns.
    #[inline]
    pub fn is_steady(&self) -> bool {
        self.change == Vec2::ZERO
    }

    /// Its position and velocity in `seconds`.
    #[inline]
    pub fn at(&self, seconds: f32) -> (Vec3, Vec3) {
        let (mut gain, mut bend) = (self.acceleration, self.acceleration / 2.0);
        if !self.is_steady() {
            let [_, once, twice] = exponentials(self.change * seconds);
            (gain, bend) = (
                self.acceleration_times(once),
                self.acceleration_times(twice),
            );
        }
        (
            self.position + (self.velocity + bend * seconds) * seconds,
            self.velocity + gain * seconds,
        )
    }

    /// Returns the estimate as it will be in `seconds`, if nothing more is seen.
    #[must_use]
    pub fn after(&self, seconds: f32) -> Self {
        let (position, velocity) = self.at(seconds);
        let [factor, ..] = exponentials(self.change * seconds);
        Self {
            position,
            velocity,
            acceleration: self.acceleration_times(factor),
            sideways: self.acceleration_times(factor.perp()),
            change: self.change,
            errors: std::array::from_fn(|order| self.error(order, seconds)),
            changes_in: self.changes_in.map(|time| time - seconds),
        }
    }

    /// Returns the estimate `seconds` later, for a body that is then at `position`. It is `None` unless the body has no
    /// acceleration and is just where it was foreseen to be. Use it to spare a tracker the work of an observation.
    #[inline]
    pub fn coasted_to(&self, position: Vec3, seconds: f32) -> Option<Self> {
        let off = (position - self.position - self.velocity * seconds).abs();
        let rounding = 2.0 * f32::EPSILON * position.abs().max_element();
        (self.acceleration == Vec3::ZERO && off.max_element() <= rounding).then(|| Self {
            position,
            changes_in: self.changes_in.map(|time| (time - seconds).max(0.0)),
            ..*self
        })
    }

    /// Whether enough has been seen of the body to say where it is going.
    #[inline]
    pub fn is_known(&self) -> bool {
        self.errors[1] < 1e30
    }

    /// How far out [`at`](Self::at) is likely to be, from noise in what was seen: one standard
    /// deviation. It does not allow for the body changing what it is doing.
    #[inline]
    pub fn doubt(&self, seconds: f32) -> f32 {
        if self.errors == [0.0; 4] {
            0.0
        } else {
            self.error(0, seconds)
        }
    }

    /// Whether it can be counted on to carry on for this long. It cannot if it has lately been changing
    /// course more often than that, or if reports of it have stopped.
    #[inline]
    pub fn is_trusted_for(&self, seconds: f32) -> bool {
        self.changes_in.is_none_or(|time| seconds <= time)
    }

    /// Returns this motion in the XY plane, as a craft that holds whatever thrust `gravity` does not
    /// explain.
    #[inline]
    pub fn flight(&self, gravity: &Gravity) -> Flight {
        let (position, acceleration) = (self.position.xy(), self.acceleration.xy());
        let thrust = acceleration - gravity.pull(position);
        Flight::new(position, self.velocity.xy() - acceleration * (DT / 2.0)).piloted(
            Engine::new(thrust.length(), 0.0),
            if thrust == Vec2::ZERO {
                0.0
            } else {
                thrust.to_angle()
            },
            Intent::new(0.0, 1.0),
        )
    }

    /// The fourth derivative of the position.
    pub(crate) fn snap(&self) -> Vec3 {
        self.acceleration_times(self.change.rotate(self.change))
    }

    #[inline]
    fn acceleration_times(&self, factor: Vec2) -> Vec3 {
        self.acceleration * factor.x + self.sideways * factor.y
    }

    #[inline]
    fn error(&self, order: usize, seconds: f32) -> f32 {
        let terms = self.errors[order..].iter().enumerate().rev();
        let sum = terms.fold(0.0, |sum, (power, error)| {
            error + sum * seconds / (power + 1) as f32
        });
        sum.min(f32::MAX)
    }
}

/// For a complex z: e^z, (e^z − 1) / z and (e^z − 1 − z) / z².
#[inline]
fn exponentials(z: Vec2) -> [Vec2; 3] {
    if z.length_squared() < 0.25 {
        let series = |sum: Vec2, n: f32| Vec2::X + z.rotate(sum) / n;
        let twice = [8.0, 7.0, 6.0, 5.0, 4.0, 3.0]
            .into_iter()
            .fold(Vec2::X, series)
            / 2.0;
        let once = Vec2::X + z.rotate(twice);
        return [Vec2::X + z.rotate(once), once, twice];
    }
    let inverse = Vec2::new(z.x, -z.y) / z.length_squared();
    let whole = Vec2::from_angle(z.y) * ops::exp(z.x);
    let once = inverse.rotate(whole - Vec2::X);
    [whole, once, inverse.rotate(once - Vec2::X)]
}
