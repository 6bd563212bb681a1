//! A duel with one kind of gun, which the aimers and the oracle can both be asked about.

use std::f32::consts::PI;

use bevy::prelude::*;
use deflection_gunnery::*;
use rand::RngExt;

use super::oracle;
use crate::{Dice, direction, host::GRAVITY, vector};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Inheriting,
    LowArc,
    HighArc,
    Rocket,
    Shell,
    Beam,
    Turret,
    /// Gravity, thrust, drag, inheritance and a turret, all at once.
    Everything,
    /// Gravity, quadratic drag and wind.
    ThroughAir,
    LobThroughAir,
}

#[derive(Debug, Clone, Copy)]
pub struct Turret {
    rate: f32,
    /// The least and the most yaw and pitch, and the present ones.
    limits: [Vec2; 2],
    pointing: Vec2,
    /// The yaw of what it stands on, and the rate of that.
    base: (f32, f32),
}

#[derive(Debug, Clone, Copy)]
pub struct Case {
    is_3d: bool,
    pub weapon: Weapon,
    /// Position, velocity and acceleration.
    gun: [Vec3; 2],
    target: [Vec3; 3],
    radius: f32,
    turret: Option<Turret>,
    /// The flight time of the shot that the case was built round.
    pub known_time: f32,
}

impl Case {
    /// A case with a known hit: the target is put where a random shot will pass within reach of it.
    pub fn hittable(kind: Kind, is_3d: bool, dice: &mut Dice) -> Self {
        let weapon = Weapon::new(dice.random_range(20.0..50.0), 12.0)
            .with_muzzle(0.5)
            .with_radius(0.1);
        let rocket = |weapon: Weapon, dice: &mut Dice| {
            let burn = [f32::INFINITY, dice.random_range(0.3..2.0)][dice.random_range(0..2)];
            Weapon::new(dice.random_range(0.0..10.0), 12.0)
                .with_muzzle(weapon.muzzle)
                .with_thrust(dice.random_range(15.0..40.0), burn)
        };
        let weapon = match kind {
            Kind::Inheriting => weapon.inheriting_velocity(),
            Kind::LowArc => weapon.with_gravity(GRAVITY),
            Kind::HighArc => weapon
                .with_gravity(GRAVITY)
                .with_trajectory(Trajectory::High),
            Kind::Rocket => rocket(weapon, dice),
            Kind::Shell => weapon
                .with_gravity(GRAVITY)
                .with_drag(dice.random_range(0.01..1.5)),
            Kind::ThroughAir | Kind::LobThroughAir => (weapon.with_gravity(GRAVITY))
                .with_air_drag(dice.random_range(0.0005..0.02))
                .with_wind(vector(dice, is_3d, 0.0..15.0))
                .with_trajectory(
                    [Trajectory::Low, Trajectory::High][usize::from(kind == Kind::LobThroughAir)],
                ),
            Kind::Beam => Weapon::beam(dice.random_range(10.0..100.0)).with_muzzle(0.5),
            Kind::Turret => weapon,
            Kind::Everything => (rocket(weapon, dice).with_gravity(GRAVITY))
                .with_drag(dice.random_range(0.0..0.5))
                .inheriting_velocity(),
        };
        let mut case = Self {
            is_3d,
            weapon,
            gun: [
                vector(dice, is_3d, 0.0..100.0),
                vector(dice, is_3d, 0.0..15.0),
            ],
            target: [
                Vec3::ZERO,
                vector(dice, is_3d, 0.0..15.0),
                vector(dice, is_3d, 0.0..2.0),
            ],
            radius: dice.random_range(0.2..1.5),
            turret: None,
            known_time: 0.0,
        };
        let (mut line, mut wait, mut time) =
            (direction(dice, is_3d), 0.0, dice.random_range(0.4..4.0));
        if weapon.trajectory == Trajectory::High {
            // A steep shot, on its way down.
            line = (line.with_y(0.0) * 0.6 + Vec3::Y).normalize();
            time = weapon.speed * line.y / 9.81 * dice.random_range(1.6..2.2);
        }
        if matches!(kind, Kind::Turret | Kind::Everything) {
            let pitch = f32::from(is_3d);
            let half = Vec2::new(
                dice.random_range(0.3..3.0),
                dice.random_range(0.3..0.7) * pitch,
            );
            let middle = Vec2::new(dice.random_range(-PI..PI), 0.4 * pitch);
            let mut within = || middle + half * (Vec2::from_array(dice.random()) * 2.0 - 1.0);
            let (pointing, wanted) = (within(), within());
            let turret = Turret {
                rate: dice.random_range(0.5..3.0),
                limits: [middle - half, middle + half],
                pointing,
                base: (dice.random_range(-PI..PI), dice.random_range(-0.2..0.2)),
            };
            wait =
                (wanted - pointing).abs().max_element() / turret.rate + dice.random_range(0.0..1.0);
            line = case.line(wanted + Vec2::X * (turret.base.0 + turret.base.1 * wait));
            // A shot that has begun to fall back is a lob, which these guns do not take.
            time = time.min(2.0);
            case.turret = Some(turret);
        }
        let gun = case.gun[0] + case.gun[1] * wait;
        let (point, time) = match weapon.beam_length {
            Some(length) => (
                gun + line * (0.5 + length * dice.random_range(0.05..1.0)),
                0.0,
            ),
            None => oracle::at(&oracle::flight(&weapon, gun, case.gun[1], line), time),
        };
        let ([_, velocity, acceleration], then) = (case.target, wait + time);
        let aside = vector(dice, is_3d, 0.0..0.95) * (case.radius + weapon.radius);
        case.target[0] = point + aside - (velocity + acceleration * then / 2.0) * then;
        case.known_time = time;
        case
    }

