//! `deadeye` where no ring describes the missile's reach: among wells, and for a target inside
//! the muzzle. It flies trial shots by the simulation's own steps and corrects them.

use std::{array::from_fn, f32::consts::TAU};

use bevy::{math::BVec4A, prelude::*};
use deflection_motion::{DT, lanes::Four, ticks};

use crate::{AimRequest, Aimer, FiringSolution};

/// Corrections to the straight-line guess before the whole circle is searched.
const CORRECTIONS: usize = 8;
/// Trial shots round the circle.
const FAN_SHOTS: usize = 72;
/// How many of the fan's best shots are refined, and how often each one's bracket is halved.
const REFINED: usize = 4;
const HALVINGS: usize = 8;
/// A miss by less than this share of the two radii is a hit that needs no improving.
const SOLID_HIT: f32 = 0.2;

/// The result of one trial shot.
#[derive(Clone, Copy)]
struct Trial {
    angle: f32,
    /// When it came closest, where it was then, and where the target lay from it.
    time: f32,
    position: Vec2,
    offset: Vec2,
    miss: f32,
}

pub(crate) fn aim(request: &AimRequest, guess: Vec2) -> FiringSolution {
    let best = match correct(request, request.near.unwrap_or(guess).to_angle()) {
        Err(_) if request.near.is_none() => search_all_round(request),
        Ok(best) | Err(best) => best,
    };
    let direction = request.as_fired(Vec2::from_angle(best.angle));
    let miss_distance = match request.error {
        0.0 => best.miss,
        _ => miss_distance(request, direction),
    };
    let meets = (best.position + best.offset, best.time);
    let result = (miss_distance, miss_distance <= request.reach());
    request.solution(Aimer::Deadeye, direction, meets, result)
}

/// How close a shot along `direction` comes to the target on its real path.
pub(crate) fn miss_distance(request: &AimRequest, direction: Vec2) -> f32 {
    fly(request, direction.to_angle()).miss
}

/// Corrects the angle by each trial's miss, until a trial is a solid hit. It gives up, with the nearest
/// miss, as soon as a correction does not help.
fn correct(request: &AimRequest, angle: f32) -> Result<Trial, Trial> {
    let mut best = fly(request, angle);
    for _ in 0..CORRECTIONS {
        if best.miss <= SOLID_HIT * request.reach() {
            return Ok(best);
        }
        let lever = request.weapon.muzzle + request.weapon.speed * best.time;
        let across = Vec2::from_angle(best.angle).perp_dot(best.offset) / best.miss;
        let turn = (best.miss / (lever * across)).clamp(-0.3, 0.3);
        match fly(request, best.angle + turn) {
            next if next.miss < best.miss => best = next,
            _ => break,
        }
    }
    Err(best)
}

/// Finds the shots that go round a planet, or reach another image, or only graze.
fn search_all_round(request: &AimRequest) -> Trial {
    let spacing = TAU / FAN_SHOTS as f32;
    let fan = fly_all::<FAN_SHOTS, { FAN_SHOTS / 4 }>(request, from_fn(|ray| ray as f32 * spacing));
    let miss = |ray: usize| fan[ray % FAN_SHOTS].miss;
    let rank = |ray: usize| {
        let is_dip = miss(ray) <= miss(ray + 1) && miss(ray) <= miss(ray + FAN_SHOTS - 1);
        if is_dip { miss(ray) } else { f32::INFINITY }
    };
    let mut rays: [usize; FAN_SHOTS] = from_fn(|ray| ray);
    rays.sort_unstable_by(|a, b| rank(*a).total_cmp(&rank(*b)).then(a.cmp(b)));

    let mut refined: [Trial; REFINED] = from_fn(|index| fan[rays[index]]);
    let mut step = spacing;
    for _ in 0..HALVINGS {
        step /= 2.0;
        let sides = from_fn(|index| refined[index / 2].angle + [-step, step][index % 2]);
        let others = fly_all::<{ 2 * REFINED }, { REFINED / 2 }>(request, sides);
        for (index, other) in others.into_iter().enumerate() {
            if other.miss < refined[index / 2].miss {
                refined[index / 2] = other;
            }
        }
    }

    // The earliest of the solid hits wins, and otherwise the nearest miss.
    let merit = |trial: &Trial| (trial.miss.max(SOLID_HIT * request.reach()), trial.time);
    let mut best = fan[rays[0]];
    for (trial, ray) in refined.into_iter().zip(rays) {
        if rank(ray).is_finite() && merit(&trial) < merit(&best) {
            best = trial;
        }
    }
    best
}

fn fly(request: &AimRequest, angle: f32) -> Trial {
    let mut shots = [FourShots::launch(request, [angle; 4])];
    fly_until_stopped(request, &mut shots);
    shots[0].trial(0)
}

