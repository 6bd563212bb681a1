//! When a sector's enemies come, and which. They go by where they think the ships are.

use std::f32::consts::TAU;

use deflection_enemies::{Enemies, Loot};
use deflection_rules::run::SectorKind;
use deflection_sensors::{Known, Signature};
use deflection_weapons::{Besieger, Pace};
use deflection_world::prelude::*;

use super::{
    foes::Foe,
    layout::scale,
    sector::{Job, Sector},
};
use crate::edges::EdgeCourses;

/// The seconds before the first enemies are announced, and after a squad has been destroyed.
const FIRST: f32 = 3.0;
const BREATHER: f32 = 2.0;
/// The seconds for which a squad that has lost some of its number is left so.
const REINFORCE: f32 = 9.0;
/// The distance between a squad's members as they come in.
const SPACING: f32 = 90.0;
/// The orbit at which enemies come in, and the seconds for which it must be clear of moons.
const ORBIT: f32 = 275.0;
const CLEAR_FOR: f32 = 4.0;
/// In overtime a hunter comes this often, up to this many, and enemies get quicker by this share a second.
const HUNTER_EVERY: f32 = 8.0;
const MOST_HUNTERS: usize = 8;
const HASTE: f32 = 0.01;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrivals>()
        .register_resource_state::<Arrivals>()
        .register_component_state::<Listed>()
        .register_component_state::<Hunter>()
        .add_to_phase(Phase::Arrive, (press, announce, arrive))
        .add_to_phase(Phase::Describe, describe);
}

/// One of the enemies that the sector was laid out with.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Listed;

/// An enemy that came in overtime. It is worth nothing.
#[derive(Component, Debug, Clone, Save)]
struct Hunter;

#[derive(Resource, Debug, Default, Clone, Save)]
pub(super) struct Arrivals {
    /// The listed enemies that have not been announced, and the most that are here at once.
    pub to_come: u32,
    at_once: u32,
    /// The first ticks at which more of them, and another hunter, may be announced.
    next: u64,
    next_hunter: u64,
    announced: Vec<Arrival>,
}

#[derive(Debug, Clone, Save)]
struct Arrival {
    tick: u64,
    foe: Foe,
    course: (Vec2, Vec2),
    is_hunter: bool,
}

impl Arrivals {
    pub fn new(sector: &Sector, rules: &Rules, players: usize) -> Self {
        let own = sector.keys(rules);
        Self {
            to_come: sector.count(&own.enemies, rules, players),
            at_once: sector.count(&own.at_once, rules, players),
            next: sector.began + u64::from(ticks(FIRST)),
            ..default()
        }
    }

    /// How many listed enemies have yet to appear.
    pub fn awaited(&self) -> u32 {
        self.to_come
            + self
                .announced
                .iter()
                .filter(|arrival| !arrival.is_hunter)
                .count() as u32
    }
}

/// Sets how quick new enemies are, and in overtime gives the ships away.
fn press(
    spawner: Spawner,
    mut job: Job,
    mut pace: ResMut<Pace>,
    mut signatures: Query<&mut Signature>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let (own, overtime) = (
        spawner.rules.campaign(),
        sector.overtime(spawner.now(), &spawner.rules),
    );
    let threat = (1.0 + own.threat_pace * (sector.threat as f32 - 1.0)).max(0.1);
    pace.0 = own.pace * threat * (1.0 + HASTE * overtime.unwrap_or(0.0)).min(4.0);
    for mut signature in signatures.iter_mut().filter(|_| overtime.is_some()) {
        signature.revealed_until = spawner.after(1.0);
    }
}

