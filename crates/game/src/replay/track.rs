//! What happened in a game, in a form that needs no simulation to play.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_physics::Torus;
use serde::{Deserialize, Serialize};

use super::life::{Life, rounded};
use crate::{
    Event, Kind, Stamped, Thing,
    frame::{Course, Frame, GunThought, Homing, Sprite, Status},
};

/// Ticks between samples of what a torpedo is thinking.
const HOMING_EVERY: u64 = 10;
/// A track stops growing at this weight, in keys, so that its file can be read back. That is some
/// hours of Classic.
const HEAVIEST: usize = 450_000;

/// What happened in a game.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Track {
    arena: Vec2,
    /// The last tick that it holds.
    pub ticks: u64,
    /// In order of id.
    lives: Vec<Life>,
    /// Each change to the display.
    status: Vec<(u64, Status)>,
    /// Each aimed shot's missile, and its gun's working just before it fired.
    shots: Vec<(u64, GunThought)>,
    homing: Vec<(u64, Homing)>,
    events: Vec<Stamped>,
}

impl Track {
    /// The frame at a tick. Its paths are the ones that were then flown, and each aimed shot's
    /// working is shown for as long as its missile flies.
    pub fn frame(&self, tick: u64) -> Frame {
        let (tick, torus) = (tick.min(self.ticks), Torus::new(self.arena));
        let mut frame = Frame {
            tick,
            arena: self.arena,
            hyperspace: 1.0,
            ..default()
        };
        if let Some((_, status)) =
            self.status[..self.status.partition_point(|it| it.0 <= tick)].last()
        {
            frame.status = status.clone();
        }
        for life in &self.lives {
            let Some(sprite) = life.sprite(tick, torus) else {
                continue;
            };
            match sprite.thing {
                Thing::Ship => frame.ship_path = life.path(tick, torus),
                Thing::Raider => frame.orbits.others.push(Course {
                    id: sprite.id,
                    points: life.path(tick, torus),
                    impact: None,
                }),
                _ => {}
            }
            frame.bodies.push(sprite);
        }
        let in_flight = self
            .shots
            .iter()
            .filter(|(missile, _)| frame.body(*missile).is_some());
        frame.guns = in_flight.map(|(_, thought)| thought.clone()).collect();
        let sampled = tick - tick % HOMING_EVERY;
        let samples = &self.homing[self.homing.partition_point(|it| it.0 < sampled)..];
        frame.homing = samples
            .iter()
            .take_while(|it| it.0 == sampled)
            .map(|it| it.1)
            .collect();
        frame
    }

    /// The events of one tick.
    pub fn events(&self, tick: u64) -> &[Stamped] {
        let from = self.events.partition_point(|event| event.tick < tick);
        &self.events[from..self
            .events
            .partition_point(|event| event.tick <= tick)
            .max(from)]
    }

    /// The ticks at which a ship was lost.
    pub fn losses(&self) -> impl Iterator<Item = u64> {
        let is_loss = |it: &&Stamped| {
            matches!(
                it.event,
                Event::Destroyed {
                    kind: Kind::Ship,
                    ..
                }
            )
        };
        self.events.iter().filter(is_loss).map(|it| it.tick)
    }

    /// Finds what a file could hold that a game could not.
    pub(super) fn check(&self, ticks: u64) -> Result<(), String> {
        if !self
            .arena
            .to_array()
            .iter()
            .all(|side| (256.0..=32_768.0).contains(side))
        {
            Err(format!(
                "its arena is {}, but sides must be from 256 to 32768",
                self.arena
            ))
        } else if self.ticks > ticks {
            Err("its track is longer than its inputs".to_owned())
        } else if !self.lives.is_sorted_by_key(|life| life.first.id)
            || !self.lives.iter().all(Life::is_sane)
        {
            Err("its track has a body that makes no sense".to_owned())
        } else {
            Ok(())
        }
    }
}

/// Builds a track, a frame at a time.
pub(super) struct TrackWriter {
    track: Track,
    /// For each body in the last frame, its index in `lives`.
    alive: BTreeMap<u64, usize>,
    last: Frame,
    weight: usize,
}

impl TrackWriter {
    pub fn new(arena: Vec2) -> Self {
        Self {
            track: Track { arena, ..default() },
            alive: default(),
            last: default(),
            weight: 0,
        }
    }

    pub fn add(&mut self, frame: &Frame, events: &[Stamped]) {
        if self.weight > HEAVIEST {
            return;
        }
        self.track.ticks = frame.tick;
        self.alive.retain(|id, _| frame.body(*id).is_some());
        frame
            .bodies
            .iter()
            .for_each(|sprite| self.follow(sprite, frame.tick));

        if self
            .track
            .status
            .last()
            .is_none_or(|(_, status)| *status != frame.status)
        {
            self.track.status.push((frame.tick, frame.status.clone()));
        }
        if frame.tick.is_multiple_of(HOMING_EVERY) {
            let rough = |it: &Homing| Homing {
                target: it.target.round(),
                aim_point: it.aim_point.round(),
                miss: it.miss.round(),
                time: rounded(it.time),
                turn_radius: it.turn_radius.round(),
                ..*it
            };
            self.track
                .homing
                .extend(frame.homing.iter().map(|it| (frame.tick, rough(it))));
            self.weight += 2 * frame.homing.len();
        }
        for stamped in events {
            if let Event::Fired {
                id,
                shooter,
                aim_point: Some(_),
                ..
            } = stamped.event
                && let Some(mut thought) =
                    self.last.guns.iter().find(|it| it.id == shooter).cloned()
            {
                for points in [
                    &mut thought.line_of_fire,
                    &mut thought.pictured,
                    &mut thought.passes,
                ] {
                    points
                        .iter_mut()
                        .for_each(|point| *point = point.map(rounded));
                    self.weight += points.len() / 2;
                }
                self.track.shots.push((id, thought));
            }
        }
        self.track.events.extend_from_slice(events);
        self.weight += 2 * events.len();
        self.last.guns.clone_from(&frame.guns);
        self.last.bodies.clone_from(&frame.bodies);
    }

    fn follow(&mut self, sprite: &Sprite, tick: u64) {
        let lives = &mut self.track.lives;
        // The planet keeps its id when a new system changes it.
        let known = self
            .alive
            .get(&sprite.id)
            .copied()
            .filter(|index| lives[*index].first.radius == sprite.radius);
        let index = known.unwrap_or_else(|| {
            lives.push(Life::new(sprite));
            self.alive.insert(sprite.id, lives.len() - 1);
            self.weight += 3;
            lives.len() - 1
        });
        let before = self.last.body(sprite.id).unwrap_or(sprite);
        self.weight += lives[index].extend(tick, sprite, before, Torus::new(self.track.arena));
    }

    pub fn finish(mut self) -> Track {
        self.track.lives.sort_by_key(|life| life.first.id);
        self.track
    }
}
