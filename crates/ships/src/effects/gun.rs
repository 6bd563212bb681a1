//! The gun that fires along a ship's nose: shots, pellets or a beam.

use deflection_gunnery::{AimRequest, Aimer, FiringSolution, Weapon};
use deflection_rules::rules::GunKeys;
use deflection_sensors::Signature;
use deflection_weapons::spawn_missile;
use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
    queries::{OwnShip, Ships},
};

/// A ship's gun.
#[derive(Component, Debug, Clone, Save)]
pub struct MainGun {
    /// Its table in the rules.
    pub keys: GunKeys,
    recoil: f32,
    /// How far ahead of the ship's centre a shot begins.
    muzzle: f32,
    reload: Charge,
    /// At 1 it overheats, and then does not fire until it is back at 0.
    heat: f32,
    is_overheated: bool,
    /// Before this tick it fires twice as fast, and stays cool.
    pub hurried_until: u64,
    /// The tick of its last shot, and whether that was an ambush.
    pub last_shot: Option<(u64, bool)>,
    chance: Chance,
}

impl Effect for MainGun {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted.component.gun.clone()?;
        Some(Self {
            recoil: keys.recoil * fitted.ship.lightness,
            muzzle: fitted.ship.radius,
            reload: Charge::new(keys.reload),
            heat: 0.0,
            is_overheated: false,
            hurried_until: 0,
            last_shot: None,
            chance: fitted.chance.clone(),
            keys,
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Fire, fire)
            .add_to_phase(Phase::Describe, describe);
    }
}

impl MainGun {
    /// Whether it has reloaded, and is cool enough to fire.
    pub fn is_ready(&self, now: u64) -> bool {
        self.reload.is_ready(now) && !self.is_overheated
    }

    /// How far a shot flies from a ship at rest.
    pub fn range(&self) -> f32 {
        self.keys.speed * self.keys.life
    }

    /// Where a ship must point to hit a target of this radius that coasts. It aims in the ship's own
    /// frame, because shots inherit its velocity.
    pub fn aim(
        &self,
        ship: &Flight,
        target: &Flight,
        radius: f32,
        torus: Torus,
        gravity: &Gravity,
    ) -> FiringSolution {
        let velocity = if self.keys.beam {
            Vec2::ZERO
        } else {
            target.velocity - ship.velocity
        };
        let weapon = Weapon::new(self.keys.speed, self.keys.life).with_muzzle(self.muzzle);
        let solve = |position| {
            let request = AimRequest::new(weapon, ship.position, position, velocity);
            Aimer::Iterative.aim(&request.on(torus).with_target_radius(radius))
        };
        let solution = solve(target.position);
        if self.keys.beam || gravity.wells().is_empty() {
            return solution;
        }
        // Gravity pulls the shot and the target differently. What a body falls in a time is set by
        // the pull a third of the way along.
        let time = solution.time.min(self.keys.life);
        let pull = |from: Vec2, velocity: Vec2| gravity.pull(from + velocity * time / 3.0);
        let on_shot = pull(
            ship.position,
            ship.velocity + solution.direction * self.keys.speed,
        );
        let on_target = pull(target.position, target.velocity) * f32::from(!target.weightless);
        solve(target.position + (on_target - on_shot) * time * time / 2.0)
    }

    /// Each pellet's angle from the nose. Several fan out evenly, and one strays at random.
    fn angles(&mut self) -> Vec<f32> {
        let (count, half) = (self.keys.pellets, self.keys.spread.to_radians() / 2.0);
        let angle = |pellet| match count {
            1 => self.chance.between([-half, half]),
            _ => (-half).lerp(half, pellet as f32 / (count - 1) as f32),
        };
        (0..count).map(angle).collect()
    }
}

/// What a beam can strike.
#[derive(SystemParam)]
struct Beams<'w, 's> {
    rays: Rays<'w, 's>,
    bodies: Query<'w, 's, (&'static Team, &'static Class, Option<&'static Hull>)>,
}

impl Beams<'_, '_> {
    fn fire(
        &self,
        spawner: &mut Spawner,
        ship: &OwnShip,
        (range, damage): (f32, u32),
        muzzle: Vec2,
        direction: Vec2,
    ) {
        let stops = |entity, _: &_| {
            self.bodies.get(entity).is_ok_and(|(team, class, hull)| {
                *team != Team::Players
                    && !matches!(class, Class::Shot | Class::Pickup)
                    && hull != Some(&Hull(0))
            })
        };
        let along = Dir2::new(direction).unwrap_or(Dir2::X);
        let hit = self.rays.cast(muzzle, along, range, stops);
        spawner.log(Event::Beam {
            id: ship.body.id.0,
            from: muzzle,
            to: muzzle + direction * hit.map_or(range, |hit| hit.distance),
        });
        if let Some(hit) = hit {
            spawner.damage(hit.entity, ship.entity, damage);
        }
    }
}

fn fire(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut MainGun, &mut Signature)>,
    ships: Ships,
    beams: Beams,
    owned: Query<(&Owner, &Class)>,
) {
    let now = spawner.now();
    for (player, mut gun, mut signature) in &mut players {
        gun.heat = (gun.heat - DT / gun.keys.cooling.max(DT)).max(0.0);
        gun.is_overheated &= gun.heat > 0.0;
        let fires = |ship: &OwnShip| {
            let in_flight = owned
                .iter()
                .filter(|shot| *shot == (&ship.owner, &Class::Shot));
            ship.presses(Button::Fire)
                && gun.is_ready(now)
                && (gun.keys.limit).is_none_or(|limit| in_flight.count() < limit as usize)
        };
        let Some(ship) = ships.of(player).filter(fires) else {
            continue;
        };
        if now < gun.hurried_until {
            gun.reload.spend_half(now);
        } else {
            gun.reload.spend(now);
            gun.heat = (gun.heat + gun.keys.heat).min(1.0);
        }
        gun.is_overheated = gun.heat >= 1.0;
        signature.warm(now);
        let is_ambush = signature.take_ambush();
        gun.last_shot = Some((now, is_ambush));
        let ambush = if is_ambush {
            spawner.rules.sensors.ambush
        } else {
            1
        };
        let damage = gun.keys.damage * ambush;
        spawner.act_for(ship.body);
        let (nose, expires) = (ship.nose(), spawner.after(gun.keys.life));
        let muzzle = ship.flight.position + nose * gun.muzzle;
        for angle in gun.angles() {
            let (direction, keys) = (Vec2::from_angle(angle).rotate(nose), &gun.keys);
            if keys.beam {
                beams.fire(
                    &mut spawner,
                    &ship,
                    (gun.range(), damage),
                    muzzle,
                    direction,
                );
            } else {
                let course = (muzzle, ship.flight.velocity + direction * keys.speed);
                spawn_missile(&mut spawner, Kind::SHIP, course, expires)
                    .insert((ship.owner, Damage(damage)))
                    .insert_if(const { Appearance::new("ship-slug") }, || damage > 1);
            }
        }
        if gun.recoil > 0.0 {
            spawner.push(ship.entity, -nose * gun.recoil);
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &MainGun)>) {
    for (player, gun) in players.iter().filter(|(_, gun)| gun.keys.heat > 0.0) {
        frame.gear_mut(player.number).heat = Some((gun.heat, gun.is_overheated));
    }
}
