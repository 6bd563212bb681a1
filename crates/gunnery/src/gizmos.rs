//! Draws each gun's intercept: the target's expected course, the shot, and where they meet.
//!
//! A ring marks a hit, two rings a hit that the gun is still turning for, and a cross a miss.

use bevy::prelude::*;
use deflection_host::{
    DeflectionGizmos,
    internal::{AnyBody, Sensor, Space, colours, cross},
};
use deflection_motion::{Flight, Path};

use crate::{
    FiringSolution, FiringSolution3d, Gun, Gun3d, Learner, Mount, Weapon, mount::Axes, shot::Shot,
};

const PIECES: u16 = 48;

pub(crate) fn draw(
    mut gizmos: Gizmos<DeflectionGizmos>,
    space: Space,
    guns: Query<(
        AnyBody,
        Sensor,
        &Gun,
        &FiringSolution,
        Option<&Mount>,
        Option<&Learner>,
    )>,
    bodies: Query<AnyBody>,
) {
    for (body, sensor, gun, solution, mount, learner) in &guns {
        let (Some(position), Some(sight)) = (body.position(), sensor.look(&bodies)) else {
            continue;
        };
        let (gravity, shot) = (space.gravity(), FiringSolution3d::from(*solution));
        let seconds = solution.wait + solution.time;
        let mut path = Path::default();
        match learner.and_then(|it| it.guesses().first()) {
            Some(guess) => path = guess.path(sight.radius, gravity, seconds),
            None => (gun.believed(&sight)).trace(&mut path, sight.radius, gravity, seconds),
        }
        // The course is drawn where the shot meets it, which may be across an edge.
        let end = path.at(seconds).0;
        let lap = space.torus().nearest_image(solution.aim_point, end) - end;
        let course = times(seconds).map(|time| (path.at(time).0 + lap).extend(0.0));
        gizmos.linestrip(course, colours::PATH);
        if gravity.wells().is_empty() || solution.time == 0.0 {
            gizmos.linestrip(flight(&gun.weapon, &shot), colour(&shot));
        } else {
            let missile = Flight::new(solution.muzzle, solution.velocity);
            path.refresh(missile, gun.weapon.radius, gravity, solution.time);
            gizmos.linestrip_2d(path.points().iter().copied(), colour(&shot));
        }
        let size = mark_size(position, &shot, sight.radius + gun.weapon.radius);
        mark(&mut gizmos, &shot, size, &[Quat::IDENTITY]);
        arc(&mut gizmos, mount, Axes::FLAT, position, size);
    }
}

pub(crate) fn draw_3d(
    mut gizmos: Gizmos<DeflectionGizmos>,
    guns: Query<(AnyBody, Sensor, &Gun3d, &FiringSolution3d, Option<&Mount>)>,
    bodies: Query<AnyBody>,
) {
    for (body, sensor, gun, shot, mount) in &guns {
        let (Some(position), Some(sight)) = (body.position(), sensor.look(&bodies)) else {
            continue;
        };
        let target = sight.motion.estimate();
        let course = times(shot.wait + shot.time).map(|time| target.at(time).0);
        gizmos.linestrip(course, colours::PATH);
        gizmos.linestrip(flight(&gun.weapon, shot), colour(shot));
        let size = mark_size(position, shot, sight.radius + gun.weapon.radius);
        let planes = [Vec3::X, Vec3::Y, Vec3::Z].map(|to| Quat::from_rotation_arc(Vec3::Z, to));
        mark(&mut gizmos, shot, size, &planes);
        arc(&mut gizmos, mount, Axes::UPRIGHT, position, size);
    }
}

fn times(seconds: f32) -> impl Iterator<Item = f32> {
    (0..=PIECES).map(move |piece| seconds * f32::from(piece) / f32::from(PIECES))
}

fn flight(weapon: &Weapon, solution: &FiringSolution3d) -> Vec<Vec3> {
    let FiringSolution3d {
        direction,
        muzzle,
        time,
        ..
    } = *solution;
    if time == 0.0 {
        let length = muzzle
            .distance(solution.aim_point)
            .min(weapon.length_as_beam());
        return vec![muzzle, muzzle + direction * length];
    }
    let inherited = solution.velocity - direction * weapon.speed;
    let (shot, gun) = (
        Shot::new(weapon, inherited),
        muzzle - direction * weapon.muzzle,
    );
    let at = |time| gun + inherited * time + shot.at(direction, time).0;
    times(time.min(weapon.life)).map(at).collect()
}

fn colour(solution: &FiringSolution3d) -> Color {
    match (solution.expects_hit, solution.should_fire()) {
        (_, true) => colours::GOOD,
        (true, _) => colours::WAITING,
        _ => colours::BAD,
    }
}

fn mark_size(gun: Vec3, solution: &FiringSolution3d, reach: f32) -> f32 {
    if reach > 0.0 {
        reach
    } else {
        0.02 * gun.distance(solution.aim_point)
    }
}

fn mark(
    gizmos: &mut Gizmos<DeflectionGizmos>,
    shot: &FiringSolution3d,
    size: f32,
    planes: &[Quat],
) {
    if !shot.expects_hit {
        return cross(gizmos, shot.aim_point, size, colour(shot));
    }
    let sizes = [size, size / 2.0].into_iter();
    for size in sizes.take(if shot.should_fire() { 1 } else { 2 }) {
        for plane in planes {
            gizmos.circle(Isometry3d::new(shot.aim_point, *plane), size, colour(shot));
        }
    }
}

fn arc(
    gizmos: &mut Gizmos<DeflectionGizmos>,
    mount: Option<&Mount>,
    axes: Axes,
    at: Vec3,
    size: f32,
) {
    if let Some(lines) = mount.and_then(|mount| mount.across_arc(axes)) {
        let rim = lines.map(|line| at + line * (5.0 * size));
        gizmos.lineloop([at].into_iter().chain(rim), colours::LIMIT);
    }
}
