//! Plays a run, and notes how each sector went.

use std::collections::{BTreeMap, BTreeSet};

use deflection_game::{
    Cause, Class, Credit, Team,
    rules::Rules,
    run::{Run, RunShip, SectorKind},
};
use deflection_physics::{DT, Torus};

use crate::prelude::*;

/// A sector that takes longer than this many seconds has stalled.
pub(super) const STALL: f32 = 600.0;

/// Ticks between two counts of the enemy.
const COUNT_EVERY: u64 = 30;

/// How one sector went.
#[derive(Debug, Default, Clone)]
pub(super) struct Visit {
    pub number: u32,
    pub kind: SectorKind,
    pub threat: u32,
    /// The ships as they entered it.
    pub ships: Vec<RunShip>,
    /// The time until its job ended, or until play stopped.
    pub seconds: f32,
    /// Whether its job was done, if the job ended.
    pub success: Option<bool>,
    /// The hull that all the ships lost, by what took it.
    pub harm: BTreeMap<Kind, u32>,
    /// Twice a second during the job: how many enemy craft there were, and how far the nearest was from a ship.
    pub crowds: Vec<(usize, f32)>,
    /// How each enemy craft that was destroyed was credited.
    pub kills: Vec<Credit>,
    /// The second of the job in which each enemy shot, charge or torpedo set out.
    pub threats: Vec<f32>,
    /// The share of the job that was done when play stopped, if it was not over.
    pub progress: f32,
}

impl Visit {
    pub fn hull_lost(&self) -> u32 {
        self.harm.values().sum()
    }
}

/// Why play stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ending {
    Won,
    Destroyed,
    /// A sector, or the choices after it, went on for too long.
    OutOfTime,
    /// The job of the last sector that was asked for ended.
    Passed,
}

/// How a run went.
pub(super) struct Record {
    pub seed: u64,
    pub ending: Ending,
    pub seconds: f32,
    pub visits: Vec<Visit>,
    /// The run as it stood at the end, or at the start of a sector whose job was not over.
    pub run: Run,
}

impl Record {
    /// The hull that all the ships lost in the whole run.
    pub fn hull_lost(&self) -> f64 {
        self.visits.iter().map(Visit::hull_lost).sum::<u32>().into()
    }

    /// The sector in which play stopped.
    pub fn last(&self) -> Visit {
        self.visits.last().cloned().unwrap_or_default()
    }
}

/// Plays with whatever `inputs` makes of the game at each tick, until the run ends, the job of the sector
/// `last` ends, or any one sector has taken so many seconds.
pub(super) fn play(
    setup: &Setup,
    last: Option<u32>,
    seconds: f32,
    mut inputs: impl FnMut(&Game) -> Inputs,
) -> Record {
    let (mut game, mut log) = (Game::new(setup), Log::default());
    let ending = loop {
        game.step(&inputs(&game));
        log.read(&mut game, setup.rules());
        let has_passed = |visit: &Visit| visit.success.is_some() && Some(visit.number) == last;
        match log.ending {
            Some(ending) => break ending,
            None if log.visits.last().is_some_and(has_passed) => break Ending::Passed,
            None if log.seconds(&game) >= seconds => break Ending::OutOfTime,
            None => {}
        }
    };
    if let Some((visit, sector)) = log.visits.last_mut().zip(game.frame().sector) {
        visit.progress = sector.done as f32 / sector.needed.max(1) as f32;
    }
    Record {
        seed: setup.scenario.seed,
        ending,
        seconds: game.tick() as f32 * DT,
        visits: log.visits,
        run: game.frame().run_to_save().cloned().unwrap_or(log.run),
    }
}

/// Plays as [`play`] does, with the computer at the controls.
pub(super) fn play_piloted(setup: Setup, last: Option<u32>, seconds: f32) -> Record {
    let setup = setup.piloted_by(Pilot::Auto);
    play(&setup, last, seconds, |_| Inputs::default())
}

