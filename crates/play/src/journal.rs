//! The journal of a game in progress. `docs/reference/saved-data.md` describes the format.
//!
//! It is a row of gzip members, each of which has its own checksum: a [`Header`], a replay of no
//! ticks that holds the setup, and then a [`Batch`] every second.

use std::io::{Read, Write};

use deflection_game::{Inputs, Source, replay::Replay};
use deflection_store::Board;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use crate::{
    prelude::*,
    saving::{GameInfo, Standing},
};

/// The newest format that this release knows. Format 1 has no difficulty, which is then normal, and
/// no record of a win. Format 2 has no runs of the campaign. Format 3 has its setup in a replay of
/// format 2, and its campaign had no mods.
const VERSION: u64 = 4;
/// The most that one member may unpack to.
const LARGEST_MEMBER: u64 = 64 << 20;
/// A replay holds no more than a day.
const MOST_TICKS: u64 = 86_400 * TICK_RATE as u64;
/// The most players who take turns.
const MOST_PLAYERS: usize = 2;

#[derive(Serialize, Deserialize)]
struct Header<Game> {
    version: u64,
    game: Option<Game>,
}

/// What has been played since the last batch, and how things then stood.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Batch {
    /// When it was written, in UTC, as RFC 3339.
    pub time: String,
    pub unranked: Option<Unranked>,
    /// One for each player who takes turns.
    pub players: Vec<Progress>,
}

/// One player's part of a [`Batch`].
#[derive(Default, Clone, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Runs of ticks that had the same inputs.
    pub inputs: Vec<(u32, Inputs)>,
    pub standing: Standing,
    /// The hash of the game's state after them.
    pub hash: String,
}

impl Progress {
    /// Adds a tick's inputs.
    pub fn push(&mut self, inputs: &Inputs) {
        match self.inputs.last_mut() {
            Some((ticks, last)) if last == inputs => *ticks += 1,
            _ => self.inputs.push((1, inputs.clone())),
        }
    }

    /// Notes how things stand after its inputs, with the event that the game would stop with.
    pub fn note(&mut self, standing: Standing, end: &Stamped) {
        self.standing = standing;
        if let Event::End { hash, .. } = &end.event {
            self.hash.clone_from(hash);
        }
    }

    /// How many ticks its inputs cover.
    pub fn ticks(&self) -> u64 {
        self.inputs.iter().map(|run| u64::from(run.0)).sum()
    }
}

/// How a journal starts. `start` is the game's replay at tick 0.
pub(super) fn opening(game: &GameInfo, start: &Replay) -> Vec<u8> {
    let header = Header {
        version: VERSION,
        game: Some(game),
    };
    [member(&header), start.to_bytes().unwrap_or_default()].concat()
}

/// A value as a gzip member.
pub(super) fn member(value: &impl Serialize) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let json = serde_json::to_vec(value).unwrap_or_default();
    let packed = packer.write_all(&json).and_then(|()| packer.finish());
    packed.unwrap_or_default()
}

/// A journal that has been read.
pub(super) struct Unfinished {
    pub game: GameInfo,
    pub start: Replay,
    /// Every whole batch, as one.
    pub played: Batch,
}

/// Why nothing can be taken from a journal.
#[derive(Debug, PartialEq)]
pub(super) enum Unreadable {
    /// It has this format, of a newer release.
    Newer(u64),
    Damaged(String),
}

impl Unfinished {
    /// Reads a journal as far as its first batch that is cut short or garbled.
    pub fn read(mut bytes: &[u8]) -> Result<Self, Unreadable> {
        let damaged = |part| Unreadable::Damaged(format!("its {part} is cut short or garbled"));
        let header = next_member(&mut bytes)
            .and_then(|json| serde_json::from_slice::<Header<serde_json::Value>>(&json).ok())
            .ok_or_else(|| damaged("header"))?;
        if header.version > VERSION {
            return Err(Unreadable::Newer(header.version));
        }
        let mut game: GameInfo = (header.game)
            .and_then(|game| serde_json::from_value(game).ok())
            .ok_or_else(|| damaged("header"))?;
        if header.version <= 3 {
            game.board = game.board.map(Board::before_mods);
        }

        let before = bytes;
        next_member(&mut bytes).ok_or_else(|| damaged("setup"))?;
        let start = Source::new("its setup", &before[..before.len() - bytes.len()]);
        let start = Replay::read(start).map_err(|error| Unreadable::Damaged(error.to_string()))?;

        let (mut played, mut ticks) = (Batch::default(), [0; MOST_PLAYERS]);
        while let Some(json) = next_member(&mut bytes)
            && let Ok(batch) = serde_json::from_slice::<Batch>(&json)
        {
            for (ticks, player) in ticks.iter_mut().zip(&batch.players) {
                *ticks += player.ticks();
            }
            if batch.players.len() > MOST_PLAYERS || ticks.iter().any(|ticks| *ticks > MOST_TICKS) {
                break;
            }
            played.extend(batch);
        }
        Ok(Self {
            game,
            start,
            played,
        })
    }
}

impl Batch {
    fn extend(&mut self, later: Self) {
        (self.time, self.unranked) = (later.time, later.unranked);
        (self.players).resize_with(later.players.len(), Progress::default);
        for (player, later) in self.players.iter_mut().zip(later.players) {
            player.inputs.extend(later.inputs);
            (player.standing, player.hash) = (later.standing, later.hash);
        }
    }
}

/// Unpacks the first member and steps past it, if it is whole.
fn next_member(bytes: &mut &[u8]) -> Option<Vec<u8>> {
    let mut unpacked = Vec::new();
    let mut unpacker = GzDecoder::new(bytes).take(LARGEST_MEMBER);
    let length = unpacker.read_to_end(&mut unpacked).ok()?;
    (1..LARGEST_MEMBER)
        .contains(&(length as u64))
        .then_some(unpacked)
}
