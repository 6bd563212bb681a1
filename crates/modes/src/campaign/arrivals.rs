//! When a sector's enemies come. It opens with a probe, goes on with pincers, and ends with an elite.
//! Each thinker is replaced as it falls, and files of drones keep coming all the while.

use deflection_enemies::{Boss, Enemies, Loot};
use deflection_rules::run::SectorKind;
use deflection_sensors::{Known, Signature};
use deflection_weapons::Besieger;
use deflection_world::prelude::*;

use super::{
    approaches::Approaches,
    foes::{Foe, Squad},
    sector::{Job, Sector},
};

/// The seconds before the first enemies are announced, and between two thinkers.
const FIRST_DELAY: f32 = 0.5;
const THINKER_EVERY: f32 = 0.8;
/// In a run's first sector the first thinker and the first file wait for so long, since there is much to read.
const GENTLE_START: [f32; 2] = [2.5, 12.0];
/// For this many seconds there is one thinker fewer, and they all come from one side.
const PROBE_SECONDS: f32 = 9.0;
/// The elite comes last, or else after this many seconds.
const ELITE_BY: f32 = 36.0;
/// The fewest drones in a file.
const SHORTEST_FILE: u32 = 3;
/// A ship that is this near to where an enemy is announced is seen, and one that is this near makes it wait.
const SEEN_WITHIN: f32 = 190.0;
const WAITS_WITHIN: f32 = 150.0;
/// A squad that has waited for this many seconds looks for another place.
const PATIENCE: f32 = 2.0;
/// In overtime a hunter comes this often, and after so many seconds twice as often, up to this many.
const HUNTER_EVERY: f32 = 8.0;
const HUNTERS_DOUBLE: f32 = 15.0;
const MOST_HUNTERS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrivals>()
        .register_resource_state::<Arrivals>()
        .register_component_state::<Duty>()
        .add_to_phase(Phase::Arrive, (announce, reveal, arrive))
        .add_to_phase(Phase::Describe, describe);
}

/// Why an enemy came.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Save)]
pub(super) enum Duty {
    /// It is one of those that the sector was laid out with.
    Listed,
    /// It came because the listed enemies ran out before the job was done. It is worth nothing.
    Relief,
    /// It came in overtime. It is worth nothing.
    Hunter,
    /// It is a drone.
    Swarm,
}

#[derive(Resource, Debug, Default, Clone, Save)]
pub(super) struct Arrivals {
    /// The listed enemies that have not been announced, and the most thinkers that are here at once.
    to_come: u32,
    at_once: u32,
    has_sent_elite: bool,
    /// The first ticks at which another thinker, file and hunter may be announced.
    next: u64,
    next_file: u64,
    next_hunter: u64,
    announced: Vec<Arrival>,
}

#[derive(Debug, Clone, Save)]
struct Arrival {
    tick: u64,
    squad: Squad,
    duty: Duty,
}

impl Arrivals {
    pub fn new(sector: &Sector, rules: &Rules, players: usize) -> Self {
        let [thinker, file] = if sector.number == 1 {
            GENTLE_START
        } else {
            [FIRST_DELAY; 2]
        };
        let (own, next) = (sector.keys(rules), sector.began + u64::from(ticks(thinker)));
        let at_once = *for_wave(&own.at_once, sector.act()) + sector.cunning.thinkers;
        Self {
            to_come: sector.count(*for_wave(&own.enemies, sector.act()), rules, players),
            at_once: rules.scaled_for_players(at_once, players),
            next,
            next_file: sector.began + u64::from(ticks(file)),
            ..default()
        }
    }

    /// How many listed enemies have yet to appear.
    pub fn awaited(&self) -> u32 {
        let listed = self
            .announced
            .iter()
            .filter(|arrival| arrival.duty == Duty::Listed);
        self.to_come + listed.flat_map(|arrival| arrival.squad.thinkers()).count() as u32
    }
}

