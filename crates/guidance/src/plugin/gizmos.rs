//! Draws each torpedo's tightest turns, and a line to the point that it steers for.

use bevy::prelude::*;
use deflection_host::{
    DeflectionGizmos,
    internal::{AnyBody, colours, cross},
};

use crate::{Guidance, Guidance3d, Heading, Steering, Steering3d};

pub(super) fn draw(
    mut gizmos: Gizmos<DeflectionGizmos>,
    torpedoes: Query<(AnyBody, &Guidance, &Steering, &Heading)>,
) {
    for (body, guidance, steering, heading) in &torpedoes {
        let Some(position) = body.position() else {
            continue;
        };
        let radius = guidance.speed / guidance.turn_rate;
        let left = Vec2::from_angle(heading.0).perp().extend(0.0);
        for side in [left, -left] {
            turning_circle(&mut gizmos, position + side * radius, Vec3::Z, radius);
        }
        let aim = steering.locked.then_some(steering.aim_point.extend(0.0));
        aim_line(&mut gizmos, position, aim, radius);
    }
}

pub(super) fn draw_3d(
    mut gizmos: Gizmos<DeflectionGizmos>,
    torpedoes: Query<(AnyBody, &Guidance3d, &Steering3d)>,
) {
    for (body, guidance, steering) in &torpedoes {
        let Some(position) = body.position() else {
            continue;
        };
        let radius = guidance.speed / guidance.turn_rate;
        // Of all its tightest turns, it shows the one towards where it is going.
        let wanted = steering.heading.cross(steering.aim_point - position);
        if let Some(axis) = wanted.try_normalize().filter(|_| steering.locked) {
            let centre = position + axis.cross(steering.heading) * radius;
            turning_circle(&mut gizmos, centre, axis, radius);
        }
        aim_line(
            &mut gizmos,
            position,
            steering.locked.then_some(steering.aim_point),
            radius,
        );
    }
}

fn turning_circle(gizmos: &mut Gizmos<DeflectionGizmos>, centre: Vec3, axis: Vec3, radius: f32) {
    if radius.is_normal() {
        let pose = Isometry3d::new(centre, Quat::from_rotation_arc(Vec3::Z, axis));
        gizmos.circle(pose, radius, colours::LIMIT).resolution(64);
    }
}

fn aim_line(gizmos: &mut Gizmos<DeflectionGizmos>, from: Vec3, to: Option<Vec3>, radius: f32) {
    if let Some(to) = to {
        gizmos.line(from, to, colours::WAITING);
        cross(
            gizmos,
            to,
            0.05 * radius.min(from.distance(to)),
            colours::WAITING,
        );
    }
}
