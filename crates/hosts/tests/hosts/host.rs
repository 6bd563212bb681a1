//! Games that move their own bodies, behind one interface. Lengths are metres.

use std::time::Duration;

use avian3d::prelude as avian;
use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_rapier2d::prelude as rapier;
use deflection_gunnery::{Radius, TickSet};

pub const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub enum Host {
    /// Rapier's dynamic bodies, in `FixedUpdate` at 64 Hz.
    Rapier,
    /// Rapier as it comes: it steps once a frame, here at 75 frames a second beside 64 fixed steps.
    RapierByFrame,
    /// Avian's dynamic bodies, at 50 Hz.
    Avian,
    /// A `Transform` and a velocity, at 30 Hz.
    Plain,
}

/// The game's own systems: after the plugins have aimed and steered, and before anything moves.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Control;

/// The pairs that the host's own physics has found to touch.
#[derive(Resource, Default)]
pub struct Touches(pub Vec<[Entity; 2]>);

/// A ball that passes through others. A touch is noted between a shot and any other of its group.
#[derive(Component, Debug, Default, Clone, Copy)]
pub struct Ball {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Radians a second about this axis.
    pub spin: Vec3,
    pub radius: f32,
    pub falls: bool,
    pub damping: f32,
    /// From 0 to 15.
    pub group: u32,
    pub is_shot: bool,
}

impl Host {
    pub const FIXED: [Self; 3] = [Self::Rapier, Self::Avian, Self::Plain];

    pub fn is_3d(self) -> bool {
        matches!(self, Self::Avian | Self::Plain)
    }

    pub fn rate(self) -> f64 {
        match self {
            Self::Rapier | Self::RapierByFrame => 64.0,
            Self::Avian => 50.0,
            Self::Plain => 30.0,
        }
    }

