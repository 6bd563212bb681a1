//! A captured aimer or law, which flies beside a ship and fights for it. Nothing touches it.

use std::f32::consts::TAU;

use deflection_rules::{
    frame::Hiding,
    rules::{LauncherKeys, TurretKeys},
};
use deflection_sensors::Signature;
use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    effects::{AutoGun, TurretTargets, launch_one},
    queries::Ships,
};

const WINGMAN: Kind = Kind::new("wingman");
const RADIUS: f32 = 8.0;
/// It circles its ship at this distance, and whatever does so goes round at this many radians a second.
const ORBIT: u32 = 46;
const CIRCLING: f32 = 1.8;
/// The share of the way to its place that it would close in a second, and its top speed in doing so.
const EAGERNESS: f32 = 6.0;
const FASTEST: f32 = 900.0;

/// Lets wingmen fly in this game. Call it from the plugin that spawns them.
pub fn enable_wingmen(app: &mut App) {
    app.register_component_state::<Wingman>()
        .register_component_state::<Station>()
        .add_to_phase(Phase::Steer, keep_station)
        .add_to_phase(Phase::Fire, fight);
}

/// Makes a body circle a player's ship. Those at one distance are spread evenly round it.
#[derive(Component, Debug, Clone, Copy, PartialEq, Save)]
pub struct Station {
    /// The player.
    pub owner: Owner,
    /// In world units.
    pub distance: u32,
}

/// A small craft that circles a ship, and fights beside it.
#[derive(Component, Debug, Clone, Save)]
pub struct Wingman {
    /// The player whose ship that is.
    pub owner: Owner,
    gun: Option<AutoGun>,
    launcher: Option<(LauncherKeys, Charge)>,
}

/// Spawns a wingman that has this turret, or these torpedoes.
pub fn spawn_wingman(
    spawner: &mut Spawner,
    owner: Owner,
    (turret, launcher): (Option<TurretKeys>, Option<LauncherKeys>),
    position: Vec2,
    chance: Chance,
) -> Entity {
    let wingman = Wingman {
        owner,
        gun: turret.map(|keys| AutoGun::new(keys, chance)),
        launcher: launcher.map(|keys| (keys.clone(), Charge::new(keys.reload))),
    };
    let body = Blueprint::new(WINGMAN, Team::Players, Class::Craft, RADIUS);
    (spawner.spawn(body, position, Vec2::ZERO))
        .insert((
            wingman,
            Station {
                owner,
                distance: ORBIT,
            },
            Intangible,
            Weightless,
        ))
        .id()
}

fn keep_station(
    tick: Res<Tick>,
    torus: Res<Torus>,
    mut wingmen: Populated<(&Body, &Station, &Transform, &mut Velocity), Without<Ship>>,
    ships: Query<(&Owner, Flying), With<Ship>>,
) {
    let mut wingmen: Vec<_> = wingmen.iter_mut().collect();
    wingmen
        .sort_unstable_by_key(|(body, station, ..)| (station.owner.0, station.distance, body.id));
    for wing in wingmen.chunk_by_mut(|a, b| a.1 == b.1) {
        let ship = ships.iter().find(|(owner, _)| **owner == wing[0].1.owner);
        let spacing = TAU / wing.len() as f32;
        for (rank, (_, station, at, velocity)) in wing.iter_mut().enumerate() {
            velocity.linear = ship.as_ref().map_or(Vec2::ZERO, |(_, ship)| {
                let angle = spacing * rank as f32 + CIRCLING * DT * tick.0 as f32;
                let place = ship.position() + Vec2::from_angle(angle) * station.distance as f32;
                let closing = torus.delta(at.translation.xy(), place) * EAGERNESS;
                ship.velocity() + closing.clamp_length_max(FASTEST)
            });
        }
    }
}

/// It holds its fire while its ship is hidden.
fn fight(
    mut wingmen: Populated<(&Body, &Transform, &mut Wingman)>,
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    players: Query<(&Player, &Signature)>,
    ships: Ships,
    targets: TurretTargets,
) {
    for (body, at, wingman) in &mut wingmen {
        let Wingman {
            owner,
            gun,
            launcher,
        } = wingman.into_inner();
        let position = at.translation.xy();
        let is_in_the_open = |(player, signature): (&Player, &Signature)| {
            player.number == owner.0
                && signature.hiding == Hiding::Seen
                && ships.of(player).is_some()
        };
        if !players.iter().any(is_in_the_open) {
            continue;
        }
        if let Some(gun) = gun {
            gun.try_firing(&mut spawner, (*owner, body, position), &targets, &gravity);
        }
        if let Some((keys, charge)) = launcher
            && charge.is_ready(spawner.now())
            && let Some((.., target)) = targets
                .near(position, Class::Craft, keys.speed * keys.life / 2.0)
                .first()
        {
            charge.spend(spawner.now());
            let way = spawner
                .torus
                .delta(position, target.position())
                .normalize_or(Vec2::X);
            spawner.act_for(body);
            launch_one(
                &mut spawner,
                *owner,
                keys,
                (position, way * keys.speed),
                way.to_angle(),
            );
        }
    }
}
