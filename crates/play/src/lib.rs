//! The game that the window is running: starting it, stepping it, and saving how it ended.
//!
//! It is told what to do by [`StartGame`] and [`Playback`], and says what happened with a
//! [`GameReport`]. What follows from that is for the screens to decide.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod campaign;
mod clock;
mod current;
mod ending;
mod event_file;
mod exit;
mod facts;
mod fatal_moment;
mod journal;
mod kept_run;
mod kind;
pub mod medals;
mod moment;
mod online;
mod overrides;
mod player_game;
mod prelude;
mod recovery;
mod rerun;
mod results;
mod resume;
mod round_end;
mod rumble;
mod run;
mod run_start;
mod saving;
mod shown;
mod slow_motion;
mod start;
mod takeover;
mod tally;
#[cfg(test)]
mod tests;
mod together;
mod unsaved;

use std::time::Duration;

use bevy::prelude::*;
use deflection_platform::Phase;

pub use self::{
    campaign::Waiting,
    clock::{Playback, TickBudget, TickClock},
    current::{CurrentGame, GameReport},
    event_file::{EventFile, write_event},
    exit::LastSave,
    facts::Facts,
    kept_run::KeptRun,
    kind::GameKind,
    moment::{FIRST_PLAYER, Moment},
    online::{Online, saved_hosting, seat_key},
    overrides::{Overrides, daily_seed},
    player_game::{HISTORY, PlayerGame},
    recovery::recover,
    rerun::{Reach, Rerun},
    results::Results,
    run::show_current_frame,
    run_start::RunStart,
    shown::{ShownEvent, ShownFrame},
    start::{StartGame, StopPractice},
    takeover::Takeover,
    tally::Tally,
    together::Together,
};

/// Runs games.
pub fn plugin(app: &mut App) {
    app.insert_non_send(CurrentGame::default())
        .init_non_send::<Online>()
        .insert_resource(TickBudget(Duration::from_millis(100)))
        .init_resource::<Overrides>()
        .init_resource::<EventFile>()
        .init_resource::<Playback>()
        .init_resource::<Results>()
        .init_resource::<ShownFrame>()
        .init_resource::<unsaved::UnsavedGame>()
        .add_plugins((exit::plugin, recovery::plugin, slow_motion::plugin))
        .add_message::<StartGame>()
        .add_message::<StopPractice>()
        .add_message::<GameReport>()
        .add_systems(First, shown::begin_frame)
        .add_systems(
            Update,
            (
                online::wish,
                online::listen,
                resume::catch_up,
                start::start,
                run::run,
                online::run,
                round_end::show,
                campaign::keep_run,
                ending::end_if_decided,
                start::stop_practice,
                shown::note_viewer,
                rumble::rumble,
            )
                .chain()
                .in_set(Phase::Play),
        )
        .add_systems(Last, (event_file::flush, unsaved::warn_of_failure));
}
