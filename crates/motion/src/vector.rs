//! Lets one function take a 2D or a 3D vector.

use bevy::math::{Vec2, Vec3};

/// A `Vec2` or a `Vec3`. The first lies in the XY plane, so y is up in both.
pub trait Vector: sealed::Sealed + Copy {
    /// The same vector in 3D.
    fn to_3d(self) -> Vec3;
}

impl Vector for Vec2 {
    #[inline]
    fn to_3d(self) -> Vec3 {
        self.extend(0.0)
    }
}

impl Vector for Vec3 {
    #[inline]
    fn to_3d(self) -> Vec3 {
        self
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Vec2 {}
    impl Sealed for super::Vec3 {}
}
