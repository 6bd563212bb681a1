//! Deflect: a ring that sends each shot and torpedo back, by the aimer or the law that it came with.
//! A drone that enters it is thrown at the next one.

use deflection_guidance::Guidance;
use deflection_gunnery::{AimRequest, Aimer, Weapon};
use deflection_orbit::Navigator;
use deflection_rules::{
    Credit, Deed,
    frame::{DeflectView, Shot},
    run::ShipNumbers,
};
use deflection_sensors::Signature;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{Threat, spawn_missile};
use deflection_world::prelude::*;

use crate::queries::{LockedOn, OwnShip, Ships, Targets};

/// For how many seconds a returned shot flies, and a returned torpedo.
const SHOT_LIFE: f32 = 2.5;
const TORPEDO_LIFE: f32 = 6.0;
/// How many times as quick and as nimble a returned torpedo is.
const TORPEDO_BOOST: f32 = 1.7;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Rules>().deflect.charges > 0 {
        app.register_required_components::<Player, Deflect>()
            .register_component_state::<Deflect>()
            .add_to_phase(Phase::Fired, (open, send_back, throw_drones))
            .add_to_phase(Phase::React, charge)
            .add_to_phase(Phase::Describe, describe);
    }
}

/// A player's Deflect.
#[derive(Component, Debug, Default, Clone, Save)]
pub struct Deflect {
    /// How many presses it has, with the share that it has of the next.
    pub charge: f32,
    /// How many things it has caught in this game.
    pub caught: u32,
    /// The most that it can hold, and the radius of its ring.
    most: u32,
    radius: f32,
    /// The tick at which the ring closes.
    closes: u64,
    /// It gains no charge before this tick, after a press that caught nothing.
    rested: u64,
    /// The tick of the launch of the ship for which its charge was last set.
    supplied: Option<u64>,
}

impl Deflect {
    fn note_catch(&mut self) {
        (self.rested, self.caught) = (0, self.caught.saturating_add(1));
    }

    /// Adds to its charge at this tick, unless it rests after a miss. So pressing all the time earns nothing.
    pub fn gain(&mut self, presses: f32, now: u64) {
        if now >= self.rested {
            self.charge = (self.charge + presses).min(self.most as f32);
        }
    }

    /// Whether the ring is open at this tick.
    pub fn is_open(&self, now: u64) -> bool {
        now < self.closes
    }
}

fn open(spawner: Spawner, mut players: Query<(&Player, &ShipNumbers, &mut Deflect)>, ships: Ships) {
    let keys = &spawner.rules.deflect;
    for (player, ShipNumbers { boosts, .. }, mut deflect) in &mut players {
        (deflect.most, deflect.radius) = (keys.charges + boosts.charges, keys.radius * boosts.ring);
        if deflect.supplied.replace(player.launched) != Some(player.launched) {
            deflect.charge = keys.start.min(keys.charges) as f32;
        }
        let is_pressed = (ships.of(player)).is_some_and(|ship| ship.presses(Button::Deflect));
        if is_pressed && deflect.charge >= 1.0 && !deflect.is_open(spawner.now()) {
            deflect.charge -= 1.0;
            deflect.closes = spawner.after(keys.seconds.max(DT));
            deflect.rested = spawner.after(keys.seconds + keys.rest);
        }
    }
}

fn charge(
    mut deeds: PopulatedMessageReader<Outwitted>,
    tick: Res<Tick>,
    rules: Res<Rules>,
    mut players: Query<(&Player, &mut Deflect)>,
) {
    let keys = &rules.deflect;
    for deed in deeds.read() {
        let gain = match deed.how {
            Deed::Dodge => keys.dodge,
            Deed::Graze => keys.graze,
            Deed::Bait => 0.0,
        };
        for (_, mut deflect) in
            (players.iter_mut()).filter(|(player, _)| player.number == deed.by.0)
        {
            deflect.gain(gain, tick.0);
        }
    }
}

/// A shot or a torpedo that may enter a ring.
#[derive(QueryData)]
#[query_data(mutable)]
struct Incoming {
    entity: Entity,
    body: &'static Body,
    flying: Flying,
    team: &'static Team,
    class: &'static Class,
    owner: Option<&'static Owner>,
    threat: &'static mut Threat,
    shot: Option<&'static Shot>,
    guidance: Option<&'static Guidance>,
    rocket: Option<(&'static Navigator, &'static Engine)>,
}

