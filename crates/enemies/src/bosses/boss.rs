//! What the three bosses share: a long hull behind armour, and parts that it carries and that can be
//! shot off. Each has a main gun too.

use deflection_gunnery::{Aimer, Learner};
use deflection_rules::rules;
use deflection_sensors::Conspicuous;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{Battery, Launcher, Patience, Unjammable, turret};
use deflection_world::prelude::*;

use crate::catalogue::{Capture, Loot};

const TURRET: Kind = Kind::new("turret");
const BAY: Kind = Kind::new("bay");
const PART_RADIUS: f32 = 18.0;
const PART_POINTS: u32 = 1000;
const PART_SALVAGE: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Boss>()
        .register_component_state::<Part>()
        .add_to_phase(Phase::Fired, carry_parts)
        .add_to_phase(Phase::BreakUp, break_up)
        .add_to_phase(Phase::Leave, set_armour)
        .add_to_phase(Phase::Describe, describe);
}

/// A boss's own hull.
#[derive(Component, Debug, Clone, Save)]
#[require(Unjammable)]
pub struct Boss {
    /// It is armoured while it has at least this many parts,
    parts_for_armour: usize,
    /// but not before this tick.
    pub(super) open_until: u64,
    /// Whether its main gun fires only while its armour is open.
    fires_only_open: bool,
}

/// A turret or a bay, and where it is when its boss points along +x.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Part {
    pub offset: Vec2,
    pub facing: f32,
}

/// Builds one boss, which points along +x.
pub(super) struct BossBuilder<'a, 'w, 's> {
    pub spawner: &'a mut Spawner<'w, 's>,
    pub keys: rules::Boss,
    pub position: Vec2,
    pub chance: &'a mut Chance,
}

impl BossBuilder<'_, '_, '_> {
    pub fn hull(
        &mut self,
        kind: Kind,
        radius: f32,
        aimer: Aimer,
        parts_for_armour: usize,
        fires_only_open: bool,
    ) -> EntityCommands<'_> {
        let boss = Boss {
            parts_for_armour,
            open_until: 0,
            fires_only_open,
        };
        let prize = (Bounty(self.keys.points), Loot(self.keys.salvage));
        let mut battery = Battery::new(aimer);
        battery.is_silenced = boss.fires_only_open;
        let parts = (boss, Armour, Hull(self.keys.hull), Heading(0.0), prize);
        let body = Blueprint::new(kind, Team::Enemies, Class::Craft, radius);
        let mut hull = self.armed(
            body,
            self.position,
            (aimer, battery),
            &self.keys.main_gun.clone(),
        );
        hull.insert(parts);
        hull
    }

    /// A turret that fires within `arc` of the way that it faces, or else all round.
    pub fn turret(&mut self, aimer: Aimer, part: Part, arc: Option<f32>) -> EntityCommands<'_> {
        let body = Blueprint::new(TURRET, Team::Enemies, Class::Craft, PART_RADIUS)
            .looking_like(Appearance::joined(TURRET.name(), aimer.name()));
        let capture = Capture::Aimer(aimer);
        let (position, parts) = (self.position + part.offset, self.part(part, capture));
        let mut battery = Battery::new(aimer);
        battery.arc = arc;
        let own = self
            .keys
            .gun
            .as_ref()
            .unwrap_or(&self.keys.main_gun)
            .clone();
        let mut turret = self.armed(body, position, (aimer, battery), &own);
        turret.insert(parts);
        turret
    }

    /// A bay that first launches after this share of its reload.
    pub fn bay(&mut self, steering: (Steered, f32), part: Part, delay: f32) -> EntityCommands<'_> {
        let capture = Capture::Steering(steering.0);
        let name = match steering.0 {
            Steered::Law(law) => law.name(),
            Steered::Planner(_) => "rocket",
        };
        let body = Blueprint::new(BAY, Team::Enemies, Class::Craft, PART_RADIUS)
            .looking_like(Appearance::joined(BAY.name(), name));
        let reload = self.keys.launch_every;
        let due = self
            .spawner
            .after(self.spawner.rules.spawn.truce + reload * delay);
        let (position, parts) = (self.position + part.offset, self.part(part, capture));
        let mut bay = self.body(body, position);
        bay.insert((parts, Launcher::new(steering, reload, due)));
        bay
    }

    fn part(&self, part: Part, capture: Capture) -> impl Bundle + use<> {
        let hull = Hull(self.keys.part_hull);
        (
            Heading(part.facing),
            part,
            hull,
            (Loot(PART_SALVAGE), capture),
            Bounty(PART_POINTS),
        )
    }

    fn armed(
        &mut self,
        body: Blueprint,
        position: Vec2,
        (aimer, battery): (Aimer, Battery),
        own: &rules::Turret,
    ) -> EntityCommands<'_> {
        let rules = &self.spawner.rules;
        let due = self
            .spawner
            .after(rules.spawn.truce + own.reload * self.chance.between([0.2, 1.2]));
        let gun = turret(
            rules,
            own,
            (PART_RADIUS / 2.0, aimer),
            due,
            self.chance.fork(),
        );
        let patience = Patience::from(rules.patience());
        let mut body = self.body(body, position);
        body.insert((gun, battery))
            .insert_if(patience, || {
                matches!(aimer, Aimer::Deadeye | Aimer::Learner)
            })
            .insert_if(Learner::default(), || aimer == Aimer::Learner);
        body
    }

    fn body(&mut self, body: Blueprint, position: Vec2) -> EntityCommands<'_> {
        let mut body = self.spawner.spawn(body, position, Vec2::ZERO);
        body.insert((
            RigidBody::KinematicVelocityBased,
            Weightless,
            Conspicuous,
            BlocksSpawn::Hazard,
        ));
        body
    }
}