fn announce(
    mut spawner: Spawner,
    mut job: Job,
    gravity: Res<Gravity>,
    enemies: Res<Enemies>,
    mut arrivals: ResMut<Arrivals>,
    mut dice: ResMut<Dice>,
    edges: EdgeCourses,
    known: Known,
    listed: Query<(), (With<Listed>, With<Body>)>,
    hunters: Query<(), With<Hunter>>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let (now, rules, chance) = (spawner.now(), &spawner.rules, &mut dice.enemies);
    let has_gravity = !gravity.wells().is_empty();
    let here = listed.count() as u32 + arrivals.awaited() - arrivals.to_come;
    let room = arrivals.at_once.saturating_sub(here).min(arrivals.to_come);
    arrivals.next = match here {
        0 if now > sector.began + u64::from(ticks(FIRST)) => {
            arrivals.next.min(spawner.after(BREATHER))
        }
        1.. if room == 0 => spawner.after(REINFORCE),
        _ => arrivals.next,
    };
    let is_hunter = sector.overtime(now, rules).is_some()
        && now >= arrivals.next_hunter
        && hunters.count() < MOST_HUNTERS;
    let foes: Vec<_> = if is_hunter {
        vec![Foe::hunter(sector, has_gravity)]
    } else if now >= arrivals.next && room > 0 {
        let draw = |_| Foe::draw(sector, rules, &enemies, has_gravity, chance);
        (0..room).map(draw).collect()
    } else {
        return;
    };
    let tick = spawner.after(rules.arrival_warning());
    let courses: Vec<_> = if has_gravity {
        orbits(&spawner, &gravity, &known, foes.len(), chance)
    } else {
        // Where the rules leave no clear way in, any will do.
        let (position, velocity) = edges
            .find_for_enemy(chance)
            .unwrap_or((Vec2::ZERO, Vec2::X));
        let along = if position.y == 0.0 { Vec2::X } else { Vec2::Y };
        let place = |index| {
            spawner
                .torus
                .wrap(position + along * SPACING * index as f32)
        };
        (0..foes.len())
            .map(|index| (place(index), velocity))
            .collect()
    };
    for (foe, course) in foes.into_iter().zip(courses) {
        spawner.log(Event::Incoming {
            kind: foe.kind,
            position: course.0,
        });
        arrivals.announced.push(Arrival {
            tick,
            foe,
            course,
            is_hunter,
        });
        if is_hunter {
            arrivals.next_hunter = spawner.after(HUNTER_EVERY);
        } else {
            (arrivals.to_come, arrivals.next) = (arrivals.to_come - 1, spawner.after(REINFORCE));
        }
    }
}

/// Up to `count` circular orbits that are clear of the moons, as far as may be from the ships.
fn orbits(
    spawner: &Spawner,
    gravity: &Gravity,
    known: &Known,
    count: usize,
    chance: &mut Chance,
) -> Vec<(Vec2, Vec2)> {
    const PLACES: u32 = 10;
    let (rules, torus) = (&spawner.rules, *spawner.torus);
    let (first, mut then) = (chance.between([0.0, TAU]), gravity.clone());
    (0..ticks(rules.arrival_warning().min(10.0))).for_each(|_| then.advance());
    let mut places: Vec<_> = (0..PLACES)
        .map(|place| {
            let direction = Vec2::from_angle(first + TAU * place as f32 / PLACES as f32);
            let position = torus.centre() + direction * ORBIT * scale(rules);
            let flight = Flight::new(position, gravity.circular_velocity(position));
            let crashes =
                Path::predict(flight, 2.0 * rules.raider.radius, &then, CLEAR_FOR).crashes();
            // A ship goes on round its orbit while the warning lasts.
            let distances = known.all().map(|ship| {
                let ahead = gravity.circular_velocity(ship.position) * rules.arrival_warning();
                torus.distance(ship.position + ahead, position)
            });
            (
                crashes,
                distances.fold(f32::MAX, f32::min),
                (position, flight.velocity),
            )
        })
        .collect();
    places.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    places
        .into_iter()
        .take(count.min(PLACES as usize / 2))
        .map(|(.., course)| course)
        .collect()
}

fn arrive(
    mut spawner: Spawner,
    mut job: Job,
    mut arrivals: ResMut<Arrivals>,
    mut dice: ResMut<Dice>,
    enemies: Res<Enemies>,
) {
    let Some(sector) = job.working() else {
        return;
    };
    let now = spawner.now();
    for arrival in arrivals
        .announced
        .extract_if(.., |arrival| arrival.tick <= now)
    {
        let besieges = sector.kind == SectorKind::Escort && dice.enemies.happens(0.6);
        let mut foe = (arrival.foe).spawn(
            &mut spawner,
            &enemies,
            sector,
            arrival.course,
            dice.enemies.fork(),
        );
        if arrival.is_hunter {
            foe.insert(Hunter).remove::<(Bounty, Loot)>();
        } else {
            foe.insert(Listed).insert_if(Besieger, || besieges);
        }
    }
}

fn describe(mut job: Job, arrivals: Res<Arrivals>, mut frame: ResMut<Frame>) {
    if job.working().is_some() {
        let announced = arrivals.announced.iter();
        (frame.incoming).extend(announced.map(|arrival| (arrival.foe.kind, arrival.course.0)));
    }
}
