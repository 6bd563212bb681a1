//! A turret that fires by itself, with an aimer that was an enemy's.

use deflection_gunnery::{AimRequest, Aimer, Weapon};
use deflection_rules::rules::TurretKeys;
use deflection_sensors::{Signature, Unseen};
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
/// A shot is shot down only within this distance of the ship's centre, where it is too late to Deflect it.
const GUARDED: f32 = 36.0;

/// A gun that aims by itself leaves bosses and the rival to the player, and takes only their parts.
pub type TurretTargets<'w, 's> = Targets<'w, 's, (Without<Unseen>, Without<Champion>)>;

/// A gun that picks its own targets, on a ship or on a wingman.
#[derive(Debug, Clone, Save)]
pub struct AutoGun {
    keys: TurretKeys,
    reload: Charge,
    /// The direction of its last shot.
    pub heading: f32,
    chance: Chance,
}

impl AutoGun {
    pub fn new(keys: TurretKeys, chance: Chance) -> Self {
        Self {
            reload: Charge::new(keys.reload),
            heading: 0.0,
            chance,
            keys,
        }
    }

    /// Fires a player's shot from a body at this position, if it has one, and says whether it did.
    pub fn try_firing(
        &mut self,
        spawner: &mut Spawner,
        (owner, body, position): (Owner, &Body, Vec2),
        targets: &TurretTargets,
        gravity: &Gravity,
    ) -> bool {
        let now = spawner.now();
        if !self.reload.is_ready(now) || !(now + owner.0 as u64).is_multiple_of(LOOK_EVERY) {
            return false;
        }
        let (aimer, roll) = (self.keys.aimer.0, self.chance.between([0.0, 1.0]));
        let weapon = Weapon::new(self.keys.speed, self.keys.life)
            .with_muzzle(body.radius)
            .with_radius(spawner.rules.missile.radius);
        let near = targets.near(position, Class::Craft, weapon.range());
        let solution = near.iter().take(MOST_TRIED).find_map(|(_, body, target)| {
            let request = AimRequest::new(weapon, position, target.position(), target.velocity())
                .on(*spawner.torus)
                .with_target_radius(body.radius)
                .with_roll(roll);
            if aimer != Aimer::Deadeye {
                return Some(aimer.aim(&request));
            }
            let path = Path::predict(target.flight(), body.radius, gravity, weapon.life);
            let request = request.searching_near(Aimer::Iterative.aim(&request).direction);
            Some(aimer.aim(&request.with_path(&path).with_gravity(gravity)))
                .filter(|solution| solution.expects_hit)
        });
        let Some(direction) = solution.map(|solution| solution.direction) else {
            return false;
        };
        self.reload.spend(now);
        self.heading = direction.to_angle();
        let course = (
            position + direction * weapon.muzzle,
            direction * weapon.speed,
        );
        let expires = spawner.after(weapon.life);
        spawner.act_for(body);
        spawn_missile(spawner, Kind::SHIP, course, expires)
            .insert(Damage(self.keys.damage))
            .insert((owner, const { Appearance::new("ship-turret-missile") }));
        true
    }
}

#[derive(Component, Debug, Clone, Save)]
pub(super) struct AutoTurret {
    gun: AutoGun,
    /// The wait until it can shoot a shot down, if it ever can.
    guard: Option<Charge>,
}

impl Effect for AutoTurret {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted.component.turret.clone()?;
        Some(Self {
            guard: (keys.guard > 0.0).then(|| Charge::new(keys.guard)),
            gun: AutoGun::new(keys, fitted.chance.clone()),
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Fire, (fire, guard))
            .add_to_phase(Phase::Describe, describe);
    }
}

fn fire(
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &mut AutoTurret, &mut Signature)>,
    ships: Ships,
    targets: TurretTargets,
) {
    for (player, mut turret, mut signature) in &mut players {
        if let Some(ship) = ships.of(player)
            && let mount = (ship.owner, ship.body, ship.flight.position)
            && turret
                .gun
                .try_firing(&mut spawner, mount, &targets, &gravity)
        {
            signature.warm(spawner.now());
        }
    }
}

/// Shoots down a shot that is about to hit the ship.
fn guard(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut AutoTurret)>,
    ships: Ships,
    targets: Targets,
) {
    let (now, torus) = (spawner.now(), *spawner.torus);
    for (player, mut turret) in &mut players {
        let charge = turret.guard.as_mut().filter(|charge| charge.is_ready(now));
        let Some((charge, ship)) = charge.zip(ships.of(player)) else {
            continue;
        };
        let from = ship.flight.position;
        let near = targets.near(from, Class::Shot, GUARDED);
        let coming = near.iter().find(|(_, body, shot)| {
            let closing = shot.velocity() - ship.flight.velocity;
            let reach = body.radius + ship.body.radius;
            (torus.first_touch(shot.position() - from, closing, reach, 1.0)).is_some()
        });
        if let Some((entity, _, shot)) = coming {
            charge.spend(now);
            ship.shoot_down(&mut spawner, *entity, shot.position());
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &AutoTurret)>) {
    for (player, turret) in &players {
        frame.gear_mut(player.number).turret = Some(turret.gun.heading);
    }
}
