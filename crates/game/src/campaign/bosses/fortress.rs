//! The first boss. It has a turret for each aimer, and each covers only its own side, so a player
//! chooses which aimers to face.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_gunnery::Aimer;
use deflection_physics::{Engine, Intent, Torus, Velocity};
use deflection_snapshot::{RegisterState, Save};

use super::{Part, Yard};
use crate::{
    Kind,
    players::Quarry,
    sensors::Known,
    world::{AddToPhase, Phase},
};

const RADIUS: f32 = 90.0;
/// In radians a second.
const SPIN: f32 = 0.14;
/// Each turret fires within this angle of the way that it faces.
const ARC: f32 = TAU / 4.0;
/// It creeps at this speed until its quarry is within this distance.
const SPEED: f32 = 30.0;
const NEAR: f32 = 430.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Fortress>()
        .add_to_phase(Phase::Steer, creep);
}

#[derive(Component, Clone, Save)]
struct Fortress;

pub(super) fn build(yard: &mut Yard) {
    let count = Aimer::ALL.len();
    let spin = (Engine::new(0.0, SPIN), Intent::new(1.0, 0.0));
    yard.hull(
        const { Kind::new("fortress") },
        RADIUS,
        Aimer::Iterative,
        count / 2 + 1,
    )
    .insert((Fortress, spin));
    // The poorest aimers face the ships first.
    for (index, aimer) in Aimer::ALL.iter().enumerate() {
        let facing = TAU / 2.0 - TAU * (index as f32 - 1.0) / count as f32;
        yard.turret(*aimer, Part::on_rim(RADIUS, facing), Some(ARC));
    }
}

fn creep(
    (torus, known): (Res<Torus>, Known),
    mut fortresses: Query<(&Transform, &Quarry, &mut Velocity), With<Fortress>>,
) {
    for (at, quarry, mut velocity) in &mut fortresses {
        let offset = known
            .get(quarry.0)
            .map(|it| torus.delta(at.translation.xy(), it.position));
        let offset = offset.filter(|offset| offset.length() > NEAR);
        let wish = offset.map_or(Vec2::ZERO, |offset| offset.normalize() * SPEED);
        velocity.linear = velocity.linear.lerp(wish, 0.02);
    }
}