/// What the events have told so far.
#[derive(Default)]
struct Log {
    visits: Vec<Visit>,
    run: Run,
    ending: Option<Ending>,
    /// The tick at which the sector began.
    began: u64,
    /// The player of each ship, by its id.
    ships: BTreeMap<u64, usize>,
    /// What each player's ship has left.
    hulls: Vec<u32>,
    /// The id of each enemy craft that has come in this sector.
    enemies: BTreeSet<u64>,
}

impl Log {
    fn seconds(&self, game: &Game) -> f32 {
        (game.tick() - self.began) as f32 * DT
    }

    fn read(&mut self, game: &mut Game, rules: &Rules) {
        let seconds = self.seconds(game);
        if let Some(visit @ Visit { success: None, .. }) = self.visits.last_mut() {
            visit.seconds = seconds;
            if game.tick().is_multiple_of(COUNT_EVERY) {
                visit.crowds.extend(crowd(game, rules.torus()));
            }
        }
        for stamped in game.take_events() {
            self.follow_enemies(&stamped.event, seconds);
            match stamped.event {
                Event::Sector { kind, number } => self.begin(kind, number, game, rules),
                Event::JobEnded { success } => {
                    if let Some(visit) = self.visits.last_mut() {
                        visit.success = Some(success);
                    }
                }
                Event::Spawned {
                    id,
                    kind: Kind::SHIP,
                    player: Some(player),
                    ..
                } => drop(self.ships.insert(id, player)),
                Event::Damaged { id, by, hull } => self.harm(id, by, hull),
                Event::Destroyed {
                    id,
                    by: Cause::Contact(by),
                    ..
                } => self.harm(id, by, 0),
                Event::Won => self.ending = Some(Ending::Won),
                Event::GameOver => self.ending = self.ending.or(Some(Ending::Destroyed)),
                _ => {}
            }
        }
    }

    fn follow_enemies(&mut self, event: &Event, seconds: f32) {
        let Some(visit) = self.visits.last_mut() else {
            return;
        };
        match *event {
            Event::Spawned {
                id,
                team: Some(Team::Enemies),
                class,
                ..
            } => match class {
                Some(Class::Craft) => drop(self.enemies.insert(id)),
                _ => visit.threats.push(seconds),
            },
            Event::Fired { id, shooter, .. } if id == shooter => visit.threats.push(seconds),
            Event::Destroyed { id, credit, .. } if self.enemies.remove(&id) => {
                visit.kills.push(credit)
            }
            _ => {}
        }
    }

    fn begin(&mut self, kind: SectorKind, number: u32, game: &mut Game, rules: &Rules) {
        self.began = game.tick();
        self.enemies.clear();
        self.run = game.frame().run.as_deref().cloned().unwrap_or_default();
        let ships = self.run.ships.iter();
        self.hulls =
            (ships.map(|ship| rules.full_hull(ship).saturating_sub(ship.damage))).collect();
        self.visits.push(Visit {
            number,
            kind,
            threat: self.run.route.as_ref().map_or(0, |route| route.threat),
            ships: self.run.ships.clone(),
            ..Visit::default()
        });
    }

    fn harm(&mut self, id: u64, by: Kind, left: u32) {
        let hull = (self.ships.get(&id)).and_then(|player| self.hulls.get_mut(*player));
        if let (Some(hull), Some(visit)) = (hull, self.visits.last_mut()) {
            *visit.harm.entry(by).or_default() += hull.saturating_sub(left);
            *hull = left;
        }
    }
}

/// How many enemy craft there are, and how far the nearest is from a ship, unless there is no ship.
fn crowd(game: &mut Game, torus: Torus) -> Option<(usize, f32)> {
    let Event::State { bodies } = game.state(false).event else {
        return None;
    };
    let ships = || bodies.iter().filter(|body| body.kind == Kind::SHIP);
    let enemies =
        || (bodies.iter()).filter(|body| (body.team, body.class) == (Team::Enemies, Class::Craft));
    let distances = ships()
        .flat_map(|ship| enemies().map(|enemy| torus.distance(ship.position, enemy.position)));
    ships().next()?;
    Some((enemies().count(), distances.fold(f32::INFINITY, f32::min)))
}
