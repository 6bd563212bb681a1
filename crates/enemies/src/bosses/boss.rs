//! What the bosses share: a main gun, armour, and three phases that are each quicker than the last.
//!
//! There are two ways through the armour. Whatever has been baited, returned or thrown goes through it, and
//! opens it for a moment. Shooting off half the boss's parts opens it for longer, and then they grow again.
//! However it was opened, it shuts once the boss has lost a ninth of its hull, so no weapon skips a phase.

use deflection_gunnery::Aimer;
use deflection_rules::{rules, run::SectorKind};
use deflection_weapons::{Battery, Calibre, Reload, Unjammable};
use deflection_world::prelude::*;

use super::{
    Design,
    parts::{Half, Part, arm, spawn_hull},
};
use crate::catalogue::Loot;

const PHASES: u32 = 3;
/// What a boss's own gun fires.
pub(super) const SHELL: Calibre = Calibre {
    radius: 7.0,
    damage: 2,
};
/// What the time between two shots is multiplied by, from one phase to the next.
const QUICKENING: f32 = 0.75;
/// For how many seconds nothing harms it between two phases.
const PHASE_CHANGE_SECONDS: f32 = 1.2;
/// For how many seconds its armour opens: when it has lost half its parts, and to a bait or a Deflect.
const OPEN_WHEN_STRIPPED: f32 = 8.0;
const OPEN_WHEN_OUTWITTED: f32 = 2.0;
/// It takes this many openings at least, to destroy it with weapons alone.
const OPENINGS: u32 = 9;
/// For how many seconds it then stays shut.
const SHUT_SECONDS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Boss>()
        .add_to_phase(Phase::BreakUp, (pass_on_hits, break_up))
        .add_to_phase(Phase::React, open_to_wits)
        .add_to_phase(Phase::Leave, (advance, set_armour))
        .add_to_phase(Phase::Describe, describe);
}

/// A boss's own hull.
#[derive(Component, Debug, Clone, Save)]
#[require(Unjammable)]
pub struct Boss {
    /// From 1 to 3.
    pub phase: u32,
    pub(super) kind: SectorKind,
    /// Its keys, with each hull as it is for this route and these players.
    pub(super) keys: rules::Boss,
    /// It has no armour before this tick.
    pub(super) open_until: u64,
    /// While it is open, the hull at which its armour shuts.
    shuts_at: Option<u32>,
    /// Nothing opens it before this tick.
    shut_until: u64,
    /// The tick from which its missing parts grow, if any are to.
    pub(super) grows_at: Option<u64>,
    /// How many parts that can be shot off it has when it is whole; 0 until this phase's have grown.
    pub(super) whole: usize,
    pub(super) chance: Chance,
}

impl Boss {
    /// What the time between two of its shots is multiplied by.
    pub(super) fn haste(&self) -> f32 {
        (1..self.phase).map(|_| QUICKENING).product()
    }

    fn champion(&self) -> Champion {
        Champion {
            floor: self.keys.hull * (PHASES - self.phase) / PHASES,
        }
    }
}

/// Spawns the boss of this kind of sector, with each hull as `scaled` makes it, and gives its own hull.
pub fn spawn_boss(
    spawner: &mut Spawner,
    kind: SectorKind,
    position: Vec2,
    scaled: impl Fn(u32) -> u32,
    chance: &mut Chance,
) -> u32 {
    let design = Design::of(kind);
    let own = (design.keys)(&spawner.rules.campaign().boss);
    let keys = rules::Boss {
        hull: scaled(own.hull),
        part_hull: scaled(own.part_hull),
        ..own.clone()
    };
    let (full, gun) = (
        keys.hull,
        arm(spawner, &keys.main_gun, design.aimer, chance),
    );
    let prize = (Bounty(keys.points), Loot(keys.salvage));
    let boss = Boss {
        phase: 1,
        kind,
        keys,
        open_until: 0,
        shuts_at: None,
        shut_until: 0,
        grows_at: Some(0),
        whole: 0,
        chance: chance.fork(),
    };
    let body = Blueprint::new(
        Kind::new(kind.name()),
        Team::Enemies,
        Class::Craft,
        design.radius,
    );
    let mut hull = spawn_hull(spawner, body, position);
    hull.insert((
        boss.champion(),
        boss,
        Armour,
        SHELL,
        Hull(full),
        Heading(0.0),
        prize,
    ));
    gun(&mut hull);
    if design.aimer == Aimer::Deadeye {
        // Keys that change all the time fool a deadeye, but leave the ship's course much as it was.
        let mut battery = Battery::new(design.aimer);
        battery.second_aimer = Some(Aimer::Iterative);
        hull.insert(battery);
    }
    (design.begin)(1, &mut hull);
    let hull = hull.id();
    spawner.log_about(hull, |id| Event::Phase { id, number: 1 });
    full
}

