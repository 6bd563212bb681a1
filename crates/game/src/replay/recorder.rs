//! Makes a replay as a game is played.

use super::{Replay, VERSION, track::TrackWriter};
use crate::{Inputs, Setup, Stamped, frame::Frame};

/// A replay in the making.
pub struct Recorder {
    inputs: Vec<(u32, Inputs)>,
    track: TrackWriter,
}

impl Recorder {
    /// Starts with the frame and the events of tick 0.
    pub fn new(frame: &Frame, events: &[Stamped]) -> Self {
        let mut track = TrackWriter::new(frame.arena);
        track.add(frame, events);
        Self {
            inputs: Vec::new(),
            track,
        }
    }

    /// Adds a tick: its inputs, and the frame and events that came of them.
    pub fn add(&mut self, inputs: &Inputs, frame: &Frame, events: &[Stamped]) {
        match self.inputs.last_mut() {
            Some((ticks, last)) if last == inputs => *ticks += 1,
            _ => self.inputs.push((1, inputs.clone())),
        }
        self.track.add(frame, events);
    }

    /// The replay of a game that was built from `setup` and stopped with `end`.
    pub fn finish(self, setup: &Setup, end: Stamped) -> Replay {
        Replay {
            version: VERSION,
            mode: setup.scenario.mode,
            seed: setup.scenario.seed,
            rules: setup.sheet.to_toml(),
            scenario: setup.text.clone(),
            inputs: self.inputs,
            end,
            track: self.track.finish(),
        }
    }
}
