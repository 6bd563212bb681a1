//! Each sector's job: what is put out for it, how far it has got, and when it is over.

use deflection_enemies::Boss;
use deflection_rules::{Cheat, frame::SectorPhase, run::SectorKind};
use deflection_sensors::Signature;
use deflection_world::prelude::*;

use super::{
    arrivals::{Arrivals, Duty},
    freighters::{self, FREIGHTER, Freighter},
    sector::{Job, Sector},
};

const POD: Kind = Kind::new("pod");
const BEACON: Kind = Kind::new("beacon");
const RADIUS: f32 = 13.0;
const POINTS: u32 = 500;
/// The seconds between one pod, beacon or freighter and the next.
const POD_EVERY: f32 = 4.0;
const BEACON_EVERY: f32 = 1.0;
const FREIGHTER_EVERY: f32 = 11.0;
/// A beacon is this share of the arena's width from the last.
const BEACON_DISTANCE: [f32; 2] = [0.36, 0.48];
/// The seconds for which taking a beacon gives the ship away.
const BEACON_PING: f32 = 1.5;
/// Any job but a boss fails after this many seconds of overtime.
const LONGEST_OVERTIME: f32 = 120.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Goals>()
        .register_resource_state::<Goals>()
        .register_component_state::<Token>()
        .add_to_phase(Phase::React, count)
        .add_to_phase(Phase::Judge, (judge, protect))
        .add_to_phase(Phase::Arrive, put_out)
        .add_to_phase(Phase::Describe, describe);
}

/// A pod or a beacon.
#[derive(Component, Debug, Clone, Save)]
struct Token;

/// A sector's pods, beacons or freighters.
#[derive(Resource, Debug, Default, Clone, Save)]
pub(super) struct Goals {
    count: u32,
    /// How many freighters have set out, and how many of them the job has lost.
    sent: u32,
    lost: u32,
    /// The first tick at which another may be put out, and where the last one was.
    next: u64,
    last: Vec2,
}

impl Goals {
    pub fn new(sector: &Sector, rules: &Rules, start: Vec2) -> Self {
        let count = sector.keys(rules).goals as f32 * sector.growth(rules);
        Self {
            count: (count.round() as u32).max(1),
            last: start,
            ..default()
        }
    }

    /// How much of the job there is, unless it is a boss.
    pub fn needed(&self, sector: &Sector, arrivals: &Arrivals) -> u32 {
        match sector.kind {
            SectorKind::TwinStars | SectorKind::Nebula | SectorKind::Convoy => self.count,
            SectorKind::Escort => 100,
            _ => arrivals.awaited(),
        }
    }
}

fn put_out(
    mut spawner: Spawner,
    mut job: Job,
    gravity: Res<Gravity>,
    mut goals: ResMut<Goals>,
    mut dice: ResMut<Dice>,
    tokens: Query<(), With<Token>>,
    freighters: Query<(), With<Freighter>>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let (torus, chance) = (*spawner.torus, &mut dice.waves);
    if !tokens.is_empty() {
        let wait = if sector.kind == SectorKind::Nebula {
            BEACON_EVERY
        } else {
            POD_EVERY
        };
        goals.next = spawner.after(wait);
    } else if sector.kind == SectorKind::Convoy && freighters.is_empty() {
        goals.next = goals.next.min(spawner.after(POD_EVERY));
    }
    if spawner.now() < goals.next {
        return;
    }
    let (kind, position) = match sector.kind {
        SectorKind::Convoy if goals.sent < goals.count => {
            (goals.sent, goals.next) = (goals.sent + 1, spawner.after(FREIGHTER_EVERY));
            let height = chance.between([0.12, 0.88]);
            return freighters::spawn(&mut spawner, Team::Enemies, sector.act(), height);
        }
        SectorKind::Escort if goals.sent == 0 => {
            goals.sent = 1;
            return freighters::spawn(&mut spawner, Team::Players, sector.act(), 0.5);
        }
        SectorKind::TwinStars => {
            let well = gravity.primaries().next();
            let orbits = well.map_or(0.0..=0.0, |well| well.lasting_orbits(RADIUS));
            let away = (torus.centre() - goals.last).normalize_or(Vec2::X);
            let direction = Vec2::from_angle(chance.between([-1.5, 1.5])).rotate(away);
            let orbit = chance.between([*orbits.start(), *orbits.end() * 1.15]);
            (POD, torus.centre() + direction * orbit)
        }
        SectorKind::Nebula => {
            let across = torus.size().x * chance.between(BEACON_DISTANCE);
            let x = goals.last.x
                + if goals.last.x < torus.centre().x {
                    across
                } else {
                    -across
                };
            (
                BEACON,
                Vec2::new(x, torus.size().y * chance.between([0.15, 0.85])),
            )
        }
        _ => return,
    };
    goals.last = position;
    let body = Blueprint::new(kind, Team::Neutral, Class::Pickup, RADIUS);
    spawner
        .spawn(body, position, gravity.circular_velocity(position))
        .insert((Token, Damage(0), Bounty(POINTS)))
        .insert_if(Weightless, || kind == BEACON);
}

