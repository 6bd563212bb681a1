//! The serpent: a head that tows a chain of guns on ropes. It grows longer and coils tighter in each
//! phase, so that more and more of what it fires at the ship has its own body behind the ship.

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_world::prelude::*;

use super::{
    Design,
    boss::Boss,
    circling::Circling,
    parts::{Arm, Loose, Part, Plan},
};

/// In each phase: its joints, its speed, and the distance at which it circles.
const JOINTS: [usize; 3] = [6, 10, 14];
const SPEED: [f32; 3] = [115.0, 135.0, 150.0];
const RANGE: [f32; 3] = [350.0, 300.0, 250.0];
/// How fast the head turns, in radians a second.
const TURN: f32 = 1.1;
/// The length of the rope between two joints, and how much longer the one from the head is.
const ROPE: f32 = 46.0;
const NECK: f32 = 22.0;
/// How fast a gap is closed, where a joint has been shot out.
const WINDING: f32 = 60.0;
/// The share of its velocity that a joint keeps from one tick to the next, so that it follows and does not swing.
const KEPT: f32 = 0.8;

pub(super) const DESIGN: Design = Design {
    keys: |bosses| &bosses.serpent,
    radius: 40.0,
    aimer: Aimer::Deadeye,
    parts,
    begin: |phase, hull| {
        let [speed, range] = [SPEED, RANGE].map(|list| *for_wave(&list, phase));
        hull.insert((Circling { speed, range }, Engine::new(0.0, TURN)));
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Judge, tie_joints);
}

/// Joints grow in the head, and are drawn out of it one by one.
fn parts(phase: u32, rules: &Rules) -> Vec<Plan> {
    let aimers = [Aimer::Iterative, Aimer::Direct, Aimer::Sweep];
    let plan = |index: usize| {
        let arm = match index % 5 {
            4 if phase > 1 => Arm::Bay((Steered::Law(Law::Naive), rules.torpedo.turn_rate), 1.0),
            _ => Arm::Turret(aimers[index % aimers.len()], None),
        };
        Plan {
            is_loose: true,
            ..Plan::new(arm, Vec2::NEG_X * (1 + index) as f32, 0.0)
        }
    };
    (0..*for_wave(&JOINTS, phase)).map(plan).collect()
}

/// Ropes each joint to the one before it that is still there.
fn tie_joints(
    mut joints: Populated<(Entity, &Part, &Transform, &mut Velocity, &mut Heading), With<Loose>>,
    head: Single<(Entity, &Transform), With<Boss>>,
    torus: Res<Torus>,
    mut commands: Commands,
) {
    let mut joints: Vec<_> = joints.iter_mut().collect();
    joints.sort_unstable_by_key(|(_, part, ..)| part.index);
    let mut before = (head.0, head.1.translation.xy(), ROPE + NECK);
    for (entity, _, at, mut velocity, mut heading) in joints {
        let (parent, place, rope) =
            std::mem::replace(&mut before, (entity, at.translation.xy(), ROPE));
        let offset = torus.delta(at.translation.xy(), place);
        let rope = RopeJointBuilder::new((offset.length() - WINDING * DT).max(rope));
        *velocity = Velocity::linear(velocity.linear * KEPT);
        heading.0 = offset.perp().to_angle();
        (commands.entity(entity)).insert((ImpulseJoint::new(parent, rope), Link(Some(parent))));
    }
}
