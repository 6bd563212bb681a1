//! The gun that fires along a ship's nose: shots, pellets or a beam.

use bevy::prelude::*;
use deflection_gunnery::{AimRequest, Aimer, FiringSolution, Weapon};
use deflection_physics::{DT, Flight, MAX_SPEED, Rays, Torus, Velocity};
use deflection_snapshot::{RegisterState, Save};

use super::{Charge, OwnShip, Ships, view};
use crate::{
    Appearance, Button, Event, Kind,
    frame::Frame,
    players::Player,
    rules::GunKeys,
    weapons::spawn_missile,
    world::{AddToPhase, Armour, Chance, Class, Damage, Hull, Phase, Spawner, Team},
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<MainGun>()
        .add_to_phase(Phase::Fire, fire)
        .add_to_phase(Phase::Describe, describe);
}

#[derive(Component, Debug, Clone, Save)]
pub(crate) struct MainGun {
    pub keys: GunKeys,
    recoil: f32,
    reload: Charge,
    /// At 1 it overheats, and then does not fire until it is back at 0.
    heat: f32,
    is_overheated: bool,
    chance: Chance,
}

impl MainGun {
    pub(super) fn new(keys: &GunKeys, lightness: f32, chance: Chance) -> Self {
        Self {
            keys: keys.clone(),
            recoil: keys.recoil * lightness,
            reload: Charge::new(keys.reload),
            heat: 0.0,
            is_overheated: false,
            chance,
        }
    }

    pub fn is_ready(&self, now: u64) -> bool {
        self.reload.is_ready(now) && !self.is_overheated
    }

    pub fn range(&self) -> f32 {
        self.keys.speed * self.keys.life
    }

    /// Where a ship must point to hit a target that coasts. It aims in the ship's own frame, because
    /// shots inherit its velocity. Gravity pulls a shot and a nearby target alike, so it is left out.
    pub fn aim(
        &self,
        ship: (Vec2, Vec2),
        (target, radius): (&Flight, f32),
        torus: Torus,
    ) -> FiringSolution {
        let velocity = match self.keys.beam {
            true => Vec2::ZERO,
            false => target.velocity - ship.1,
        };
        let weapon = Weapon::new(self.keys.speed, self.keys.life);
        let request = AimRequest::new(weapon, ship.0, target.position, velocity);
        Aimer::Iterative.aim(&request.on(torus).with_target_radius(radius))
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

type Struck<'a> = (&'a Team, &'a Class, Option<&'a Hull>, Has<Armour>);

fn fire(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut MainGun)>,
    (ships, rays, bodies): (Ships, Rays, Query<Struck>),
) {
    for (player, mut gun) in &mut players {
        gun.heat = (gun.heat - DT / gun.keys.cooling.max(DT)).max(0.0);
        gun.is_overheated &= gun.heat > 0.0;
        let fires =
            |ship: &OwnShip| Button::Fire.is_in(ship.intent.buttons) && gun.is_ready(spawner.now());
        let Some(ship) = ships.of(player).filter(fires) else {
            continue;
        };
        gun.reload.spend(spawner.now());
        gun.heat = (gun.heat + gun.keys.heat).min(1.0);
        gun.is_overheated = gun.heat >= 1.0;
        spawner.act_for(ship.body);
        let nose = Vec2::from_angle(ship.heading);
        let muzzle = ship.position + nose * ship.body.radius;
        for angle in gun.angles() {
            let direction = Vec2::from_angle(angle).rotate(nose);
            match gun.keys.beam {
                true => fire_beam(
                    &mut spawner,
                    (&ship, &gun),
                    (muzzle, direction),
                    (&rays, &bodies),
                ),
                false => shoot(&mut spawner, (&ship, &gun.keys), (muzzle, direction)),
            }
        }
        if gun.recoil > 0.0 {
            let velocity = (ship.velocity - nose * gun.recoil).clamp_length_max(MAX_SPEED);
            spawner
                .commands
                .entity(ship.entity)
                .insert(Velocity::linear(velocity));
        }
    }
}

fn shoot(
    spawner: &mut Spawner,
    (ship, keys): (&OwnShip, &GunKeys),
    (muzzle, direction): (Vec2, Vec2),
) {
    let (course, expires) = (
        (muzzle, ship.velocity + direction * keys.speed),
        spawner.after(keys.life),
    );
    spawn_missile(spawner, Kind::SHIP, course, expires)
        .insert((ship.owner, Damage(keys.damage)))
        .insert_if(const { Appearance::new("ship-slug") }, || keys.damage > 1);
}

fn fire_beam(
    spawner: &mut Spawner,
    (ship, gun): (&OwnShip, &MainGun),
    (muzzle, direction): (Vec2, Vec2),
    (rays, bodies): (&Rays, &Query<Struck>),
) {
    let stops = |entity, _: &_| {
        bodies.get(entity).is_ok_and(|(team, class, hull, _)| {
            *team != Team::Players
                && !matches!(class, Class::Shot | Class::Pickup)
                && hull != Some(&Hull(0))
        })
    };
    let hit = rays.cast(
        muzzle,
        Dir2::new(direction).unwrap_or(Dir2::X),
        gun.range(),
        stops,
    );
    spawner.log(Event::Beam {
        id: ship.body.id.0,
        from: muzzle,
        to: muzzle + direction * hit.map_or(gun.range(), |hit| hit.distance),
    });
    if let Some(hit) = hit.filter(|hit| bodies.get(hit.entity).is_ok_and(|it| !it.3)) {
        spawner.damage(hit.entity, ship.entity, gun.keys.damage);
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &MainGun)>) {
    for (player, gun) in players.iter().filter(|(_, gun)| gun.keys.heat > 0.0) {
        view(&mut frame, player).heat = Some((gun.heat, gun.is_overheated));
    }
}
