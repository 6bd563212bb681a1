//! `deadeye` where no ring describes the missile's reach: among wells, and for a target inside
//! the muzzle. It flies trial shots by the simulation's own steps and corrects them.

use std::{array::from_fn, f32::consts::TAU};

use bevy::prelude::*;
use deflection_motion::{DT, Flight, ticks};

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
    let best = correct(request, guess.to_angle()).unwrap_or_else(|| search_all_round(request));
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

/// Corrects the angle by each trial's miss, until a trial is a solid hit.
fn correct(request: &AimRequest, mut angle: f32) -> Option<Trial> {
    for _ in 0..CORRECTIONS {
        let trial = fly(request, angle);
        if trial.miss <= SOLID_HIT * request.reach() {
            return Some(trial);
        }
        let lever = request.weapon.muzzle + request.weapon.speed * trial.time;
        let gain_per_radian = lever * Vec2::from_angle(angle).perp_dot(trial.offset) / trial.miss;
        angle += (trial.miss / gain_per_radian).clamp(-0.3, 0.3);
    }
    None
}

/// Finds the shots that go round a planet, or reach another image, or only graze.
fn search_all_round(request: &AimRequest) -> Trial {
    let spacing = TAU / FAN_SHOTS as f32;
    let fan: [Trial; FAN_SHOTS] = fly_together(request, from_fn(|ray| ray as f32 * spacing));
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
        let others: [Trial; 2 * REFINED] = fly_together(request, sides);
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
    fly_together(request, [angle])[0]
}

/// A trial shot on its way.
struct Missile {
    flight: Flight,
    direction: Vec2,
    /// Its `miss` holds the square of the distance.
    best: Trial,
}

/// Flies each shot until it passes through the target, meets a surface or expires.
///
/// A step waits for the square root and the division of the one before it. Shots that take their
/// steps side by side fill that time, and ask only once where the target is.
fn fly_together<const SHOTS: usize>(request: &AimRequest, angles: [f32; SHOTS]) -> [Trial; SHOTS] {
    let AimRequest {
        weapon,
        gravity,
        torus,
        ..
    } = request;
    let mut missiles = angles.map(|angle| Missile::launch(request, angle));
    // The first `flying` of these are the missiles that have not stopped.
    let (mut order, mut flying): ([usize; SHOTS], _) = (from_fn(|index| index), SHOTS);
    let (reach, start) = (request.reach(), ticks(request.delay));
    let is_plain = request.is_screen_sized() && weapon.is_steady();
    for step in 0..ticks(request.horizon()) {
        let (ahead, time) = ((start + step) as i32, step as f32 * DT);
        // Asking in mid-tick keeps rounding from picking the velocity of a neighbouring one.
        let (midway, velocity) = request.target_at(time + DT / 2.0);
        let target = midway - velocity * (DT / 2.0);
        for place in (0..flying).rev() {
            let missile = &mut missiles[order[place]];
            let from = missile.flight.position;
            match is_plain {
                true => missile.flight.step_after(gravity, ahead),
                false => missile.step_unlimited(request, ahead, time),
            }
            let has_stopped =
                gravity.touches_surface_after(missile.flight.position, weapon.radius, ahead + 1)
                    || !missile.close_in(from, torus.delta(from, target), velocity, time)
                        && missile.best.miss <= reach * reach;
            if has_stopped {
                flying -= 1;
                order.swap(place, flying);
            }
        }
        if flying == 0 {
            break;
        }
    }
    missiles.map(|Missile { best, .. }| Trial {
        miss: best.miss.sqrt(),
        ..best
    })
}

impl Missile {
    fn launch(request: &AimRequest, angle: f32) -> Self {
        let direction = Vec2::from_angle(angle);
        let position = request.gun + direction * request.weapon.muzzle;
        let offset = request.torus.delta(position, request.target);
        Self {
            flight: Flight::new(position, request.launch_velocity(direction)),
            direction,
            best: Trial {
                angle,
                time: 0.0,
                position,
                offset,
                miss: offset.length_squared(),
            },
        }
    }

    /// A body's step without the limit on speed, which is a number of pixels.
    fn step_unlimited(&mut self, request: &AimRequest, ahead: i32, time: f32) {
        let (weapon, flight) = (&request.weapon, &mut self.flight);
        flight.velocity += request.gravity.pull_after(flight.position, ahead) * DT;
        if !weapon.is_steady() {
            let burn = weapon.burn.unwrap_or(f32::INFINITY);
            let thrust = self.direction * weapon.thrust * (burn - time).clamp(0.0, DT);
            flight.velocity += weapon.gravity.truncate() * DT + thrust;
            flight.velocity /= 1.0 + weapon.drag.max(0.0) * DT;
        }
        flight.position += flight.velocity * DT;
    }

    /// Notes how close it came in the step that it began at `from`, with the target at `offset` and
    /// moving at `velocity`. Says whether the two were closing.
    #[inline]
    fn close_in(&mut self, from: Vec2, offset: Vec2, velocity: Vec2, time: f32) -> bool {
        let relative = velocity - self.flight.velocity;
        let closing = -offset.dot(relative);
        if closing <= 0.0 {
            return false;
        }
        let within = (closing / relative.length_squared()).min(DT);
        let offset = offset + relative * within;
        if offset.length_squared() < self.best.miss {
            self.best = Trial {
                angle: self.best.angle,
                time: time + within,
                position: from + self.flight.velocity * within,
                offset,
                miss: offset.length_squared(),
            };
        }
        true
    }
}
