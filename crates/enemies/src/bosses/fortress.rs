//! The fortress. At first it has a turret for each aimer, and each covers only its own side, so a player
//! chooses which aimers to face. Then it keeps only the best, and at last they link up in bracketing pairs.

use std::f32::consts::TAU;

use deflection_gunnery::Aimer;
use deflection_sensors::{Known, Quarry};
use deflection_world::prelude::*;

use super::{
    Design,
    parts::{Arm, Plan},
};

const RADIUS: f32 = 90.0;
/// How fast it spins, in radians a second for each phase that it has reached.
const SPIN: f32 = 0.14;
/// Until they link up, each turret fires within this angle of the way that it faces.
const ARC: f32 = TAU / 4.0;
/// It creeps at this speed until its quarry is within this distance.
const SPEED: f32 = 45.0;
const NEAR: f32 = 400.0;

pub(super) const DESIGN: Design = Design {
    keys: |bosses| &bosses.fortress,
    radius: RADIUS,
    aimer: Aimer::Deadeye,
    parts,
    begin: |phase, hull| {
        let spin = (Engine::new(0.0, SPIN * phase as f32), Intent::new(1.0, 0.0));
        hull.insert((Fortress, spin));
    },
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Fortress>()
        .add_to_phase(Phase::Steer, creep);
}

#[derive(Component, Clone, Save)]
struct Fortress;

fn parts(phase: u32, _: &Rules) -> Vec<Plan> {
    let best = [Aimer::Iterative, Aimer::Sweep, Aimer::Deadeye];
    let count = Aimer::ALL.len();
    let plan = |index: usize| {
        let arm = match phase {
            1 => Arm::Turret(Aimer::ALL[index], Some(ARC)),
            2 => Arm::Turret(best[index % best.len()], Some(ARC)),
            _ if index.is_multiple_of(2) => Arm::Turret(Aimer::Deadeye, None),
            _ => Arm::Second,
        };
        // The poorest aimers face the ships first.
        Plan::on_rim(
            arm,
            RADIUS,
            TAU / 2.0 - TAU * (index as f32 - 1.0) / count as f32,
        )
    };
    (0..count).map(plan).collect()
}

fn creep(
    fortress: Single<(&Transform, &Quarry, &mut Velocity), With<Fortress>>,
    torus: Res<Torus>,
    known: Known,
) {
    let (at, quarry, mut velocity) = fortress.into_inner();
    let offset = (known.get(quarry.0)).map(|ship| torus.delta(at.translation.xy(), ship.position));
    let offset = offset.filter(|offset| offset.length() > NEAR);
    let wish = offset.map_or(Vec2::ZERO, |offset| offset.normalize() * SPEED);
    velocity.linear = velocity.linear.lerp(wish, 0.02);
}
