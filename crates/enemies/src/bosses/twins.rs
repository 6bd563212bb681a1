//! The twins: two guns that share one hull, and wheel round the ship on opposite sides. A ship that stays
//! on the line between them can bait each into the other. From the second phase they fire together.

use std::f32::consts::PI;

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_sensors::{Known, Quarry};
use deflection_world::prelude::*;

use super::{
    Design,
    boss::Boss,
    parts::{Arm, Half, Plan},
};
use crate::bracket::{Second, second_to};

const RADIUS: f32 = 52.0;
/// The distance from each to the point that they wheel round.
const ARM: f32 = 300.0;
/// How fast they wheel, in radians a second for each phase that they have reached.
const WHEELING: f32 = 0.11;
/// The speed at which the point between them follows their quarry, and how far to one side of it they try to keep
/// their line, so that a bait takes some flying.
const SPEED: f32 = 42.0;
const ASIDE: f32 = 150.0;

pub(super) const DESIGN: Design = Design {
    keys: |bosses| &bosses.twins,
    radius: RADIUS,
    aimer: Aimer::Deadeye,
    parts,
    begin: |phase, hull| {
        let wheeling = (
            Engine::new(0.0, WHEELING * phase as f32),
            Intent::new(1.0, 0.0),
        );
        hull.insert((Twins, wheeling));
    },
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Twins>()
        .add_to_phase(Phase::Steer, (wheel, link_up));
}

/// Marks the first twin, which points away from the second.
#[derive(Component, Clone, Save)]
struct Twins;

fn parts(phase: u32, rules: &Rules) -> Vec<Plan> {
    let across = Vec2::NEG_X * 2.0 * ARM;
    let second = Arm::Half(Appearance::new("second-twin"), RADIUS, Some(Aimer::Learner));
    let bay = Arm::Bay((Steered::Law(Law::Intercept), rules.torpedo.turn_rate), 1.0);
    let turret = Arm::Turret(Aimer::Iterative, None);
    let arms = [(turret, 1.3), (turret, -1.3), (bay, 0.0)];
    let arms = &arms[..if phase == 3 { 3 } else { 2 }];
    let own = arms
        .iter()
        .map(|(arm, facing)| Plan::on_rim(*arm, RADIUS, *facing));
    let other = arms
        .iter()
        .map(|(arm, facing)| Plan::on_rim(*arm, RADIUS, PI + facing).moved(across));
    [Plan::new(second, across, PI)]
        .into_iter()
        .chain(own)
        .chain(other)
        .collect()
}

fn wheel(
    first: Single<(&Transform, &Heading, &Engine, &Quarry, &mut Velocity), With<Twins>>,
    torus: Res<Torus>,
    known: Known,
) {
    let (at, heading, engine, quarry, mut velocity) = first.into_inner();
    let arm = Vec2::from_angle(heading.0) * ARM;
    let middle = at.translation.xy() - arm + arm.perp() * ASIDE / ARM;
    let following =
        (known.get(quarry.0)).map_or(Vec2::ZERO, |ship| torus.delta(middle, ship.position));
    velocity.linear = following.clamp_length_max(SPEED) + arm.perp() * engine.turn_rate;
}

fn link_up(
    first: Single<(Entity, &Boss), With<Twins>>,
    second: Single<Entity, (With<Half>, Without<Second>)>,
    mut commands: Commands,
) {
    if first.1.phase > 1 {
        commands.entity(*second).insert(second_to(first.0));
    }
}
