//! Recordings. A replay holds a game twice: as its setup and inputs, which can be run again to
//! check it, and as a track of what happened, which plays whatever becomes of the simulation.
//!
//! The file is JSON, compressed with gzip. `docs/saved-data.md` describes it.

mod life;
mod recorder;
mod track;

use std::io::{BufReader, BufWriter, Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

pub use self::{recorder::Recorder, track::Track};
use crate::{
    Event, Game, Inputs, LoadError, MAX_FILE_BYTES, Mode, Setup, Source, Stamped,
    files::{clipped, limits::MAX_SECONDS},
    rules::RuleBook,
};

/// The newest version of the format.
const VERSION: u32 = 1;
/// The most that a file may unpack to.
const MAX_UNPACKED: u64 = 64 << 20;
/// The longest game that a replay may hold.
const MAX_TICKS: u64 = MAX_SECONDS as u64 * deflection_physics::TICK_RATE as u64;

/// A recorded game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// First in the file, so that a newer format is named as such and not called garbled.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    /// The mode.
    pub mode: Mode,
    seed: u64,
    /// Every rule, as TOML.
    rules: String,
    /// The scenario's file, unless it was a whole game.
    scenario: Option<String>,
    /// How many ticks in a row had which inputs.
    inputs: Vec<(u32, Inputs)>,
    /// The `end` event.
    pub end: Stamped,
    /// What happened.
    pub track: Track,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        known @ 1..=VERSION => Ok(known),
        0 => Err(D::Error::custom("there is no format 0")),
        other => Err(D::Error::custom(format!(
            "format {other} is from a newer release; this one reads up to {VERSION}"
        ))),
    }
}

impl Replay {
    /// Reads and checks a file.
    pub fn read(source: Source) -> Result<Self, LoadError> {
        source.check_size()?;
        if !source.bytes.starts_with(&[0x1F, 0x8B]) {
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
        let replay: Self = serde_json::from_reader(BufReader::new(unpack())).map_err(|error| {
            source.error(format!(
                "cannot read the replay: {}",
                clipped(&error.to_string())
            ))
        })?;
        replay
            .check()
            .map_err(|problem| source.error(format!("the replay is garbled: {problem}")))?;
        Ok(replay)
    }

    fn check(&self) -> Result<(), String> {
        let ticks: u64 = self.inputs.iter().map(|(ticks, _)| u64::from(*ticks)).sum();
        if ticks > MAX_TICKS {
            return Err(format!(
                "it lasts longer than the limit of {MAX_SECONDS} seconds"
            ));
        }
        if !matches!(self.end.event, Event::End { .. }) {
            return Err("its `end` is some other event".to_owned());
        }
        if ticks != self.end.tick {
            return Err(format!(
                "it has inputs for {ticks} ticks, but ends at tick {}",
                self.end.tick
            ));
        }
        if self
            .inputs
            .iter()
            .any(|(_, inputs)| inputs.players.len().max(inputs.commands.len()) > 256)
        {
            return Err("one tick has more than 256 inputs".to_owned());
        }
        self.track.check(ticks)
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
    pub fn setup(&self, book: &RuleBook, name: &str) -> Result<Setup, LoadError> {
        let rules = Source::new(name, self.rules.as_bytes());
        let mut setup = match &self.scenario {
            Some(text) => Setup::load(book, Source::new(name, text.as_bytes()), Some(rules))?,
            None => Setup::whole_game(
                self.mode,
                book.sheet(self.mode)?.with_file(rules)?,
                self.seed,
            ),
        };
        setup.scenario.seed = self.seed;
        Ok(setup)
    }

    /// Plays the inputs again, and returns the `end` event that they lead to now.
    pub fn rerun(&self, setup: &Setup) -> Stamped {
        let mut game = Game::new(setup);
        for (ticks, inputs) in &self.inputs {
            for _ in 0..*ticks {
                game.step(inputs);
                game.take_events();
            }
        }
        game.end()
    }
}