fn announce(
    mut spawner: Spawner,
    mut job: Job,
    enemies: Res<Enemies>,
    mut arrivals: ResMut<Arrivals>,
    mut dice: ResMut<Dice>,
    approaches: Approaches,
    roster: Roster,
    here: Query<(&Body, &Duty, &Transform)>,
    boss: Option<Single<&Boss>>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let (now, rules, chance) = (spawner.now(), &spawner.rules, &mut dice.enemies);
    let mut all: Vec<_> = here.iter().collect();
    all.sort_unstable_by_key(|(body, ..)| body.id);
    let coming = arrivals.announced.iter().flat_map(|arrival| {
        (arrival.squad.places()).map(|(kind, at)| {
            (
                if kind == Kind::DRONE {
                    Duty::Swarm
                } else {
                    arrival.duty
                },
                at,
            )
        })
    });
    let all: Vec<_> = (all
        .iter()
        .map(|(_, duty, at)| (**duty, at.translation.xy())))
    .chain(coming)
    .collect();
    let count = |duty: Duty| all.iter().filter(|(own, _)| *own == duty).count();
    let thinkers = all
        .iter()
        .filter(|(duty, _)| matches!(duty, Duty::Listed | Duty::Relief));
    let thinkers: Vec<_> = thinkers.map(|(_, at)| *at).collect();

    let (seconds, has_gravity) = ((now - sector.began) as f32 * DT, approaches.has_gravity());
    let at_once = if sector.number == 1 {
        // A run begins with one thinker, and gains another for each time that a probe would last.
        arrivals.at_once.min(1 + (seconds / PROBE_SECONDS) as u32)
    } else {
        (arrivals.at_once - u32::from(seconds < PROBE_SECONDS)).max(1)
    };
    let has_room = now >= arrivals.next && (thinkers.len() as u32) < at_once;
    // Round a boss, the list of drones has an entry for each phase.
    let stage = boss.map_or(sector.act(), |boss| boss.phase);
    let drones = sector.count(
        *for_wave(&sector.keys(rules).drones, stage),
        rules,
        roster.count(),
    );
    let drones = (drones as f32 * sector.cunning.drones).round() as u32;
    // A boss's drones come as slowly as the first act's.
    let pace = if sector.kind.is_boss() {
        1
    } else {
        sector.act()
    };
    let missing = drones.saturating_sub(count(Duty::Swarm) as u32);
    let is_relieved = arrivals.has_sent_elite && !sector.is_won_by_kills();

    let (duty, foes) = if let Some(overtime) = sector.overtime(now, rules)
        && now >= arrivals.next_hunter
        && count(Duty::Hunter) < MOST_HUNTERS
    {
        arrivals.next_hunter = spawner.after(HUNTER_EVERY / (1.0 + overtime / HUNTERS_DOUBLE));
        (Duty::Hunter, vec![Foe::hunter(sector, rules, has_gravity)])
    } else if has_room && (arrivals.to_come > 0 || is_relieved) {
        arrivals.next = spawner.after(THINKER_EVERY);
        let is_elite = !arrivals.has_sent_elite && (arrivals.to_come == 1 || seconds >= ELITE_BY);
        arrivals.has_sent_elite |= is_elite;
        let foe = Foe::draw(sector, rules, &enemies, has_gravity, chance);
        let foe = if is_elite {
            foe.promoted(sector, rules)
        } else if sector.has_elites && arrivals.to_come % 3 == 1 {
            foe.toughened()
        } else {
            foe
        };
        // The last place is kept for the elite.
        let has_partner = !is_elite && arrivals.to_come != 1 && arrivals.to_come != 2;
        let foes = foe.with_company(has_partner, sector, rules, &enemies);
        let duty = if arrivals.to_come > 0 {
            Duty::Listed
        } else {
            Duty::Relief
        };
        let sent = foes.iter().filter(|foe| foe.kind != Kind::DRONE).count();
        arrivals.to_come = arrivals.to_come.saturating_sub(sent as u32);
        (duty, foes)
    } else if now >= arrivals.next_file && missing >= SHORTEST_FILE.min(drones).max(1) {
        arrivals.next_file = spawner.after(*for_wave(&rules.campaign().file_every, pace));
        (
            Duty::Swarm,
            vec![
                Foe::of(Kind::DRONE);
                missing.min(*for_wave(&rules.campaign().file, pace)) as usize
            ],
        )
    } else {
        return;
    };
    // The first thinkers come from one side. All else comes from behind a ship that faces them.
    let course = if foes[0].kind == Kind::RAIDER {
        approaches.in_orbit(&thinkers, chance)
    } else if seconds < PROBE_SECONDS
        && duty != Duty::Swarm
        && let Some(first) = thinkers.first()
    {
        approaches.beside(*first, chance)
    } else {
        approaches.flanking(&thinkers, chance)
    };
    let squad = Squad::new(foes, course, &spawner.torus);
    send(&mut spawner, &mut arrivals, squad, duty);
}

