//! A turret that fires by itself, with an aimer that was an enemy's.

use deflection_gunnery::{AimRequest, Aimer, Weapon};
use deflection_rules::rules::TurretKeys;
use deflection_sensors::Signature;
use deflection_weapons::spawn_missile;
use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
    queries::{Ships, Targets},
};

/// Ticks between its looks for a shot, and how many of the nearest enemies it tries.
const LOOK_EVERY: u64 = 4;
const MOST_TRIED: usize = 2;

#[derive(Component, Debug, Clone, Save)]
pub(super) struct AutoTurret {
    keys: TurretKeys,
    reload: Charge,
    /// The direction of its last shot.
    heading: f32,
    chance: Chance,
}

impl Effect for AutoTurret {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted.component.turret.clone()?;
        Some(Self {
            reload: Charge::new(keys.reload),
            heading: 0.0,
            chance: fitted.chance.clone(),
            keys,
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Fire, fire)
            .add_to_phase(Phase::Describe, describe);
    }
}

fn fire(
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &mut AutoTurret, &mut Signature)>,
    ships: Ships,
    targets: Targets,
) {
    let now = spawner.now();
    for (player, mut turret, mut signature) in &mut players {
        let is_due =
            turret.reload.is_ready(now) && (now + player.number as u64).is_multiple_of(LOOK_EVERY);
        let Some(ship) = ships.of(player).filter(|_| is_due) else {
            continue;
        };
        let (aimer, roll) = (turret.keys.aimer.0, turret.chance.between([0.0, 1.0]));
        let weapon = Weapon::new(turret.keys.speed, turret.keys.life)
            .with_muzzle(ship.body.radius)
            .with_radius(spawner.rules.missile.radius);
        let near = targets.near(ship.flight.position, Class::Craft, weapon.range());
        let solution = near.iter().take(MOST_TRIED).find_map(|(_, body, target)| {
            let request = AimRequest::new(
                weapon,
                ship.flight.position,
                target.position(),
                target.velocity(),
            )
            .on(*spawner.torus)
            .with_target_radius(body.radius)
            .with_roll(roll);
            if aimer != Aimer::Deadeye {
                return Some(aimer.aim(&request));
            }
            let path = Path::predict(target.flight(), body.radius, &gravity, weapon.life);
            Some(aimer.aim(&request.with_path(&path).with_gravity(&gravity)))
                .filter(|solution| solution.expects_hit)
        });
        let Some(direction) = solution.map(|solution| solution.direction) else {
            continue;
        };
        turret.reload.spend(now);
        turret.heading = direction.to_angle();
        signature.warm(now);
        let course = (
            ship.flight.position + direction * weapon.muzzle,
            direction * weapon.speed,
        );
        let expires = spawner.after(weapon.life);
        spawner.act_for(ship.body);
        spawn_missile(&mut spawner, Kind::SHIP, course, expires)
            .insert((ship.owner, const { Appearance::new("ship-turret-missile") }));
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &AutoTurret)>) {
    for (player, turret) in &players {
        frame.gear_mut(player.number).turret = Some(turret.heading);
    }
}
