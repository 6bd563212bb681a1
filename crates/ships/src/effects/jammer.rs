//! The jammer, which turns aside each shot that is signalled at the ship from nearby.

use deflection_gunnery::Gun;
use deflection_weapons::{Signal, Unjammable};
use deflection_world::prelude::*;

use crate::{
    fitting::{Effect, Fitted},
    queries::Ships,
};

#[derive(Component, Debug, Clone, Save)]
pub(super) struct Jammer {
    range: f32,
    /// The most that it turns a shot by, in radians.
    angle: f32,
    chance: Chance,
}

impl Effect for Jammer {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted
            .component
            .defence
            .as_ref()
            .filter(|keys| keys.jam > 0.0)?;
        Some(Self {
            range: keys.range,
            angle: keys.jam.to_radians(),
            chance: fitted.chance.clone(),
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Signalled, jam)
            .add_to_phase(Phase::Describe, describe);
    }
}

fn jam(
    tick: Res<Tick>,
    torus: Res<Torus>,
    mut players: Query<(&Player, &mut Jammer)>,
    mut guns: Query<(&Body, &Transform, &Signal, &Target, &mut Gun), Without<Unjammable>>,
    ships: Ships,
) {
    for (player, mut jammer) in &mut players {
        let Some(ship) = ships.of(player) else {
            continue;
        };
        let mut jammed: Vec<_> = (guns.iter_mut())
            .filter(|(_, at, signal, target, _)| {
                signal.begins_at(tick.0).is_some()
                    && target.0 == Some(ship.entity)
                    && torus.distance(at.translation.xy(), ship.flight.position) <= jammer.range
            })
            .collect();
        jammed.sort_unstable_by_key(|(body, ..)| body.id);
        let most = jammer.angle;
        for (.., mut gun) in jammed {
            gun.error += jammer.chance.between([-most, most]);
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Jammer)>) {
    for (player, jammer) in &players {
        frame.gear_mut(player.number).jammer = Some(jammer.range);
    }
}
