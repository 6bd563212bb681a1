//! What the host and the guests tell each other, again and again. Each message is complete, so the
//! next one makes up for one that is lost, and nothing needs an acknowledgement.
//!
//! A *slot* is a place at the host, who has slot 0. All the people at one machine share it.
//! A *player* is a ship's number in one game.

use std::time::Duration;

use deflection_game::MAX_PLAYERS;
use serde::{Deserialize, Serialize};

use crate::seating::Crew;

/// The longest that a game waits for a player.
pub const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The host's account of things.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    /// How many people it is for.
    pub size: u8,
    /// For how many seconds it waits for a player.
    pub wait: u8,
    /// Who is in each slot.
    pub members: [Option<Member>; MAX_PLAYERS],
    /// The game being played, or the last one.
    pub game: Option<Match>,
}

/// A machine that is at the host, the host included.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// The round trip to the host, in milliseconds.
    pub ping: u16,
    /// Whether their packets pass through no relay.
    pub is_direct: bool,
    /// Whether they are silent, or hold the game up.
    pub is_late: bool,
    /// Whether they hold the game paused.
    pub is_pausing: bool,
    /// Whether they want the next game to start.
    pub is_ready: bool,
    /// The people there who have seats.
    pub(crate) crew: Crew,
}

/// One game in a room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Match {
    /// The game's number in this room, counting from 1.
    pub number: u32,
    pub seed: u64,
    /// Each player's slot. A ship of a saved run has none if nobody has come to fly it.
    pub roster: Vec<Option<u8>>,
    /// In a new run, each player's ship, by its place among the rules' models.
    pub models: Vec<u8>,
    pub lineup: Lineup,
    /// The ticks for which the host has everyone's inputs. Nothing before it can change.
    pub settled: u32,
    /// Whether everybody has played it to its end.
    pub is_over: bool,
}

/// Who plays from which tick. Each lineup has a `ggrs` session of its own: when a guest goes or
/// comes back, all play the host's inputs up to that tick, whatever they had of that guest's.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    pub start: u32,
    /// Whether each slot's players are in it.
    pub has: [bool; MAX_PLAYERS],
}

/// Names one of `ggrs`'s sessions: a game's number, and its lineup's first tick.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SessionId {
    pub game: u32,
    /// The lineup's first tick.
    pub start: u32,
}

/// One peer's account of itself.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    /// The number of the game that it is ready to start.
    pub ready_for: u32,
    /// The people at it.
    pub crew: Crew,
    /// The session that it is playing or played last, or else the one that it came too late for.
    pub session_id: SessionId,
    /// How far it has got with the host's inputs, while it has no session.
    pub catching_up: Option<Progress>,
    pub is_pausing: bool,
    /// Whether it has all the ticks that it wants of this game.
    pub is_done: bool,
    /// Its latest settled check.
    pub check: Option<Check>,
}

/// How many ticks a guest has, and how many of those it has played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub received: u32,
    pub played: u32,
}

/// The hash of a whole game at a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Check {
    pub tick: u32,
    pub hash: u64,
}

impl Room {
    /// How long it waits for a player.
    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.wait.into()).min(LONGEST_WAIT)
    }

    /// The number that the next game will have.
    pub fn next_game(&self) -> u32 {
        (self.game.as_ref()).map_or(1, |game| game.number.saturating_add(1))
    }

    /// Whether a game is under way.
    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over)
    }

    /// Whether an honest host could have sent it.
    pub fn is_sound(&self) -> bool {
        let is_sound = |game: &Match| {
            (2..=MAX_PLAYERS).contains(&game.roster.len())
                && game.roster.contains(&Some(0))
                && game.models.len() == game.roster.len()
                && game
                    .roster
                    .iter()
                    .flatten()
                    .all(|&slot| slot < MAX_PLAYERS as u8)
        };
        (2..=MAX_PLAYERS).contains(&self.size.into()) && self.game.as_ref().is_none_or(is_sound)
    }
}

impl Match {
    /// The players who fly from this slot.
    pub fn players_at(&self, slot: u8) -> Vec<usize> {
        Vec::from_iter((0..self.roster.len()).filter(|&player| self.roster[player] == Some(slot)))
    }

    pub fn session_id(&self) -> SessionId {
        SessionId {
            game: self.number,
            start: self.lineup.start,
        }
    }
}
