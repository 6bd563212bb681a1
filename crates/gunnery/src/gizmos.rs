//! Draws each gun's marks through Bevy's `Gizmos`.

use bevy::prelude::*;
use deflection_host::internal::{AnyBody, GizmoPen, Sensor, Space};
use deflection_motion::Path;

use crate::{
    FiringSolution, FiringSolution3d, Gun, Gun3d, Learner, Mount,
    marks::{Mark, Pen, ShotMarks, times},
    mount::Axes,
};

pub(crate) fn draw(
    mut pen: GizmoPen,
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
        let (gravity, seconds) = (space.gravity(), solution.wait + solution.time);
        let (motion, mut path) = (gun.believed(&sight), Path::default());
        match learner.and_then(|learner| learner.guesses().first()) {
            Some(guess) => path = guess.path(sight.radius, gravity, seconds),
            None => motion.trace(&mut path, sight.radius, gravity, seconds),
        }
        let request = gun.request(
            position.xy(),
            &motion.flight(gravity),
            sight.radius,
            space.torus(),
        );
        let distance = solution.aim_point.distance(position.xy());
        pen.set_scale(unit(distance, sight.radius + gun.weapon.radius), false);
        ShotMarks::new(&request.with_path(&path).with_gravity(gravity), solution).draw(&mut pen);
        draw_arc(&mut pen, mount, Axes::FLAT, position);
    }
}

pub(crate) fn draw_3d(
    mut pen: GizmoPen,
    guns: Query<(AnyBody, Sensor, &Gun3d, &FiringSolution3d, Option<&Mount>)>,
    bodies: Query<AnyBody>,
) {
    for (body, sensor, gun, solution, mount) in &guns {
        let (Some(position), Some(sight)) = (body.position(), sensor.look(&bodies)) else {
            continue;
        };
        let (target, mut marks) = (
            sight.motion.estimate(),
            ShotMarks::in_3d(&gun.weapon, solution),
        );
        let course = times(solution.wait + solution.time).map(|time| target.at(time).0);
        marks.assumed_path.extend(course);
        let distance = solution.aim_point.distance(position);
        pen.set_scale(unit(distance, sight.radius + gun.weapon.radius), true);
        marks.draw(&mut pen);
        draw_arc(&mut pen, mount, Axes::UPRIGHT, position);
    }
}

/// The unit at which an aim point's ring is as wide as a hit, or else a fiftieth of its distance.
fn unit(distance: f32, reach: f32) -> f32 {
    let radius = if reach > 0.0 { reach } else { 0.02 * distance };
    radius / GizmoPen::SYMBOL
}

fn draw_arc(pen: &mut GizmoPen, mount: Option<&Mount>, axes: Axes, at: Vec3) {
    if let Some(lines) = mount.and_then(|mount| mount.across_arc(axes)) {
        let length = 40.0 * pen.unit();
        let rim = lines.map(|line| at + line * length);
        pen.line(Mark::MountArc, [at].into_iter().chain(rim).chain([at]));
    }
}
