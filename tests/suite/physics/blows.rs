//! Contacts of dynamic bodies, against the textbook's formulas for an impulse.

use bevy::prelude::*;
use deflection_physics::{
    ColliderMassProperties, Contact, DT, ExternalImpulse, Friction, LockedAxes, PassThrough,
    Restitution, RigidBody, Sensor, TickSet, Velocity,
};
use rand::RngExt;

use super::field::{Field, SIDE, dynamic, rectangle, rock};
use crate::support::{assert_near, dice, point_in, velocity_up_to};

/// Places where the two bodies of a blow are in the open, either side of an edge, or of a corner.
const PLACES: [Vec2; 4] = [
    vec2(500.0, 500.0),
    vec2(10.0, 500.0),
    vec2(500.0, SIDE - 8.0),
    vec2(10.0, SIDE - 8.0),
];

#[test]
fn a_blow_off_centre_spins_a_rock_as_the_formula_says_across_edges_and_corners() {
    let (shot_mass, rock_mass, side, speed) = (2.0, 10.0, 60.0, 410.0);
    for place in PLACES {
        for (height, restitution) in [
            (20.0, 0.5),
            (-20.0, 0.5),
            (12.0, 1.0),
            (25.0, 0.0),
            (0.0, 0.8),
        ] {
            let mut field = Field::new();
            let mut rock = field.shape(rectangle(side, side), place, Vec2::ZERO);
            let rock = rock.insert(dynamic(rock_mass, restitution, 0.0)).id();
            let mut shot = field.circle(4.0, place + vec2(-52.0, height), Vec2::X * speed);
            let shot = shot.insert(dynamic(shot_mass, restitution, 0.0)).id();
            field.run(3);

            let inertia = rock_mass * side * side / 6.0;
            let give = 1.0 / shot_mass + 1.0 / rock_mass + height * height / inertia;
            let impulse = (1.0 + restitution) * speed / give;
            // A push to the right above the centre turns it clockwise.
            let spin = -height * impulse / inertia;
            let (rock_velocity, shot_velocity) = (field.velocity(rock), field.velocity(shot));
            assert!(
                (rock_velocity.angular - spin).abs() < 0.005,
                "{rock_velocity:?} {spin}"
            );
            assert_near(rock_velocity.linear, (impulse / rock_mass, 0.0), 0.2);
            assert_near(
                shot_velocity.linear,
                (speed - impulse / shot_mass, 0.0),
                0.5,
            );

            field.app.world_mut().despawn(shot);
            let before = field.heading(rock);
            field.run(6);
            let turn = Vec2::from_angle(field.heading(rock) - before);
            assert_near(turn, Vec2::from_angle(spin * 6.0 * DT), 0.002);
        }
    }
}

#[test]
fn two_balls_spend_the_rest_of_the_tick_on_their_new_courses() {
    let mut field = Field::new();
    let [first, second] = [(100.0, 300.0), (141.0, 0.0)].map(|(x, speed)| {
        let mut ball = field.circle(20.0, vec2(x, 100.0), Vec2::X * speed);
        ball.insert(dynamic(1.0, 1.0, 0.0)).id()
    });
    field.run(1);
    // The first goes 1 of its 5 units and stops. The second goes the other 4.
    assert_near(field.position(first), (101.0, 100.0), 0.2);
    assert_near(field.position(second), (145.0, 100.0), 0.2);
}

#[test]
fn friction_sets_a_ball_rolling_along_a_wall_that_does_not_move() {
    let mut field = Field::new();
    let mut wall = field.shape(rectangle(400.0, 20.0), vec2(500.0, 100.0), Vec2::ZERO);
    let wall = wall.insert(Friction::new(1.0)).id();
    let mut ball = field.circle(10.0, vec2(480.0, 131.0), vec2(90.0, -200.0));
    let ball = ball.insert(dynamic(3.0, 0.0, 1.0)).id();
    field.run(6);
    // A disc that grips keeps two thirds of its speed along the wall.
    assert_near(field.velocity(ball).linear, (60.0, 0.0), 0.5);
    assert!((field.velocity(ball).angular + 60.0 / 10.0).abs() < 0.05);
    assert_eq!(field.position(wall), vec2(500.0, 100.0));
    assert_eq!(field.velocity(wall), Velocity::zero());
}

