//! The campaign's ordinary enemies. They have hulls, and stay until they are destroyed.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_guidance::Law;
use deflection_gunnery::{Aimer, Gun};
use deflection_orbit::Planner;
use deflection_physics::{Heading, Target, Tick, Torus, Weightless};
use deflection_snapshot::{RegisterState, Save};
use deflection_spawn_safety::BlocksSpawn;

use super::{Sector, cruising::Cruiser, keys, salvage::Loot};
use crate::{
    Appearance, Kind, Size, Steered,
    enemies::raider::{self, Arms},
    play::{Bounty, WaveMember},
    players::{Friend, Quarry, Roster},
    rules::{Rules, for_wave},
    run::{SECTORS, SectorKind, act_of},
    sensors::Known,
    weapons::{Launcher, Patience, Timing, Turret, turret},
    world::{AddToPhase, Blueprint, Chance, Class, HitByOwnTorpedoes, Hull, Phase, Spawner, Team},
};

/// The distances at which saucers and carriers try to keep their quarry.
const SAUCER_RANGE: [f32; 2] = [280.0, 420.0];
const CARRIER_RANGE: [f32; 2] = [480.0, 600.0];
/// A rocket's turn rate, in degrees a second.
pub(super) const ROCKET_TURN: f32 = 180.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Battery>()
        .register_component_state::<Besieger>()
        .add_to_phase(Phase::Steer, choose_targets);
}

/// A sort of enemy.
#[derive(Debug, Clone, Copy, Save)]
pub(super) enum Foe {
    Saucer(Aimer),
    Carrier(Law),
    Raider,
}

/// A gun that fires on its [`Quarry`] whenever that is in range.
#[derive(Component, Debug, Clone, Save)]
#[require(Quarry)]
pub(super) struct Battery {
    aimer: Aimer,
    /// It fires only within this angle of its heading.
    pub arc: Option<f32>,
    pub is_silenced: bool,
}

impl Battery {
    pub fn new(aimer: Aimer) -> Self {
        Self {
            aimer,
            arc: None,
            is_silenced: false,
        }
    }
}

/// Goes for the freighter that the players are guarding, and not for them.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Besieger;

/// One of a list whose later entries come later in the run.
fn for_sector<T: Copy>(list: &[T], sector: &Sector, chance: &mut Chance) -> T {
    let along = (sector.number + sector.threat) as f32 / SECTORS as f32;
    let newest = ((along * list.len() as f32 + 0.8) as usize).min(list.len() - 1);
    list[newest.saturating_sub(chance.up_to(2) as usize)]
}

impl Foe {
    /// One that suits this sector.
    pub fn draw(sector: &Sector, rules: &Rules, has_gravity: bool, chance: &mut Chance) -> Self {
        let carriers = match sector.kind {
            _ if has_gravity => return Self::Raider,
            SectorKind::Picket => 1.0,
            SectorKind::Nebula | SectorKind::Escort => 0.1 * sector.act() as f32,
            _ => 0.0,
        };
        match chance.happens(carriers) {
            true => Self::Carrier(for_sector(&keys(rules).laws, sector, chance).0),
            false => Self::Saucer(for_sector(&keys(rules).aimers, sector, chance).0),
        }
    }

    /// What comes in overtime.
    pub fn hunter(has_gravity: bool) -> Self {
        match has_gravity {
            true => Self::Raider,
            false => Self::Saucer(Aimer::Deadeye),
        }
    }

    /// The radius of what comes where there is gravity.
    pub fn orbiting_radius(rules: &Rules) -> f32 {
        rules.raider.radius
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Saucer(_) => Kind::SAUCER,
            Self::Carrier(_) => Kind::CARRIER,
            Self::Raider => Kind::RAIDER,
        }
    }

    /// What its wreck leaves.
    pub fn loot(self, rules: &Rules) -> Loot {
        let keys = keys(rules);
        match self {
            Self::Saucer(aimer) => Loot::of(keys.saucer.salvage).with_aimer(aimer, rules),
            Self::Carrier(law) => Loot::of(keys.carrier.salvage).with_law(law, rules),
            Self::Raider => Loot::of(keys.raider.salvage),
        }
    }

    /// Spawns it in the sector of this number.
    pub fn spawn<'a>(
        self,
        spawner: &'a mut Spawner,
        sector: u32,
        course: (Vec2, Vec2),
        chance: Chance,
    ) -> EntityCommands<'a> {
        let own = keys(&spawner.rules);
        let own = match self {
            Self::Saucer(_) => &own.saucer,
            Self::Carrier(_) => &own.carrier,
            Self::Raider => &own.raider,
        };
        let hull = Hull(*for_wave(&own.hull, act_of(sector)));
        let cruising = (course.0, course.1.normalize_or(Vec2::X) * own.speed);
        let mut foe = match self {
            Self::Saucer(aimer) => spawn_saucer(spawner, aimer, cruising, chance),
            Self::Carrier(law) => spawn_carrier(spawner, law, cruising, chance),
            Self::Raider => spawn_raider(spawner, sector, course, chance),
        };
        foe.insert(hull);
        foe
    }
}

