//! `arcade`: where the target is, in the steps that the arcade machine aimed in.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{AimRequest, Aimer, FiringSolution};

/// The arcade machine had 17 angles across a quadrant, both ends counted.
const STEP: f32 = TAU / 64.0;

#[inline]
pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    let near = request.near(request.target);
    let steps = request.direction_to(near).to_angle() / STEP;
    let direction = Vec2::from_angle(steps.round() * STEP);
    request.judge(Aimer::Arcade, near, direction, Vec2::ZERO)
}
