//! Freighters, which cross the arena once: a convoy to catch, or a friend to guard.

use deflection_enemies::Loot;
use deflection_sensors::Conspicuous;
use deflection_spawn_safety::BlocksSpawn;
use deflection_world::prelude::*;

pub(super) const FREIGHTER: Kind = Kind::new("freighter");
const RADIUS: f32 = 42.0;
const POINTS: u32 = 1000;
/// A convoy flies this many times as fast as a friend does.
const FLEEING: f32 = 1.8;
/// A friend has this many times the hull of one in a convoy.
const STURDINESS: u32 = 2;
/// A crossing starts and ends this share of the arena's width from its edges.
const MARGIN: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Freighter>()
        .add_to_phase(Phase::Steer, hold_course);
}

/// How far a freighter has got.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Freighter {
    speed: f32,
    travelled: f32,
    length: f32,
}

impl Freighter {
    /// From 0 to 1, at which it has crossed.
    pub fn progress(&self) -> f32 {
        (self.travelled / self.length).min(1.0)
    }

    pub fn seconds_left(&self) -> f32 {
        (self.length - self.travelled).max(0.0) / self.speed
    }
}

/// Spawns one of this team's at the left edge, at this share of the arena's height.
pub(super) fn spawn(spawner: &mut Spawner, team: Team, act: u32, height: f32) {
    let (own, size) = (&spawner.rules.campaign().freighter, spawner.torus.size());
    let is_friend = team == Team::Players;
    let freighter = Freighter {
        speed: own.speed.max(1.0) * if is_friend { 1.0 } else { FLEEING },
        travelled: 0.0,
        length: size.x * (1.0 - 2.0 * MARGIN),
    };
    let velocity = Vec2::X * freighter.speed;
    let parts = (
        (
            freighter,
            Hull(for_wave(&own.hull, act) * if is_friend { STURDINESS } else { 1 }),
            RigidBody::KinematicVelocityBased,
        ),
        (Heading(0.0), Weightless, BlocksSpawn::Hazard),
    );
    let prize = (Conspicuous, Bounty(POINTS), Loot(own.salvage));
    let body = Blueprint::new(FREIGHTER, team, Class::Craft, RADIUS);
    let position = size * Vec2::new(MARGIN, height);
    if is_friend {
        let body = body.looking_like(const { Appearance::new("friendly-freighter") });
        spawner
            .spawn(body, position, velocity)
            .insert((parts, Friend));
    } else {
        spawner
            .spawn(body, position, velocity)
            .insert((parts, prize));
    }
}

fn hold_course(mut freighters: Query<(&mut Freighter, &mut Velocity)>) {
    for (mut freighter, mut velocity) in &mut freighters {
        velocity.linear = Vec2::X * freighter.speed;
        freighter.travelled += freighter.speed * DT;
    }
}
