//! The harpoon. One press ropes a rock or a wreck, and the next throws it ahead of the ship.

use deflection_rules::rules::HarpoonKeys;
use deflection_sensors::Signature;
use deflection_spawn_safety::BlocksSpawn;
use deflection_world::prelude::*;

use crate::{
    fitting::{Effect, Fitted},
    queries::{OwnShip, Ships},
};

const WRECK: Kind = Kind::new("wreck");
/// For how many seconds a wreck lasts, unless it is held, and the hits that it stops.
const WRECK_LIFE: f32 = 12.0;
const WRECK_HULL: u32 = 3;
/// It ropes what is within this many radians of the nose.
const CONE: f32 = 0.7;
/// How fast the rope is wound in.
const WINDING: f32 = 170.0;
/// A throw is at the point this far ahead of the nose.
const AHEAD: f32 = 380.0;
/// Anything with a larger radius than this is thrown more slowly, in proportion.
const LIGHT: f32 = 30.0;

/// A player's harpoon.
#[derive(Component, Debug, Clone, Save)]
pub struct Harpoon {
    /// Its table in the rules.
    pub keys: HarpoonKeys,
    /// What it holds, and the length of the rope.
    pub held: Option<(Entity, f32)>,
}

impl Effect for Harpoon {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted.component.harpoon.clone()?;
        Some(Self { keys, held: None })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::Fire, work)
            .add_to_phase(Phase::React, leave_wrecks)
            .add_to_phase(Phase::Describe, describe);
    }
}

impl Harpoon {
    /// Whether a press would reach a body of this radius, at this offset from a ship with this heading.
    pub fn reaches(&self, heading: f32, offset: Vec2, radius: f32) -> bool {
        offset.length() - radius < self.keys.range
            && turn_between(heading, offset.to_angle()).abs() < CONE
    }
}

type Rocks<'w, 's> = Query<'w, 's, (Entity, &'static Body, &'static Class, &'static Size, Flying)>;

fn work(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut Harpoon, &mut Signature)>,
    ships: Ships,
    rocks: Rocks,
) {
    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_unstable_by_key(|(player, ..)| player.number);
    let held = players.iter().filter_map(|(_, harpoon, _)| harpoon.held);
    let mut taken: Vec<_> = held.map(|(rock, _)| rock).collect();
    for (player, mut harpoon, mut signature) in players {
        let ship = ships.of(player);
        let is_pressed = (ship.as_ref()).is_some_and(|ship| ship.presses(Button::Torpedo));
        let held = harpoon
            .held
            .take()
            .filter(|(rock, _)| rocks.contains(*rock));
        match (held, ship) {
            (Some((rock, length)), Some(ship)) if !is_pressed => {
                harpoon.held = wind_in(&mut spawner, &harpoon.keys, &ship, &rocks, (rock, length));
            }
            (Some((rock, _)), ship) => {
                spawner
                    .commands
                    .entity(rock)
                    .remove::<(ImpulseJoint, Link)>();
                if let (Some(ship), Ok((_, body, .., flying))) = (ship, rocks.get(rock)) {
                    let goal = ship.flight.position + ship.nose() * AHEAD;
                    let way = spawner
                        .torus
                        .delta(flying.position(), goal)
                        .normalize_or_zero();
                    let speed = harpoon.keys.throw * (LIGHT / body.radius).min(1.0);
                    spawner.push(rock, way * speed - flying.velocity());
                }
            }
            (None, Some(ship)) if is_pressed => {
                let offset = |flying: &FlyingItem| {
                    spawner.torus.delta(ship.flight.position, flying.position())
                };
                let in_reach = rocks.iter().filter(|(rock, body, class, _, flying)| {
                    **class == Class::Rock
                        && !taken.contains(rock)
                        && harpoon.reaches(ship.flight.heading, offset(flying), body.radius)
                });
                let places =
                    in_reach.map(|(rock, body, .., flying)| (rock, body.id, flying.position()));
                if let Some(rock) = nearest_place(&spawner.torus, ship.flight.position, places) {
                    taken.push(rock);
                    signature.warm(spawner.now());
                    harpoon.held =
                        wind_in(&mut spawner, &harpoon.keys, &ship, &rocks, (rock, f32::MAX));
                }
            }
            (None, _) => {}
        }
    }
}

/// Shortens the rope by a tick's worth, and gives what is then held.
fn wind_in(
    spawner: &mut Spawner,
    keys: &HarpoonKeys,
    ship: &OwnShip,
    rocks: &Rocks,
    (rock, length): (Entity, f32),
) -> Option<(Entity, f32)> {
    let (_, body, _, size, flying) = rocks.get(rock).ok()?;
    let distance = spawner
        .torus
        .distance(ship.flight.position, flying.position());
    let length = (length.min(distance) - WINDING * DT).max(keys.rope + body.radius);
    let (moved, wreck_ends) = (
        moved_by(ship.owner, *size, spawner),
        spawner.after(WRECK_LIFE),
    );
    let rope = ImpulseJoint::new(ship.entity, RopeJointBuilder::new(length));
    let mut held = spawner.commands.entity(rock);
    held.insert((rope, moved, Link(Some(ship.entity))));
    (held.entry::<HarmlessUntil>())
        .and_modify(move |mut harmless| harmless.0 = harmless.0.max(moved.0.until))
        .or_insert(HarmlessUntil(moved.0.until));
    (held.entry::<Expires>()).and_modify(move |mut expires| expires.0 = wreck_ends);
    Some((rock, length))
}

/// While any ship has a harpoon, an enemy leaves a wreck for it. Ships pass through those.
fn leave_wrecks(
    mut wrecks: PopulatedMessageReader<Wreck>,
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    harpoons: Query<(), With<Harpoon>>,
    craft: Query<(&Team, &Class, &RigidBody, Flying), Without<Flimsy>>,
) {
    for wreck in wrecks.read().filter(|_| !harpoons.is_empty()) {
        if let Ok((Team::Enemies, Class::Craft, RigidBody::Dynamic, flying)) =
            craft.get(wreck.entity)
        {
            let radius = spawner.rules.asteroid.small.radius;
            let body = Blueprint::new(WRECK, Team::Neutral, Class::Rock, radius);
            let velocity = if gravity.wells().is_empty() {
                flying.velocity() / 5.0
            } else {
                flying.velocity()
            };
            let expires = Expires(spawner.after(WRECK_LIFE));
            spawner.spawn(body, flying.position(), velocity).insert((
                (Size::Medium, Hull(WRECK_HULL), expires),
                (HarmlessUntil(u64::MAX), BlocksSpawn::FriendlyShot),
            ));
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Harpoon)>) {
    for (player, harpoon) in &players {
        frame.players[player.number].harpoon = Some(harpoon.held.is_some());
    }
}
