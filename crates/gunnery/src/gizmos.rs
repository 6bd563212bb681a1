//! Draws each gun's marks through Bevy's `Gizmos`.

use bevy::prelude::*;
use deflection_host::{
    Waypoints,
    internal::{AnyBody, GizmoPen, Sensor, Space},
};
use deflection_motion::{Path, Plane};

use crate::{
    Aimer, FiringSolution, FiringSolution3d, Gun, Gun3d, Learner, Mount, Movements, Skill,
    aiming::Firing,
    learner::Gunner,
    marks::{Mark, Pen, ShotMarks, draw_histogram, times},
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
        Option<&Skill>,
    )>,
    bodies: Query<AnyBody>,
    known: Query<(Option<&Waypoints>, Option<&Movements>)>,
) {
    for (body, sensor, gun, solution, mount, learner, skill) in &guns {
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
        let mut marks = ShotMarks::new(&request.with_path(&path).with_gravity(gravity), solution);
        let (road, movements) = known.get(sight.source).unwrap_or_default();
        if let Some(road) = road.filter(|_| gun.needs_path()) {
            let corners = corners(road, motion.estimate().position(), space.plane(), seconds);
            marks.assumed_path = corners.map(Vec3::truncate).collect();
        }
        let mut guesses = Vec::from_iter(learner.iter().flat_map(|learner| learner.guesses()).map(
            |guess| {
                let place = guess.flight_after(seconds, gravity).position;
                (
                    space.torus().nearest_image(solution.aim_point, place),
                    guess.share(),
                )
            },
        ));
        if let Some(movements) = movements.filter(|_| gun.aimer == Aimer::Learner)
            && let Some(firing) =
                Firing::new(&body, gun.weapon, None, Axes::FLAT, space.plane(), &space)
        {
            let gunner = Gunner::new(&firing, &sight, true, &space)
                .late(skill.map_or(0.0, Skill::lateness), solution.wait);
            let target = (position + gunner.offset).xy();
            let histogram = movements.histogram(&gunner).into_iter();
            guesses.extend(histogram.map(|(meeting, share)| (target + meeting.moved.xy(), share)));
            marks.assumed_path = vec![target, solution.aim_point];
        }
        marks.draw(&mut pen);
        draw_histogram(
            &mut pen,
            position.xy(),
            sight.radius + gun.weapon.radius,
            &guesses,
        );
        draw_arc(&mut pen, mount, Axes::FLAT, position);
    }
}

pub(crate) fn draw_3d(
    mut pen: GizmoPen,
    guns: Query<(AnyBody, Sensor, &Gun3d, &FiringSolution3d, Option<&Mount>)>,
    bodies: Query<AnyBody>,
    roads: Query<&Waypoints>,
    space: Space,
) {
    for (body, sensor, gun, solution, mount) in &guns {
        let (Some(position), Some(sight)) = (body.position(), sensor.look(&bodies)) else {
            continue;
        };
        let position = space.plane().to_world(position);
        let (target, mut marks) = (
            (sight.motion.estimate()).turned(|vector| space.plane().to_world(vector)),
            ShotMarks::in_3d(&gun.weapon, solution),
        );
        let seconds = solution.wait + solution.time;
        marks.assumed_path = match roads.get(sight.source) {
            Ok(road) => corners(road, target.position(), Plane::Xy, seconds).collect(),
            Err(_) => times(seconds).map(|time| target.at(time).0).collect(),
        };
        let distance = solution.aim_point.distance(position);
        pen.set_scale(unit(distance, sight.radius + gun.weapon.radius), true);
        marks.draw(&mut pen);
        draw_arc(&mut pen, mount, Axes::UPRIGHT, position);
    }
}

/// The way that a body at `position` goes in the next `seconds`.
fn corners(
    road: &Waypoints,
    position: Vec3,
    plane: Plane,
    seconds: f32,
) -> impl Iterator<Item = Vec3> {
    let legs = road
        .legs(position, plane)
        .take_while(move |leg| leg.from < seconds);
    [position]
        .into_iter()
        .chain(legs.map(move |leg| leg.motion.at(leg.until.min(seconds)).0))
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
