//! What the rules' numbers mean to the simulation.

use std::f32::consts::TAU;

use bevy::{math::DVec2, prelude::*};
use deflection_gunnery::Weapon;
use deflection_physics::{DT, Engine, Gravity, Torus, Well, ticks};

use super::{Ace, Asteroid, Decoy, Planet, Pressure, Range, Rock, Rules, Ship, Throttle, Turret};
use crate::Size;

impl Rules {
    /// Finds keys that are each allowed but make no sense together, and settles how names are spelt.
    pub(crate) fn check(&mut self) -> Result<(), String> {
        match self.well() {
            Some(well) if *well.lasting_orbits(self.ship.radius).start() >= well.reach => {
                Err(format!(
                    "planet.radius: {} leaves a ship no orbit; with ship.radius it must be well under {}, half the arena's shorter side",
                    well.radius, well.reach
                ))
            }
            _ => {
                self.check_campaign()?;
                self.check_mods()?;
                self.check_ladder()
            }
        }
    }

    /// The arena.
    pub fn torus(&self) -> Torus {
        Torus::new(self.arena.size)
    }

    /// The planet or sun, if there is one.
    pub fn well(&self) -> Option<Well> {
        let Planet { gm, radius } = self.planet;
        (gm > 0.0).then(|| Well::central(self.torus(), gm, radius))
    }

    /// The planet's pull.
    pub fn gravity(&self) -> Gravity {
        Gravity::new(self.torus(), self.well())
    }

    /// A scenario's position in the arena. Wrapping comes before narrowing, since it may be too
    /// large for an `f32`.
    pub fn place(&self, position: DVec2) -> Vec2 {
        position.rem_euclid(self.arena.size.as_dvec2()).as_vec2()
    }

    /// Where one of several players' ships appears: in a row across the centre, or evenly round an
    /// orbit, the first below the well. With it comes the heading along that orbit, in radians.
    pub fn home(&self, well: Option<&Well>, number: usize, players: usize) -> (Vec2, f32) {
        let (torus, share) = (self.torus(), number as f32 / players as f32);
        let offset = match well {
            Some(well) => {
                let lasting = well.lasting_orbits(self.ship.radius);
                let radius = self.spawn.orbit.clamp(*lasting.start(), *lasting.end());
                Vec2::from_angle(TAU * share).rotate(Vec2::NEG_Y * radius)
            }
            None => Vec2::X * self.coop.spacing * (number as f32 - (players - 1) as f32 / 2.0),
        };
        (torus.wrap(torus.centre() + offset), TAU * share)
    }

    /// How many come for these players, where `count` come for one.
    pub fn scaled_for_players(&self, count: u32, players: usize) -> u32 {
        (count as f32 * (1.0 + self.coop.growth * players.saturating_sub(1) as f32)).round() as u32
    }

    /// The seconds of warning before any enemy arrives.
    pub fn arrival_warning(&self) -> f32 {
        self.saucer.announce
    }

    /// How long any gun that waits for a steady target waits.
    pub fn patience(&self) -> &Ace {
        &self.saucer.ace
    }

    /// For how many seconds ahead a ship's path is drawn: as long as a shot at it lasts.
    pub fn path_seconds(&self) -> f32 {
        self.saucer.gun.life
    }

    /// What a turret on a craft of this radius fires.
    pub fn weapon(&self, turret: &Turret, radius: f32) -> Weapon {
        Weapon::new(turret.speed, ticks(turret.life) as f32 * DT)
            .with_muzzle(2.0 * (radius + self.missile.radius))
            .with_radius(self.missile.radius)
    }
}

impl Range {
    /// A missile's speed after this many steps up.
    pub fn stepped(&self, speed: f32, steps: i8) -> f32 {
        (speed * ops::powf(self.speed_step, steps.into())).clamp(self.speeds[0], self.speeds[1])
    }
}

impl Ship {
    /// What the ship can do.
    pub fn engine(&self) -> Engine {
        Engine::new(self.thrust, self.turn_rate.to_radians())
            .with_drag(self.drag)
            .with_top_speed(self.top_speed)
    }
}

impl Throttle {
    /// The share of full thrust that a key gives when it has been down for `held` ticks.
    pub fn after(&self, held: u32) -> f32 {
        let risen = (held as f32 * DT / self.rise.max(DT)).min(1.0);
        self.start.lerp(1.0, risen)
    }
}

impl Pressure {
    /// How many times quicker than usual enemies are, in this wave at this tick. It is at most 10.
    pub fn at(&self, wave: u32, tick: u64) -> f32 {
        let (waves, minutes) = (wave.saturating_sub(1) as f32, tick as f32 * DT / 60.0);
        (1.0 + self.per_wave * waves + self.per_minute * minutes).min(10.0)
    }
}

impl Asteroid {
    /// The keys of one size.
    pub fn of(&self, size: Size) -> &Rock {
        match size {
            Size::Large => &self.large,
            Size::Medium => &self.medium,
            Size::Small => &self.small,
        }
    }
}

/// A list's entry for a wave, counted from 1. The last entry repeats.
pub fn for_wave<T>(list: &[T], wave: u32) -> &T {
    &list[(wave as usize).clamp(1, list.len()) - 1]
}

impl Decoy {
    /// Whether a torpedo with this heading sees a decoy at this offset.
    pub fn is_seen(&self, offset: Vec2, heading: f32) -> bool {
        offset.length() <= self.sight && offset.dot(Vec2::from_angle(heading)) > 0.0
    }
}
