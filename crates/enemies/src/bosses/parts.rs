//! A boss's parts: how they grow, and how it carries them.

use deflection_gunnery::Aimer;
use deflection_rules::rules;
use deflection_sensors::{Conspicuous, Known};
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{Battery, Launcher, Patience, SpotsRoutines, Unjammable, turret};
use deflection_world::prelude::*;

use super::{
    Design,
    boss::{Boss, SHELL},
};
use crate::{
    bracket::second_to,
    catalogue::{Capture, Loot},
};

const TURRET: Kind = Kind::new("turret");
const BAY: Kind = Kind::new("bay");
const RADIUS: f32 = 18.0;
/// What a part is worth, the first time that it grows in a phase.
const POINTS: u32 = 400;
const SALVAGE: u32 = 1;
/// The crew of a boss and all its parts.
const CREW: Crew = Crew(0);
/// No part grows while a ship is this near to its place.
const CLEARANCE: f32 = 75.0;
/// A part that is out of its place goes there at this speed.
const SPEED: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Part>()
        .register_component_state::<Half>()
        .register_component_state::<Loose>()
        .add_to_phase(Phase::Fired, carry)
        .add_to_phase(Phase::Arrive, grow);
}

/// One of a boss's parts, and where it is when the boss points along +x.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Part {
    /// Its place in the list of this phase's parts.
    pub index: usize,
    offset: Vec2,
    facing: f32,
}

/// Marks the part that shares a boss's hull and its armour. It lasts from phase to phase, and comes first
/// in the list of parts.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Half;

/// Marks a part that its boss does not carry.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Loose;

/// A part that has yet to grow: what it is, and where it goes.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub arm: Arm,
    pub offset: Vec2,
    pub facing: f32,
    /// Where it grows.
    pub start: Vec2,
    pub is_loose: bool,
}

/// What a part is.
#[derive(Clone, Copy)]
pub(super) enum Arm {
    /// It fires within this angle of the way that it faces, or else all round.
    Turret(Aimer, Option<f32>),
    /// A turret that brackets the ship with the part before it.
    Second,
    /// It launches these torpedoes this many times as often as the rules say.
    Bay((Steered, f32), f32),
    /// The boss's other half, with this appearance and radius, and perhaps a main gun.
    Half(Appearance, f32, Option<Aimer>),
}

impl Plan {
    pub fn new(arm: Arm, offset: Vec2, facing: f32) -> Self {
        Self {
            arm,
            offset,
            facing,
            start: offset,
            is_loose: false,
        }
    }

    /// A part that stands out from a round hull of this radius, at this angle.
    pub fn on_rim(arm: Arm, radius: f32, facing: f32) -> Self {
        Self::new(
            arm,
            Vec2::from_angle(facing) * (radius + RADIUS / 3.0),
            facing,
        )
    }

    /// The same part, on a half that is this far from the boss.
    pub fn moved(self, by: Vec2) -> Self {
        Self::new(self.arm, self.offset + by, self.facing)
    }
}

/// Spawns a body of a boss's, which nothing moves.
pub(super) fn spawn_hull<'a>(
    spawner: &'a mut Spawner,
    body: Blueprint,
    position: Vec2,
) -> EntityCommands<'a> {
    let mut body = spawner.spawn(body, position, Vec2::ZERO);
    body.insert((RigidBody::KinematicVelocityBased, Weightless, Conspicuous))
        .insert((CREW, BlocksSpawn::Hazard));
    body
}

/// Makes the function that gives a body this gun.
pub(super) fn arm(
    spawner: &Spawner,
    keys: &rules::Turret,
    aimer: Aimer,
    chance: &mut Chance,
) -> impl FnOnce(&mut EntityCommands) + use<> {
    let due = spawner.after(1.0 + keys.reload * chance.between([0.0, 0.8]));
    let gun = turret(
        &spawner.rules,
        keys,
        (RADIUS / 2.0, aimer),
        due,
        chance.fork(),
    );
    let patience = Patience::from(spawner.rules.patience());
    move |body| {
        body.insert((gun, Battery::new(aimer)))
            .insert_if((patience, SpotsRoutines), || {
                matches!(aimer, Aimer::Deadeye | Aimer::Learner)
            });
    }
}

