//! The marks that explain a firing solution.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_host::marks::APART;
pub use deflection_host::marks::{Mark, Pen, Verdict};
use deflection_motion::{Flight, Path, Vector, ticks};

use crate::{AimRequest, Aimer, FiringSolution, FiringSolution3d, Weapon, shot::Shot};

/// A line has a point for every this many ticks, and no more than so many pieces.
const STRIDE: u32 = 4;
const MOST_PIECES: u32 = 64;

/// The lines and points that show how an aimer came to a solution, in 2D or 3D.
#[derive(Debug, Clone, PartialEq)]
pub struct ShotMarks<V = Vec2> {
    /// The shot's path, at even times from the muzzle to the aim point or to where it expires.
    pub line_of_fire: Vec<V>,
    /// The path that the aimer assumes for the target. It is empty if the aimer takes it to stand still.
    pub assumed_path: Vec<V>,
    /// The aim point after each of the aimer's passes.
    pub passes: Vec<V>,
    /// The point aimed at.
    pub aim_point: V,
    /// The shot's flight time to that point, in seconds.
    pub time: f32,
    /// Whether it is expected to hit.
    pub verdict: Verdict,
}

impl ShotMarks {
    /// Works out the marks of the solution that an aimer gave for this request.
    pub fn new(request: &AimRequest, solution: &FiringSolution) -> Self {
        let AimRequest {
            weapon,
            gun,
            target,
            torus,
            gravity,
            ..
        } = *request;
        let (aim_point, seconds) = (solution.aim_point, solution.time.min(weapon.life));
        let shot = ShotMarks::in_3d(&weapon, &(*solution).into());
        let line_of_fire = if gravity.wells().is_empty() || seconds == 0.0 {
            shot.line_of_fire.into_iter().map(Vec3::truncate).collect()
        } else {
            let missile = Flight::new(solution.muzzle, solution.velocity);
            let path = Path::predict(missile, weapon.radius, gravity, seconds);
            times(seconds).map(|time| path.at(time).0).collect()
        };
        let assumed_path = match solution.aimer {
            Aimer::Random | Aimer::Arcade | Aimer::Direct => Vec::new(),
            Aimer::Iterative | Aimer::OneStep => vec![torus.nearest_image(gun, target), aim_point],
            Aimer::FixedLead | Aimer::Sweep => {
                vec![torus.nearest_image(aim_point, target), aim_point]
            }
            Aimer::Deadeye | Aimer::Learner | Aimer::Custom => {
                // The path is drawn where the shot meets it, which may be across an edge.
                let end = request.target_at(solution.wait + seconds).0;
                let lap = torus.nearest_image(aim_point, end) - end;
                let place = |time| request.target_at(time).0 + lap;
                times(solution.wait + seconds).map(place).collect()
            }
        };
        Self {
            line_of_fire,
            assumed_path,
            passes: solution.aimer.passes(request).skip(1).collect(),
            aim_point,
            time: shot.time,
            verdict: shot.verdict,
        }
    }
}

impl ShotMarks<Vec3> {
    /// Works out the marks of a 3D solution, but for the path of its target.
    pub(crate) fn in_3d(weapon: &Weapon, solution: &FiringSolution3d) -> Self {
        let FiringSolution3d {
            direction,
            muzzle,
            aim_point,
            time,
            ..
        } = *solution;
        let line_of_fire = if time == 0.0 {
            let length = muzzle.distance(aim_point).min(weapon.length_as_beam());
            vec![muzzle, muzzle + direction * length]
        } else {
            let inherited = solution.velocity - direction * weapon.speed;
            let (shot, gun) = (
                Shot::new(weapon, inherited),
                muzzle - direction * weapon.muzzle,
            );
            let place = |time| gun + inherited * time + shot.at(direction, time).0;
            times(time.min(weapon.life)).map(place).collect()
        };
        let verdict = if solution.expects_hit && solution.wait == 0.0 {
            Verdict::Hit
        } else if solution.expects_hit {
            Verdict::HitAfterTurning
        } else {
            Verdict::Miss
        };
        Self {
            line_of_fire,
            assumed_path: Vec::new(),
            passes: Vec::new(),
            aim_point,
            time,
            verdict,
        }
    }
}

impl<V: Vector> ShotMarks<V> {
    /// Draws the line of fire, the assumed path, each pass and the aim point.
    pub fn draw(&self, pen: &mut impl Pen) {
        let (verdict, time) = (self.verdict, self.time);
        pen.line(Mark::LineOfFire(verdict), self.line_of_fire.iter().copied());
        pen.line(Mark::AssumedPath, self.assumed_path.iter().copied());

        // Labels go to either side of the target's path, with the time on the side away from the gun.
        let along = |points: &[V]| {
            let [from, to] = points.last_chunk()?;
            (to.to_3d() - from.to_3d()).xy().try_normalize()
        };
        let onward = along(&self.line_of_fire).unwrap_or(Vec2::Y);
        let aside = along(&self.assumed_path).map_or(onward, Vec2::perp);
        let aside = aside * aside.dot(onward).signum();
        for (number, [pass, next]) in (1..).zip(self.passes.array_windows()) {
            pen.point(Mark::Pass, *pass);
            if pass.to_3d().distance(next.to_3d()) > APART * pen.unit() {
                pen.label(Mark::Pass, *pass, -13.0 * aside, format_args!("{number}"));
            }
        }
        let outcome = match verdict {
            Verdict::Hit | Verdict::HitAfterTurning => format_args!("Hit in {time:.1} s"),
            Verdict::Miss => format_args!("Miss in {time:.1} s"),
            Verdict::OutOfReach => format_args!("Out of reach"),
        };
        pen.point(Mark::AimPoint(verdict), self.aim_point);
        pen.label(
            Mark::AimPoint(verdict),
            self.aim_point,
            25.0 * aside,
            outcome,
        );
    }
}

/// Draws a learner's histogram, from the places where its shot may meet the target and the share of each. Each bar
/// is as wide as a hit, `reach` to either side, and stands on its own line of fire.
pub fn draw_histogram(pen: &mut impl Pen, gun: Vec2, reach: f32, guesses: &[(Vec2, f32)]) {
    let Some(line) = guesses.first().map(|(place, _)| *place - gun) else {
        return;
    };
    let distance = guesses
        .iter()
        .map(|(place, share)| place.distance(gun) * share)
        .sum::<f32>();
    let width = (reach / distance).max(0.01);
    let mut bars = BTreeMap::<i32, f32>::new();
    for (place, share) in guesses {
        *bars
            .entry((line.angle_to(*place - gun) / width).round() as i32)
            .or_default() += share;
    }
    for (bar, share) in bars {
        let corner = |(side, height): (f32, f32)| {
            let along = Vec2::from_angle(line.to_angle() + (bar as f32 + side) * width);
            gun + along * (distance + (12.0 + 80.0 * height) * pen.unit())
        };
        let corners = [
            (-0.4, 0.0),
            (-0.4, share),
            (0.4, share),
            (0.4, 0.0),
            (-0.4, 0.0),
        ]
        .map(corner);
        pen.line(Mark::Likelihood, corners);
    }
}

/// Evenly spaced times from now to `seconds`, one for each point of a line.
pub(crate) fn times(seconds: f32) -> impl Iterator<Item = f32> {
    let pieces = (ticks(seconds) / STRIDE).clamp(1, MOST_PIECES);
    (0..=pieces).map(move |piece| seconds * piece as f32 / pieces as f32)
}
