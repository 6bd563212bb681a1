//! `direct`: where the target is.

use bevy::prelude::*;

use crate::{AimRequest, Aimer, FiringSolution};

#[inline]
pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    let near = request.near(request.target);
    request.judge(Aimer::Direct, near, request.direction_to(near), Vec2::ZERO)
}
