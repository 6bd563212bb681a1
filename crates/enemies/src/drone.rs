//! The drone: one hit destroys it, and it does not aim. The drones of a crew screen their leader, and
//! with no leader they chase a ship in single file.

use deflection_sensors::{Blind, Known, Quarry};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    hive::Hive,
    thinker::Thinker,
};

const DRONE: Thinker = Thinker {
    kind: Kind::DRONE,
    radius: 9.0,
    points: 50,
};
/// Drones keep coming, so only this many in a sector are worth points.
const PAID: u32 = 60;
/// Ticks between its looks round.
const LOOK_EVERY: u64 = 3;
/// How fast it turns, in radians a second.
const TURN: f32 = 2.2;
/// The distance between two in a file.
const SPACING: f32 = 27.0;
/// A screen is this far outside its leader, with this angle between two of its drones.
const SCREEN: f32 = 36.0;
const SCREEN_STEP: f32 = 0.6;
/// The share of the way to its place in a screen that it would close in a second.
const EAGERNESS: f32 = 3.0;
/// A file that is further than this from its quarry flies faster, by up to this factor.
const HURRIES_BEYOND: f32 = 330.0;
const HURRY: f32 = 2.2;
/// It steers round rocks and terrain from this far off.
const ROOM: f32 = 55.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Drone>()
        .add_to_phase(Phase::Steer, swarm)
        .add_enemy(Enemy::new(Kind::DRONE, spawn, None));
}

#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Drone {
    pub leader: Option<Entity>,
}

pub(crate) fn spawn<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let (leader, heading) = (orders.leader, Heading(orders.course.1.to_angle()));
    let mut drone = DRONE.spawn(spawner, orders.course);
    drone.insert((Drone { leader }, heading, Flimsy, Blind, Quota(PAID)));
    drone
}

fn swarm(
    mut drones: Populated<(
        &Body,
        &Crew,
        &Drone,
        &Quarry,
        &Transform,
        &mut Velocity,
        &mut Heading,
    )>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    rules: Res<Rules>,
    known: Known,
    flights: Query<Flying, Without<Drone>>,
    leaders: Query<(&Body, Flying, Option<&Hive>), Without<Drone>>,
    bodies: Query<(&Body, &Class, &Transform)>,
) {
    if !tick.0.is_multiple_of(LOOK_EVERY) {
        return;
    }
    let solids = bodies
        .iter()
        .filter(|(_, class, _)| matches!(class, Class::Rock | Class::Terrain));
    let mut solids: Vec<_> = solids
        .map(|(body, _, at)| (*body, at.translation.xy()))
        .collect();
    solids.sort_unstable_by_key(|(body, _)| body.id);
    let mut drones: Vec<_> = drones.iter_mut().collect();
    drones.sort_unstable_by_key(|(body, crew, ..)| (crew.0, body.id));
    let (speed, most_turn) = (rules.campaign().drone.speed, TURN * LOOK_EVERY as f32 * DT);

    for crew in drones.chunk_by_mut(|a, b| a.1 == b.1) {
        let (middle, mut ahead) = ((crew.len() - 1) as f32 / 2.0, None);
        for (rank, (_, _, drone, quarry, at, velocity, heading)) in crew.iter_mut().enumerate() {
            let position = at.translation.xy();
            let ship = known
                .get(quarry.0)
                .and_then(|ship| flights.get(ship.entity).ok());
            let toward_ship =
                |from: Vec2| ship.as_ref().map(|ship| torus.delta(from, ship.position()));
            let leader = drone.leader.and_then(|leader| leaders.get(leader).ok());
            let (wish, pace) = match (leader, ahead.replace(position)) {
                (Some((body, leader, None)), _) => {
                    let bearing = toward_ship(leader.position()).map_or(0.0, Vec2::to_angle);
                    let out = Vec2::from_angle(bearing + SCREEN_STEP * (rank as f32 - middle));
                    let place = leader.position() + out * (body.radius + SCREEN);
                    let closing = torus.delta(position, place) * EAGERNESS;
                    velocity.linear = leader.velocity() + closing.clamp_length_max(speed);
                    heading.0 = out.to_angle();
                    continue;
                }
                (Some((.., Some(hive))), _) => {
                    let speed = speed * Hive::HASTE;
                    let ship = ship.as_ref().map(|ship| ship.flight());
                    (
                        ship.map(|ship| hive.cut_off(&ship, position, speed, &torus)),
                        speed,
                    )
                }
                (None, Some(ahead)) => {
                    let offset = torus.delta(position, ahead);
                    (
                        Some(offset),
                        speed * (offset.length() / SPACING).clamp(0.5, 1.2 * HURRY),
                    )
                }
                (None, None) => {
                    let offset = toward_ship(position);
                    let behind = offset.map_or(1.0, |offset| offset.length() / HURRIES_BEYOND);
                    (offset, speed * (behind * behind).clamp(1.0, HURRY))
                }
            };
            let away = solids.iter().map(|(body, place)| {
                let (way, distance) = torus.delta(*place, position).normalize_and_length();
                way * 3.0 * (1.0 - (distance - body.radius) / ROOM).max(0.0)
            });
            let nose = Vec2::from_angle(heading.0);
            let wish = wish.map_or(nose, |wish| wish.normalize_or(nose)) + away.sum::<Vec2>();
            heading.0 += turn_between(heading.0, wish.to_angle()).clamp(-most_turn, most_turn);
            velocity.linear = Vec2::from_angle(heading.0) * pace;
        }
    }
}