fn count(
    spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut pickups: MessageReader<PickedUp>,
    mut job: Job,
    mut goals: ResMut<Goals>,
    tokens: Query<&Kind, With<Token>>,
    mut players: Query<(&Player, &mut Signature)>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    for _ in wrecks.read().filter(|wreck| wreck.kind == FREIGHTER) {
        match sector.kind {
            SectorKind::Convoy => sector.done += 1,
            _ => goals.lost += 1,
        }
    }
    for pickup in pickups.read() {
        let Ok(kind) = tokens.get(pickup.item) else {
            continue;
        };
        sector.done += 1;
        for (player, mut signature) in &mut players {
            if *kind == BEACON && player.number == pickup.owner.0 {
                signature.revealed_until = spawner.after(BEACON_PING);
            }
        }
    }
}

fn judge(
    mut spawner: Spawner,
    inputs: Res<TickInputs>,
    arrivals: Res<Arrivals>,
    mut job: Job,
    mut goals: ResMut<Goals>,
    duties: Query<&Duty>,
    bosses: Query<&Hull, With<Boss>>,
    freighters: Query<(Entity, &Freighter)>,
    bodies: Query<(Entity, &Team, Has<Token>), With<Body>>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let needed = sector.needed;
    let success = match sector.kind {
        SectorKind::Convoy => {
            let away = || {
                freighters
                    .iter()
                    .filter(|(_, freighter)| freighter.progress() >= 1.0)
            };
            goals.lost += away().count() as u32;
            spawner.remove(away().map(|(freighter, _)| freighter));
            let has_failed = 2 * goals.lost >= needed;
            (has_failed || sector.done + goals.lost >= needed).then_some(!has_failed)
        }
        SectorKind::Escort => {
            if let Some((_, friend)) = freighters.iter().next() {
                sector.done = (100.0 * friend.progress()) as u32;
            }
            (goals.lost > 0 || sector.done >= needed).then_some(goals.lost == 0)
        }
        kind => {
            if kind.is_boss() {
                sector.done = needed.saturating_sub(bosses.iter().map(|hull| hull.0).sum());
            } else if sector.is_won_by_kills() {
                let listed = duties.iter().filter(|duty| **duty == Duty::Listed);
                sector.done = needed.saturating_sub(arrivals.awaited() + listed.count() as u32);
            }
            (sector.done >= needed).then_some(true)
        }
    };
    let is_skipped = inputs.commands.contains(&Command::Cheat(Cheat::SkipWave));
    let overtime = sector.overtime(spawner.now(), &spawner.rules);
    let is_too_late = !sector.kind.is_boss() && overtime >= Some(LONGEST_OVERTIME);
    let Some(success) = (success.or(is_skipped.then_some(true))).or(is_too_late.then_some(false))
    else {
        return;
    };
    sector.phase = if success {
        SectorPhase::Succeeded
    } else {
        SectorPhase::Failed
    };
    sector.closing = Some([
        spawner.now(),
        spawner.after(spawner.rules.campaign().collecting),
    ]);
    spawner.log(Event::JobEnded { success });
    // Whatever is left of the enemy jumps away, so there is no hunt for the last of them.
    let leaving = (bodies.iter()).filter(|(body, team, is_token)| {
        **team == Team::Enemies || *is_token || freighters.contains(*body)
    });
    spawner.remove(leaving.map(|(body, ..)| body));
}

/// Nothing harms a ship once the job is over.
fn protect(mut commands: Commands, sector: Res<Sector>, ships: Query<Entity, With<Ship>>) {
    for ship in ships
        .iter()
        .filter(|_| sector.is_open() && sector.closing.is_some())
    {
        commands.entity(ship).insert(Shield(u64::MAX));
    }
}

fn describe(mut frame: ResMut<Frame>, freighters: Query<(&Freighter, &Team)>) {
    let convoy = freighters
        .iter()
        .filter(|(_, team)| **team == Team::Enemies);
    if let Some(sector) = &mut frame.sector
        && sector.phase == SectorPhase::Working
    {
        sector.seconds_left = convoy
            .map(|(freighter, _)| freighter.seconds_left())
            .reduce(f32::min);
    }
}