    /// The same, with the target moved at random, so that it may well be out of reach.
    pub fn shaken(mut self, dice: &mut Dice) -> Self {
        self.target[0] += vector(dice, self.is_3d, 0.0..150.0);
        self.target[1] *= dice.random_range(0.0..4.0);
        self
    }

    /// The solution, when every length is multiplied by `unit`.
    pub fn aim(&self, unit: f32) -> FiringSolution3d {
        let mut weapon = self.weapon;
        for length in [
            &mut weapon.speed,
            &mut weapon.muzzle,
            &mut weapon.radius,
            &mut weapon.thrust,
        ] {
            *length *= unit;
        }
        weapon.gravity *= unit;
        (weapon.wind, weapon.air_drag) = (weapon.wind * unit, weapon.air_drag / unit);
        weapon.beam_length = weapon.beam_length.map(|length| length * unit);
        let [gun, gun_velocity] = self.gun.map(|vector| vector * unit);
        let [target, velocity, acceleration] = self.target.map(|vector| vector * unit);
        let up = if self.is_3d { Vec3::Y } else { Vec3::Z };
        let mount = self.turret.map(
            |Turret {
                 rate,
                 limits: [low, high],
                 pointing,
                 base,
             }| {
                (Mount::new(rate)
                    .with_arc(low.x, high.x)
                    .with_elevation(low.y, high.y))
                .pointing(pointing.x, pointing.y)
                .on_base(Quat::from_axis_angle(up, base.0), up * base.1)
            },
        );
        if self.is_3d {
            let request = AimRequest3d::new(weapon, gun, target, velocity)
                .with_gun_velocity(gun_velocity)
                .with_target_acceleration(acceleration)
                .with_target_radius(self.radius * unit);
            return mount
                .as_ref()
                .map_or(request, |mount| request.with_mount(mount))
                .aim();
        }
        let request = AimRequest::new(weapon, gun.xy(), target.xy(), velocity.xy())
            .with_gun_velocity(gun_velocity.xy())
            .with_target_acceleration(acceleration.xy())
            .with_target_radius(self.radius * unit);
        Aimer::Deadeye
            .aim(
                &mount
                    .as_ref()
                    .map_or(request, |mount| request.with_mount(mount)),
            )
            .into()
    }

    /// By the oracle: whether the gun can take this shot, and it hits.
    pub fn hits(&self, solution: &FiringSolution3d) -> bool {
        let FiringSolution3d {
            direction, wait, ..
        } = *solution;
        let [position, velocity, acceleration] = self.target.map(|vector| vector.as_dvec3());
        let target = |time: f64| {
            let time = time + f64::from(wait);
            position + velocity * time + acceleration * time * time / 2.0
        };
        let gun = self.gun[0] + self.gun[1] * wait;
        let miss = match self.weapon.beam_length {
            Some(length) => {
                let end = |along: f32| {
                    (gun + direction * (self.weapon.muzzle + along)).as_dvec3() - position
                };
                oracle::to_segment(end(0.0), end(length))
            }
            None => oracle::miss(
                &oracle::flight(&self.weapon, gun, self.gun[1], direction),
                target,
            ),
        };
        miss <= f64::from(self.radius + self.weapon.radius) && self.can_point(direction, wait)
    }

    fn can_point(&self, line: Vec3, wait: f32) -> bool {
        let Some(Turret {
            rate,
            limits: [low, high],
            pointing,
            base,
        }) = self.turret
        else {
            return wait == 0.0;
        };
        let angles = if self.is_3d {
            Vec2::new(ops::atan2(-line.x, -line.z), ops::asin(line.y))
        } else {
            Vec2::new(ops::atan2(line.y, line.x), 0.0)
        };
        (-3..=3).any(|turns| {
            let angles = angles + Vec2::X * (turns as f32 * 2.0 * PI - base.0 - base.1 * wait);
            angles.clamp(low, high).distance(angles) < 1e-4
                && (angles - pointing).abs().max_element() <= rate * wait + 1e-4
        })
    }

    fn line(&self, angles: Vec2) -> Vec3 {
        let (level, slope) = (Vec2::from_angle(angles.x), Vec2::from_angle(angles.y));
        if self.is_3d {
            Vec3::new(-level.y * slope.x, slope.y, -level.x * slope.x)
        } else {
            level.extend(0.0)
        }
    }
}
