//! The state of the sector that is being played.

use deflection_rules::{
    frame::{Outcome, SectorPhase, SectorView},
    rules::{Cunning, SectorKeys},
    run::{Route, SECTORS, SectorKind, act_of},
};
use deflection_world::prelude::*;

/// The share of the usual time after which overtime begins with a boss, in the first act and in later ones.
const BOSS_OVERTIME: [f32; 2] = [0.45, 0.57];

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Sector::new(0, &Route::default(), 0, Chance::of(0, 0)))
        .register_resource_state::<Sector>()
        .add_to_phase(Phase::List, describe);
}

/// What multiplies each enemy's hull in the sector of this number. It grows once the run has been won.
pub(super) fn toughness(number: u32) -> f32 {
    1.0 + 0.08 * number.saturating_sub(SECTORS) as f32
}

/// The sector that is being played or, between two, the last.
#[derive(Resource, Debug, Clone, Save)]
pub(super) struct Sector {
    /// 0 before the first.
    pub number: u32,
    pub kind: SectorKind,
    pub threat: u32,
    pub has_elites: bool,
    pub cunning: Cunning,
    pub state: State,
    pub began: u64,
    pub phase: SectorPhase,
    /// The ticks at which the job ended, and at which the ships jump out.
    pub closing: Option<[u64; 2]>,
    /// How much of the job is done, and how much there is.
    pub done: u32,
    pub needed: u32,
    /// The salvage that all the players have collected, and the components that they have captured.
    pub pot: u32,
    pub captured: Vec<String>,
    /// Sends a wreck's pieces apart.
    pub scatter: Chance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
pub(super) enum State {
    Open,
    Closed,
    /// It was the last, and the run is won.
    Won,
}

impl Sector {
    pub fn new(number: u32, route: &Route, began: u64, scatter: Chance) -> Self {
        Self {
            number,
            kind: route.kind,
            threat: route.threat,
            has_elites: route.elite,
            cunning: Cunning::default(),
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
    pub fn is_open(&self) -> bool {
        self.state != State::Closed
    }

    /// What each of so many players gets of the salvage that has been collected.
    pub fn share(&self, players: usize) -> u32 {
        self.pot.div_ceil(players.max(1) as u32)
    }

    pub fn act(&self) -> u32 {
        act_of(self.number)
    }

    pub fn keys<'a>(&self, rules: &'a Rules) -> &'a SectorKeys {
        rules.campaign().sector.of(self.kind)
    }

    /// How many come here for these players, where `usual` come for one at threat 1.
    pub fn count(&self, usual: u32, rules: &Rules, players: usize) -> u32 {
        let count = (usual as f32 * self.growth(rules)).round() as u32;
        rules
            .scaled_for_players(count, players)
            .max(u32::from(usual > 0))
    }

    /// Whether its job is to destroy the enemies that it was laid out with.
    pub fn is_won_by_kills(&self) -> bool {
        matches!(
            self.kind,
            SectorKind::Belt | SectorKind::Picket | SectorKind::Moons
        )
    }

    /// What the route's threat multiplies the enemies' number by.
    pub fn growth(&self, rules: &Rules) -> f32 {
        1.0 + rules.campaign().threat_growth * (self.threat as f32 - 1.0)
    }

    /// For how many seconds it has been in overtime, if it is.
    pub fn overtime(&self, now: u64, rules: &Rules) -> Option<f32> {
        let share = if self.kind.is_boss() {
            *for_wave(&BOSS_OVERTIME, self.act())
        } else {
            1.0
        };
        let from = self.began + u64::from(ticks(share * rules.campaign().overtime));
        let ticks = now.checked_sub(from).filter(|_| self.closing.is_none())?;
        Some(ticks as f32 * DT)
    }
}

/// Gives the sector to a system that runs only while the job is under way and a player is left.
#[derive(SystemParam)]
pub(super) struct Job<'w, 's> {
    sector: ResMut<'w, Sector>,
    roster: Roster<'w, 's>,
}

impl Job<'_, '_> {
    /// The sector, if its job is under way.
    pub fn working(&mut self) -> Option<&mut Sector> {
        let is_working = self.sector.is_open() && self.sector.phase == SectorPhase::Working;
        (is_working && !self.roster.is_over()).then_some(&mut self.sector)
    }
}

fn describe(sector: Res<Sector>, rules: Res<Rules>, mut frame: ResMut<Frame>) {
    let left = |[_, until]: [u64; 2]| until.saturating_sub(frame.tick) as f32 * DT;
    frame.sector = sector.is_open().then(|| SectorView {
        number: sector.number,
        kind: sector.kind,
        threat: sector.threat,
        phase: sector.phase,
        done: sector.done,
        needed: sector.needed,
        boss_phase: 0,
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
