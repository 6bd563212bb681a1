//! `one-step` and `iterative`: where the target will be when a shot could reach the last guess.

use bevy::prelude::*;

use crate::{AimRequest, Aimer, FiringSolution};

#[inline]
pub(super) fn aim_once(request: &AimRequest) -> FiringSolution {
    request.lead(Aimer::OneStep, || iterate(request, 1))
}

#[inline]
pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    request.lead(Aimer::Iterative, || iterate(request, request.passes))
}

#[inline]
pub(super) fn iterate(request: &AimRequest, passes: u8) -> Vec2 {
    let (start, velocity) = (request.near(request.target), request.relative_velocity());
    (0..passes).fold(start, |aim, _| start + velocity * request.time_to(aim))
}