/// The body that a returned shot is aimed at.
struct Sender {
    entity: Entity,
    radius: f32,
    flight: Flight,
}

fn send_back(
    mut spawner: Spawner,
    policies: Res<Policies>,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &mut Deflect, &mut Signature)>,
    mut threats: Query<Incoming>,
    bodies: Query<(&Body, Flying)>,
    ships: Ships,
    targets: Targets,
) {
    let (now, torus) = (spawner.now(), *spawner.torus);
    let mut open: Vec<_> = (players.iter_mut())
        .filter(|(_, deflect, _)| deflect.is_open(now))
        .collect();
    open.sort_unstable_by_key(|(player, ..)| player.number);
    let mut caught = Vec::new();
    for (player, mut deflect, mut signature) in open {
        let Some(ship) = ships.of(player) else {
            continue;
        };
        for mut incoming in &mut threats {
            let (position, velocity) = (incoming.flying.position(), incoming.flying.velocity());
            let (offset, closing) = (
                position - ship.flight.position,
                velocity - ship.flight.velocity,
            );
            let enters = torus.closest_approach(offset, closing, DT).1
                <= deflect.radius + incoming.body.radius
                && (torus.delta(ship.flight.position, position)).dot(closing) <= 0.0;
            if !enters
                || *incoming.class == Class::Craft
                || !policies.is_hostile(ship.owner, *incoming.team, incoming.owner)
                || caught.contains(&incoming.entity)
            {
                continue;
            }
            caught.push(incoming.entity);
            incoming.threat.catch();
            signature.warm(now);
            deflect.note_catch();
            // If its sender is gone, it goes to the nearest enemy.
            let nearest = || Some(targets.near(position, Class::Craft, f32::MAX).first()?.0);
            let sender = (incoming.threat.sender).filter(|sender| bodies.contains(*sender));
            let sender = sender.or_else(nearest).and_then(|entity| {
                let (body, flying) = bodies.get(entity).ok()?;
                Some(Sender {
                    entity,
                    radius: body.radius,
                    flight: flying.flight(),
                })
            });
            spawner.act_for(incoming.body);
            spawner.remove([incoming.entity]);
            let shot = turn_round(&mut spawner, &gravity, &ship, &incoming, sender);
            let id = ship.body.id.0;
            spawner.log_about(shot, move |shot| Event::Returned { id, shot });
        }
    }
}

/// A drone that flies into an open ring becomes a shot, aimed at the nearest enemy that is outside the ring.
fn throw_drones(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut Deflect)>,
    drones: Query<(), With<Flimsy>>,
    ships: Ships,
    targets: Targets<()>,
    seen: Targets,
) {
    let (now, torus) = (spawner.now(), *spawner.torus);
    let open = (players.iter_mut()).filter(|(_, deflect)| deflect.is_open(now));
    let mut open = Vec::from_iter(open.filter_map(|(player, own)| Some((ships.of(player)?, own))));
    open.sort_unstable_by_key(|(ship, _)| ship.owner.0);
    let mut caught = Vec::new();
    for (ship, mut deflect) in open {
        let (centre, radius) = (ship.flight.position, deflect.radius);
        for (drone, body, flying) in targets.near(centre, Class::Craft, radius) {
            if !drones.contains(drone) || caught.contains(&drone) {
                continue;
            }
            caught.push(drone);
            deflect.note_catch();
            let position = flying.position();
            let others = seen.near(position, Class::Craft, f32::MAX);
            let next = others.iter().find(|(_, body, other)| {
                torus.distance(centre, other.position()) - body.radius > radius
            });
            let way = next.map_or(torus.delta(centre, position), |(.., next)| {
                torus.delta(position, next.position())
            });
            // The shot starts inside the drone, and so destroys it first.
            spawner.act_for(body);
            let course = (position, way.normalize_or(Vec2::X));
            let shot = shoot_back(&mut spawner, &ship, course, body.radius);
            let id = ship.body.id.0;
            spawner.log_about(shot, move |shot| Event::Returned { id, shot });
        }
    }
}

