//! What the three bosses share: a long hull behind armour, and parts that it carries and that can be
//! shot off. Each has a main gun too.

mod fortress;
mod mothership;
mod warlord;

use bevy::prelude::*;
use deflection_gunnery::{Aimer, Learner};
use deflection_physics::{Body, DT, Flying, Gravity, Heading, Torus, Velocity, Weightless};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use super::{Sector, foes::Battery, keys, salvage::Loot};
use crate::{
    Appearance, Kind, Steered,
    frame::Frame,
    play::Bounty,
    rules::{self, Rules},
    run::SectorKind,
    sensors::Conspicuous,
    weapons::{Launcher, Patience, turret},
    world::{
        AddToPhase, Armour, Blueprint, Chance, Class, Density, HitByOwnTorpedoes, Hull, Phase,
        Spawner, Team, Weakness, Wreck,
    },
};

const TURRET: Kind = Kind::new("turret");
const BAY: Kind = Kind::new("bay");
const PART_RADIUS: f32 = 18.0;
const PART_POINTS: u32 = 1000;
const PART_SALVAGE: u32 = 3;
/// So dense that nothing which hits a boss moves it.
const DENSITY: Density = Density(1e4);

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Boss>()
        .register_component_state::<Part>()
        .add_plugins((fortress::plugin, mothership::plugin, warlord::plugin))
        .add_to_phase(Phase::Fire, carry_parts)
        .add_to_phase(Phase::Hit, break_up)
        .add_to_phase(Phase::Leave, set_armour)
        .add_to_phase(Phase::Describe, describe);
}

/// A boss's own hull.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Boss {
    /// It is armoured while it has at least this many parts,
    parts_for_armour: usize,
    /// but not before this tick.
    open_until: u64,
    /// Whether its main gun fires only while its armour is open.
    fires_only_open: bool,
}

/// A turret or a bay, and where it is when its boss points along +x.
#[derive(Component, Debug, Clone, Save)]
struct Part {
    offset: Vec2,
    facing: f32,
}

/// Where a boss begins.
pub(super) fn start(kind: SectorKind, rules: &Rules) -> Vec2 {
    match kind {
        SectorKind::Warlord => warlord::start(rules),
        _ => rules.arena.size * Vec2::new(0.68, 0.5),
    }
}

/// Spawns a sector's boss for so many players, and gives its hull.
pub(super) fn spawn(
    spawner: &mut Spawner,
    sector: &Sector,
    players: usize,
    chance: &mut Chance,
) -> u32 {
    let (rules, all) = (&spawner.rules, &keys(&spawner.rules).boss);
    let (own, build): (_, fn(&mut BossBuilder)) = match sector.kind {
        SectorKind::Fortress => (&all.fortress, fortress::build),
        SectorKind::Mothership => (&all.mothership, mothership::build),
        _ => (&all.warlord, warlord::build),
    };
    let scaled_for_players = |hull: u32| {
        rules
            .scaled_for_players((hull as f32 * sector.growth(rules)) as u32, players)
            .max(1)
    };
    let own = rules::Boss {
        hull: scaled_for_players(own.hull),
        part_hull: scaled_for_players(own.part_hull),
        ..own.clone()
    };
    let (hull, position) = (own.hull, start(sector.kind, rules));
    build(&mut BossBuilder {
        spawner,
        keys: own,
        position,
        chance,
    });
    hull
}

/// Builds one boss, which points along +x.
struct BossBuilder<'a, 'w, 's> {
    spawner: &'a mut Spawner<'w, 's>,
    keys: rules::Boss,
    position: Vec2,
    chance: &'a mut Chance,
}

impl BossBuilder<'_, '_, '_> {
    fn hull(
        &mut self,
        kind: Kind,
        radius: f32,
        aimer: Aimer,
        parts_for_armour: usize,
    ) -> EntityCommands<'_> {
        let boss = Boss {
            parts_for_armour,
            open_until: 0,
            fires_only_open: kind != fortress::FORTRESS,
        };
        let prize = (Bounty::of(self.keys.points), Loot::of(self.keys.salvage));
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
    fn turret(&mut self, aimer: Aimer, part: Part, arc: Option<f32>) -> EntityCommands<'_> {
        let body = Blueprint::new(TURRET, Team::Enemies, Class::Craft, PART_RADIUS)
            .looking_like(Appearance::joined(TURRET.name(), aimer.name()));
        let loot = Loot::of(PART_SALVAGE).with_aimer(aimer, &self.spawner.rules);
        let (position, parts) = (self.position + part.offset, self.part(part, loot));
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
    fn bay(&mut self, steering: (Steered, f32), part: Part, delay: f32) -> EntityCommands<'_> {
        let (name, loot) = match steering.0 {
            Steered::Law(law) => (
                law.name(),
                Loot::of(PART_SALVAGE).with_law(law, &self.spawner.rules),
            ),
            Steered::Planner(_) => ("rocket", Loot::of(PART_SALVAGE)),
        };
        let body = Blueprint::new(BAY, Team::Enemies, Class::Craft, PART_RADIUS)
            .looking_like(Appearance::joined(BAY.name(), name));
        let reload = self.keys.launch_every;
        let due = self
            .spawner
            .after(self.spawner.rules.spawn.truce + reload * delay);
        let (position, parts) = (self.position + part.offset, self.part(part, loot));
        let mut bay = self.body(body, position);
        bay.insert((parts, Launcher::new(steering, reload, due)));
        bay
    }

    fn part(&self, part: Part, loot: Loot) -> impl Bundle + use<> {
        let hull = Hull(self.keys.part_hull);
        (
            Heading(part.facing),
            part,
            hull,
            loot,
            Bounty::of(PART_POINTS),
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
        body.insert((DENSITY, Weightless, Conspicuous, BlocksSpawn::Hazard));
        body
    }
}

impl Part {
    /// A part that stands out from a round hull of this radius, at this angle.
    fn on_rim(radius: f32, facing: f32) -> Self {
        let offset = Vec2::from_angle(facing) * (radius + PART_RADIUS / 3.0);
        Self { offset, facing }
    }
}

/// What makes a body suffer from its own side's torpedoes.
fn exposed(times: u32) -> impl Bundle {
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