fn send(spawner: &mut Spawner, arrivals: &mut Arrivals, squad: Squad, duty: Duty) {
    for (kind, position) in squad.warnings() {
        spawner.log(Event::Incoming { kind, position });
    }
    let tick = spawner.after(spawner.rules.arrival_warning());
    arrivals.announced.push(Arrival { tick, squad, duty });
}

/// A ship that is close to where an enemy is due gives itself away, so that none need arrive on top of it.
fn reveal(
    spawner: Spawner,
    arrivals: Res<Arrivals>,
    ships: Query<(&Owner, &Transform), With<Ship>>,
    mut players: Query<(&Player, &mut Signature)>,
) {
    for (owner, at) in &ships {
        let mut due =
            (arrivals.announced.iter()).filter(|arrival| arrival.tick <= spawner.now() + 3);
        if due.any(|arrival| {
            arrival
                .squad
                .is_within(SEEN_WITHIN, at.translation.xy(), &spawner.torus)
        }) {
            for (_, mut signature) in players
                .iter_mut()
                .filter(|(player, _)| player.number == owner.0)
            {
                signature.revealed_until = signature.revealed_until.max(spawner.now() + 3);
            }
        }
    }
}

fn arrive(
    mut spawner: Spawner,
    mut job: Job,
    mut arrivals: ResMut<Arrivals>,
    mut dice: ResMut<Dice>,
    enemies: Res<Enemies>,
    approaches: Approaches,
    known: Known,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let (now, torus, chance) = (spawner.now(), *spawner.torus, &mut dice.enemies);
    let is_blocked = |arrival: &Arrival| {
        known
            .all()
            .any(|ship| arrival.squad.is_within(WAITS_WITHIN, ship.position, &torus))
    };
    let is_due = |arrival: &mut Arrival| {
        arrival.tick <= now
            && (!is_blocked(arrival) || now >= arrival.tick + u64::from(ticks(PATIENCE)))
    };
    let due: Vec<_> = arrivals.announced.extract_if(.., is_due).collect();
    for arrival in due {
        if is_blocked(&arrival) {
            let foes = arrival.squad.into_foes();
            let course = if foes[0].kind == Kind::RAIDER {
                approaches.in_orbit(&[], chance)
            } else {
                approaches.flanking(&[], chance)
            };
            send(
                &mut spawner,
                &mut arrivals,
                Squad::new(foes, course, &torus),
                arrival.duty,
            );
            continue;
        }
        let besieges = sector.kind == SectorKind::Escort && chance.happens(0.35);
        for (kind, entity) in arrival
            .squad
            .spawn(&mut spawner, &enemies, sector.number, chance)
        {
            let mut foe = spawner.commands.entity(entity);
            match arrival.duty {
                _ if kind == Kind::DRONE => foe.insert(Duty::Swarm),
                Duty::Listed => foe.insert(Duty::Listed).insert_if(Besieger, || besieges),
                duty => foe.insert(duty).remove::<(Bounty, Loot)>(),
            };
        }
    }
}

fn describe(mut job: Job, arrivals: Res<Arrivals>, mut frame: ResMut<Frame>) {
    if job.working().is_some() {
        let announced = arrivals.announced.iter();
        (frame.incoming).extend(announced.flat_map(|arrival| arrival.squad.warnings()));
    }
}
