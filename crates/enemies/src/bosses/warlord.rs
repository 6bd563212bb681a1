//! The last boss, in orbit. Its guns go by the players' habits, and its armour opens when a shot that
//! counted on them misses, so a player has to do something new.

use std::f32::consts::TAU;

use deflection_gunnery::Aimer;
use deflection_rules::Deed;
use deflection_weapons::ROCKETS;
use deflection_world::prelude::*;

use super::boss::{Boss, BossBuilder, Part};

const RADIUS: f32 = 75.0;
/// The angles of its turrets and its bays from its bow, in degrees. The planet is at 90.
const TURRETS: [f32; 3] = [20.0, 160.0, 270.0];
const BAYS: [f32; 2] = [215.0, 325.0];
/// The seconds for which a dodge opens its armour.
const OPENING: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Warlord>()
        .add_to_phase(Phase::Steer, keep_orbit)
        .add_to_phase(Phase::React, open);
}

#[derive(Component, Clone, Save)]
struct Warlord {
    /// The radius of its orbit, which is where it began.
    orbit: f32,
}

pub(super) fn build(builder: &mut BossBuilder) {
    let orbit = builder.position.distance(builder.spawner.torus.centre());
    builder
        .hull(
            const { Kind::new("warlord") },
            RADIUS,
            Aimer::Learner,
            1,
            true,
        )
        .insert(Warlord { orbit });
    for angle in TURRETS {
        builder.turret(
            Aimer::Learner,
            Part::on_rim(RADIUS, angle.to_radians()),
            None,
        );
    }
    for (index, angle) in BAYS.into_iter().enumerate() {
        let delay = (index + 1) as f32 / BAYS.len() as f32;
        builder.bay(ROCKETS, Part::on_rim(RADIUS, angle.to_radians()), delay);
    }
}

fn keep_orbit(
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    mut warlords: Query<(&Transform, &mut Velocity, &mut Heading, &Warlord)>,
) {
    for (at, mut velocity, mut heading, &Warlord { orbit }) in &mut warlords {
        let position = at.translation.xy();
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
