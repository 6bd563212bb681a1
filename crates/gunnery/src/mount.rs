//! A turret that takes time to turn, within an arc.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use deflection_host::Watched;
use deflection_motion::{Plane, turn_between};
use deflection_snapshot::Save;

use crate::FiringSolution3d;

/// The longest that a turret plans ahead, in seconds.
const LONGEST_WAIT: f32 = 30.0;
/// A shot from the edge of what the barrel can reach counts if it misses by less than this share
/// of the two radii.
const GRAZE: f32 = 0.9;
/// Any other shot counts if it misses by less than this share.
const SOLID_HIT: f32 = 0.5;

/// Limits how fast and how far a gun turns. Its solution is then for the first moment at which the
/// barrel can be on a line that hits, and says how long to wait for that.
///
/// Angles are in the frame of the gun's parent. In 2D a yaw of zero is along +x, and yaw is
/// anticlockwise. In 3D it is along −z, yaw is to the left and pitch is up. The plugins turn the barrel
/// and write it to the gun's `Transform`, so put the gun on an entity of its own. The barrel starts
/// where that `Transform` points, unless you say otherwise with [`pointing`](Self::pointing).
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
pub struct Mount {
    /// How fast the barrel turns, in radians a second. It turns in yaw and in pitch at once.
    pub turn_rate: f32,
    /// The angle to which the barrel has turned, in radians.
    #[cfg_attr(feature = "serde", serde(default))]
    pub yaw: f32,
    /// How far the barrel is raised; 3D only.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pitch: f32,
    /// For how many seconds it waits for a target to come within its arc or range, on top of the time
    /// of its longest turn.
    pub patience: f32,
    arc: Option<(f32, f32)>,
    elevation: Option<(f32, f32)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    base: Quat,
    #[cfg_attr(feature = "serde", serde(skip))]
    spin: Vec3,
    /// The scale of what it stands on, if that has one.
    #[cfg_attr(feature = "serde", serde(skip))]
    scale: Option<Vec3>,
    /// In a plugin, the length of a step. The barrel can still turn for that long before a shot that
    /// leaves now, and a shot can leave only at a whole number of them.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) step: f32,
}

/// The directions of forward, left and up in a mount's frame.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    forward: Vec3,
    left: Vec3,
    up: Vec3,
}

impl Axes {
    pub const FLAT: Self = Self {
        forward: Vec3::X,
        left: Vec3::Y,
        up: Vec3::Z,
    };
    pub const UPRIGHT: Self = Self {
        forward: Vec3::NEG_Z,
        left: Vec3::NEG_X,
        up: Vec3::Y,
    };

    fn rotation(self, angles: Vec2) -> Quat {
        Quat::from_axis_angle(self.up, angles.x) * Quat::from_axis_angle(self.left, -angles.y)
    }
}

/// How a mount asks for shots that leave after a wait.
pub(crate) struct Shots<A, J> {
    /// The shot that the aimer wants.
    pub aim: A,
    /// A function that judges a shot along another line.
    pub along: J,
    /// A miss by no more than this is a hit.
    pub reach: f32,
    /// How many waits to try.
    pub tries: usize,
}

impl Mount {
    /// A turret that can turn all the way round, and waits up to 3 s for a shot.
    pub const fn new(turn_rate: f32) -> Self {
        Self {
            turn_rate,
            yaw: 0.0,
            pitch: 0.0,
            patience: 3.0,
            arc: None,
            elevation: None,
            base: Quat::IDENTITY,
            spin: Vec3::ZERO,
            scale: None,
            step: 0.0,
        }
    }

    /// Keeps the yaw between two angles. The barrel never turns through the rest of the circle.
    #[must_use]
    pub fn with_arc(self, from: f32, to: f32) -> Self {
        let arc = Some((from.min(to), from.max(to))).filter(|(from, to)| to - from < TAU);
        Self { arc, ..self }
    }

    /// Keeps the pitch between two angles.
    #[must_use]
    pub fn with_elevation(self, from: f32, to: f32) -> Self {
        let elevation = Some((from.min(to), from.max(to)));
        Self { elevation, ..self }
    }

