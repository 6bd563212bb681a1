//! Ropes and other joints, and rollback with all that the solver does in play.

use bevy::prelude::*;
use deflection_physics::{
    Body, DT, Damping, ExternalImpulse, FixedJointBuilder, Friction, ImpulseJoint, LockedAxes,
    RevoluteJointBuilder, RopeJointBuilder, Sensor, Tick,
};
use deflection_snapshot::{SaveId, Snapshot, hash_state, unregistered_components};

use super::field::{Field, dynamic, rectangle, rock};
use crate::support::{assert_near, dice, point_in, velocity_up_to};

fn rope(parent: Entity, length: f32) -> ImpulseJoint {
    ImpulseJoint::new(parent, RopeJointBuilder::new(length))
}

#[test]
fn a_rope_holds_its_length_and_keeps_momentum_as_it_swings_across_edges_and_corners() {
    let mut field = Field::new();
    let mut ship = field.circle(10.0, vec2(980.0, 990.0), vec2(40.0, 20.0));
    let ship = ship.insert(dynamic(3.0, 0.0, 0.0)).id();
    let mut weight = field.circle(10.0, vec2(1130.0, 990.0), vec2(40.0, 320.0));
    let weight = weight
        .insert((dynamic(1.0, 0.0, 0.0), rope(ship, 150.0)))
        .id();
    let (mut across, mut angle, mut before) = (0, 0.0, Vec2::X);
    for _ in 0..180 {
        field.run(1);
        let offset = field.offset(ship, weight);
        assert!((offset.length() - 150.0).abs() < 0.05, "{offset}");
        let momentum = field.velocity(ship).linear * 3.0 + field.velocity(weight).linear;
        assert_near(momentum, (160.0, 380.0), 0.02);
        across += u32::from(field.position(ship).distance(field.position(weight)) > 500.0);
        angle += before.angle_to(offset);
        before = offset;
    }
    // They circle each other at 300 / 150 radians a second.
    assert!((angle / 6.0 - 1.0).abs() < 0.02, "{angle}");
    assert!(across > 30);
}

#[test]
fn a_slack_rope_does_nothing_until_it_is_taut_at_any_speed() {
    for speed in [120.0, 9000.0] {
        let mut field = Field::new();
        let post = field.circle(5.0, vec2(1000.0, 500.0), Vec2::ZERO).id();
        let mut weight = field.circle(5.0, vec2(1020.0, 500.0), Vec2::X * speed);
        let weight = weight
            .insert((dynamic(1.0, 0.0, 0.0), rope(post, 100.0)))
            .id();
        for tick in 1..=60 {
            field.run(1);
            let expected = (20.0 + speed * tick as f32 * DT).min(100.0);
            assert_near(field.offset(post, weight), (expected, 0.0), 0.05);
        }
        assert_near(field.velocity(weight).linear, Vec2::ZERO, 0.1);
        assert_eq!(field.position(post), vec2(1000.0, 500.0));

        // A joint whose parent has gone does nothing.
        field.app.world_mut().despawn(post);
        let shove = ExternalImpulse::at_point(Vec2::X * 60.0, Vec2::ZERO, Vec2::ZERO);
        field.app.world_mut().entity_mut(weight).insert(shove);
        field.run(61);
        assert_near(field.position(weight), (136.0, 500.0), 0.2);
    }
}