#[test]
fn density_weighs_a_body_by_its_area_and_a_locked_one_does_not_spin() {
    let mut field = Field::new();
    let material = (
        RigidBody::Dynamic,
        Restitution::new(0.0),
        Friction::new(0.0),
    );
    let mut block = field.shape(rectangle(40.0, 50.0), vec2(500.0, 500.0), Vec2::ZERO);
    let block = block.insert((material, LockedAxes::ROTATION_LOCKED)).id();
    let mut ball = field.circle(10.0, vec2(455.0, 515.0), Vec2::X * 200.0);
    ball.insert((material, ColliderMassProperties::Density(3.0)));
    field.run(10);
    let ball_mass = 3.0 * std::f32::consts::PI * 100.0;
    assert_near(
        field.velocity(block).linear,
        (200.0 * ball_mass / (ball_mass + 2000.0), 0.0),
        0.05,
    );
    assert_eq!(
        (field.velocity(block).angular, field.heading(block)),
        (0.0, 0.0)
    );
}

#[test]
fn a_belt_of_rocks_keeps_its_momentum_gains_no_energy_and_stays_apart() {
    let (mut field, mut dice) = (Field::new(), dice(3));
    let rocks: Vec<_> = (0..40)
        .map(|index| {
            let (radius, mass) = (dice.random_range(12.0..48.0), dice.random_range(1.0..9.0));
            let position = vec2((index % 7) as f32, (index / 7) as f32) * SIDE / 7.0;
            let velocity = velocity_up_to(200.0, &mut dice);
            let mut rock = field.shape(rock(radius, &mut dice), position, velocity);
            (rock.insert(dynamic(mass, 0.9, 0.2)).id(), mass, radius)
        })
        .collect();
    let totals = |field: &Field| {
        let each = rocks
            .iter()
            .map(|(rock, mass, _)| (field.velocity(*rock).linear, *mass));
        each.fold((Vec2::ZERO, 0.0), |(momentum, energy), (velocity, mass)| {
            (
                momentum + velocity * mass,
                energy + mass * velocity.length_squared() / 2.0,
            )
        })
    };
    let (momentum, energy) = totals(&field);
    for _ in 0..120 {
        field.run(10);
        assert_near(totals(&field).0, momentum, 0.1);
        assert!(totals(&field).1 <= energy * 1.0001);
        for (index, (first, _, first_radius)) in rocks.iter().enumerate() {
            for (second, _, second_radius) in &rocks[..index] {
                let apart = field.offset(*first, *second).length();
                assert!(apart > 0.55 * (first_radius + second_radius));
            }
        }
    }
    let spinning = rocks
        .iter()
        .filter(|rock| field.velocity(rock.0).angular != 0.0);
    assert!(spinning.count() > 35);
}

#[test]
fn a_ball_at_any_speed_bounces_off_a_thin_wall_across_an_edge() {
    for speed in [200.0, 3000.0, 29_000.0] {
        let mut field = Field::new();
        let mut wall = field.shape(rectangle(1.0, 200.0), vec2(3.0, 500.0), Vec2::ZERO);
        let wall = wall
            .insert((Restitution::new(0.5), Friction::new(0.0)))
            .id();
        let start = vec2(3.0 - 2.5 - 0.4 * speed * DT, 500.0);
        let mut ball = field.circle(2.0, start, vec2(speed, 0.1 * speed));
        let ball = ball.insert(dynamic(1.0, 0.5, 0.0)).id();
        field.run(1);
        assert_near(
            field.velocity(ball).linear,
            (-0.5 * speed, 0.1 * speed),
            0.002 * speed,
        );
        assert!(field.offset(wall, ball).x < -2.4);
    }
}

