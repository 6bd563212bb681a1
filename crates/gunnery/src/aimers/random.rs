//! `random`: any direction.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{AimRequest, Aimer, FiringSolution};

pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    let direction = Vec2::from_angle(request.roll * TAU);
    let end = request.gun + direction * request.weapon.range();
    FiringSolution {
        expects_hit: false,
        ..request.judge(Aimer::Random, end, direction, request.relative_velocity())
    }
}
