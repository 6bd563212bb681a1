//! What a sector adds to the run. It can be saved from the moment that the job is over or the run is lost.

use deflection_rules::{
    frame::SectorPhase,
    run::{LAST_SECTOR, Log, MOST_SALVAGE, Run, SECTORS, Stage},
};
use deflection_world::prelude::*;

use super::{
    dodges::Sample,
    logbook::Logbook,
    progress::Progress,
    sector::{Sector, State},
    tally::Tally,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Describe, describe);
}

/// How each player has fared in this sector.
#[derive(SystemParam)]
pub(super) struct Takings<'w, 's> {
    rules: Res<'w, Rules>,
    players: Query<
        'w,
        's,
        (
            &'static Player,
            &'static Tally,
            &'static Sample,
            &'static Logbook,
        ),
    >,
}

impl Takings<'_, '_> {
    pub fn are_all_out(&self) -> bool {
        self.players.iter().all(|(player, ..)| player.is_out())
    }

    /// The run as it stands if the sector ends now. It moves on unless it is lost or this is the last.
    pub fn add_to(&self, run: &Run, sector: &Sector) -> Run {
        let mut run = run.clone();
        let route = (run.route.clone()).filter(|_| sector.phase == SectorPhase::Succeeded);
        let (reward, prize) = route.map_or((0, None), |route| (route.salvage, route.component));
        let add = |sum: u32, more: u32| {
            (sum.saturating_add(more).saturating_add(reward)).min(MOST_SALVAGE)
        };
        run.collected = add(run.collected, sector.pot);
        run.captured.extend_from_slice(&sector.captured);
        let present = || {
            self.players
                .iter()
                .filter(|(player, ..)| !player.has_left())
        };
        let share = sector.share(present().count());
        for (player, tally, sample, book) in &self.players {
            let ship = &mut run.ships[player.number];
            let full = self.rules.full_hull(ship);
            // A player whose ship was destroyed gets it back, half mended.
            ship.damage = match tally.hull {
                0 => full / 2,
                hull => full.saturating_sub(hull),
            };
            if !player.has_left() {
                ship.salvage = add(ship.salvage, share);
            }
            (ship.score, ship.streak) = (player.score, tally.streak);
            (ship.signals, ship.dodges) = (sample.signals, sample.dodges.clone());
            ship.log = Log {
                answers: sample.answers,
                ..book.log.clone()
            };
            ship.picks += u32::from(sector.has_elites && sector.phase == SectorPhase::Succeeded);
        }
        if sector.number != SECTORS && !self.are_all_out() {
            (run.sector, run.stage, run.prize) =
                (LAST_SECTOR.min(sector.number + 1), Stage::Route, prize);
        }
        run
    }
}

fn describe(
    mut frame: ResMut<Frame>,
    progress: Res<Progress>,
    sector: Res<Sector>,
    takings: Takings,
) {
    if sector.state == State::Open && (sector.closing.is_some() || takings.are_all_out()) {
        frame.settled_run = Some(takings.add_to(&progress, &sector).into());
    }
}