fn grow(
    boss: Single<(Flying, &mut Boss)>,
    mut spawner: Spawner,
    known: Known,
    parts: Query<(Entity, &Part)>,
) {
    let (flying, mut boss) = boss.into_inner();
    if boss.grows_at.is_none_or(|tick| spawner.now() < tick) {
        return;
    }
    let (plans, hull) = (
        (Design::of(boss.kind).parts)(boss.phase, &spawner.rules),
        flying.flight(),
    );
    let place = |plan: &Plan| hull.position + Vec2::from_angle(hull.heading).rotate(plan.start);
    let present = |index| {
        parts
            .iter()
            .find(|(_, part)| part.index == index)
            .map(|(part, _)| part)
    };
    let is_blocked = |(index, plan): (usize, &Plan)| {
        let is_near = |at: Vec2| spawner.torus.distance(at, place(plan)) < CLEARANCE;
        present(index).is_none() && known.all().any(|ship| is_near(ship.position))
    };
    if plans.iter().enumerate().any(is_blocked) {
        return;
    }
    let (is_first, mut last) = (boss.whole == 0, None);
    boss.whole = plans
        .iter()
        .filter(|plan| !matches!(plan.arm, Arm::Half(..)))
        .count();
    boss.grows_at = None;
    for (index, plan) in plans.iter().enumerate() {
        let spawn = || {
            let share = index as f32 / plans.len() as f32;
            let mut body = spawn_part(&mut spawner, &mut boss, plan, place(plan), share, last);
            let Plan { offset, facing, .. } = *plan;
            body.insert((
                Part {
                    index,
                    offset,
                    facing,
                },
                Heading(hull.heading + facing),
            ))
            .insert_if((Loose, RigidBody::Dynamic), || plan.is_loose)
            .insert_if((Bounty(POINTS), Loot(SALVAGE)), || is_first);
            body.id()
        };
        last = Some(present(index).unwrap_or_else(spawn));
    }
}

/// Spawns one part. A bay first launches after this `share` of its reload, and `last` is the part
/// before it in the list.
fn spawn_part<'a>(
    spawner: &'a mut Spawner,
    boss: &mut Boss,
    plan: &Plan,
    position: Vec2,
    share: f32,
    last: Option<Entity>,
) -> EntityCommands<'a> {
    let body = |kind: Kind, name| {
        Blueprint::new(kind, Team::Enemies, Class::Craft, RADIUS)
            .looking_like(Appearance::joined(kind.name(), name))
    };
    let hull = Hull(boss.keys.part_hull);
    let (aimer, arc) = match plan.arm {
        Arm::Turret(aimer, arc) => (aimer, arc),
        Arm::Second => (Aimer::Learner, None),
        Arm::Bay(steering, rate) => {
            let name = match steering.0 {
                Steered::Law(law) => law.name(),
                Steered::Planner(_) => "rocket",
            };
            let reload = boss.keys.launch_every * boss.haste() / rate;
            let launcher = Launcher::new(steering, reload, spawner.after(1.0 + reload * share));
            let mut bay = spawn_hull(spawner, body(BAY, name), position);
            bay.insert((hull, launcher, Capture::Steering(steering.0)));
            return bay;
        }
        Arm::Half(appearance, radius, aimer) => {
            let gun = aimer.map(|aimer| arm(spawner, &boss.keys.main_gun, aimer, &mut boss.chance));
            let body = Blueprint::new(
                Kind::new(boss.kind.name()),
                Team::Enemies,
                Class::Craft,
                radius,
            );
            let mut half = spawn_hull(spawner, body.looking_like(appearance), position);
            half.insert((
                Half,
                SHELL,
                Hull(boss.keys.hull + 1),
                Champion { floor: 1 },
                Armour,
                Unjammable,
            ));
            gun.into_iter().for_each(|gun| gun(&mut half));
            return half;
        }
    };
    let mut keys = boss
        .keys
        .gun
        .as_ref()
        .unwrap_or(&boss.keys.main_gun)
        .clone();
    keys.reload *= boss.haste();
    let gun = arm(spawner, &keys, aimer, &mut boss.chance);
    let mut turret = spawn_hull(spawner, body(TURRET, aimer.name()), position);
    gun(&mut turret);
    let mut battery = Battery::new(aimer);
    battery.arc = arc;
    turret.insert((hull, battery, Capture::Aimer(aimer)));
    if let (Arm::Second, Some(leader)) = (plan.arm, last) {
        turret.insert(second_to(leader));
    }
    turret
}

/// Gives each part the velocity that takes it to its place, or keeps it there through this tick's move.
fn carry(
    boss: Single<Flying, With<Boss>>,
    torus: Res<Torus>,
    mut parts: Query<
        (&Part, &Transform, &mut Velocity, &mut Heading),
        (Without<Boss>, Without<Loose>),
    >,
) {
    let mut boss = boss.flight();
    boss.step(Gravity::NONE);
    for (part, at, mut velocity, mut heading) in &mut parts {
        let place = boss.position + Vec2::from_angle(boss.heading).rotate(part.offset);
        velocity.linear = (torus.delta(at.translation.xy(), place) / DT).clamp_length_max(SPEED);
        heading.0 = boss.heading + part.facing;
    }
}