#[test]
fn a_fast_ball_never_leaves_a_box_of_thin_walls() {
    let mut dice = dice(4);
    for speed in [900.0, 6000.0, 29_000.0] {
        let (mut field, centre) = (Field::new(), vec2(20.0, 1000.0));
        for side in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let size = Vec2::ONE + side.perp().abs() * 200.0;
            let mut wall =
                field.shape(rectangle(size.x, size.y), centre + side * 100.0, Vec2::ZERO);
            wall.insert((Restitution::new(1.0), Friction::new(0.0)));
        }
        let velocity = velocity_up_to(1.0, &mut dice).normalize() * speed;
        let mut ball = field.circle(3.0, centre, velocity);
        let ball = ball.insert(dynamic(1.0, 1.0, 0.0)).id();
        for tick in 0..600 {
            field.run(1);
            let offset =
                (field.position(ball) - centre + 512.0).rem_euclid(Vec2::splat(SIDE)) - 512.0;
            assert!(
                offset.abs().max_element() < 99.5,
                "{offset} at {speed} in tick {tick}"
            );
        }
        assert!((field.velocity(ball).linear.length() / speed - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_contact_does_nothing_if_it_is_allowed_or_sensed_or_a_body_is_gone_or_neither_is_dynamic() {
    fn allow(mut contacts: MessageReader<Contact>, mut pass_through: ResMut<PassThrough>) {
        contacts
            .read()
            .for_each(|contact| pass_through.allow(contact));
    }
    fn destroy(mut contacts: MessageReader<Contact>, mut commands: Commands) {
        for contact in contacts.read() {
            commands.entity(contact.entities[1]).despawn();
        }
    }
    let speed_after = |mut field: Field, change: fn(&mut EntityWorldMut)| {
        let [first, _] = [(100.0, 120.0), (130.0, 0.0)].map(|(x, speed)| {
            let mut ball = field.circle(10.0, vec2(x, 100.0), Vec2::X * speed);
            change(ball.insert(dynamic(1.0, 0.0, 0.0)));
            ball.id()
        });
        field.run(30);
        field.velocity(first).linear.x
    };
    let allowing =
        Field::with(|app| _ = app.add_systems(FixedUpdate, allow.in_set(TickSet::Consequences)));
    let destroying =
        Field::with(|app| _ = app.add_systems(FixedUpdate, destroy.in_set(TickSet::Consequences)));
    assert!((speed_after(Field::new(), |_| {}) - 60.0).abs() < 0.01);
    assert_eq!(speed_after(allowing, |_| {}), 120.0);
    assert_eq!(speed_after(destroying, |_| {}), 120.0);
    assert_eq!(
        speed_after(Field::new(), |ball| _ = ball.insert(Sensor)),
        120.0
    );
    assert_eq!(
        speed_after(Field::new(), |ball| _ = ball.remove::<RigidBody>()),
        120.0
    );
}

#[test]
fn an_allowed_contact_is_allowed_for_one_tick() {
    fn allow_first(
        mut contacts: MessageReader<Contact>,
        mut pass_through: ResMut<PassThrough>,
        mut has_allowed: Local<bool>,
    ) {
        if let (Some(contact), false) = (contacts.read().next(), *has_allowed) {
            pass_through.allow(contact);
            *has_allowed = true;
        }
    }
    let mut field = Field::with(|app| {
        _ = app.add_systems(FixedUpdate, allow_first.in_set(TickSet::Consequences))
    });
    field.circle(10.0, vec2(121.0, 100.0), Vec2::ZERO);
    let mut ball = field.circle(10.0, vec2(100.0, 100.0), Vec2::X * 120.0);
    let ball = ball.insert(dynamic(1.0, 0.0, 0.0)).id();
    field.run(1);
    assert_eq!(field.velocity(ball).linear.x, 120.0);
    field.run(1);
    assert_near(field.velocity(ball).linear, Vec2::ZERO, 0.01);
}

#[test]
fn an_impulse_shoves_and_spins_a_body_once() {
    let mut field = Field::new();
    let shove = ExternalImpulse::at_point(vec2(50.0, 0.0), vec2(0.0, 12.0), Vec2::ZERO);
    let mut block = field.shape(rectangle(30.0, 40.0), vec2(500.0, 500.0), Vec2::ZERO);
    let block = block.insert((dynamic(5.0, 0.0, 0.0), shove)).id();
    field.run(3);
    let inertia = 5.0 * (30.0 * 30.0 + 40.0 * 40.0) / 12.0;
    assert_near(field.velocity(block).linear, (10.0, 0.0), 1e-4);
    assert!((field.velocity(block).angular + 12.0 * 50.0 / inertia).abs() < 1e-4);
}

#[test]
fn rocks_that_overlap_at_rest_come_apart_without_speed_and_stop_touching() {
    let (mut field, mut dice) = (Field::new(), dice(5));
    let rocks = [0.0, 35.0].map(|x| {
        let mut rock = field.shape(rock(30.0, &mut dice), vec2(x, 500.0), Vec2::ZERO);
        rock.insert(dynamic(1.0, 0.5, 0.3)).id()
    });
    field.run(120);
    assert!(field.app.world().resource::<Messages<Contact>>().is_empty());
    assert_near(field.velocity(rocks[0]).linear, Vec2::ZERO, 1.0);
}

#[test]
fn a_pile_of_thousands_spreads_out_and_keeps_its_momentum() {
    let (mut field, mut dice) = (Field::new(), dice(6));
    let outline = rock(20.0, &mut dice);
    let pile: Vec<_> = (0..2000)
        .map(|index| {
            let position = point_in(Vec2::splat(8.0), &mut dice) + 500.0;
            let mut body = if index % 20 == 0 {
                field.shape(outline.clone(), position, Vec2::X)
            } else {
                field.circle(20.0, position, Vec2::X)
            };
            body.insert(dynamic(1.0, 0.5, 0.3)).id()
        })
        .collect();
    let memory = allocation_counter::measure(|| field.run(2));
    assert!(memory.bytes_max < 100 << 20, "{memory:?}");
    let momentum: Vec2 = pile.iter().map(|body| field.velocity(*body).linear).sum();
    assert_near(momentum, (2000.0, 0.0), 1.0);
    let is_out = |body: &&Entity| field.position(**body).distance(Vec2::splat(504.0)) > 6.0;
    assert!(pile.iter().filter(is_out).count() > 1000);
}

#[test]
fn no_number_panics_or_spreads_to_another_body() {
    for number in [0.0, -1.0, 1e-30, 1e15, f32::MAX, f32::INFINITY, f32::NAN] {
        for which in 0..7 {
            let value = |index: usize, usual: f32| if index == which { number } else { usual };
            let mut field = Field::new();
            let mut sound = field.shape(rectangle(20.0, 20.0), vec2(100.0, 100.0), Vec2::ZERO);
            let sound = sound.insert(dynamic(1.0, 0.5, 0.5)).id();
            let velocity = Velocity {
                linear: vec2(value(0, -200.0), 0.0),
                angular: value(1, 1.0),
            };
            let mut odd = field.circle(value(2, 10.0), vec2(122.0, 103.0), Vec2::ZERO);
            odd.insert((
                velocity,
                dynamic(value(3, 1.0), value(4, 0.5), value(5, 0.5)),
            ));
            if which == 6 {
                let rope = deflection_physics::RopeJointBuilder::new(number);
                odd.insert(deflection_physics::ImpulseJoint::new(sound, rope));
            }
            field.run(5);
            assert!(
                field.position(sound).is_finite(),
                "{number} as number {which}"
            );
        }
    }
}
