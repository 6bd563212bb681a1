//! The plane that a 2D game is played in.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::prelude::*;

/// Where in the world the 2D plugins work. Their `Vec2`s are on its two axes, and their angles go from the
/// first axis towards the second.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq, deflection_snapshot::Save)]
pub enum Plane {
    /// A `Vec2` is x and y, as with Bevy's 2D camera.
    #[default]
    Xy,
    /// A `Vec2` is x and z: the ground of a 3D world.
    Xz,
}

impl Plane {
    /// A vector of the world on the plane's axes. Its z is how far it is off the plane.
    #[inline]
    pub fn from_world(self, vector: Vec3) -> Vec3 {
        match self {
            Self::Xy => vector,
            Self::Xz => Vec3::new(vector.x, vector.z, -vector.y),
        }
    }

    /// A vector on the plane's axes, such as a solution's `muzzle`, in the world.
    #[inline]
    pub fn to_world(self, vector: impl crate::Vector) -> Vec3 {
        let vector = vector.to_3d();
        match self {
            Self::Xy => vector,
            Self::Xz => Vec3::new(vector.x, -vector.z, vector.y),
        }
    }

    /// The rotation that [`to_world`](Self::to_world) makes.
    pub fn rotation(self) -> Quat {
        match self {
            Self::Xy => Quat::IDENTITY,
            Self::Xz => Quat::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2),
        }
    }

    /// The angle in the plane of the +x of something that is turned so.
    pub fn heading(self, rotation: Quat) -> f32 {
        self.from_world(rotation * Vec3::X).xy().to_angle()
    }
}