fn spawn_saucer<'a>(
    spawner: &'a mut Spawner,
    aimer: Aimer,
    (position, velocity): (Vec2, Vec2),
    mut chance: Chance,
) -> EntityCommands<'a> {
    let (rules, own) = (&spawner.rules, &spawner.rules.saucer);
    // Those that hardly lead are large, and so the easiest to hit.
    let (size, radius, points) = match aimer {
        Aimer::Random | Aimer::Arcade | Aimer::Direct | Aimer::FixedLead => {
            (Size::Large, own.large.radius, own.large.points)
        }
        _ => (Size::Small, own.small.radius, own.small.points),
    };
    let appearance = match aimer {
        Aimer::Deadeye => const { Appearance::new("ace") },
        _ => Appearance::sized(size, Kind::SAUCER),
    };
    let due = spawner.after(own.gun.reload * chance.between([0.5, 1.3]));
    let gun = turret(rules, &own.gun, (radius, aimer), due, chance.fork());
    let patience = Patience::from(rules.patience());
    let cruiser = Cruiser::new(velocity, SAUCER_RANGE, TAU, chance);
    let body = Blueprint::new(Kind::SAUCER, Team::Enemies, Class::Craft, radius);
    let mut saucer = spawner.spawn(body.looking_like(appearance), position, velocity);
    saucer
        .insert((size, Weightless, Bounty::of(points), BlocksSpawn::Hazard))
        .insert((cruiser, Battery::new(aimer), gun))
        .insert_if(patience, || aimer == Aimer::Deadeye);
    saucer
}

fn spawn_carrier<'a>(
    spawner: &'a mut Spawner,
    law: Law,
    (position, velocity): (Vec2, Vec2),
    mut chance: Chance,
) -> EntityCommands<'a> {
    let (rules, own) = (&spawner.rules, &spawner.rules.carrier);
    let due = spawner.after(own.reload * chance.between([0.0, 0.5]));
    let parts = (
        Launcher::new(
            (Steered::Law(law), rules.torpedo.turn_rate),
            own.reload,
            due,
        ),
        Cruiser::new(velocity, CARRIER_RANGE, TAU / 24.0, chance),
        (Heading(velocity.to_angle()), Target(None), Weightless),
        (
            HitByOwnTorpedoes,
            Bounty::of(own.points),
            BlocksSpawn::Hazard,
        ),
    );
    let body = Blueprint::new(Kind::CARRIER, Team::Enemies, Class::Craft, own.radius);
    let mut carrier = spawner.spawn(body, position, velocity);
    carrier.insert(parts);
    carrier
}

/// After the first act it has rockets.
fn spawn_raider<'a>(
    spawner: &'a mut Spawner,
    sector: u32,
    course: (Vec2, Vec2),
    mut chance: Chance,
) -> EntityCommands<'a> {
    let own = &spawner.rules.raider;
    let due = spawner.after(own.rocket_every * chance.between([0.3, 1.0]));
    let steering = (Steered::Planner(Planner::Predictive), ROCKET_TURN);
    let mut launcher = Launcher::new(steering, own.rocket_every, due);
    launcher.most_rockets = Some(own.rockets);
    let member = (WaveMember { is_awaited: false }, sector);
    let mut raider = raider::spawn(
        spawner,
        course,
        (Planner::Predictive, Arms::Gun),
        member,
        chance,
    );
    raider.insert_if(launcher, || act_of(sector) > 1);
    raider
}

fn choose_targets(
    (tick, torus, roster, known): (Res<Tick>, Res<Torus>, Roster, Known),
    mut guns: Query<(
        (
            &Battery,
            &Quarry,
            &Transform,
            Option<&Heading>,
            Has<Besieger>,
        ),
        (&mut Target, &mut Gun, &mut Turret, Timing),
    )>,
    friends: Query<(Entity, &Transform), With<Friend>>,
) {
    for (own, (mut target, mut gun, mut turret, mut timing)) in &mut guns {
        let (battery, quarry, at, heading, is_besieger) = own;
        let friend = friends.iter().next().filter(|_| is_besieger);
        target.0 = friend.map(|(friend, _)| friend).or(quarry.0);
        let ship = (known.get(quarry.0))
            .filter(|ship| !ship.is_lost && !roster.is_truce(Some(&ship.owner)));
        let place = (friend.map(|(_, at)| at.translation.xy())).or(ship.map(|it| it.position));
        let is_in_reach = |place: Vec2| {
            let offset = torus.delta(at.translation.xy(), place);
            let facing = heading.map_or(Vec2::X, |it| Vec2::from_angle(it.0));
            offset.length() < gun.weapon.range()
                && (battery.arc).is_none_or(|arc| facing.angle_to(offset).abs() < arc)
        };
        timing.reload.holds_fire = battery.is_silenced || !place.is_some_and(is_in_reach);
        // The best aimers are costly, so a gun with no shot to prepare only watches.
        turret.is_resting = !timing.is_preparing(tick.0);
        gun.aimer = match turret.is_resting && battery.aimer != Aimer::Random {
            true => Aimer::Direct,
            false => battery.aimer,
        };
    }
}
