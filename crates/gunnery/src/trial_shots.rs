//! `deadeye` where no ring describes the missile's reach: among wells, and for a target inside
//! the muzzle. It flies trial shots by the simulation's own steps and corrects them.

use std::f32::consts::TAU;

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
    let fan: [Trial; FAN_SHOTS] = std::array::from_fn(|ray| fly(request, ray as f32 * spacing));
    let miss = |ray: usize| fan[ray % FAN_SHOTS].miss;
    let rank = |ray: usize| {
        let is_dip = miss(ray) <= miss(ray + 1) && miss(ray) <= miss(ray + FAN_SHOTS - 1);
        if is_dip { miss(ray) } else { f32::INFINITY }
    };
    let mut rays: [usize; FAN_SHOTS] = std::array::from_fn(|ray| ray);
    rays.sort_unstable_by(|a, b| rank(*a).total_cmp(&rank(*b)).then(a.cmp(b)));

    // The earliest of the solid hits wins, and otherwise the nearest miss.
    let merit = |trial: &Trial| (trial.miss.max(SOLID_HIT * request.reach()), trial.time);
    let mut best = fan[rays[0]];
    for &ray in rays[..REFINED].iter().filter(|ray| rank(**ray).is_finite()) {
        let (mut trial, mut step) = (fan[ray], spacing);
        for _ in 0..HALVINGS {
            step /= 2.0;
            for other in [trial.angle - step, trial.angle + step].map(|angle| fly(request, angle)) {
                if other.miss < trial.miss {
                    trial = other;
                }
            }
        }
        if merit(&trial) < merit(&best) {
            best = trial;
        }
    }
    best
}

/// Flies a shot until it passes through the target, meets a surface or expires.
fn fly(request: &AimRequest, angle: f32) -> Trial {
    let AimRequest {
        weapon,
        gravity,
        torus,
        ..
    } = request;
    let direction = Vec2::from_angle(angle);
    let muzzle = request.gun + direction * weapon.muzzle;
    let mut missile = Flight::new(muzzle, request.launch_velocity(direction));
    let (is_steady, burn) = (weapon.is_steady(), weapon.burn.unwrap_or(f32::INFINITY));
    let offset = torus.delta(muzzle, request.target);
    // Until the end, `miss` holds the square of the distance.
    let mut best = Trial {
        angle,
        time: 0.0,
        position: muzzle,
        offset,
        miss: offset.length_squared(),
    };
    let reach = request.reach();
    let start = ticks(request.delay);
    for step in 0..ticks(request.horizon()) {
        let ahead = (start + step) as i32;
        let (time, from) = (step as f32 * DT, missile.position);
        if request.is_screen_sized() && is_steady {
            missile.step_after(gravity, ahead);
        } else {
            // The same step without the limit on speed, which is a number of pixels.
            missile.velocity += gravity.pull_after(missile.position, ahead) * DT;
            if !is_steady {
                let thrust = direction * weapon.thrust * (burn - time).clamp(0.0, DT);
                missile.velocity += weapon.gravity.truncate() * DT + thrust;
                missile.velocity /= 1.0 + weapon.drag.max(0.0) * DT;
            }
            missile.position += missile.velocity * DT;
        }
        if gravity.touches_surface_after(missile.position, weapon.radius, ahead + 1) {
            break;
        }
        // Asking in mid-tick keeps rounding from picking the velocity of a neighbouring one.
        let (midway, velocity) = request.target_at(time + DT / 2.0);
        let offset = torus.delta(from, midway - velocity * (DT / 2.0));
        let relative = velocity - missile.velocity;
        let closing = -offset.dot(relative);
        if closing <= 0.0 {
            if best.miss <= reach * reach {
                break;
            }
            continue;
        }
        let within = (closing / relative.length_squared()).min(DT);
        let offset = offset + relative * within;
        if offset.length_squared() < best.miss {
            best = Trial {
                angle,
                time: time + within,
                position: from + missile.velocity * within,
                offset,
                miss: offset.length_squared(),
            };
        }
    }
    best.miss = best.miss.sqrt();
    best
}
