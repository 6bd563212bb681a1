//! The hive: it builds drones, and remembers which way the ship curves. Its drones cut the ship off by
//! that, until the hive is destroyed.

use deflection_sensors::{Known, Quarry, Unseen};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Enemy, Orders},
    cruising::Cruise,
    drone::{self, Drone},
    thinker::Thinker,
};

const HIVE: Thinker = Thinker {
    kind: Kind::new("hive"),
    radius: 30.0,
    points: 1200,
};
/// The most drones that it has, and the seconds that it takes to build one.
const BROOD: usize = 4;
const BUILDING: f32 = 1.6;
/// It lets none out while a ship is this near.
const CLEARANCE: f32 = 170.0;
/// The seconds between its notes of the ship's course, and the weight of each new one.
const NOTE_EVERY: f32 = 0.75;
const LEARNING: f32 = 0.4;
/// A drone looks no further ahead than this many seconds.
const FORESIGHT: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Hive>()
        .add_to_phase(Phase::Fired, watch)
        .add_to_phase(Phase::Arrive, build)
        .add_enemy(Enemy::new(
            HIVE.kind,
            spawn,
            Some(Cruise::within([400.0, 480.0])),
        ));
}

#[derive(Component, Debug, Default, Clone, Save)]
pub(crate) struct Hive {
    /// How far the ship strays from a straight line in a second: along its course, and to the left.
    veer: Vec2,
    /// The ship's position and velocity at the last note, if it was seen.
    noted: Option<(Vec2, Vec2)>,
    next_note: u64,
    next_drone: u64,
}

impl Hive {
    /// How many times as fast as other drones its own are.
    pub const HASTE: f32 = 1.4;

    /// The way from a drone of this speed to where it expects to meet the ship.
    pub fn cut_off(&self, ship: &Flight, from: Vec2, speed: f32, torus: &Torus) -> Vec2 {
        let offset = torus.delta(from, ship.position);
        let time = (offset.length() / speed.max(1.0)).min(FORESIGHT);
        offset
            + ship.velocity * time
            + ship.velocity.normalize_or_zero().rotate(self.veer) * time * time
    }
}

fn spawn<'a>(spawner: &'a mut Spawner, orders: Orders) -> EntityCommands<'a> {
    let mut craft = HIVE.spawn(spawner, orders.course);
    craft.insert(Hive::default());
    craft
}

fn watch(
    mut hives: Populated<(&Quarry, &mut Hive)>,
    spawner: Spawner,
    ships: Query<Flying, (With<Ship>, Without<Unseen>)>,
) {
    for (quarry, mut hive) in hives
        .iter_mut()
        .filter(|(_, hive)| spawner.now() >= hive.next_note)
    {
        let ship = quarry.0.and_then(|ship| ships.get(ship).ok());
        let now = ship.map(|ship| (ship.position(), ship.velocity()));
        if let (Some((then, velocity)), Some((position, _))) = (hive.noted, now) {
            let strayed = spawner.torus.delta(then + velocity * NOTE_EVERY, position);
            let along = velocity.normalize_or_zero();
            let veer =
                vec2(along.dot(strayed), along.perp_dot(strayed)) / (NOTE_EVERY * NOTE_EVERY);
            // A jump through hyperspace says nothing of how the ship flies.
            hive.veer = hive.veer.lerp(veer.clamp_length_max(200.0), LEARNING);
        }
        (hive.noted, hive.next_note) = (now, spawner.after(NOTE_EVERY));
    }
}

fn build(
    mut hives: Populated<(Entity, &Body, &Crew, &Transform, &mut Hive)>,
    mut spawner: Spawner,
    known: Known,
    drones: Query<&Drone>,
) {
    for (entity, body, crew, at, mut hive) in &mut hives {
        let position = at.translation.xy();
        if spawner.now() < hive.next_drone
            || drones
                .iter()
                .filter(|drone| drone.leader == Some(entity))
                .count()
                >= BROOD
            || known
                .all()
                .any(|ship| spawner.torus.distance(position, ship.position) < CLEARANCE)
        {
            continue;
        }
        hive.next_drone = spawner.after(BUILDING);
        let out = Vec2::from_angle(spawner.now() as f32);
        let orders = Orders {
            leader: Some(entity),
            ..Orders::new((position + out * body.radius, out), 0, Chance::of(0, 0))
        };
        spawner.act_for(body);
        let looks = (const { Appearance::new("hive-drone") }, Link(Some(entity)));
        drone::spawn(&mut spawner, orders).insert((*crew, looks));
    }
}
