//! The learner, the five-line quadratic and a gun that is told the habit, each against the same keyboard player.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use deflection_gunnery::*;
use rand::{RngExt, SeedableRng};

use crate::{Dice, dice, host::start};

const STEP: f32 = 1.0 / 64.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Habit {
    Strafing,
    Circling,
    Reversing,
    Random,
}

/// A player who holds one of eight directions, with a gun at the origin.
#[derive(Clone)]
struct Player {
    habit: Habit,
    dice: Dice,
    speed: f32,
    /// The share of the way to its keys' velocity that it goes in a step.
    grip: f32,
    /// How long it holds a key, or takes to react; and the share by which that varies.
    hold: (f32, f32),
    home: Vec2,
    position: Vec2,
    velocity: Vec2,
    keys: Vec2,
    /// The seconds until it next changes keys.
    left: f32,
}

impl Player {
    fn soon(&mut self) -> f32 {
        self.hold.0 * (1.0 + self.hold.1 * self.dice.random_range(-1.0..1.0))
    }

    fn is_shot_at(&mut self) {
        if self.habit == Habit::Reversing && self.left.is_infinite() {
            self.left = self.soon();
        }
    }

    fn step(&mut self) {
        self.left -= STEP;
        let strayed = self.position - self.home;
        if self.left <= 0.0 {
            (self.keys, self.left) = match self.habit {
                Habit::Strafing => (
                    -self.keys,
                    self.soon() - 0.3 * strayed.dot(-self.keys) / self.speed,
                ),
                Habit::Circling => (Vec2::from_angle(FRAC_PI_4).rotate(self.keys), self.soon()),
                Habit::Reversing => (-self.keys, f32::INFINITY),
                Habit::Random => {
                    let keys = Vec2::from_angle(self.dice.random_range(0..8) as f32 * FRAC_PI_4);
                    let is_leaving = strayed.length() > 200.0 && keys.dot(strayed) > 0.0;
                    (
                        if is_leaving { -keys } else { keys },
                        -self.hold.0 * ops::ln(self.dice.random::<f32>().max(0.01)),
                    )
                }
            };
        }
        self.velocity = self.velocity.lerp(self.keys * self.speed, self.grip);
        self.position += self.velocity * STEP;
    }

    /// Its positions from now, if it is shot at now. With a seed, its own dice are not known.
    fn future(&self, seed: u64) -> Vec<Vec2> {
        let mut guess = Self {
            dice: Dice::seed_from_u64(seed),
            ..self.clone()
        };
        guess.is_shot_at();
        Vec::from_iter((0..128).map(|_| (guess.position, guess.step()).0))
    }
}

struct Duel {
    player: Player,
    weapon: Weapon,
    reach: f32,
    reload: f32,
    /// The seconds until the next chance to fire.
    loading: f32,
    entities: [Entity; 2],
    /// The player's position in each step, and for each chance its step and the three guns' lines of fire.
    positions: Vec<Vec2>,
    shots: Vec<(usize, [Vec2; 3])>,
}

impl Duel {
    fn new(habit: Habit, world: &mut World, dice: &mut Dice, is_3d: bool) -> Self {
        let home = Vec2::from_angle(dice.random_range(-0.5..0.5)) * dice.random_range(200.0..350.0);
        let hold = match habit {
            Habit::Strafing => 0.6..1.4,
            Habit::Circling => 0.15..0.4,
            Habit::Reversing => 0.2..0.4,
            Habit::Random => 0.2..1.0,
        };
        let (speed, hold) = (dice.random_range(140.0..220.0), dice.random_range(hold));
        let player = Player {
            habit,
            dice: Dice::seed_from_u64(dice.random()),
            speed,
            grip: [1.0, 0.25][dice.random_range(0..2)],
            hold: (hold, dice.random_range(0.0..0.15)),
            home,
            position: home,
            velocity: Vec2::ZERO,
            keys: Vec2::Y,
            left: if habit == Habit::Reversing {
                f32::INFINITY
            } else {
                hold
            },
        };
        let (weapon, reach) = (
            Weapon::new(dice.random_range(400.0..800.0), 2.0),
            dice.random_range(14.0..24.0),
        );
        let target = world.spawn((Transform::default(), Radius(reach))).id();
        let mut gun = world.spawn((Target(Some(target)), FirePolicy::Always));
        let gun = if is_3d {
            gun.insert(Gun3d::new(weapon).learning())
        } else {
            gun.insert(Gun::new(weapon, Aimer::Learner))
        };
        Self {
            player,
            weapon,
            reach,
            reload: dice.random_range(0.5..1.0),
            loading: 0.5,
            entities: [gun.id(), target],
            positions: Vec::new(),
            shots: Vec::new(),
        }
    }

    fn quadratic(&self) -> Vec2 {
        let Player {
            position, velocity, ..
        } = self.player;
        let (a, b) = (
            velocity.length_squared() - self.weapon.speed.powi(2),
            position.dot(velocity),
        );
        let time = (-b - (b * b - a * position.length_squared()).sqrt()) / a;
        (position + velocity * time).normalize()
    }