    /// The game, before any of our plugins are added.
    pub fn app(self) -> App {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
            .insert_resource(Time::<Fixed>::from_hz(self.rate()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .insert_resource(self)
            .init_resource::<Touches>()
            .configure_sets(FixedUpdate, Control.in_set(TickSet::Act));
        let engine = rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default();
        match self {
            Self::Rapier => app
                .add_plugins(engine.in_fixed_schedule())
                .insert_resource(rapier::TimestepMode::Fixed {
                    dt: 1.0 / 64.0,
                    substeps: 1,
                })
                .configure_sets(FixedUpdate, Control.before(rapier::PhysicsSet::SyncBackend))
                .add_systems(Last, note_rapier),
            Self::RapierByFrame => app
                .add_plugins(engine)
                .insert_resource(TimeUpdateStrategy::ManualDuration(
                    Duration::from_secs(1) / 75,
                ))
                .add_systems(Last, note_rapier),
            Self::Avian => app
                .add_plugins(avian::PhysicsPlugins::default())
                .add_systems(Last, note_avian),
            Self::Plain => app.add_systems(FixedUpdate, fly.after(Control)),
        };
        app
    }

    pub fn spawn(self, world: &mut World, ball: Ball) -> EntityWorldMut<'_> {
        let (own, other) = (1 << (2 * ball.group), 2 << (2 * ball.group));
        let (own, other) = if ball.is_shot {
            (own, other)
        } else {
            (other, own)
        };
        let mut entity = world.spawn((
            Transform::from_translation(ball.position),
            Radius(ball.radius),
        ));
        match self {
            Self::Rapier | Self::RapierByFrame => entity.insert((
                rapier::RigidBody::Dynamic,
                (rapier::Collider::ball(ball.radius), rapier::Sensor),
                rapier::AdditionalMassProperties::Mass(1.0),
                rapier::Velocity {
                    linear: ball.velocity.xy(),
                    angular: ball.spin.z,
                },
                rapier::GravityScale(ball.falls.into()),
                rapier::Damping {
                    linear_damping: ball.damping,
                    angular_damping: 0.0,
                },
                rapier::CollisionGroups::new(
                    rapier::Group::from_bits_retain(own),
                    rapier::Group::from_bits_retain(other),
                ),
                (
                    rapier::ActiveEvents::COLLISION_EVENTS,
                    rapier::Sleeping::disabled(),
                ),
            )),
            Self::Avian => entity.insert((
                avian::RigidBody::Dynamic,
                (avian::Collider::sphere(ball.radius), avian::Sensor),
                (avian::Mass(1.0), avian::AngularInertia::new(Vec3::ONE)),
                (
                    avian::LinearVelocity(ball.velocity),
                    avian::AngularVelocity(ball.spin),
                ),
                avian::GravityScale(ball.falls.into()),
                avian::LinearDamping(ball.damping),
                avian::CollisionLayers::from_bits(own, other),
                // Or it would report what only might touch.
                avian::SpeculativeMargin::ZERO,
                (avian::CollisionEventsEnabled, avian::SleepingDisabled),
            )),
            Self::Plain => entity.insert(ball),
        };
        entity
    }

    /// Changes a ball's velocity and its spin.
    pub fn drive(self, mut ball: EntityWorldMut, change: impl Fn(&mut Vec3, &mut Vec3)) {
        match self {
            Self::Rapier | Self::RapierByFrame => {
                let mut it = ball.get_mut::<rapier::Velocity>().unwrap();
                let (mut velocity, mut spin) = (it.linear.extend(0.0), Vec3::Z * it.angular);
                change(&mut velocity, &mut spin);
                (it.linear, it.angular) = (velocity.xy(), spin.z);
            }
            Self::Avian => {
                let mut velocity = ball.get::<avian::LinearVelocity>().unwrap().0;
                change(
                    &mut velocity,
                    &mut ball.get_mut::<avian::AngularVelocity>().unwrap(),
                );
                ball.get_mut::<avian::LinearVelocity>().unwrap().0 = velocity;
            }
            Self::Plain => {
                let it = ball.get_mut::<Ball>().unwrap().into_inner();
                change(&mut it.velocity, &mut it.spin);
            }
        }
    }
}

/// Finishes building an app.
pub fn start(app: &mut App) {
    app.finish();
    app.cleanup();
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
}

pub fn run(app: &mut App, seconds: f32) {
    let now = |app: &App| app.world().resource::<Time<Virtual>>().elapsed_secs();
    let end = now(app) + seconds;
    while now(app) < end {
        app.update();
    }
}

pub fn position(world: &World, entity: Entity) -> Vec3 {
    world.get::<Transform>(entity).unwrap().translation
}

/// Whether the host has seen this entity touch anything.
pub fn has_touched(world: &World, entity: Entity) -> bool {
    (world.resource::<Touches>().0.iter()).any(|pair| pair.contains(&entity))
}

fn note_rapier(mut events: MessageReader<rapier::CollisionEvent>, mut touches: ResMut<Touches>) {
    for event in events.read() {
        if let rapier::CollisionEvent::Started(a, b, _) = event {
            touches.0.push([*a, *b]);
        }
    }
}

fn note_avian(mut events: MessageReader<avian::CollisionStart>, mut touches: ResMut<Touches>) {
    (touches.0).extend(
        events
            .read()
            .map(|event| [event.collider1, event.collider2]),
    );
}

fn fly(
    time: Res<Time>,
    mut balls: Query<(Entity, &mut Ball, &mut Transform)>,
    mut touches: ResMut<Touches>,
) {
    let dt = time.delta_secs();
    for (_, ball, mut transform) in &mut balls {
        let ball = ball.into_inner();
        ball.velocity += GRAVITY * f32::from(ball.falls) * dt;
        ball.velocity /= 1.0 + ball.damping * dt;
        ball.position = transform.translation;
        transform.translation += ball.velocity * dt;
        transform.rotate(Quat::from_scaled_axis(ball.spin * dt));
        transform.rotation = transform.rotation.normalize();
    }
    for (shot, a, _) in balls.iter().filter(|(_, ball, _)| ball.is_shot) {
        for (other, b, _) in balls
            .iter()
            .filter(|(_, it, _)| !it.is_shot && it.group == a.group)
        {
            let (from, by) = (b.position - a.position, (b.velocity - a.velocity) * dt);
            let share = (-from.dot(by) / by.length_squared()).clamp(0.0, 1.0);
            if (from + by * share).length() <= a.radius + b.radius {
                touches.0.push([shot, other]);
            }
        }
    }
}

/// A game of plain transforms with Bevy's 64 fixed steps a second, at this frame rate.
pub fn at_frame_rate(rate: u32) -> App {
    let mut app = deflection_gunnery::headless_app(1);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / rate,
    ));
    app
}

pub const FRAME_RATES: [u32; 9] = [24, 30, 50, 60, 64, 75, 120, 144, 240];

/// How close a straight shot comes to a body that is at `position` as it leaves, and keeps `velocity`.
pub fn miss(muzzle: Vec3, shot: Vec3, position: Vec3, velocity: Vec3) -> f32 {
    let (offset, closing) = ((position - muzzle).as_dvec3(), (velocity - shot).as_dvec3());
    crate::guns::oracle::to_segment(offset, offset + closing * 100.0) as f32
}
