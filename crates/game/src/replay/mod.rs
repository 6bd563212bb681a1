//! Recordings. A replay holds a game twice: as its setup and inputs, which can be run again to
//! check it, and as a track of what happened, which plays whatever becomes of the simulation.
//!
//! The file is JSON, compressed with gzip. `docs/reference/saved-data.md` describes it.

mod campaign;
mod format1;
mod inputs;
mod life;
mod recorder;
mod records;
mod track;
mod verify;
mod versus;

use std::io::{BufReader, BufWriter, Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) use self::inputs::InputLog;
pub use self::{recorder::Recorder, track::Track, verify::Rerun};
use crate::{
    Difficulty, Event, LoadError, MAX_FILE_BYTES, MAX_PLAYERS, Mode, Setup, Source, Stamped,
    rules::RuleSheet, scenario::Pilot,
};
use crate::{MAX_SECONDS, files::clipped};

/// The newest version of the format. Format 2 has every field of this one, and some that are no
/// longer read.
const VERSION: u32 = 3;
/// The version of the rules of play. Two programs with the same number give the same game, and the
/// same hash, for the same setup and inputs. `--verify`, journals and online play all go by it.
///
/// Raise it once in each release that changes how a game comes out, or what its hash covers. The
/// test of the golden games fails when either has changed.
pub const PLAY_VERSION: u32 = 4;
/// The most that a file may unpack to.
const MAX_UNPACKED: u64 = 64 << 20;
/// The longest game that a replay may hold.
pub(crate) const MAX_TICKS: u64 = MAX_SECONDS as u64 * deflection_physics::TICK_RATE as u64;

/// A recorded game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    version: u32,
    /// The [`PLAY_VERSION`] of the release that recorded it.
    #[serde(rename = "hash_version")]
    pub play_version: u32,
    /// The game's mode.
    pub mode: Mode,
    /// The difficulty that its rules began from.
    #[serde(default)]
    pub difficulty: Difficulty,
    seed: u64,
    /// How many players there were.
    players: usize,
    /// Every rule, as TOML.
    rules: String,
    /// The scenario's file, unless it was a whole game.
    scenario: Option<String>,
    inputs: InputLog,
    /// The `end` event.
    pub end: Stamped,
    /// What happened.
    pub track: Track,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

fn parse<T: DeserializeOwned>(json: impl Read) -> Result<T, String> {
    serde_json::from_reader(BufReader::new(json)).map_err(|error| clipped(&error.to_string()))
}

impl Replay {
    /// Reads and checks a file.
    pub fn read(source: Source) -> Result<Self, LoadError> {
        source.check_size()?;
        if !source.is_gzip() {
            return Err(source.error("not a replay: it does not start as a gzip file does"));
        }
        // Unpacking into nothing first finds damage and absurd sizes without using any memory.
        let unpack = || GzDecoder::new(source.bytes).take(MAX_UNPACKED + 1);
        match std::io::copy(&mut unpack(), &mut std::io::sink()) {
            Ok(0..=MAX_UNPACKED) => {}
            Ok(_) => {
                return Err(source.error(format!(
                    "the replay unpacks to more than the limit of {} MiB",
                    MAX_UNPACKED >> 20
                )));
            }
            Err(error) => {
                return Err(source.error(format!("the replay is cut short or garbled: {error}")));
            }
        }
        let replay = parse(unpack()).and_then(|Header { version }| match version {
            0 => Err("there is no format 0".to_owned()),
            1 => parse::<format1::File>(unpack()).map(Self::from),
            2..=VERSION => parse(unpack()),
            newer => Err(format!(
                "format {newer} is from a newer release; this one reads up to {VERSION}"
            )),
        });
        let replay =
            replay.map_err(|problem| source.error(format!("cannot read the replay: {problem}")))?;
        replay
            .check()
            .map_err(|problem| source.error(format!("the replay is garbled: {problem}")))?;
        Ok(replay)
    }

    fn check(&self) -> Result<(), String> {
        if !matches!(self.end.event, Event::End { .. }) {
            return Err("its `end` is some other event".to_owned());
        }
        if !(1..=MAX_PLAYERS).contains(&self.players) {
            return Err(format!("it has {} players", self.players));
        }
        self.inputs.check(self.end.tick)?;
        self.track.check(self.end.tick, self.players)
    }

    /// The file's contents, or why [`read`](Self::read) would refuse them.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let pack = || -> std::io::Result<Vec<u8>> {
            let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
            serde_json::to_writer(&mut packer, self)?;
            packer.flush()?;
            packer.into_inner()?.finish()
        };
        let bytes = pack().map_err(|error| error.to_string())?;
        // A gzip file ends with its unpacked size.
        let unpacked = bytes
            .last_chunk()
            .map_or(0, |size| u32::from_le_bytes(*size));
        if bytes.len() > MAX_FILE_BYTES
            || u64::from(unpacked) > MAX_UNPACKED
            || self.end.tick > MAX_TICKS
        {
            return Err("the game is too long for a replay".to_owned());
        }
        Ok(bytes)
    }

    /// What the game was built from. A rule that is newer than the replay has its usual value.
    pub fn setup(&self, name: &str) -> Result<Setup, LoadError> {
        let rules = Source::new(name, self.rules.as_bytes());
        let mut setup = match &self.scenario {
            Some(text) => Setup::load_at(
                Source::new(name, text.as_bytes()),
                Some(rules),
                Some(self.difficulty),
            )?,
            None => {
                let sheet = RuleSheet::at(self.mode, self.difficulty).with_file(rules)?;
                Setup::whole_game(self.mode, sheet, self.seed, self.players)
            }
        };
        let scenario = &mut setup.scenario;
        scenario.seed = self.seed;
        for (number, player) in scenario.players.iter_mut().enumerate() {
            if player.pilot == Pilot::Auto {
                // The recorded controls fly the ship, with no script under them.
                player.pilot = Pilot::Script;
                scenario.inputs.retain(|input| input.player != number);
            }
        }
        Ok(setup)
    }
}
