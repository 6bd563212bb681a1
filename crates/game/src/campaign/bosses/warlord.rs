//! The last boss, in orbit. Its guns go by the players' habits, and its armour opens when a shot that
//! counted on them misses, so a player has to do something new.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_gunnery::Aimer;
use deflection_orbit::Planner;
use deflection_physics::{DT, Gravity, Heading, Torus, Velocity};
use deflection_snapshot::{RegisterState, Save};

use super::{Boss, BossBuilder, Part};
use crate::{
    Deed, Kind, Steered,
    campaign::{foes::ROCKET_TURN, sector::layout::scale},
    play::Outwitted,
    rules::Rules,
    world::{AddToPhase, Phase, Spawner},
};

const RADIUS: f32 = 75.0;
const ORBIT: f32 = 400.0;
/// The angles of its turrets and its bays from its bow, in degrees. The planet is at 90.
const TURRETS: [f32; 3] = [20.0, 160.0, 270.0];
const BAYS: [f32; 2] = [215.0, 325.0];
/// The seconds for which a dodge opens its armour.
const OPENING: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Warlord>()
        .add_to_phase(Phase::Steer, keep_orbit)
        .add_to_phase(Phase::Hit, open);
}

#[derive(Component, Clone, Save)]
struct Warlord;

/// Below the planet, where an orbit runs along +x.
pub(super) fn start(rules: &Rules) -> Vec2 {
    rules.torus().centre() + Vec2::NEG_Y * ORBIT * scale(rules)
}

pub(super) fn build(builder: &mut BossBuilder) {
    builder
        .hull(const { Kind::new("warlord") }, RADIUS, Aimer::Learner, 1)
        .insert(Warlord);
    for angle in TURRETS {
        builder.turret(
            Aimer::Learner,
            Part::on_rim(RADIUS, angle.to_radians()),
            None,
        );
    }
    for (index, angle) in BAYS.into_iter().enumerate() {
        let steering = (Steered::Planner(Planner::Predictive), ROCKET_TURN);
        let delay = (index + 1) as f32 / BAYS.len() as f32;
        builder.bay(steering, Part::on_rim(RADIUS, angle.to_radians()), delay);
    }
}

fn keep_orbit(
    (rules, torus, gravity): (Res<Rules>, Res<Torus>, Res<Gravity>),
    mut warlords: Query<(&Transform, &mut Velocity, &mut Heading), With<Warlord>>,
) {
    for (at, mut velocity, mut heading) in &mut warlords {
        let (position, orbit) = (at.translation.xy(), ORBIT * scale(&rules));
        let rate = gravity.circular_velocity(position).length() / orbit;
        let angle = (position - torus.centre()).to_angle() + rate * DT;
        let next = torus.centre() + Vec2::from_angle(angle) * orbit;
        (velocity.linear, heading.0) = ((next - position) / DT, angle + TAU / 4.0);
    }
}

fn open(
    spawner: Spawner,
    mut deeds: MessageReader<Outwitted>,
    mut warlords: Query<&mut Boss, With<Warlord>>,
) {
    let dodges = deeds.read().filter(|deed| deed.how == Deed::Dodge).count();
    for mut boss in warlords.iter_mut().filter(|_| dodges > 0) {
        boss.open_until = spawner.after(OPENING);
    }
}
