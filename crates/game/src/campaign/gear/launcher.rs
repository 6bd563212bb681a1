//! Torpedoes that fly a law that was an enemy's, and mines.

use bevy::prelude::*;
use deflection_guidance::Guidance;
use deflection_physics::{Gravity, Heading, Target};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use super::{Charge, Ships, Targets};
use crate::{
    Appearance, Button, Kind,
    frame::Frame,
    players::Player,
    rules::LauncherKeys,
    world::{AddToPhase, Blueprint, Class, Damage, Expires, FiredBy, Phase, Spawner, Team},
};

/// The least time between two launches, in seconds.
const GAP: f32 = 0.3;
/// A mine that has sprung lasts long enough to fly this many times its trigger's range.
const SPRING: f32 = 2.5;
/// In the open a mine keeps this share of the ship's velocity. Under gravity it keeps it all, and orbits.
const DRIFT: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Rack>()
        .register_component_state::<Mine>()
        .add_to_phase(Phase::Steer, spring)
        .add_to_phase(Phase::Fire, launch)
        .add_to_phase(Phase::Describe, describe);
}

#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Rack {
    pub keys: LauncherKeys,
    pub stock: u32,
    building: Charge,
    gap: Charge,
}

impl Rack {
    pub(super) fn new(keys: &LauncherKeys) -> Self {
        Self {
            keys: keys.clone(),
            stock: keys.stock,
            building: Charge::new(keys.reload),
            gap: Charge::new(GAP),
        }
    }
}

/// A mine that has not sprung.
#[derive(Component, Debug, Clone, Save)]
struct Mine(LauncherKeys);

fn guidance(keys: &LauncherKeys) -> Guidance {
    Guidance::new(keys.law.0, keys.speed, keys.turn_rate.to_radians())
}

fn launch(
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &mut Rack)>,
    ships: Ships,
) {
    let now = spawner.now();
    for (player, rack) in &mut players {
        let Rack {
            keys,
            stock,
            building,
            gap,
        } = rack.into_inner();
        building.rebuild(stock, keys.stock, now);
        let ship = ships
            .of(player)
            .filter(|it| Button::Torpedo.is_in(it.intent.buttons));
        let Some(ship) = ship.filter(|_| *stock > 0 && gap.is_ready(now)) else {
            continue;
        };
        *stock -= 1;
        gap.spend(now);
        let body = Blueprint::new(
            Kind::TORPEDO,
            Team::Players,
            Class::Torpedo,
            spawner.rules.torpedo.radius,
        );
        let parts = (
            (
                Heading(ship.heading),
                Expires(spawner.after(keys.life)),
                Damage(keys.damage),
            ),
            (ship.owner, FiredBy(Kind::SHIP), BlocksSpawn::FriendlyShot),
        );
        let nose = Vec2::from_angle(ship.heading);
        spawner.act_for(ship.body);
        if keys.trigger > 0.0 {
            let kept = if gravity.wells().is_empty() {
                DRIFT
            } else {
                1.0
            };
            let body = body.looking_like(const { Appearance::new("ship-mine") });
            spawner
                .spawn(
                    body,
                    ship.position - nose * 2.0 * ship.body.radius,
                    ship.velocity * kept,
                )
                .insert((parts, Mine(keys.clone())));
        } else {
            let body = body.looking_like(const { Appearance::new("ship-torpedo") });
            spawner
                .spawn(
                    body,
                    ship.position + nose * ship.body.radius,
                    nose * keys.speed,
                )
                .insert((parts, guidance(keys)));
        }
    }
}

fn spring(mut spawner: Spawner, mines: Query<(Entity, &Mine, &Transform)>, targets: Targets) {
    for (entity, Mine(keys), at) in &mines {
        let position = at.translation.xy();
        if let Some((target, _, flying)) =
            targets.near(position, Class::Craft, keys.trigger).first()
        {
            let heading = Heading(spawner.torus.delta(position, flying.position()).to_angle());
            let expires =
                Expires(spawner.after((SPRING * keys.trigger / keys.speed).min(keys.life)));
            (spawner.commands.entity(entity)).remove::<Mine>().insert((
                guidance(keys),
                heading,
                Target(Some(*target)),
                expires,
            ));
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Rack)>) {
    for (player, rack) in &players {
        frame.players[player.number].status.torpedoes = rack.stock;
    }
}
