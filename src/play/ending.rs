//! The end of a game: its replay, its score, and what is shown next.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_game::{
    frame::{Outcome, Status},
    replay::Replay,
};

use super::{EventFile, Mark, Plan, Play, Start, plan::timestamp};
use crate::{
    assets::CHALLENGES,
    screens::{Screen, Screens},
    store::{Entry, Scores, Settings, Shelf, Store},
};

/// Ticks from the end to the next screen: time to see the wreck, and for the last shots to land.
const AFTERMATH: u64 = 90;

pub fn plugin(app: &mut App) {
    app.init_resource::<Outcomes>()
        .add_systems(Last, put_away_at_exit.after(bevy::window::ExitSystems));
}

/// How the last game ended, for each player.
#[derive(Resource, Default)]
pub struct Outcomes(pub Vec<Ending>);

pub struct Ending {
    pub status: Status,
    pub replay: Arc<Replay>,
    /// The place that it took on its board, from 0.
    pub place: Option<usize>,
    /// Its entry there, until the player has put initials to it.
    pub unsigned: Option<Entry>,
}

#[derive(SystemParam)]
pub struct Archive<'w> {
    store: ResMut<'w, Store>,
    scores: ResMut<'w, Scores>,
    settings: Res<'w, Settings>,
}

impl Archive<'_> {
    /// Saves each player's replay and score, unless that has been done. A score is saved at once
    /// under the last initials used, so that quitting before entering any loses nothing.
    fn file(&mut self, play: &mut Play) -> Vec<Ending> {
        let mut endings = Vec::new();
        for seat in &mut play.seats {
            let Some(replay) = seat.take_replay().filter(|replay| replay.end.tick > 0) else {
                continue;
            };
            let (status, time) = (seat.frame().status.clone(), timestamp());
            let board = play.plan.board().filter(|_| play.mark.is_none());
            if board.is_some() {
                *self.scores = self.store.load();
            }
            let place = board.and_then(|board| self.scores.place(board, status.score));

            let shelf = if place.is_some() {
                Shelf::Best
            } else {
                Shelf::Recent
            };
            let marked = if play.mark.is_some() { "-marked" } else { "" };
            let label = match play.plan {
                Plan::Challenge(index) => format!("{}{marked}", CHALLENGES[index].name),
                Plan::Daily => format!("daily-{}{marked}", status.score),
                _ => format!("{}-{}{marked}", replay.mode, status.score),
            };
            let name = self
                .store
                .save_replay(&replay, shelf, &time, &label)
                .unwrap_or_default();
            let entry = board.filter(|_| place.is_some()).map(|board| Entry {
                board,
                initials: self.settings.initials.clone(),
                score: status.score,
                wave: status.wave,
                time,
                replay: name,
            });
            let mut saved = entry.clone().and_then(|entry| self.store.add_score(entry));
            let unsigned = entry.filter(|_| saved.is_some());
            if let (Plan::Challenge(index), Some(Outcome::Won)) = (&play.plan, status.outcome)
                && play.mark != Some(Mark::Cheats)
            {
                let name = CHALLENGES[*index].name.to_owned();
                saved = self
                    .store
                    .update(|scores: &mut Scores| scores.challenges.extend([name]));
            }
            if let Some(saved) = saved {
                *self.scores = saved;
            }
            endings.push(Ending {
                status,
                replay: replay.into(),
                place: None,
                unsigned,
            });
        }
        // The second player's score may have moved the first's down, or off the table.
        for ending in &mut endings {
            let place = |entry: &Entry| {
                self.scores
                    .board(entry.board)
                    .position(|other| other == entry)
            };
            ending.place = ending.unsigned.as_ref().and_then(place);
            ending.unsigned.take_if(|_| ending.place.is_none());
        }
        endings
    }

    fn put_away(&mut self, play: &mut Play, events: &mut EventFile) {
        self.file(play);
        if let Some(first) = play
            .seats
            .first_mut()
            .filter(|_| !matches!(play.plan, Plan::Attract))
        {
            events.write(&[first.end()]);
        }
        play.seats.clear();
    }
}

/// Ends a game that has been decided for every player.
pub fn conclude(
    mut play: NonSendMut<Play>,
    mut archive: Archive,
    (mut outcomes, mut screens): (ResMut<Outcomes>, ResMut<Screens>),
    mut starts: MessageWriter<Start>,
) {
    let is_settled = play.seat().and_then(|seat| seat.ticks_since_decided()) >= Some(AFTERMATH);
    let is_over = is_settled
        && play
            .seats
            .iter()
            .all(|seat| seat.ticks_since_decided().is_some());
    if !is_over || play.is_concluded {
        return;
    }
    match (&play.plan, screens.front()) {
        (Plan::Attract, Screen::Title) => drop(starts.write(Start(Plan::Attract))),
        (Plan::Attract, _) => {}
        _ => {
            play.is_concluded = true;
            outcomes.0 = archive.file(&mut play);
            let is_won = outcomes
                .0
                .iter()
                .any(|ending| ending.status.outcome == Some(Outcome::Won));
            screens.reset(Screen::GameOver);
            if outcomes.0.iter().any(|ending| ending.unsigned.is_some()) {
                screens.open(Screen::Initials);
            }
            if !is_won && play.seat().is_some_and(|seat| !seat.last_loss.is_empty()) {
                screens.open(Screen::Debrief);
            }
        }
    }
}

pub fn put_away(
    mut starts: MessageReader<Start>,
    mut play: NonSendMut<Play>,
    mut archive: Archive,
    mut events: ResMut<EventFile>,
) {
    if starts.read().count() > 0 {
        archive.put_away(&mut play, &mut events);
    }
}

pub fn put_away_at_exit(
    exits: MessageReader<AppExit>,
    mut play: NonSendMut<Play>,
    mut archive: Archive,
    mut events: ResMut<EventFile>,
) {
    if !exits.is_empty() {
        archive.put_away(&mut play, &mut events);
    }
}
