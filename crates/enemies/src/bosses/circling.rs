//! How a boss circles its quarry.

use deflection_sensors::{Known, Quarry};
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Circling>()
        .add_to_phase(Phase::Steer, circle);
}

/// Flies nose first round its quarry, as tightly as its `Engine` turns.
#[derive(Component, Clone, Save)]
pub(super) struct Circling {
    pub speed: f32,
    pub range: f32,
}

fn circle(
    boss: Single<(
        &Circling,
        &Transform,
        &Heading,
        &Quarry,
        &mut Intent,
        &mut Velocity,
    )>,
    torus: Res<Torus>,
    known: Known,
) {
    let (circling, at, heading, quarry, mut intent, mut velocity) = boss.into_inner();
    let ahead = Vec2::from_angle(heading.0);
    velocity.linear = ahead * circling.speed;
    intent.turn = known.get(quarry.0).map_or(0.0, |ship| {
        let offset = torus.delta(at.translation.xy(), ship.position);
        let toward = offset.normalize_or(Vec2::X);
        let round = toward.perp() * toward.perp().dot(ahead).signum();
        let wish = round + toward * 2.0 * (offset.length() / circling.range - 1.0);
        (4.0 * turn_between(heading.0, wish.to_angle())).clamp(-1.0, 1.0)
    });
}