#[test]
fn two_welded_parts_take_a_blow_as_one_body() {
    let mut field = Field::new();
    let mut lower = field.shape(rectangle(20.0, 40.0), vec2(500.0, 1000.0), Vec2::ZERO);
    let lower = lower.insert(dynamic(2.0, 0.0, 0.0)).id();
    let weld = FixedJointBuilder::new()
        .local_anchor1(Vec2::Y * 25.0)
        .local_anchor2(Vec2::Y * -25.0);
    let shove = ExternalImpulse::at_point(Vec2::X * 100.0, Vec2::ZERO, Vec2::ZERO);
    let mut upper = field.shape(rectangle(20.0, 40.0), vec2(500.0, 1050.0), Vec2::ZERO);
    let upper = upper
        .insert((
            dynamic(2.0, 0.0, 0.0),
            ImpulseJoint::new(lower, weld),
            shove,
        ))
        .id();
    field.run(60);

    let inertia = 2.0 * 2.0 * ((20.0 * 20.0 + 40.0 * 40.0) / 12.0 + 25.0 * 25.0);
    let spin = -25.0 * 100.0 / inertia;
    for part in [lower, upper] {
        assert!((field.velocity(part).angular / spin - 1.0).abs() < 0.01);
    }
    let along = Vec2::from_angle(field.heading(lower)).perp() * 50.0;
    assert_near(field.offset(lower, upper), along, 0.05);
    assert_near(
        field.velocity(lower).linear + field.velocity(upper).linear,
        (50.0, 0.0),
        0.01,
    );
}

/// Crowded rocks, among them a chain of ropes and hinges.
fn busy_field() -> Field {
    let (mut field, mut dice) = (Field::new(), dice(7));
    let mut last: Option<(Entity, Vec2)> = None;
    for index in 0..40 {
        let position = match last {
            Some((_, position)) if index < 6 => position + Vec2::X * 60.0,
            _ => point_in(Vec2::splat(500.0), &mut dice) - 250.0,
        };
        let velocity = velocity_up_to(250.0, &mut dice);
        let mut body = field.shape(rock(24.0, &mut dice), position, velocity);
        body.insert(dynamic(1.0 + index as f32, 0.8, 0.3));
        let hinge = RevoluteJointBuilder::new()
            .local_anchor1(Vec2::X * 30.0)
            .local_anchor2(Vec2::X * -30.0);
        let damping = Damping {
            linear_damping: 0.1,
            angular_damping: 0.5,
        };
        match (index, last) {
            (1..=3, Some((parent, _))) => body.insert(rope(parent, 80.0)),
            (4..=5, Some((parent, _))) => body.insert(ImpulseJoint::new(parent, hinge)),
            (6, _) => body.insert(Sensor),
            (7, _) => body.insert(LockedAxes::ROTATION_LOCKED),
            _ => body.insert((damping, ExternalImpulse::default())),
        };
        last = Some((body.id(), position));
    }
    field
}

#[test]
fn a_restore_into_new_entities_plays_on_to_the_same_hash() {
    let (mut straight, mut restored) = (busy_field(), busy_field());
    for _ in 0..30 {
        let snapshot = Snapshot::take(restored.app.world_mut());
        restored.run(3);
        // Some come back as new entities, which changes the joints' parents and the order of queries.
        let world = restored.app.world_mut();
        let tick = world.resource::<Tick>().0;
        let mut bodies = world.query::<(Entity, &Body)>();
        let lost = bodies
            .iter(world)
            .filter(|(_, body)| (body.id.0 + tick) % 3 == 0);
        for entity in lost.map(|(entity, _)| entity).collect::<Vec<_>>() {
            world.despawn(entity);
        }
        snapshot.restore(world);
        straight.run(10);
        restored.run(10);
        assert_eq!(
            hash_state(restored.app.world_mut()),
            hash_state(straight.app.world_mut())
        );
    }
    let missed = unregistered_components(straight.app.world_mut());
    assert!(
        missed.iter().all(|name| name.contains("Transform")),
        "{missed:?}"
    );
}

#[test]
fn the_hash_notices_a_joints_parent_its_length_and_a_material() {
    let mut field = busy_field();
    let world = field.app.world_mut();
    let mut bodies = world.query::<(Entity, &SaveId)>();
    let [first, second, third] =
        [1, 2, 3].map(|id| bodies.iter(world).find(|body| body.1.0 == id).unwrap().0);
    let mut hashes = std::collections::BTreeSet::from([hash_state(world)]);
    for joint in [rope(first, 81.0), rope(third, 80.0)] {
        world.entity_mut(second).insert(joint);
        assert!(hashes.insert(hash_state(world)));
    }
    world.entity_mut(second).insert(Friction::new(0.31));
    assert!(hashes.insert(hash_state(world)));
}