/// A boss's other half shares its hull.
fn pass_on_hits(
    mut hits: PopulatedMessageReader<Hit>,
    mut spawner: Spawner,
    boss: Single<(Entity, &Champion), With<Boss>>,
    halves: Query<(), With<Half>>,
) {
    for hit in hits.read().filter(|hit| halves.contains(hit.entity)) {
        spawner.drain(boss.0, hit.by.entity, hit.damage, boss.1.floor);
    }
}

/// A boss takes its parts with it.
fn break_up(
    mut wrecks: PopulatedMessageReader<Wreck>,
    mut spawner: Spawner,
    bosses: Query<(), With<Boss>>,
    parts: Query<(Entity, &Body, &Hull), With<Part>>,
) {
    for wreck in wrecks.read().filter(|wreck| bosses.contains(wreck.entity)) {
        if let Some(by) = wreck.by {
            (spawner.commands.entity(wreck.entity))
                .insert(Turned::for_good(by.credit, by.owner, 1));
        }
        for (part, body, _) in parts.iter().filter(|(.., hull)| hull.0 > 0) {
            spawner.act_for(body);
            spawner.destroy(part, Some(wreck.entity));
        }
    }
}

fn open_to_wits(
    mut hits: PopulatedMessageReader<Hit>,
    spawner: Spawner,
    mut bosses: Query<&mut Boss>,
    turned: Query<(), (With<Turned>, Without<SecondHand>)>,
) {
    for hit in hits
        .read()
        .filter(|hit| turned.contains(hit.by.entity))
        .filter(|hit| hit.by.credit.is_by_wits())
    {
        if let Ok(mut boss) = bosses.get_mut(hit.entity) {
            boss.open_until = boss.open_until.max(spawner.after(OPEN_WHEN_OUTWITTED));
        }
    }
}

/// Begins the next phase, with new parts, once the hull is down to its floor.
fn advance(
    boss: Single<(Entity, &Body, &Hull, &mut Champion, &mut Boss)>,
    mut spawner: Spawner,
    mut guns: Query<&mut Reload, Or<(With<Boss>, With<Half>)>>,
    parts: Query<Entity, (With<Part>, Without<Half>)>,
) {
    let (entity, body, hull, mut champion, mut boss) = boss.into_inner();
    if hull.0 > champion.floor || boss.phase == PHASES {
        return;
    }
    let until = spawner.after(PHASE_CHANGE_SECONDS);
    (boss.phase, boss.whole) = (boss.phase + 1, 0);
    (boss.open_until, boss.grows_at, *champion) = (0, Some(until), boss.champion());
    for mut reload in &mut guns {
        reload.ticks = ((reload.ticks as f32 * QUICKENING) as u32).max(1);
    }
    let (id, number) = (body.id.0, boss.phase);
    spawner.log(Event::Phase { id, number });
    spawner.remove(parts.iter());
    (Design::of(boss.kind).begin)(
        number,
        spawner.commands.entity(entity).insert(Shield(until)),
    );
}

fn set_armour(
    boss: Single<(Entity, &Hull, &mut Boss)>,
    mut spawner: Spawner,
    mut halves: Query<(Entity, &mut Hull), (With<Half>, Without<Boss>)>,
    armoured: Query<(), With<Armour>>,
    parts: Query<(), (With<Part>, Without<Half>)>,
) {
    let (entity, hull, mut boss) = boss.into_inner();
    if boss.grows_at.is_none() && 2 * parts.count() <= boss.whole {
        let until = spawner.after(OPEN_WHEN_STRIPPED);
        (boss.open_until, boss.grows_at) = (boss.open_until.max(until), Some(until));
    }
    if boss.shuts_at.is_some_and(|least| hull.0 <= least) {
        (boss.open_until, boss.shut_until) = (0, spawner.after(SHUT_SECONDS));
    }
    let is_armoured = !(boss.shut_until..boss.open_until).contains(&spawner.now());
    let least = hull.0.checked_sub(boss.keys.hull.div_ceil(OPENINGS));
    boss.shuts_at = boss.shuts_at.or(least).filter(|_| !is_armoured);
    halves
        .iter_mut()
        .for_each(|(_, mut own)| own.0 = hull.0 + 1);
    for body in halves.iter().map(|(half, _)| half).chain([entity]) {
        if is_armoured && !armoured.contains(body) {
            spawner.commands.entity(body).insert(Armour);
        } else if !is_armoured && armoured.contains(body) {
            spawner.commands.entity(body).remove::<Armour>();
        }
    }
}

fn describe(boss: Single<&Boss>, mut frame: ResMut<Frame>) {
    if let Some(sector) = &mut frame.sector {
        sector.boss_phase = boss.phase;
    }
}
