//! The actions that put something of the player's in the arena.

use std::f32::consts::TAU;

use deflection_gunnery::{AimRequest, Aimer, Weapon};
use deflection_rules::{
    Credit,
    rules::{Action, Aim},
};
use deflection_ships::{Station, launch_one, spawn_wingman};
use deflection_weapons::spawn_missile;
use deflection_world::prelude::*;

use crate::{
    act::{Act, CREW, REACH},
    field::Foe,
};

/// How fast a shot or a rock flies, and for how many seconds.
const SPEED: f32 = 520.0;
const LIFE: f32 = 1.3;
const SHOT_RADIUS: f32 = 4.0;
/// The angle between two shots of a fan.
const FAN: f32 = 0.2;
/// What comes inward begins this far from its target.
const SURROUND: f32 = 190.0;
const MOONLET: Kind = Kind::new("moonlet");
const MOONLET_RADIUS: f32 = 13.0;
const MOONLET_ORBIT: u32 = 88;
const MOONLET_HULL: u32 = 4;

impl Act<'_, '_, '_> {
    /// Takes room for up to this many bodies, and says how many it got.
    fn claim(&mut self, count: usize) -> usize {
        let count = count.min(*self.room);
        *self.room -= count;
        count
    }

    /// The way to fire from a place, to hit an enemy that flies straight.
    pub(crate) fn lead(&self, from: Vec2, foe: Foe) -> Vec2 {
        let request = AimRequest::new(Weapon::new(SPEED, LIFE), from, foe.position, foe.velocity);
        Aimer::Iterative
            .aim(&request.on(self.field.torus))
            .direction
    }

    /// Where each thing begins, and the way that it goes.
    fn courses(&self) -> Vec<(Vec2, Vec2)> {
        let (place, count) = (self.occasion.place, self.keys.count as usize);
        let turned = |angle: f32| Vec2::from_angle(angle).rotate(self.occasion.way);
        let round = (0..count).map(|index| turned(TAU * index as f32 / count as f32));
        // They begin clear of the enemy that was hit, and go on to others.
        let clear = self
            .field
            .get(self.occasion.victim)
            .map_or(0.0, |foe| foe.radius + 4.0 * SHOT_RADIUS);
        let ways: Vec<_> = match self.keys.aim {
            Aim::Inward => return round.map(|way| (place - way * SURROUND, way)).collect(),
            Aim::Ring => round.collect(),
            // They go to each side in turn, and leave the middle to the shot that set them off.
            Aim::Fan => (0..count)
                .map(|index| turned(FAN * (1 + index / 2) as f32 * [1.0, -1.0][index % 2]))
                .collect(),
            Aim::Nearest | Aim::Sender => {
                let sender = (self.field.get(self.occasion.sender))
                    .filter(|foe| foe.is_target && self.keys.aim == Aim::Sender);
                let mut targets =
                    sender.map_or_else(|| self.field.targets(place, REACH), |foe| vec![foe]);
                targets.retain(|foe| Some(foe.entity) != self.occasion.victim);
                (targets.iter().cycle().take(count))
                    .map(|foe| self.lead(place, *foe))
                    .collect()
            }
        };
        // Several at one enemy go one behind another.
        let behind = |index: usize| {
            if self.keys.aim == Aim::Sender {
                14.0 * index as f32
            } else {
                0.0
            }
        };
        (ways.into_iter().enumerate())
            .map(|(index, way)| (place + way * (clear - behind(index)), way))
            .collect()
    }

    pub(crate) fn launch(&mut self) -> bool {
        let mut courses = self.courses();
        courses.truncate(self.claim(courses.len()));
        for &(position, way) in &courses {
            match self.keys.action {
                Action::Torpedoes => {
                    let keys = self.spawner.rules.campaign().torpedo.clone();
                    let course = (position, way * keys.speed);
                    let torpedo =
                        launch_one(self.spawner, self.made.owner, &keys, course, way.to_angle());
                    self.adopt(torpedo);
                }
                Action::Rocks => self.throw_rock(position, way),
                _ => self.shoot(position, way),
            }
        }
        !courses.is_empty()
    }

    /// Fires one shot, which goes through drones.
    pub(crate) fn shoot(&mut self, position: Vec2, way: Vec2) {
        let looks = match self.occasion.credit {
            Credit::Bait => const { Appearance::new("gold-shot") },
            Credit::Deflect => const { Appearance::new("returned-shot") },
            _ => const { Appearance::new("mod-shot") },
        };
        let expires = self.spawner.after(LIFE);
        let shot = spawn_missile(self.spawner, Kind::SHIP, (position, way * SPEED), expires).id();
        self.adopt(shot)
            .insert((looks, Piercing, Body::new(BodyId(0), SHOT_RADIUS)));
    }

    /// Throws a small rock, which crumbles before it could harm a ship.
    fn throw_rock(&mut self, position: Vec2, way: Vec2) {
        let expires = Expires(self.spawner.after(LIFE));
        let turned = Turned::for_good(Credit::Rock, Some(self.made.owner), self.keys.damage);
        spawn_asteroid(self.spawner, Size::Small, (position, way * SPEED))
            .insert((
                self.made,
                CREW,
                turned,
                Piercing,
                HarmlessUntil(u64::MAX),
                expires,
            ))
            .insert(const { Appearance::new("thrown-rock") })
            .remove::<Bounty>();
    }

    pub(crate) fn lay_mine(&mut self) -> bool {
        let has_room = self.claim(1) > 0;
        if has_room {
            let (keys, course) = (
                self.spawner.rules.campaign().mine.clone(),
                (self.occasion.place, Vec2::ZERO),
            );
            let mine = launch_one(self.spawner, self.made.owner, &keys, course, 0.0);
            self.adopt(mine).insert(Weightless);
        }
        has_room
    }

    pub(crate) fn call_wingmen(&mut self, chance: &mut Chance) -> bool {
        let (count, made) = (self.claim(self.keys.count as usize), self.made);
        let (expires, seconds) = (
            Expires(self.spawner.after(self.keys.seconds)),
            self.keys.seconds,
        );
        for _ in 0..count {
            let arms = (Some(self.spawner.rules.campaign().wingman.clone()), None);
            let wingman = spawn_wingman(
                self.spawner,
                made.owner,
                arms,
                self.occasion.place,
                chance.fork(),
            );
            (self.spawner.commands.entity(wingman).insert(made))
                .insert_if(expires, || seconds > 0.0);
        }
        count > 0
    }

    /// Replaces the effect's missing moons, given how many of them are `left`.
    pub(crate) fn make_up_moons(&mut self, left: usize) -> bool {
        let count = self.claim((self.keys.count as usize).saturating_sub(left));
        for _ in 0..count {
            let body = Blueprint::new(MOONLET, Team::Players, Class::Torpedo, MOONLET_RADIUS);
            let moon = self
                .spawner
                .spawn(body, self.occasion.place, Vec2::ZERO)
                .id();
            let station = Station {
                owner: self.made.owner,
                distance: MOONLET_ORBIT,
            };
            self.adopt(moon)
                .insert((station, Hull(MOONLET_HULL), Weightless));
        }
        count > 0
    }
}