/// What makes a shot or a torpedo this ship's, by a Deflect.
fn returned_by(ship: &OwnShip, rules: &Rules) -> impl Bundle + use<> {
    let turned = Turned::for_good(Credit::Deflect, Some(ship.owner), rules.deflect.damage);
    (ship.owner, Piercing, BlocksSpawn::FriendlyShot, turned)
}

fn shoot_back(
    spawner: &mut Spawner,
    ship: &OwnShip,
    (position, way): (Vec2, Vec2),
    radius: f32,
) -> Entity {
    let course = (position, way * spawner.rules.deflect.speed);
    let (expires, parts) = (spawner.after(SHOT_LIFE), returned_by(ship, &spawner.rules));
    let looks = const { Appearance::new("returned-shot") };
    spawn_missile(spawner, Kind::SHIP, course, expires)
        .insert((parts, looks, Body::new(BodyId(0), radius)))
        .id()
}

/// Spawns what flies back.
fn turn_round(
    spawner: &mut Spawner,
    gravity: &Gravity,
    ship: &OwnShip,
    incoming: &IncomingItem,
    sender: Option<Sender>,
) -> Entity {
    let (keys, torus) = (spawner.rules.deflect.clone(), *spawner.torus);
    let (position, velocity) = (incoming.flying.position(), incoming.flying.velocity());
    let toward = |sender: &Sender| torus.delta(position, sender.flight.position);
    let back = (sender.as_ref().map_or(-velocity, toward)).normalize_or(Vec2::X);
    let radius = incoming.body.radius.max(spawner.rules.crossfire.radius);
    if incoming.guidance.is_none() && incoming.rocket.is_none() {
        let weapon = Weapon::new(keys.speed, SHOT_LIFE).with_radius(radius);
        let aimer = incoming.shot.map_or(Aimer::Iterative, |shot| shot.aimer);
        let aim = |Sender { flight, radius, .. }: Sender| {
            let path = Path::predict(flight, radius, gravity, SHOT_LIFE);
            let request = AimRequest::new(weapon, position, flight.position, flight.velocity)
                .on(torus)
                .with_target_radius(radius)
                .with_roll(position.element_sum().fract());
            aimer
                .aim(&request.with_path(&path).with_gravity(gravity))
                .direction
        };
        let way = sender.map_or(back, aim);
        return shoot_back(spawner, ship, (position, way), radius);
    }
    let body = Blueprint::new(
        Kind::TORPEDO,
        Team::Players,
        Class::Torpedo,
        incoming.body.radius,
    )
    .looking_like(const { Appearance::new("returned-torpedo") });
    let (speed, expires) = (
        velocity.length() * TORPEDO_BOOST,
        spawner.after(TORPEDO_LIFE),
    );
    let (speed, parts) = (speed.min(keys.speed), returned_by(ship, &spawner.rules));
    let mut torpedo = spawner.spawn(body, position, back * speed);
    torpedo
        .insert((
            parts,
            FiredBy(Kind::SHIP),
            Heading(back.to_angle()),
            Expires(expires),
        ))
        .insert_if(LockedOn, || sender.is_some())
        .insert(Target(sender.map(|sender| sender.entity)));
    if let Some(own) = incoming.guidance {
        let turn_rate = own.turn_rate * TORPEDO_BOOST * TORPEDO_BOOST;
        torpedo.insert(Guidance::new(
            own.law,
            speed.max(1.0),
            turn_rate.min(1.0 / DT),
        ));
    } else if let Some((navigator, engine)) = incoming.rocket {
        let engine = Engine::new(engine.thrust * TORPEDO_BOOST, engine.turn_rate);
        torpedo.insert((Navigator::strike(navigator.planner()), engine));
    }
    torpedo.id()
}

fn describe(mut frame: ResMut<Frame>, rules: Res<Rules>, players: Query<(&Player, &Deflect)>) {
    for (player, deflect) in &players {
        frame.players[player.number].deflect = Some(DeflectView {
            charge: deflect.charge,
            most: deflect.most.max(rules.deflect.charges),
            radius: deflect.radius.max(rules.deflect.radius),
            is_open: deflect.is_open(frame.tick.saturating_sub(1)) && frame.tick > 0,
            is_resting: frame.tick < deflect.rested,
        });
    }
}
