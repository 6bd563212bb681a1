//! The shield, decoys that are rebuilt, the jammer and point defence.

use bevy::prelude::*;
use deflection_gunnery::Gun;
use deflection_physics::{Body, Contact, Target, Tick, Torus};
use deflection_snapshot::{RegisterState, Save};

use super::{Charge, Ships, Targets, view};
use crate::{
    Event, Kind,
    campaign::bosses::Boss,
    frame::Frame,
    players::{Player, Ship, Stores},
    rules::DefenceKeys,
    weapons::Signal,
    world::{AddToPhase, Bouncy, Chance, Class, ENEMIES, Owner, Phase, Recovery, Shield, Spawner},
};

/// The share of their closing speed with which a shield parts from what it stops.
const BOUNCE: f32 = 0.9;
/// The seconds for which the ship is then safe, since a rock's spin can bring it round to touch again.
const PARTING: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Defence>()
        .add_to_phase(Phase::Signal, jam)
        .add_to_phase(Phase::Fire, (rebuild_decoys, shoot_down))
        .add_to_phase(Phase::Guard, raise_shields)
        .add_to_phase(Phase::Leave, drop_shields)
        .add_to_phase(Phase::Describe, describe);
}

#[derive(Component, Debug, Clone, Save)]
pub(super) struct Defence {
    keys: DefenceKeys,
    /// For the shield and point defence, and for the next decoy.
    charge: Charge,
    building: Charge,
    chance: Chance,
}

impl Defence {
    pub fn new(keys: &DefenceKeys, chance: Chance) -> Self {
        Self {
            keys: keys.clone(),
            charge: Charge::new(keys.recharge),
            building: Charge::new(keys.recharge),
            chance,
        }
    }
}

/// Turns aside each shot that has just been signalled at the ship from within range, but for a
/// boss's main gun.
fn jam(
    (tick, torus): (Res<Tick>, Res<Torus>),
    mut players: Query<(&Player, &mut Defence)>,
    mut guns: Query<(&Body, &Transform, &Signal, &Target, &mut Gun), Without<Boss>>,
    ships: Ships,
) {
    for (player, mut defence) in players.iter_mut().filter(|(_, it)| it.keys.jam > 0.0) {
        let Some(ship) = ships.of(player) else {
            continue;
        };
        let mut jammed: Vec<_> = (guns.iter_mut())
            .filter(|(_, at, signal, target, _)| {
                signal.begins_at(tick.0).is_some()
                    && target.0 == Some(ship.entity)
                    && torus.distance(at.translation.xy(), ship.position) <= defence.keys.range
            })
            .collect();
        jammed.sort_unstable_by_key(|(body, ..)| body.id);
        let most = defence.keys.jam.to_radians();
        for (.., mut gun) in jammed {
            gun.error += defence.chance.between([-most, most]);
        }
    }
}

fn rebuild_decoys(tick: Res<Tick>, mut players: Query<(&mut Defence, &mut Stores)>) {
    for (mut defence, mut stores) in &mut players {
        let full = defence.keys.decoys;
        defence.building.rebuild(&mut stores.decoys, full, tick.0);
    }
}

fn shoot_down(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut Defence)>,
    (ships, targets): (Ships, Targets),
) {
    let now = spawner.now();
    for (player, mut defence) in &mut players {
        let is_ready = defence.keys.point_defence && defence.charge.is_ready(now);
        let Some(ship) = ships.of(player).filter(|_| is_ready) else {
            continue;
        };
        if let Some((torpedo, _, flying)) = targets
            .near(ship.position, Class::Torpedo, defence.keys.range)
            .first()
        {
            defence.charge.spend(now);
            spawner.act_for(ship.body);
            spawner.log(Event::Beam {
                id: ship.body.id.0,
                from: ship.position,
                to: spawner
                    .torus
                    .nearest_image(ship.position, flying.position()),
            });
            spawner.damage(*torpedo, ship.entity, u32::MAX);
        }
    }
}

/// Makes a ship bouncy for the one tick in which its shield meets something. A shot that it deflects
/// can then hit enemies.
fn raise_shields(
    mut spawner: Spawner,
    mut contacts: MessageReader<Contact>,
    mut players: Query<(&Player, &mut Defence)>,
    ships: Query<(&Body, &Owner, Option<&Recovery>, Option<&Shield>), With<Ship>>,
    mut others: Query<(&mut Body, &Kind, &Class), Without<Ship>>,
) {
    let now = spawner.now();
    let pairs = contacts.read().flat_map(
        |&Contact {
             entities: [a, b], ..
         }| [(a, b), (b, a)],
    );
    for (entity, other) in pairs {
        let (Ok((ship, owner, recovery, shield)), Ok((mut body, kind, class))) =
            (ships.get(entity), others.get_mut(other))
        else {
            continue;
        };
        let is_safe =
            recovery.is_some_and(|it| it.is_safe(now)) || shield.is_some_and(|it| it.is_up(now));
        let is_up = |it: &Defence| it.keys.shield && it.charge.is_ready(now);
        let own = players
            .iter_mut()
            .find(|(player, it)| player.number == owner.0 && is_up(it));
        if let (Some((_, mut defence)), false, Class::Shot | Class::Rock | Class::Craft) =
            (own, is_safe, class)
        {
            defence.charge.spend(now);
            if *class == Class::Shot {
                body.touches |= ENEMIES;
            }
            spawner.commands.entity(entity).insert(Bouncy(BOUNCE));
            spawner.log(Event::Deflected {
                id: ship.id.0,
                by: *kind,
            });
        }
    }
}

fn drop_shields(mut spawner: Spawner, ships: Query<Entity, (With<Ship>, With<Bouncy>)>) {
    for ship in &ships {
        let safe = Shield(spawner.after(PARTING));
        spawner
            .commands
            .entity(ship)
            .remove::<Bouncy>()
            .insert(safe);
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Defence)>) {
    for (player, Defence { keys, charge, .. }) in &players {
        let share = charge.share(frame.tick);
        let view = view(&mut frame, player);
        view.shield = keys.shield.then_some(share);
        view.point_defence = keys.point_defence.then_some((share, keys.range));
        view.jammer = (keys.jam > 0.0).then_some(keys.range);
    }
}
