//! Artillery and its spotter. The one is blind and shells the ship from far off, but only while the other
//! sees it.

use deflection_gunnery::Aimer;
use deflection_sensors::{Blind, Conspicuous, Quarry, SensorRange, Signature, Unseen, is_in_view};
use deflection_weapons::{Battery, Calibre};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::Cruise,
    thinker::Thinker,
};

const ARTILLERY: Thinker = Thinker {
    kind: Kind::new("artillery"),
    radius: 28.0,
    points: 900,
};
const SPOTTER: Thinker = Thinker {
    kind: Kind::new("spotter"),
    radius: 15.0,
    points: 500,
};
const SHELL: Calibre = Calibre {
    radius: 13.0,
    damage: 2,
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Artillery>()
        .register_component_state::<Spotter>()
        .add_to_phase(Phase::Steer, (spot, take_bearings))
        .add_enemy(Enemy {
            partner: Some(SPOTTER.kind),
            ..Enemy::new(
                ARTILLERY.kind,
                spawn_artillery,
                Some(Cruise::within([560.0, 640.0]).nose_first()),
            )
        })
        .add_enemy(Enemy::new(
            SPOTTER.kind,
            spawn_spotter,
            Some(Cruise::within([390.0, 450.0])),
        ));
}

#[derive(Component, Debug, Clone, Save)]
#[require(Link, Blind = Blind, Conspicuous = Conspicuous)]
struct Artillery;

/// Its [`Link`] is to the ship that it sees.
#[derive(Component, Debug, Clone, Save)]
#[require(Link)]
struct Spotter;

fn spawn_artillery<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let mut craft = ARTILLERY.spawn_armed(spawner, orders, Aimer::Sweep);
    craft.insert((Artillery, SHELL));
    craft
}

fn spawn_spotter<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let mut craft = SPOTTER.spawn(spawner, orders.course);
    craft.insert(Spotter);
    craft
}

fn spot(
    mut spotters: Populated<(&Transform, &Quarry, &mut Link), With<Spotter>>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    range: Res<SensorRange>,
    ships: Query<(&Owner, &Transform), (With<Ship>, Without<Unseen>)>,
    players: Query<(&Player, &Signature)>,
) {
    for (eye, quarry, mut link) in &mut spotters {
        let sees = |(owner, at): (&Owner, &Transform)| {
            let line = [eye, at].map(|end| end.translation.xy());
            let mut own = players
                .iter()
                .filter(|(player, _)| player.number == owner.0);
            range.sees_all()
                || own.any(|(_, signature)| {
                    is_in_view(
                        &gravity,
                        &torus,
                        line,
                        signature.seen_within(&range, tick.0),
                    )
                })
        };
        link.0 = quarry.0.filter(|ship| ships.get(*ship).is_ok_and(sees));
    }
}

/// Each gun takes its quarry from the first spotter that sees one.
fn take_bearings(
    mut guns: Populated<(&mut Battery, &mut Quarry, &mut Link), With<Artillery>>,
    spotters: Query<(Entity, &Body, &Link), (With<Spotter>, Without<Artillery>)>,
) {
    let watching = spotters.iter().filter(|(.., ship)| ship.0.is_some());
    let spotter = watching.min_by_key(|(_, body, _)| body.id);
    for (mut battery, mut quarry, mut link) in &mut guns {
        (battery.is_silenced, link.0) = (spotter.is_none(), spotter.map(|(spotter, ..)| spotter));
        quarry.0 = spotter.map_or(quarry.0, |(.., ship)| ship.0);
    }
}