    /// Sets where the barrel points now.
    #[must_use]
    pub const fn pointing(self, yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, ..self }
    }

    /// Stands it on something that is turned by `rotation`, and turns about `spin` at that many radians
    /// a second. The plugins set this from the gun's parent.
    #[must_use]
    pub const fn on_base(self, rotation: Quat, spin: Vec3) -> Self {
        Self {
            base: rotation,
            spin,
            ..self
        }
    }

    /// Takes what it stands on from a gun that the game moves. The first time, it also takes where the gun points.
    pub(crate) fn stand_on(&mut self, axes: Axes, gun: &Watched, plane: Plane) {
        let in_plane = |rotation| plane.rotation().conjugate() * rotation * plane.rotation();
        let (rotation, spin) = (in_plane(gun.parent().0), plane.from_world(gun.parent().1));
        if self.step == 0.0 && self.yaw == 0.0 && self.pitch == 0.0 {
            let own = rotation.conjugate() * in_plane(gun.rotation()) * axes.forward;
            (self.yaw, self.pitch) = Self::new(0.0).angles(axes, own, 0.0).into();
        }
        *self = self.on_base(rotation, spin);
        self.scale = Some(
            (plane.from_world(gun.parent_scale()) * plane.from_world(Vec3::ONE))
                .map(|factor| if factor.is_normal() { factor } else { 1.0 }),
        );
    }

    /// The furthest ahead that it plans, in seconds.
    pub(crate) fn longest_wait(&self) -> f32 {
        let widest = self.arc.map_or(PI, |(from, to)| (to - from).max(PI));
        (widest / self.turn_rate.max(0.0) + self.patience.max(0.0)).min(LONGEST_WAIT)
    }

    /// The first shot that it can come round to. If there is none, it is one that misses, along the
    /// line within the arc that is nearest to what the aimer wants.
    pub(crate) fn come_round<A, J>(&self, axes: Axes, shots: Shots<A, J>) -> FiringSolution3d
    where
        A: Fn(f32) -> FiringSolution3d,
        J: Fn(f32, FiringSolution3d, Vec3) -> FiringSolution3d,
    {
        // The shot that can leave after this wait, and whether it is just what the aimer wants.
        let attempt = |wait: f32| {
            let wanted = (shots.aim)(wait);
            let angles = self.angles(axes, wanted.direction, wait);
            let possible = self.within_turn(self.within_arc(angles), wait + self.step);
            let is_wanted = possible == angles;
            let shot = if is_wanted {
                wanted
            } else {
                (shots.along)(wait, wanted, self.direction(axes, possible, wait))
            };
            let expects_hit = shot.expects_hit && wanted.expects_hit;
            (
                FiringSolution3d {
                    wait,
                    expects_hit,
                    ..shot
                },
                is_wanted,
            )
        };
        let hits_by = |shot: &FiringSolution3d, share: f32| {
            // Only a custom aimer promises a hit from out of reach, and its verdict stands.
            let is_graze =
                shot.miss_distance > share * shots.reach && shot.miss_distance <= shots.reach;
            shot.expects_hit && !is_graze
        };
        let solid = |(shot, is_wanted): &(_, bool)| *is_wanted && hits_by(shot, SOLID_HIT);
        let grazes = |(shot, _): &(_, bool)| hits_by(shot, GRAZE);

        let spacing = self.longest_wait() / shots.tries as f32;
        let (mut first_graze, mut nearest) = (None, (f32::INFINITY, 0.0));
        for wait in (0..=shots.tries).map(|n| n as f32 * spacing) {
            let tried = attempt(wait);
            if solid(&tried) {
                return self.soonest(tried.0, spacing, |wait| Some(attempt(wait)).filter(solid));
            }
            first_graze = first_graze.or(Some(tried.0).filter(|_| grazes(&tried)));
            if tried.0.miss_distance < nearest.0 {
                nearest = (tried.0.miss_distance, wait);
            }
        }
        // A brief chance may lie between two of the waits that were tried.
        let graze = first_graze.or_else(|| {
            let (mut best, mut step) = (attempt(nearest.1), spacing);
            for _ in 0..shots.tries.min(12) {
                step /= 2.0;
                for wait in [best.0.wait - step, best.0.wait + step] {
                    let other = attempt(wait.max(0.0));
                    if other.0.miss_distance < best.0.miss_distance {
                        best = other;
                    }
                }
            }
            grazes(&best).then_some(best.0)
        });
        if let Some(graze) = graze {
            return self.soonest(graze, spacing, |wait| Some(attempt(wait)).filter(grazes));
        }
        let wanted = (shots.aim)(0.0);
        let angles = self.within_arc(self.angles(axes, wanted.direction, 0.0));
        let turn = (angles - self.present()).abs().max_element();
        FiringSolution3d {
            wait: (turn / self.turn_rate.max(0.0) - self.step)
                .max(0.0)
                .min(self.longest_wait()),
            expects_hit: false,
            ..(shots.along)(0.0, wanted, self.direction(axes, angles, 0.0))
        }
    }

    /// Searches the `span` seconds before the shot that was `found`, for the earliest wait at which `good` gives one.
    fn soonest(
        &self,
        mut found: FiringSolution3d,
        span: f32,
        good: impl Fn(f32) -> Option<(FiringSolution3d, bool)>,
    ) -> FiringSolution3d {
        let mut early = (found.wait - span).max(0.0);
        for _ in 0..20 {
            if found.wait - early <= self.step / 2.0 {
                break;
            }
            let middle = early.midpoint(found.wait);
            match good(middle) {
                Some((shot, _)) => found = shot,
                None => early = middle,
            }
        }
        if self.step > 0.0 && found.wait > 0.0 {
            let whole = (found.wait / self.step).ceil() * self.step;
            found = good(whole).map_or(found, |(shot, _)| shot);
        }
        found
    }

    /// Turns the barrel for one step, towards where it must be to fire this shot.
    pub(crate) fn turn(&mut self, axes: Axes, direction: Vec3, wait: f32) {
        let wanted = self.within_arc(self.angles(axes, direction, wait));
        let angles = self.within_turn(wanted, self.step);
        if angles.is_finite() {
            let yaw = self.arc.map_or(turn_between(0.0, angles.x), |_| angles.x);
            (self.yaw, self.pitch) = (yaw, angles.y);
        }
    }

    /// The barrel's rotation in its parent's frame.
    pub(crate) fn rotation(&self, axes: Axes) -> Quat {
        axes.rotation(self.present())
    }

    /// Lines along the arc, from one end to the other, if it has one.
    #[cfg(feature = "gizmos")]
    pub(crate) fn across_arc(&self, axes: Axes) -> Option<impl Iterator<Item = Vec3>> {
        let (from, to) = self.arc?;
        let yaw = move |n| from.lerp(to, n as f32 / 32.0);
        Some((0..=32).map(move |n| self.direction(axes, Vec2::X * yaw(n), 0.0)))
    }

    fn base_after(&self, wait: f32) -> Quat {
        Quat::from_scaled_axis(self.spin * wait) * self.base
    }

    fn direction(&self, axes: Axes, angles: Vec2, wait: f32) -> Vec3 {
        (self.base_after(wait)
            * (axes.rotation(angles) * axes.forward * self.scale.unwrap_or(Vec3::ONE)))
        .normalize_or(axes.forward)
    }

    /// The yaw and pitch of a line in the world. The yaw is the one of its turns that the barrel would go to.
    fn angles(&self, axes: Axes, direction: Vec3, wait: f32) -> Vec2 {
        let local = self.base_after(wait).conjugate() * direction / self.scale.unwrap_or(Vec3::ONE);
        let level = Vec2::new(local.dot(axes.forward), local.dot(axes.left));
        let pitch = ops::atan2(local.dot(axes.up), level.length());
        Vec2::new(self.unwrapped(level.to_angle()), pitch)
    }

    fn unwrapped(&self, yaw: f32) -> f32 {
        let middle = self.arc.map_or(self.yaw, |(from, to)| from.midpoint(to));
        middle + turn_between(middle, yaw)
    }

    fn present(&self) -> Vec2 {
        self.within_arc(Vec2::new(self.unwrapped(self.yaw), self.pitch))
    }

    fn within_arc(&self, angles: Vec2) -> Vec2 {
        let arc = self.arc.unwrap_or((f32::MIN, f32::MAX));
        let elevation = self.elevation.unwrap_or((-FRAC_PI_2, FRAC_PI_2));
        (angles.max(Vec2::new(arc.0, elevation.0))).min(Vec2::new(arc.1, elevation.1))
    }

    fn within_turn(&self, angles: Vec2, seconds: f32) -> Vec2 {
        // The addition covers rounding, so that a barrel which is on a line counts as on it.
        let most = self.turn_rate.clamp(0.0, 1e9) * seconds + 1e-6;
        let most = if self.turn_rate == f32::INFINITY {
            TAU
        } else {
            most
        };
        angles.max(self.present() - most).min(self.present() + most)
    }
}