impl Part {
    /// A part that stands out from a round hull of this radius, at this angle.
    pub fn on_rim(radius: f32, facing: f32) -> Self {
        let offset = Vec2::from_angle(facing) * (radius + PART_RADIUS / 3.0);
        Self { offset, facing }
    }
}

/// What makes a body suffer from its own side's torpedoes.
pub(super) fn exposed(times: u32) -> impl Bundle {
    (HitByOwnTorpedoes, Weakness(times))
}

/// Gives each part the velocity that keeps it in its place through this tick's move.
fn carry_parts(
    torus: Res<Torus>,
    bosses: Query<Flying, With<Boss>>,
    mut parts: Query<(&Part, &Transform, &mut Velocity, &mut Heading), Without<Boss>>,
) {
    let Some(mut boss) = bosses.iter().next().map(|boss| boss.flight()) else {
        return;
    };
    boss.step(Gravity::NONE);
    for (part, at, mut velocity, mut heading) in &mut parts {
        let place = boss.position + Vec2::from_angle(boss.heading).rotate(part.offset);
        velocity.linear = torus.delta(at.translation.xy(), place) / DT;
        heading.0 = boss.heading + part.facing;
    }
}

/// A boss takes its parts with it.
fn break_up(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    bosses: Query<(), With<Boss>>,
    parts: Query<(Entity, &Body, &Hull), With<Part>>,
) {
    for wreck in wrecks.read().filter(|wreck| bosses.contains(wreck.entity)) {
        for (part, body, _) in parts.iter().filter(|(.., hull)| hull.0 > 0) {
            spawner.act_for(body);
            spawner.destroy(part, Some(wreck.entity));
        }
    }
}

fn set_armour(
    mut spawner: Spawner,
    mut bosses: Query<(Entity, &Boss, &mut Battery, Has<Armour>)>,
    parts: Query<(), With<Part>>,
) {
    for (entity, boss, mut battery, was_armoured) in &mut bosses {
        let is_armoured =
            parts.count() >= boss.parts_for_armour && spawner.now() >= boss.open_until;
        battery.is_silenced = is_armoured && boss.fires_only_open;
        match (was_armoured, is_armoured) {
            (false, true) => spawner.commands.entity(entity).insert(Armour),
            (true, false) => spawner.commands.entity(entity).remove::<Armour>(),
            _ => continue,
        };
    }
}

fn describe(mut frame: ResMut<Frame>, armoured: Query<&Body, With<Armour>>) {
    for body in &armoured {
        if let Some(view) = frame.body_mut(body.id.0) {
            view.shielded = true;
        }
    }
}
