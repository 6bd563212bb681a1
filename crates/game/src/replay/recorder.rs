//! Makes a replay as a game is played.

use std::collections::BTreeMap;

use deflection_physics::{TICK_RATE, Torus};

use super::{
    InputLog, PLAY_VERSION, Replay, VERSION,
    life::Life,
    records::{BodyRecord, GunRecord, HomingRecord, StatusRecord},
    track::{HOMING_EVERY, SIGNAL_EVERY, Track, TrackOf},
};
use crate::{
    Event, Game, Inputs, Setup, Stamped,
    frame::{BodyView, Frame},
};

/// A track stops growing when it holds about this many keyframes, so that its file can be read back.
/// That is some hours of Classic, or about an hour of the campaign.
const HEAVIEST: usize = 600_000;

/// A replay in the making.
#[derive(Clone)]
pub struct Recorder {
    inputs: InputLog,
    track: TrackOf<BodyRecord, StatusRecord>,
    /// For each body and guess in the last frame, its index in the track's lives, and how it was then.
    alive: BTreeMap<(u64, bool), (usize, BodyView)>,
    /// The size of the track so far, counted in keyframes.
    weight: usize,
}

impl Recorder {
    /// Starts with the frame and the events of tick 0.
    pub fn new(frame: &Frame, events: &[Stamped]) -> Self {
        let mut recorder = Self {
            inputs: InputLog::default(),
            track: TrackOf {
                arena: frame.arena,
                ticks: 0,
                lives: Vec::new(),
                status: Vec::new(),
                shots: Vec::new(),
                signals: Vec::new(),
                homing: Vec::new(),
                events: Vec::new(),
            },
            alive: BTreeMap::new(),
            weight: 0,
        };
        recorder.extend_track(frame, events);
        recorder
    }

    /// Goes on from the end of a replay.
    pub fn resume(replay: Replay) -> Self {
        let (is_full, track) = (replay.shortfall().is_some(), replay.track.0);
        let samples = (track.signals.iter().chain(&track.shots)).map(|(_, sample)| sample.weight());
        let weight = track
            .lives
            .iter()
            .map(Life::weight)
            .chain(samples)
            .sum::<usize>();
        Self {
            inputs: replay.inputs,
            alive: BTreeMap::new(),
            weight: weight
                + 2 * (track.events.len() + track.homing.len())
                + usize::from(is_full) * HEAVIEST,
            track,
        }
    }

    /// Adds the tick that the game has just played, with the frame and events that came of it. If it
    /// is the first that the track has no room for, this gives a warning to pass on.
    pub fn add(&mut self, game: &Game, frame: &Frame, events: &[Stamped]) -> Option<String> {
        self.inputs.push(game.inputs());
        if self.weight <= HEAVIEST {
            self.extend_track(frame, events);
        }
        (frame.tick == self.track.ticks + 1).then(|| stops_at(self.track.ticks))
    }

    /// Plays a tick, and adds it.
    pub fn play(&mut self, game: &mut Game, inputs: &Inputs) {
        game.step(inputs);
        let (frame, events) = (game.frame(), game.take_events());
        self.add(game, &frame, &events);
    }

    /// The replay of a game that was built from `setup` and stopped with `end`.
    pub fn finish(mut self, setup: &Setup, end: Stamped) -> Replay {
        self.track.lives.sort_by_key(|life| life.first.id);
        Replay {
            version: VERSION,
            play_version: PLAY_VERSION,
            mode: setup.scenario.mode,
            difficulty: setup.sheet.difficulty(),
            seed: setup.scenario.seed,
            players: setup.scenario.players.len(),
            rules: setup.sheet.to_toml(),
            scenario: setup.text.clone(),
            inputs: self.inputs,
            end,
            track: Track(self.track),
        }
    }

    fn extend_track(&mut self, frame: &Frame, events: &[Stamped]) {
        self.track.ticks = frame.tick;
        self.alive.retain(|(id, is_guess), _| {
            if *is_guess {
                frame.guesses.iter().any(|guess| guess.id == *id)
            } else {
                frame.body(*id).is_some()
            }
        });
        for (bodies, is_guess) in [(&frame.bodies, false), (&frame.guesses, true)] {
            (bodies.iter()).for_each(|body| self.follow(body, is_guess, frame.tick));
        }

        let status = StatusRecord::of(frame);
        let shown = self.track.status.last();
        if shown.is_none_or(|(_, shown)| *shown != status) {
            self.track.status.push((frame.tick, status));
        }
        if frame.tick.is_multiple_of(HOMING_EVERY) {
            let samples = frame.homing.iter().map(HomingRecord::of);
            (self.track.homing).extend(samples.map(|sample| (frame.tick, sample)));
            self.weight += 2 * frame.homing.len();
        }
        if frame.tick.is_multiple_of(SIGNAL_EVERY) {
            for (gun, _) in frame.signalling() {
                let sample = GunRecord::of(gun).thinned();
                self.weight += sample.weight();
                self.track.signals.push((frame.tick, sample));
            }
        }
        for stamped in events {
            if let Event::Fired {
                id,
                shooter,
                aim_point: Some(_),
                ..
            } = stamped.event
                && let Some(gun) = frame.guns.iter().find(|gun| gun.id == shooter)
            {
                let solution = GunRecord::of(gun);
                self.weight += solution.weight();
                self.track.shots.push((id, solution));
            }
        }
        self.track.events.extend_from_slice(events);
        self.weight += 2 * events.len();
    }

    fn follow(&mut self, body: &BodyView, is_guess: bool, tick: u64) {
        let (lives, key) = (&mut self.track.lives, (body.id, is_guess));
        // A body whose looks change begins another life, with the same id.
        let looks = |body: &BodyView| (body.radius, body.appearance, body.condition);
        if (self.alive.get(&key)).is_some_and(|(_, before)| looks(before) != looks(body)) {
            self.alive.remove(&key);
        }
        let (index, before) = self.alive.entry(key).or_insert_with(|| {
            lives.push(Life::new(body, is_guess));
            self.weight += 3;
            (lives.len() - 1, body.clone())
        });
        self.weight += lives[*index].extend(tick, body, before, Torus::new(self.track.arena));
        before.clone_from(body);
    }
}

fn stops_at(tick: u64) -> String {
    let seconds = tick / TICK_RATE as u64;
    format!(
        "The replay can be watched only up to {}:{:02}, since a file has no room for more motion",
        seconds / 60,
        seconds % 60
    )
}

impl Replay {
    /// Plays a game with these inputs, one for each tick, and records it.
    pub fn record<'a>(setup: &Setup, inputs: impl IntoIterator<Item = &'a Inputs>) -> Self {
        let mut game = Game::new(setup);
        let mut recorder = Recorder::new(&game.frame(), &game.take_events());
        for inputs in inputs {
            recorder.play(&mut game, inputs);
        }
        recorder.finish(setup, game.end())
    }

    /// Why it does not play to the game's end, if it does not.
    pub fn shortfall(&self) -> Option<String> {
        (self.track.ticks() < self.end.tick).then(|| stops_at(self.track.ticks()))
    }
}
