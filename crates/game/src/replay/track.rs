//! What happened in a game, in a form that needs no simulation to play.
//!
//! Each body has a key when it appears, and another whenever it strays from where the last key
//! says it should be. The arithmetic that carries a key forward is part of the file format.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_physics::{DT, Torus, turn_between};
use serde::{Deserialize, Serialize};

use crate::{
    Event, Stamped,
    frame::{Course, Frame, GunThought, Homing, Sprite, Status},
};

/// How far a body may be drawn from where it was, in world units and in radians.
const STRAY: f32 = 0.5;
const STRAY_ANGLE: f32 = 0.02;
/// Ticks between samples of what a torpedo is thinking.
const HOMING_EVERY: u64 = 10;
/// A track stops growing at this weight, in keys, so that its file can be read back. That is some
/// hours of Classic.
const HEAVIEST: usize = 450_000;
/// A body's path is shown this many ticks ahead, a point every few.
const PATH_TICKS: u64 = 180;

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

/// One body, from its first key up to but not including the tick `until`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Life {
    first: Sprite,
    until: u64,
    keys: Vec<Key>,
}

/// The tick; position, velocity and acceleration; heading and its rate; and the looks.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Key(u64, Vec2, Vec2, Vec2, f32, f32, Looks);

/// Thrust in eighths; whether shielded; and a signal's and a launch's progress in eighths, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Looks(u8, u8, u8, u8);

impl Looks {
    fn of(sprite: &Sprite) -> Self {
        let progress = |share: Option<f32>| share.map_or(0, |share| 1 + (share * 8.0) as u8);
        Self(
            (sprite.thrust * 8.0).ceil() as u8,
            sprite.shielded.into(),
            progress(sprite.signal),
            progress(sprite.launch),
        )
    }
}

impl Key {
    /// The position, velocity and heading at a later tick.
    fn at(&self, tick: u64) -> (Vec2, Vec2, f32) {
        let Self(from, position, velocity, acceleration, heading, turn_rate, _) = *self;
        let seconds = tick.saturating_sub(from) as f32 * DT;
        let gained = acceleration * seconds;
        (
            position + velocity * seconds + gained * (seconds + DT) / 2.0,
            velocity + gained,
            heading + turn_rate * seconds,
        )
    }
}

impl Life {
    fn key(&self, tick: u64) -> Option<&Key> {
        let begun = self.keys.partition_point(|key| key.0 <= tick);
        self.keys[..begun].last().filter(|_| tick < self.until)
    }

    fn sprite(&self, tick: u64, torus: Torus) -> Option<Sprite> {
        let key = self.key(tick)?;
        let ((position, velocity, heading), looks) = (key.at(tick), key.6);
        let progress = |eighths: u8| Some(f32::from(eighths.checked_sub(1)?) / 8.0);
        Some(Sprite {
            position: torus.wrap(position),
            velocity,
            heading: self.first.heading.map(|_| heading),
            thrust: f32::from(looks.0) / 8.0,
            shielded: looks.1 != 0,
            signal: progress(looks.2),
            launch: progress(looks.3),
            ..self.first.clone()
        })
    }

    /// Where the body went from `tick` on, with no jumps at the edges.
    fn path(&self, tick: u64, torus: Torus) -> Vec<Vec2> {
        let places = (tick..tick + PATH_TICKS)
            .step_by(6)
            .map_while(|tick| Some(self.key(tick)?.at(tick).0));
        let mut last = None;
        places
            .map(|place| *last.insert(torus.nearest_image(last.unwrap_or(place), place)))
            .collect()
    }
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
                crate::Thing::Ship => frame.ship_path = life.path(tick, torus),
                crate::Thing::Raider => frame.orbits.others.push(Course {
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
                    kind: crate::Kind::Ship,
                    ..
                }
            )
        };
        self.events.iter().filter(is_loss).map(|it| it.tick)
    }

    /// Finds what a file could hold that a game could not.
    pub(super) fn check(&self, ticks: u64) -> Result<(), String> {
        let is_sane = |vector: Vec2| vector.abs().cmple(Vec2::splat(1e7)).all();
        let key_is_sane = |key: &Key| {
            [key.1, key.2, key.3, Vec2::new(key.4, key.5)]
                .into_iter()
                .all(is_sane)
        };
        let life_is_sane = |life: &Life| {
            (0.0..=32_768.0).contains(&life.first.radius)
                && life.keys.is_sorted_by_key(|key| key.0)
                && life.keys.iter().all(key_is_sane)
        };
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
            || !self.lives.iter().all(life_is_sane)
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
    /// For each body in the last frame: its index in `lives`, and its velocity and heading then.
    alive: BTreeMap<u64, (usize, Vec2, f32)>,
    last_guns: Vec<GunThought>,
    weight: usize,
}

impl TrackWriter {
    pub fn new(arena: Vec2) -> Self {
        Self {
            track: Track { arena, ..default() },
            alive: default(),
            last_guns: default(),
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
                    self.last_guns.iter().find(|it| it.id == shooter).cloned()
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
        self.last_guns.clone_from(&frame.guns);
    }

    fn follow(&mut self, sprite: &Sprite, tick: u64) {
        let (lives, heading) = (&mut self.track.lives, sprite.heading.unwrap_or(0.0));
        // The planet keeps its id when a new system changes it.
        if self
            .alive
            .get(&sprite.id)
            .is_some_and(|it| lives[it.0].first.radius != sprite.radius)
        {
            self.alive.remove(&sprite.id);
        }
        let (index, velocity_before, heading_before) =
            self.alive.entry(sprite.id).or_insert_with(|| {
                lives.push(Life {
                    first: sprite.clone(),
                    until: tick,
                    keys: Vec::new(),
                });
                self.weight += 3;
                (lives.len() - 1, sprite.velocity, heading)
            });
        let life = &mut lives[*index];
        life.until = tick + 1;

        let torus = Torus::new(self.track.arena);
        let still_holds = life.keys.last().is_some_and(|key| {
            let (position, _, expected) = key.at(tick);
            torus.distance(position, sprite.position) <= STRAY
                && turn_between(expected, heading).abs() <= STRAY_ANGLE
                && key.6 == Looks::of(sprite)
        });
        if !still_holds {
            let acceleration = (sprite.velocity - *velocity_before) / DT;
            let [position, velocity, acceleration] =
                [sprite.position, sprite.velocity, acceleration].map(|it| it.map(rounded));
            let turn_rate = turn_between(*heading_before, heading) / DT;
            life.keys.push(Key(
                tick,
                position,
                velocity,
                acceleration,
                rounded(heading),
                rounded(turn_rate),
                Looks::of(sprite),
            ));
            self.weight += 1;
        }
        (*velocity_before, *heading_before) = (sprite.velocity, heading);
    }

    pub fn finish(mut self) -> Track {
        self.track.lives.sort_by_key(|life| life.first.id);
        self.track
    }
}

/// To two decimal places, which is finer than a pixel and keeps the file short.
fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
