//! The game that the window is running: starting it, stepping it, and saving how it ended.
//!
//! It is told what to do by [`StartGame`] and [`Playback`], and says what happened with a
//! [`GameReport`]. What follows from that is for the screens to decide.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no online play")
)]

mod campaign;
mod clock;
mod event_file;
mod exit;
mod fatal_moment;
mod journal;
mod kind;
pub mod medals;
mod online;
mod player_game;
mod recovery;
mod rerun;
mod results;
mod run;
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
use deflection_game::{Command, Difficulty, Mode, scenario::Pilot};
use deflection_platform::Phase;
pub use deflection_store::Unranked;
use deflection_store::{Record, Table};

pub use self::{
    campaign::{KeptRun, RunStart, Waiting},
    clock::TickClock,
    event_file::{EventFile, write_event},
    exit::LastSave,
    kind::{GameKind, Overrides, daily_seed},
    online::Online,
    player_game::{HISTORY, Moment, PlayerGame},
    rerun::{Reach, Rerun},
    results::Results,
    run::{Playback, TimeControl, show_current_frame},
    shown::{ShownEvent, ShownFrame},
    start::{StartGame, StopPractice},
    takeover::Takeover,
    tally::Tally,
    together::Together,
};

/// The player whom someone alone at the controls flies, unless the game is online.
pub const FIRST_PLAYER: usize = 0;

/// Runs games.
pub fn plugin(app: &mut App) {
    app.insert_non_send(CurrentGame::default())
        .init_non_send::<Online>()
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
                #[cfg(not(target_family = "wasm"))]
                online::listen,
                start::start,
                run::run,
                #[cfg(not(target_family = "wasm"))]
                online::run,
                fatal_moment::show,
                campaign::keep_run,
                results::end_if_decided,
                start::stop_practice,
                shown::note_viewer,
            )
                .chain()
                .in_set(Phase::Play),
        )
        .add_systems(Last, (event_file::flush, unsaved::warn_of_failure));
}

/// Something that happened to the [`CurrentGame`].
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameReport {
    /// A new game has replaced it.
    Started,
    /// A new game could not be set up, and a notice says why. The old one is as it was.
    FailedToStart,
    /// It is now the other player's turn.
    TurnPassed,
    /// It is over for every player, and the [`Results`] are saved if it was recorded.
    Ended,
    /// Practice has stopped, and the game that it set aside is back.
    PracticeStopped,
}

/// What is being played. It holds Bevy apps, so it stays on the main thread.
#[derive(Default)]
pub struct CurrentGame {
    pub kind: GameKind,
    /// One game, or one for each player who takes turns. Ships that fly together are all in one.
    pub games: Vec<PlayerGame>,
    /// The index of the player whose turn it is.
    pub turn: usize,
    /// Cheats, the range's commands and the campaign's choices, for the next tick.
    pub commands: Vec<Command>,
    /// Why its scores stay off the score table, if they do.
    pub unranked: Option<Unranked>,
    /// Its run, if that counts towards the Dyson sphere.
    pub run: Option<KeptRun>,
    pub time: TimeControl,
    /// The mean time that recent ticks have taken.
    pub tick_time: Duration,
    /// Whether [`GameReport::Ended`] has been sent.
    pub has_ended: bool,
    /// When it started: the best score of its table, and the record of its challenge.
    pub score_to_beat: Option<u64>,
    pub record_to_beat: Option<Record>,
    /// During practice, the game that was current before.
    set_aside: Option<Box<Self>>,
    /// Whether it is to play no tick in this frame, so that a screen can hold it still first.
    is_held: bool,
    /// Online: whether a choice has been sent, and has yet to come back settled.
    is_choosing: bool,
    /// Online: whether it has stopped before its end.
    is_cut_short: bool,
    clock: TickClock,
    /// The tick that play has reached, between whole ones.
    now: f64,
    fatal_moment: Option<fatal_moment::FatalMoment>,
}

impl CurrentGame {
    /// The game of the player whose turn it is. There is none before the first game starts.
    pub fn active(&self) -> Option<&PlayerGame> {
        self.games.get(self.turn)
    }

    /// Whether the player whose turn it is has lost a ship, so that there is a debrief to show.
    pub fn has_lost_a_ship(&self) -> bool {
        self.active()
            .is_some_and(|player| !player.last_loss.is_empty())
    }

    /// Whether its ticks come from other machines too.
    pub fn is_online(&self) -> bool {
        matches!(self.kind, GameKind::Online { .. })
    }

    /// Whether its ships fight each other.
    pub fn is_versus(&self) -> bool {
        (self.active()).is_some_and(|it| it.setup.scenario.mode == Mode::Versus)
    }

    /// The player whom someone alone at the controls flies.
    pub fn own_player(&self) -> usize {
        match self.kind {
            GameKind::Online { player, .. } => player,
            _ => FIRST_PLAYER,
        }
    }

    /// How many ships fly in its arena.
    pub fn ships(&self) -> usize {
        self.active().map_or(1, |it| it.frame().players.len())
    }

    /// The strength of the computer pilot that flies a ship, if one does.
    pub fn computer(&self, player: usize) -> Option<Difficulty> {
        let seat = self.active()?.setup.scenario.players.get(player)?;
        (seat.pilot == Pilot::Auto).then_some(seat.strength)
    }

    /// How many people it needs at this machine.
    pub fn people(&self) -> usize {
        match &self.kind {
            GameKind::Together(together) => together.people,
            GameKind::Campaign(_) => self.ships(),
            _ => 1,
        }
    }

    /// The difficulty of its rules. The range has none.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let setup = &self.active()?.setup;
        (setup.scenario.mode != Mode::Range).then(|| setup.sheet.difficulty())
    }

    /// The table that its scores go on, unless they are unranked.
    pub fn table(&self) -> Option<Table> {
        Some(Table {
            board: self.kind.board()?,
            difficulty: self.difficulty()?,
            players: self.ships(),
        })
    }

    /// Whether the player whose turn it is has passed the best score of the table.
    pub fn is_new_best(&self) -> bool {
        let scores = self
            .active()
            .map(|it| it.frame().score())
            .zip(self.score_to_beat);
        self.unranked.is_none() && scores.is_some_and(|(score, best)| score > best)
    }

    /// The moment that it began from, if it is practice.
    pub fn practice(&self) -> Option<&Takeover> {
        match &self.kind {
            GameKind::Practice(takeover) => Some(takeover),
            _ => None,
        }
    }

    fn is_demo(&self) -> bool {
        matches!(self.kind, GameKind::Demo)
    }
}
