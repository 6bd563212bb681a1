//! The mothership. It has a bay for each law, and a player leads its torpedoes back into it. At last it
//! splits in two, and both halves launch a swarm of the torpedoes that are easiest to lead.

use std::f32::consts::{PI, TAU};

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_world::prelude::*;

use super::{
    Design,
    circling::Circling,
    parts::{Arm, Plan},
};

const RADIUS: f32 = 150.0;
/// Its bays stand in two rows, this far from its keel and from each other. An odd one is astern.
const BEAM: f32 = 52.0;
const PITCH: f32 = 72.0;
/// How each half looks once it has split, its radius, and how far behind the first the second flies.
const HALF: Appearance = Appearance::new("mothership-half");
const HALF_RADIUS: f32 = 80.0;
const ASTERN: Vec2 = Vec2::new(-430.0, 0.0);
/// How many times as often as before a bay launches then.
const SWARM: f32 = 1.8;
/// How fast it turns, in radians a second.
const TURN: f32 = 0.16;
/// It circles its quarry broadside on.
const CIRCLING: Circling = Circling {
    speed: 40.0,
    range: 400.0,
};

pub(super) const DESIGN: Design = Design {
    keys: |bosses| &bosses.mothership,
    radius: RADIUS,
    aimer: Aimer::Deadeye,
    parts,
    begin: |phase, hull| {
        hull.insert((CIRCLING, Engine::new(0.0, TURN)));
        if phase == 3 {
            reshape(hull, HALF, HALF_RADIUS);
        }
    },
};

fn parts(phase: u32, rules: &Rules) -> Vec<Plan> {
    let bay = |law: Law, rate| Arm::Bay((Steered::Law(law), rules.torpedo.turn_rate), rate);
    let in_row = |arm, x: f32, index: usize| {
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        Plan::new(arm, vec2(x, side * BEAM), side * TAU / 4.0)
    };
    if phase == 3 {
        let half = Plan::new(Arm::Half(HALF, HALF_RADIUS, None), ASTERN, PI);
        let bays = (0..8).map(|index| {
            let x = PITCH * ((index / 2 % 2) as f32 - 0.5) + ASTERN.x * (index / 4) as f32;
            in_row(bay(Law::Naive, SWARM), x, index)
        });
        let from_within = |plan: Plan| Plan {
            start: plan.offset * vec2(0.2, 1.0),
            ..plan
        };
        return [half].into_iter().chain(bays).map(from_within).collect();
    }
    let bays = Law::ALL.iter().enumerate().map(|(index, law)| {
        if index + 1 == Law::ALL.len() && index.is_multiple_of(2) {
            Plan::on_rim(bay(*law, 1.0), 0.95 * RADIUS, PI)
        } else {
            in_row(bay(*law, 1.0), PITCH * (0.8 - (index / 2) as f32), index)
        }
    });
    let bow = Plan::on_rim(Arm::Turret(Aimer::Deadeye, None), RADIUS, 0.0);
    bays.chain((phase == 2).then_some(bow)).collect()
}
