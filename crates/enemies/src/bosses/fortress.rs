//! The first boss. It has a turret for each aimer, and each covers only its own side, so a player
//! chooses which aimers to face. Its main gun is `deadeye`, and does twice the damage after each
//! shot that hits or is ignored, so no ship that keeps its controls as they are lasts long.

use std::f32::consts::TAU;

use deflection_gunnery::Aimer;
use deflection_rules::frame::Shot;
use deflection_sensors::{Known, Quarry, Signature};
use deflection_weapons::Signal;
use deflection_world::prelude::*;

use super::boss::{BossBuilder, Part};

const FORTRESS: Kind = Kind::new("fortress");
const RADIUS: f32 = 90.0;
/// In radians a second.
const SPIN: f32 = 0.14;
/// Each turret fires within this angle of the way that it faces.
const ARC: f32 = TAU / 4.0;
/// It creeps at this speed until its quarry is within this distance.
const SPEED: f32 = 30.0;
const NEAR: f32 = 430.0;
/// The most damage that its main gun does.
const HEAVIEST: u32 = 16;
/// It sees a ship from anywhere that fires after keeping its controls still for this many seconds.
const TRACED_AFTER: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Fortress>()
        .add_to_phase(Phase::Steer, (creep, trace_fire))
        .add_to_phase(Phase::Fired, weigh_shot)
        .add_to_phase(Phase::React, note_hit);
}

#[derive(Component, Default, Clone, Save)]
struct Fortress {
    /// Its main gun's last shot, when that was signalled, its damage, and whether it has touched a ship.
    shot: Option<BodyId>,
    signalled: u64,
    damage: u32,
    has_hit: bool,
}

pub(super) fn build(builder: &mut BossBuilder) {
    let count = Aimer::ALL.len();
    let spin = (Engine::new(0.0, SPIN), Intent::new(1.0, 0.0));
    builder
        .hull(FORTRESS, RADIUS, Aimer::Deadeye, count / 2 + 1, false)
        .insert((Fortress::default(), spin));
    // The poorest aimers face the ships first.
    for (index, aimer) in Aimer::ALL.iter().enumerate() {
        let facing = TAU / 2.0 - TAU * (index as f32 - 1.0) / count as f32;
        builder.turret(*aimer, Part::on_rim(RADIUS, facing), Some(ARC));
    }
}

fn creep(
    torus: Res<Torus>,
    known: Known,
    mut fortresses: Query<(&Transform, &Quarry, &mut Velocity), With<Fortress>>,
) {
    for (at, quarry, mut velocity) in &mut fortresses {
        let offset = known
            .get(quarry.0)
            .map(|ship| torus.delta(at.translation.xy(), ship.position));
        let offset = offset.filter(|offset| offset.length() > NEAR);
        let wish = offset.map_or(Vec2::ZERO, |offset| offset.normalize() * SPEED);
        velocity.linear = velocity.linear.lerp(wish, 0.02);
    }
}

fn trace_fire(
    spawner: Spawner,
    fortresses: Query<(), With<Fortress>>,
    ships: Query<(&Owner, &Handling, &Intent)>,
    mut players: Query<(&Player, &mut Signature)>,
) {
    for (owner, handling, intent) in ships.iter().filter(|_| !fortresses.is_empty()) {
        let is_still = spawner.now() >= handling.steady_since + u64::from(ticks(TRACED_AFTER));
        let own = players
            .iter_mut()
            .find(|(player, _)| player.number == owner.0);
        if let Some((_, mut signature)) =
            own.filter(|_| is_still && Button::Fire.is_in(intent.buttons))
        {
            signature.revealed_until = spawner.after(1.0);
        }
    }
}

fn weigh_shot(
    mut fortresses: Query<(&Body, &Target, &Signal, &mut Fortress)>,
    mut shots: Query<(&Body, &Shot, &mut Damage)>,
    ships: Query<&Handling>,
) {
    for (body, target, signal, mut fortress) in &mut fortresses {
        let own = shots
            .iter_mut()
            .filter(|(_, shot, _)| shot.shooter == body.id.0);
        let newest = own.max_by_key(|(shot, ..)| shot.id);
        if let Some((shot, _, mut damage)) =
            newest.filter(|(shot, ..)| Some(shot.id) > fortress.shot)
        {
            // Recoil can make a shot miss a ship that nobody is flying.
            let ship = target.0.and_then(|ship| ships.get(ship).ok());
            let was_ignored = ship.is_some_and(|ship| ship.steady_since < fortress.signalled);
            damage.0 = if fortress.has_hit || was_ignored {
                (2 * fortress.damage).min(HEAVIEST)
            } else {
                1
            };
            *fortress = Fortress {
                shot: Some(shot.id),
                signalled: signal.began,
                damage: damage.0,
                has_hit: false,
            };
        }
    }
}

fn note_hit(
    mut contacts: MessageReader<Contact>,
    mut fortresses: Query<&mut Fortress>,
    ships: Query<(), With<Ship>>,
) {
    let has_ship = |contact: &&Contact| {
        contact
            .entities
            .iter()
            .any(|entity| ships.contains(*entity))
    };
    for contact in contacts.read().filter(has_ship) {
        for mut fortress in &mut fortresses {
            fortress.has_hit |= fortress
                .shot
                .is_some_and(|shot| contact.ids.contains(&shot));
        }
    }
}