/// Flies shots at these angles, which are `FOURS` fours.
fn fly_all<const SHOTS: usize, const FOURS: usize>(
    request: &AimRequest,
    angles: [f32; SHOTS],
) -> [Trial; SHOTS] {
    let mut shots: [_; FOURS] =
        from_fn(|four| FourShots::launch(request, angles.as_chunks().0[four]));
    fly_until_stopped(request, &mut shots);
    from_fn(|index| shots[index / 4].trial(index % 4))
}

/// Flies each shot until it passes through the target, meets a surface or expires.
///
/// A step waits for the square root and the division of the one before it. Shots that take their
/// steps in turn fill that time, and ask only once where the target is.
fn fly_until_stopped(request: &AimRequest, all: &mut [FourShots]) {
    let AimRequest {
        weapon, gravity, ..
    } = request;
    let (reach, start) = (request.reach(), ticks(request.delay));
    let is_steady = weapon.is_steady();
    for step in 0..ticks(request.horizon()) {
        let (ahead, time) = ((start + step) as i32, step as f32 * DT);
        // Asking in mid-tick keeps rounding from picking the velocity of a neighbouring one.
        let (midway, velocity) = request.target_at(time + DT / 2.0);
        let target = midway - velocity * (DT / 2.0);
        let mut is_any_flying = false;
        for shots in all.iter_mut().filter(|shots| shots.flying.any()) {
            let from = shots.position;
            shots.velocity = shots.velocity + from.pull_after(gravity, ahead) * DT;
            if !is_steady {
                shots.push(request, time);
            }
            shots.position = from + shots.velocity * DT;
            shots.flying &= !shots
                .position
                .touch_surface_after(gravity, weapon.radius, ahead + 1);
            let offset = from.delta_to(target, &request.torus);
            let parting = shots.close_in(from, offset, velocity, time);
            shots.flying &= !(parting & shots.miss_squared.cmple(Vec4::splat(reach * reach)));
            is_any_flying = true;
        }
        if !is_any_flying {
            break;
        }
    }
}

/// Four trial shots on their way, and the best of each so far.
struct FourShots {
    angles: [f32; 4],
    direction: Four,
    position: Four,
    velocity: Four,
    flying: BVec4A,
    time: Vec4,
    closest: Four,
    offset: Four,
    miss_squared: Vec4,
}

impl FourShots {
    fn launch(request: &AimRequest, angles: [f32; 4]) -> Self {
        let direction = Four::from(angles.map(Vec2::from_angle));
        let position = Four::splat(request.gun) + direction * request.weapon.muzzle;
        let offset = position.delta_to(request.target, &request.torus);
        Self {
            angles,
            direction,
            position,
            velocity: direction.map(|line| request.launch_velocity(line)),
            flying: BVec4A::TRUE,
            time: Vec4::ZERO,
            closest: position,
            offset,
            miss_squared: offset.dot(offset),
        }
    }

    /// Adds a step's worth of the weapon's own gravity, thrust and drag.
    fn push(&mut self, request: &AimRequest, time: f32) {
        let weapon = &request.weapon;
        let burnt = (weapon.burn.unwrap_or(f32::INFINITY) - time).clamp(0.0, DT);
        let gain =
            Four::splat(weapon.gravity.truncate() * DT) + self.direction * weapon.thrust * burnt;
        self.velocity = (self.velocity + gain).map(|velocity| {
            let wind = weapon.wind.truncate();
            let loss = weapon.air_drag.max(0.0) * velocity.distance(wind) * DT;
            (velocity + wind * loss) / (1.0 + weapon.drag.max(0.0) * DT + loss)
        });
    }

    /// Notes how close each came in the step that it began at `from`, with the target at `offset` and
    /// moving at `velocity`. Says which were not closing on it.
    #[inline(always)]
    fn close_in(&mut self, from: Four, offset: Four, velocity: Vec2, time: f32) -> BVec4A {
        let relative = Four::splat(velocity) - self.velocity;
        let closing = -offset.dot(relative);
        let parting = closing.cmple(Vec4::ZERO);
        let within = (closing / relative.dot(relative)).min(Vec4::splat(DT));
        let offset = offset + relative * within;
        let closer = self.flying & !parting & offset.dot(offset).cmplt(self.miss_squared);
        if closer.any() {
            self.time = Vec4::select(closer, time + within, self.time);
            self.closest = (from + self.velocity * within).or(closer, self.closest);
            self.offset = offset.or(closer, self.offset);
            self.miss_squared = Vec4::select(closer, offset.dot(offset), self.miss_squared);
        }
        parting
    }

    fn trial(&self, index: usize) -> Trial {
        Trial {
            angle: self.angles[index],
            time: self.time[index],
            position: self.closest.get(index),
            offset: self.offset.get(index),
            miss: self.miss_squared[index].sqrt(),
        }
    }
}
