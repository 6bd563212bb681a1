//! The game that is being played, and what there is to ask about it.

use std::time::Duration;

use deflection_game::{
    Command,
    scenario::{Challenge, Pilot},
};
use deflection_store::{Record, Table};

use crate::{
    FIRST_PLAYER, Facts, GameKind, KeptRun, PlayerGame, Takeover, TickClock, clock::TimeControl,
    fatal_moment::FatalMoment, prelude::*, resume::Resuming,
};

/// Something that happened to the [`CurrentGame`].
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameReport {
    /// A new game has replaced it.
    Started,
    /// A saved run is being brought to where it was left. `Started` follows.
    Resuming,
    /// A new game could not be set up, and a notice says why. The old one is as it was.
    FailedToStart,
    /// It is now the other player's turn.
    TurnPassed,
    /// It is over for every player, and the [`Results`](crate::Results) are saved if it was recorded.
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
    pub(crate) set_aside: Option<Box<Self>>,
    pub(crate) resuming: Option<Resuming>,
    /// Whether it is to play no tick in this frame, so that a screen can hold it still first.
    pub(crate) is_held: bool,
    /// Online: whether a choice has been sent, and has yet to come back settled.
    pub(crate) is_choosing: bool,
    /// Online: whether it is playing what happened while this machine was away.
    pub(crate) is_catching_up: bool,
    /// Online: whether it has stopped before its end.
    pub is_cut_short: bool,
    pub(crate) clock: TickClock,
    /// The tick that play has reached, between whole ones.
    pub(crate) now: f64,
    pub(crate) fatal_moment: Option<FatalMoment>,
}

impl CurrentGame {
    /// The game of the player whose turn it is. There is none before the first game starts.
    pub fn active(&self) -> Option<&PlayerGame> {
        self.games.get(self.turn)
    }

    /// The last frame that the active game has played.
    pub fn frame(&self) -> Option<&Frame> {
        Some(self.active()?.frame())
    }

    /// Whether the player whose turn it is has lost a ship, so that there is a debrief to show.
    pub fn has_lost_a_ship(&self) -> bool {
        self.active()
            .is_some_and(|player| !player.last_loss.is_empty())
    }

    /// Whether its ticks come from other machines too.
    pub fn is_online(&self) -> bool {
        matches!(self.kind, GameKind::Online(_))
    }

    /// The facts of its mode, once it has started.
    pub fn facts(&self) -> Option<Facts> {
        Some(Facts::of(self.active()?.setup.scenario.mode))
    }

    /// Whether its ships fight each other.
    pub fn has_rounds(&self) -> bool {
        self.facts().is_some_and(|facts| facts.has_rounds)
    }

    /// The player whom someone alone at the controls flies.
    pub fn own_player(&self) -> usize {
        match &self.kind {
            GameKind::Online(game) => game.players[0],
            GameKind::Practice(takeover) => takeover.player,
            _ => FIRST_PLAYER,
        }
    }

    /// Which of the several people at this machine flies a player's ship, if any does.
    pub fn seat_of(&self, player: usize) -> Option<usize> {
        match &self.kind {
            GameKind::Online(game) => game.players.iter().position(|own| *own == player),
            _ => Some(player),
        }
    }

    /// How many ships fly in its arena.
    pub fn ships(&self) -> usize {
        self.frame().map_or(1, |frame| frame.players.len())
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
            GameKind::Online(game) => game.players.len(),
            GameKind::Campaign(_) => self.ships(),
            _ => 1,
        }
    }

    /// The difficulty of its rules. The range has none.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let setup = &self.active()?.setup;
        (!self.facts()?.is_study).then(|| setup.sheet.difficulty())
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
        let scores = self.frame().map(Frame::score).zip(self.score_to_beat);
        self.unranked.is_none() && scores.is_some_and(|(score, best)| score > best)
    }

    /// The moment that it began from, if it is practice.
    pub fn practice(&self) -> Option<&Takeover> {
        match &self.kind {
            GameKind::Practice(takeover) => Some(takeover),
            _ => None,
        }
    }

    /// Its goal, if that has a title or a brief to show.
    pub fn briefed_goal(&self) -> Option<&Challenge> {
        let goal = self.active()?.setup.scenario.goal.as_ref()?;
        let mut texts = goal.brief.iter().chain([&goal.title]);
        texts.any(|text| !text.trim().is_empty()).then_some(goal)
    }

    /// Whether it is a scene of the range that opens frozen.
    pub fn opens_on_workbench(&self) -> bool {
        self.active().is_some_and(|player| {
            player.setup.rules().range.workbench && player.frame().range.is_some()
        })
    }

    pub(crate) fn is_demo(&self) -> bool {
        matches!(self.kind, GameKind::Demo)
    }
}
