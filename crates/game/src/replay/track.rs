//! What happened in a game, in a form that needs no simulation to play.

use bevy::prelude::*;
use deflection_physics::Torus;
use serde::{Deserialize, Serialize};

use super::{
    life::Life,
    records::{BodyRecord, GunRecord, HomingRecord, StatusRecord},
};
use crate::{
    Event, Kind, Stamped,
    frame::{BodyView, Frame, GunView, PathView, PlayerView},
    world::Team,
};

/// Ticks between samples of a torpedo's steering.
pub(super) const HOMING_EVERY: u64 = 10;
/// Ticks between samples of a gun's solution, while it signals.
pub(super) const SIGNAL_EVERY: u64 = 5;

/// What happened in a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Track(pub(super) TrackOf<BodyRecord, StatusRecord>);

/// A track, with one format's records of a body and of the display.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct TrackOf<B, S> {
    pub arena: Vec2,
    /// The last tick that it holds.
    pub ticks: u64,
    /// Every body's life, in order of id.
    pub lives: Vec<Life<B>>,
    /// Each change to the display.
    pub status: Vec<(u64, S)>,
    /// Each aimed shot's missile, and the solution that it was fired on.
    pub shots: Vec<(u64, GunRecord)>,
    /// Samples of each gun's solution while it signalled, with their ticks.
    #[serde(default = "Vec::new")]
    pub signals: Vec<(u64, GunRecord)>,
    pub homing: Vec<(u64, HomingRecord)>,
    pub events: Vec<Stamped>,
}

impl<B, S> TrackOf<B, S> {
    /// The same track, with another format's records.
    pub fn convert<C, T>(self, body: fn(B) -> C, status: fn(S) -> T) -> TrackOf<C, T> {
        TrackOf {
            arena: self.arena,
            ticks: self.ticks,
            lives: self
                .lives
                .into_iter()
                .map(|life| life.convert(body))
                .collect(),
            status: (self.status.into_iter())
                .map(|(tick, record)| (tick, status(record)))
                .collect(),
            shots: self.shots,
            signals: self.signals,
            homing: self.homing,
            events: self.events,
        }
    }
}

impl Track {
    /// The last tick that it holds.
    pub fn ticks(&self) -> u64 {
        self.0.ticks
    }

    /// The frame at a tick. Its paths are the ones that were then flown, and each aimed shot's
    /// solution is shown from its signal for as long as its missile flies.
    pub fn frame(&self, tick: u64) -> Frame {
        let track = &self.0;
        let (tick, torus) = (tick.min(track.ticks), Torus::new(track.arena));
        let mut frame = Frame {
            tick,
            arena: track.arena,
            players: vec![PlayerView::default()],
            ..default()
        };
        let shown = &track.status[..track.status.partition_point(|(at, _)| *at <= tick)];
        if let Some((_, status)) = shown.last() {
            status.fill_in(&mut frame);
        }
        let players = frame.players.iter_mut().enumerate();
        for (number, player) in players.filter(|(_, player)| player.status.out) {
            let before = track.events.iter().take_while(|event| event.tick <= tick);
            let moves = before.filter_map(|stamped| match stamped.event {
                Event::Left { player } if player == number => Some(true),
                Event::Rejoined { player } if player == number => Some(false),
                _ => None,
            });
            player.has_left = moves.last() == Some(true);
        }
        for life in &track.lives {
            let Some(body) = life.view(tick, torus) else {
                continue;
            };
            if life.first.is_guess {
                frame.guesses.push(body);
                continue;
            }
            match (
                body.kind,
                body.player.and_then(|number| frame.players.get_mut(number)),
            ) {
                (Kind::SHIP, Some(player)) => player.path = life.path(tick, torus),
                // An enemy craft with a heading has an engine, and so a path worth showing.
                (kind, None)
                    if body.heading.is_some()
                        && body.team == Team::Enemies
                        && kind != Kind::TORPEDO =>
                {
                    frame.paths.push(PathView {
                        id: body.id,
                        points: life.path(tick, torus),
                        impact: None,
                    })
                }
                _ => {}
            }
            frame.bodies.push(body);
        }
        let signalled = latest(&track.signals, tick, SIGNAL_EVERY).map(GunRecord::view);
        let is_signalling =
            |gun: &GunView| frame.body(gun.id).is_some_and(|body| body.signal.is_some());
        let in_flight = (track.shots.iter()).filter(|(missile, _)| frame.body(*missile).is_some());
        let in_flight = in_flight.map(|(_, gun)| gun.view());
        frame.guns = signalled.filter(is_signalling).chain(in_flight).collect();
        let homing = latest(&track.homing, tick, HOMING_EVERY);
        frame.homing = homing.map(HomingRecord::view).collect();
        frame
    }

    /// One body at a tick, if it is there then.
    pub(super) fn body(&self, id: u64, tick: u64) -> Option<BodyView> {
        let from = self.0.lives.partition_point(|life| life.first.id < id);
        let mut lives = self.0.lives[from..]
            .iter()
            .take_while(|life| life.first.id == id);
        lives.find_map(|life| life.view(tick, Torus::new(self.0.arena)))
    }

    /// Every event.
    pub fn all_events(&self) -> &[Stamped] {
        &self.0.events
    }

    /// The events of one tick.
    pub fn events(&self, tick: u64) -> &[Stamped] {
        let events = &self.0.events;
        let from = events.partition_point(|event| event.tick < tick);
        &events[from..events.partition_point(|event| event.tick <= tick).max(from)]
    }

    /// The ticks at which a ship was lost.
    pub fn losses(&self) -> impl Iterator<Item = u64> {
        (self.0.events.iter()).filter_map(|stamped| match stamped.event {
            Event::Destroyed { kind, .. } => (kind == Kind::SHIP).then_some(stamped.tick),
            _ => None,
        })
    }

    /// Finds what a file could hold that a game of this many ticks and players could not.
    pub(super) fn check(&self, ticks: u64, players: usize) -> Result<(), String> {
        let TrackOf {
            arena,
            lives,
            status,
            ..
        } = &self.0;
        let is_side = |side: &f32| (256.0..=32_768.0).contains(side);
        let is_sane =
            |life: &Life| life.is_sane() && life.first.player.is_none_or(|player| player < players);
        if !arena.to_array().iter().all(is_side) {
            Err(format!(
                "its arena is {arena}, but sides must be from 256 to 32768"
            ))
        } else if self.0.ticks > ticks {
            Err("its track is longer than its inputs".to_owned())
        } else if !lives.is_sorted_by_key(|life| life.first.id) || !lives.iter().all(is_sane) {
            Err("its track has a body that makes no sense".to_owned())
        } else if status
            .iter()
            .any(|(_, record)| record.players.len() != players)
        {
            Err("its track has scores for another number of players".to_owned())
        } else {
            Ok(())
        }
    }
}

/// The samples of the last tick, up to this one, at which samples are taken.
fn latest<T>(samples: &[(u64, T)], tick: u64, every: u64) -> impl Iterator<Item = &T> {
    let sampled = tick - tick % every;
    let later = &samples[samples.partition_point(|(at, _)| *at < sampled)..];
    (later.iter()).map_while(move |(at, sample)| (*at == sampled).then_some(sample))
}
