//! One sector: how it begins, what comes in it, its job, and how it ends.

mod arrivals;
mod jobs;
pub(super) mod layout;
mod passage;

use bevy::prelude::*;
use deflection_physics::{DT, ticks};
use deflection_snapshot::{RegisterState, Save};

use super::{keys, offers};
use crate::{
    frame::{Frame, Outcome, SectorPhase, SectorView},
    play::Pace,
    players::Roster,
    rules::{Rules, SectorKeys, for_wave},
    run::{Route, SectorKind, act_of},
    world::{AddToPhase, Chance, Phase},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Sector::new(0, &Route::default(), 0, Chance::of(0, 0)))
        .insert_resource(Pace(1.0))
        .register_resource_state::<Sector>()
        .register_resource_state::<Pace>()
        .add_to_phase(Phase::Describe, describe)
        .add_to_phase(Phase::Arrive, (passage::end, offers::offer, passage::begin))
        .add_plugins((arrivals::plugin, jobs::plugin));
}

/// The sector that is being played or, between two, the last.
#[derive(Resource, Debug, Clone, Save)]
pub(crate) struct Sector {
    /// 0 before the first.
    pub(super) number: u32,
    pub(super) kind: SectorKind,
    pub(super) threat: u32,
    state: State,
    began: u64,
    pub(super) phase: SectorPhase,
    /// The ticks at which the job ended, and at which the ships jump out.
    closing: Option<[u64; 2]>,
    /// How much of the job is done, and how much there is.
    done: u32,
    needed: u32,
    /// The salvage that all the players have collected, and the components that they have captured.
    pub(super) pot: u32,
    pub(super) captured: Vec<String>,
    /// Sends a wreck's pieces apart.
    pub(super) scatter: Chance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
enum State {
    Open,
    Closed,
    /// It was the last, and the run is won.
    Won,
}

impl Sector {
    fn new(number: u32, route: &Route, began: u64, scatter: Chance) -> Self {
        Self {
            number,
            kind: route.kind,
            threat: route.threat,
            state: if number == 0 {
                State::Closed
            } else {
                State::Open
            },
            began,
            phase: SectorPhase::Working,
            closing: None,
            done: 0,
            needed: 0,
            pot: 0,
            captured: Vec::new(),
            scatter,
        }
    }

    /// Whether the ships are in it.
    pub(super) fn is_open(&self) -> bool {
        self.state != State::Closed
    }

    /// What each of so many players gets of the salvage that has been collected.
    pub(super) fn share(&self, players: usize) -> u32 {
        self.pot.div_ceil(players.max(1) as u32)
    }

    pub(super) fn act(&self) -> u32 {
        act_of(self.number)
    }

    fn keys<'a>(&self, rules: &'a Rules) -> &'a SectorKeys {
        keys(rules).sector.of(self.kind)
    }

    /// How many come here for these players, where a list gives how many come for one at threat 1.
    fn count(&self, list: &[u32], rules: &Rules, players: usize) -> u32 {
        let count = *for_wave(list, self.act()) as f32 * self.growth(rules);
        let count = rules.scaled_for_players(count.round() as u32, players);
        count.max(u32::from(*for_wave(list, self.act()) > 0))
    }

    /// What the route's threat multiplies the enemies' number by.
    pub(super) fn growth(&self, rules: &Rules) -> f32 {
        1.0 + keys(rules).threat_growth * (self.threat as f32 - 1.0)
    }

    /// For how many seconds it has been in overtime, if it is.
    fn overtime(&self, now: u64, rules: &Rules) -> Option<f32> {
        let from = self.began + u64::from(ticks(keys(rules).overtime));
        let ticks = now.checked_sub(from).filter(|_| self.closing.is_none())?;
        Some(ticks as f32 * DT)
    }
}

/// Whether there is a job to do, and someone to do it.
fn is_working(sector: Res<Sector>, roster: Roster) -> bool {
    sector.is_open() && sector.phase == SectorPhase::Working && !roster.is_over()
}

fn describe((sector, rules): (Res<Sector>, Res<Rules>), mut frame: ResMut<Frame>) {
    let left = |[_, until]: [u64; 2]| until.saturating_sub(frame.tick) as f32 * DT;
    frame.sector = sector.is_open().then(|| SectorView {
        number: sector.number,
        kind: sector.kind,
        threat: sector.threat,
        phase: sector.phase,
        done: sector.done,
        needed: sector.needed,
        seconds_left: sector
            .closing
            .filter(|_| sector.state == State::Open)
            .map(left),
        is_overtime: sector.overtime(frame.tick, &rules).is_some(),
    });
    if sector.state == State::Won {
        frame.outcome = Some(Outcome::Won);
    }
}
