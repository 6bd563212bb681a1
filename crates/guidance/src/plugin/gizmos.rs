//! Draws each torpedo's marks through Bevy's `Gizmos`.

use bevy::prelude::*;
use deflection_host::internal::{AnyBody, GizmoPen};

use crate::{Guidance, Guidance3d, Heading, Steering, Steering3d, Watched, marks::SteeringMarks};

pub(super) fn draw(mut pen: GizmoPen, torpedoes: Query<(AnyBody, &Guidance, &Steering, &Heading)>) {
    for (body, guidance, steering, heading) in &torpedoes {
        let Some(position) = body.position() else {
            continue;
        };
        let (target, miss) = (
            steering.image.extend(0.0),
            steering.zero_effort_miss.extend(0.0),
        );
        let is_closing = miss.length() < position.distance(target);
        let marks = SteeringMarks {
            position,
            heading: Vec2::from_angle(heading.0).extend(0.0),
            axis: Some(Vec3::Z * steering.turn_rate.signum()),
            turn_radius: guidance.speed / guidance.turn_rate,
            aim_point: steering.locked.then_some(steering.aim_point.extend(0.0)),
            miss: is_closing.then_some((target, miss)),
        };
        pen.set_scale(unit(&marks), false);
        marks.draw(&mut pen);
    }
}

pub(super) fn draw_3d(mut pen: GizmoPen, torpedoes: Query<(AnyBody, &Guidance3d, &Steering3d)>) {
    for (body, guidance, steering) in torpedoes.iter().filter(|(.., steering)| steering.locked) {
        let Some(position) = body
            .watched()
            .and_then(Watched::position)
            .or(body.position())
        else {
            continue;
        };
        let marks = SteeringMarks {
            position,
            heading: steering.heading,
            axis: steering
                .heading
                .cross(steering.aim_point - position)
                .try_normalize(),
            turn_radius: guidance.speed / guidance.turn_rate,
            aim_point: Some(steering.aim_point),
            miss: None,
        };
        pen.set_scale(unit(&marks), true);
        marks.draw(&mut pen);
    }
}

/// The unit at which the cross is a twentieth of the turning radius, or of its distance if that is less.
fn unit(marks: &SteeringMarks) -> f32 {
    let distance = marks
        .aim_point
        .map_or(0.0, |point| point.distance(marks.position));
    0.05 * marks.turn_radius.min(distance) / GizmoPen::SYMBOL
}
