//! `sweep`: tries every moment of the missile's life.

use bevy::prelude::*;
use deflection_motion::Path;

use crate::{AimRequest, Aimer, FiringSolution};

/// The seconds between the times that it tries.
const STEP: f32 = 0.01;

pub(super) fn aim(request: &AimRequest) -> FiringSolution {
    request.lead(Aimer::Sweep, || sweep(request))
}

fn sweep(request: &AimRequest) -> Vec2 {
    let (life, velocity) = (
        request.weapon.life.min(Path::HORIZON),
        request.relative_velocity(),
    );
    let mut best = (f32::INFINITY, request.target);
    // The small addition keeps the last step when the life is a whole number of them.
    for step in 0..=(life / STEP + 1e-3) as u32 {
        let time = step as f32 * STEP;
        let point = request.near(request.target + velocity * time);
        let mismatch = (time - request.time_to(point)).abs();
        if mismatch < best.0 {
            best = (mismatch, point);
        }
    }
    best.1
}
