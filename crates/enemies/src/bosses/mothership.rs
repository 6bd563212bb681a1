//! The second boss. It has a bay for each law, and its armour does not stop its own torpedoes, so a
//! player leads them back into it.

use std::f32::consts::{PI, TAU};

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_sensors::{Known, Quarry};
use deflection_world::prelude::*;

use super::boss::{BossBuilder, Part, exposed};

const RADIUS: f32 = 150.0;
/// Its bays stand in two rows, this far from its keel and from each other. An odd one is astern.
const BEAM: f32 = 52.0;
const PITCH: f32 = 72.0;
const PARTS_FOR_ARMOUR: usize = 3;
/// One of its own torpedoes does this many times the usual damage.
const WEAKNESS: u32 = 12;
const SPEED: f32 = 36.0;
/// In radians a second.
const TURN: f32 = 0.16;
/// It circles its quarry at this distance, broadside on.
const RANGE: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Mothership>()
        .add_to_phase(Phase::Steer, circle);
}

#[derive(Component, Clone, Save)]
struct Mothership;

pub(super) fn build(builder: &mut BossBuilder) {
    let (count, turn_rate) = (Law::ALL.len(), builder.spawner.rules.torpedo.turn_rate);
    builder
        .hull(
            const { Kind::new("mothership") },
            RADIUS,
            Aimer::Sweep,
            PARTS_FOR_ARMOUR,
            true,
        )
        .insert((Mothership, Engine::new(0.0, TURN), exposed(WEAKNESS)));
    for (index, law) in Law::ALL.iter().enumerate() {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let part = if index + 1 == count && index % 2 == 0 {
            Part::on_rim(0.95 * RADIUS, PI)
        } else {
            Part {
                offset: Vec2::new(PITCH * (0.8 - (index / 2) as f32), side * BEAM),
                facing: side * TAU / 4.0,
            }
        };
        builder
            .bay(
                (Steered::Law(*law), turn_rate),
                part,
                index as f32 / count as f32,
            )
            .insert(exposed(WEAKNESS));
    }
}

fn circle(
    torus: Res<Torus>,
    known: Known,
    mut ships: Query<(&Transform, &Heading, &Quarry, &mut Intent, &mut Velocity), With<Mothership>>,
) {
    for (at, heading, quarry, mut intent, mut velocity) in &mut ships {
        let ahead = Vec2::from_angle(heading.0);
        velocity.linear = ahead * SPEED;
        intent.turn = known.get(quarry.0).map_or(0.0, |ship| {
            let offset = torus.delta(at.translation.xy(), ship.position);
            let toward = offset.normalize_or(Vec2::X);
            let round = toward.perp() * toward.perp().dot(ahead).signum();
            let wish = round + toward * 2.0 * (offset.length() / RANGE - 1.0);
            (4.0 * turn_between(heading.0, wish.to_angle())).clamp(-1.0, 1.0)
        });
    }
}