    /// It knows the habit and the keys that are held, but not the dice to come.
    fn told(&self) -> Vec2 {
        let futures = Vec::from_iter(
            (0..16).map(|seed| self.player.future(seed + self.shots.len() as u64 * 16)),
        );
        let reached =
            |(step, at): &(usize, &Vec2)| at.length() <= self.weapon.speed * STEP * *step as f32;
        let lines = futures
            .iter()
            .filter_map(|future| future.iter().enumerate().find(reached)?.1.try_normalize());
        lines
            .max_by_key(|line| {
                futures
                    .iter()
                    .filter(|future| self.hits(*line, future))
                    .count()
            })
            .unwrap_or(Vec2::X)
    }

    fn hits(&self, line: Vec2, future: &[Vec2]) -> bool {
        let apart = |step: usize| {
            (future[step] - line * self.weapon.speed * STEP * step as f32)
                .extend(0.0)
                .as_dvec3()
        };
        (1..future.len().min(128)).any(|step| {
            crate::guns::oracle::to_segment(apart(step - 1), apart(step)) <= self.reach.into()
        })
    }

    /// The share of each gun's shots that hit.
    fn shares(&self) -> [f32; 3] {
        [0, 1, 2].map(|gun| {
            let hit = self
                .shots
                .iter()
                .filter(|(step, lines)| self.hits(lines[gun], &self.positions[*step..]));
            hit.count() as f32 / self.shots.len() as f32
        })
    }
}

/// Plays two minutes of each of some duels, from a learner that knows nothing. Gives the shares that the quadratic,
/// the learner and the gun that is told hit with.
fn play(habit: Habit, is_3d: bool, fittings: impl Bundle + Clone) -> Vec<[f32; 3]> {
    let count = std::env::var("CASES").map_or(8, |count| count.parse().unwrap());
    let (mut app, mut dice) = (headless_app(1), dice(habit as u64));
    start(app.add_plugins((GunneryPlugin::default(), Gunnery3dPlugin)));
    let mut duels =
        Vec::from_iter((0..count).map(|_| Duel::new(habit, app.world_mut(), &mut dice, is_3d)));
    for duel in &duels {
        app.world_mut()
            .entity_mut(duel.entities[0])
            .insert(fittings.clone());
    }
    let plane = if is_3d { Plane::Xz } else { Plane::Xy };
    for step in 0..120 * 64 {
        for duel in &mut duels {
            let mut at = app
                .world_mut()
                .get_mut::<Transform>(duel.entities[1])
                .unwrap();
            at.translation = plane.to_world(duel.player.position);
        }
        app.update();
        for duel in &mut duels {
            duel.positions.push(duel.player.position);
            duel.loading -= STEP;
            let flat = app.world().get::<FiringSolution>(duel.entities[0]);
            if duel.loading <= 0.0 && step < 118 * 64 && flat.is_none_or(|shot| shot.wait == 0.0) {
                let mut gun = app.world_mut().entity_mut(duel.entities[0]);
                let line = if is_3d {
                    gun.get_mut::<Gun3d>().unwrap().note_shot();
                    gun.get::<FiringSolution3d>().unwrap().direction.xz()
                } else {
                    gun.get_mut::<Gun>().unwrap().note_shot();
                    gun.get::<FiringSolution>().unwrap().direction
                };
                duel.shots
                    .push((step, [duel.quadratic(), line, duel.told()]));
                duel.player.is_shot_at();
                duel.loading = duel.reload * dice.random_range(0.8..1.2);
            }
            duel.player.step();
        }
    }
    duels.iter().map(Duel::shares).collect()
}

fn mean(name: &str, duels: &[[f32; 3]]) -> [f32; 3] {
    let means = [0, 1, 2].map(|gun| {
        duels.iter().map(|shares| 100.0 * shares[gun]).sum::<f32>() / duels.len() as f32
    });
    println!(
        "{name}, {} duels: quadratic, learner and told hit {means:.1?}%",
        duels.len()
    );
    means
}

#[test]
fn the_learner_closes_half_the_gap_to_a_gun_that_is_told_the_habit() {
    for (habit, is_3d) in [
        (Habit::Strafing, false),
        (Habit::Circling, false),
        (Habit::Reversing, false),
        (Habit::Circling, true),
    ] {
        let mut duels = play(habit, is_3d, ());
        let all = mean(&format!("{habit:?}, 3D {is_3d}"), &duels);
        duels.retain(|shares| (0.2..=0.5).contains(&shares[0]));
        let fair =
            (!duels.is_empty()).then(|| mean("  where the quadratic hits 20 to 50%", &duels));
        for [quadratic, learner, told] in fair.into_iter().chain([all]) {
            assert!(learner >= quadratic.midpoint(told));
        }
    }
}

#[test]
fn against_a_player_who_moves_at_random_the_learner_is_no_worse() {
    let [quadratic, learner, _] = mean("Random", &play(Habit::Random, false, ()));
    assert!(learner >= 0.95 * quadratic);
}

#[test]
fn a_learner_that_is_slow_to_see_or_to_turn_still_beats_the_quadratic() {
    for habit in [Habit::Strafing, Habit::Circling, Habit::Reversing] {
        let late = play(habit, false, Skill::default().with_delay(0.25));
        let turret = play(habit, false, Mount::new(1.5));
        for (name, duels) in [("late", late), ("on a turret", turret)] {
            let [quadratic, learner, _] = mean(&format!("{habit:?}, {name}"), &duels);
            assert!(learner >= 1.5 * quadratic);
        }
    }
}
