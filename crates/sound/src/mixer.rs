//! Pans, sums and limits the voices.

use std::{collections::VecDeque, f32::consts::FRAC_PI_4, sync::MutexGuard};

use bevy::prelude::*;
use deflection_store::Volumes;

use crate::{
    music::{Mood, Sequencer},
    voice::{Group, Sound, Voice},
};

/// With more one-off voices than this, the oldest that is no warning is dropped.
pub const MOST_VOICES: usize = 24;
/// The limiter approaches this level and never reaches it.
const CEILING: f32 = 0.95;
/// What all is multiplied by before that, so that the densest fight is rounded and not squashed.
const HEADROOM: f32 = 0.92;
/// The time constant with which a voice follows a change of loudness, in seconds.
const EASE: f32 = 0.011;
/// The share of its level that the music keeps while a warning sounds.
const DUCKED: f32 = 0.55;
/// The share of its level that all else keeps while a gun signals.
const UNDER_A_SIGNAL: f32 = 0.4;

/// Every sound that is playing.
#[derive(Default)]
pub struct Mixer {
    pub volumes: Volumes,
    /// What the music follows. With none, it stops.
    pub mood: Option<Mood>,
    sequencer: Sequencer,
    /// The music's voices, each with its gains while no warning sounds.
    notes: Vec<(Channel, Vec2)>,
    one_offs: VecDeque<Channel>,
    held: Vec<Channel>,
    played: u32,
    #[cfg(test)]
    is_muted: Option<fn(Sound) -> bool>,
}

struct Channel {
    sound: Sound,
    group: Group,
    voice: Voice,
    /// The left and right gains: wanted, and reached so far.
    wanted: Vec2,
    gains: Vec2,
}

/// The left and right gains, at equal power, for a place from −1 (left) to 1.
fn panned(pan: f32) -> Vec2 {
    Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4)
}

impl Mixer {
    fn channels(
        &mut self,
        sound: Sound,
        gains: Vec2,
        semitones: i8,
        delay: f32,
    ) -> impl Iterator<Item = Channel> + use<> {
        self.played = self.played.wrapping_add(1);
        let seed = self.played.wrapping_mul(2_654_435_761);
        let (group, tones) = sound.find().unwrap_or((Group::Effects, &[]));
        tones.iter().map(move |tone| Channel {
            sound,
            group,
            voice: Voice::new(tone.shifted(semitones, delay), seed),
            wanted: gains,
            gains,
        })
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: Sound, pan: f32) {
        self.play_higher(sound, pan, 0);
    }

    /// Plays a sound once, this many semitones above its own pitch.
    pub fn play_higher(&mut self, sound: Sound, pan: f32, semitones: i8) {
        let channels = self.channels(sound, panned(pan), semitones, 0.0);
        self.one_offs.extend(channels);
        while self.one_offs.len() > MOST_VOICES {
            let spare = self
                .one_offs
                .iter()
                .position(|channel| channel.group != Group::Warnings);
            self.one_offs.remove(spare.unwrap_or(0));
        }
    }

    /// Silences the sounds that this picks. They still take their places.
    #[cfg(test)]
    pub fn mute(&mut self, is_muted: fn(Sound) -> bool) {
        self.is_muted = Some(is_muted);
    }

    /// Lets every held sound fade, unless it is held again.
    pub fn release(&mut self) {
        for channel in &mut self.held {
            channel.wanted = Vec2::ZERO;
        }
    }

    /// Keeps a sound going at this level, from 0 to 1, unless it is held louder already.
    pub fn hold(&mut self, sound: Sound, level: f32, pan: f32) {
        if level > 0.0 && self.held.iter().all(|channel| channel.sound != sound) {
            let channels = self.channels(sound, Vec2::ZERO, 0, 0.0);
            self.held.extend(channels);
        }
        for channel in &mut self.held {
            if channel.sound == sound && level > channel.wanted.length() {
                channel.wanted = panned(pan) * level;
            }
        }
    }

    /// Begins the notes that are due in this many seconds, and lowers the music under a warning.
    fn conduct(&mut self, seconds: f32) {
        let mut one_offs = self.one_offs.iter();
        let is_warning = one_offs.any(|channel| channel.group == Group::Warnings);
        let level = if is_warning { DUCKED } else { 1.0 };
        for note in self.sequencer.advance(self.mood, seconds) {
            let gains = panned(note.pan) * note.level;
            let channels = self.channels(note.sound, gains * level, note.semitones, note.delay);
            self.notes.extend(channels.map(|channel| (channel, gains)));
        }
        for (channel, gains) in &mut self.notes {
            channel.wanted = *gains * level;
        }
    }

    /// Makes the next samples, left and right in turn, for a device that plays `rate` pairs a second.
    pub fn fill(&mut self, samples: &mut [f32], rate: u32) {
        samples.fill(0.0);
        let period = (rate.max(1) as f32).recip();
        let ease = (period / EASE).min(1.0);
        self.conduct((samples.len() / 2) as f32 * period);
        let is_signalling = (self.one_offs.iter()).any(|channel| channel.sound == Sound::SIGNAL);
        let notes = self.notes.iter_mut().map(|(channel, _)| channel);
        for channel in self.one_offs.iter_mut().chain(&mut self.held).chain(notes) {
            let volume = volume(&self.volumes, channel.group);
            #[cfg(test)]
            let volume = volume
                * f32::from(
                    !self
                        .is_muted
                        .is_some_and(|is_muted| is_muted(channel.sound)),
                );
            let is_under = is_signalling && channel.sound != Sound::SIGNAL;
            let wanted = channel.wanted * if is_under { UNDER_A_SIGNAL } else { 1.0 };
            for pair in samples.as_chunks_mut::<2>().0 {
                channel.gains += (wanted - channel.gains) * ease;
                let sample = channel.voice.sample(period) * volume;
                *pair = (Vec2::from(*pair) + channel.gains * sample).into();
            }
        }
        self.one_offs.retain(|channel| !channel.voice.is_done());
        self.notes.retain(|(channel, _)| !channel.voice.is_done());
        self.held
            .retain(|channel| channel.wanted.max(channel.gains).max_element() > 1e-4);
        for sample in samples {
            let level = HEADROOM * *sample;
            *sample = CEILING * level / (1.0 + level * level).sqrt();
        }
    }

    /// How many voices are playing.
    #[cfg(test)]
    pub fn voices(&self) -> usize {
        self.one_offs.len() + self.held.len() + self.notes.len()
    }
}

fn volume(volumes: &Volumes, group: Group) -> f32 {
    let own = match group {
        Group::Effects => volumes.effects,
        Group::Warnings => volumes.warnings,
        Group::Heartbeat => volumes.heartbeat,
        Group::Music => volumes.music,
    };
    // Squared, so that equal steps of a setting sound about equal.
    let share = (own * volumes.master) as f32 / 10_000.0;
    share * share
}

/// The mixer, shared with the sound device's thread.
#[derive(Resource, Clone, Default)]
pub struct SharedMixer(deflection_platform::Shared<Mixer>);

impl SharedMixer {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock()
    }

    /// Plays a sound in the middle.
    pub fn play(&self, sound: Sound) {
        self.lock().play(sound, 0.0);
    }

    /// Makes the next samples, left and right in turn, for a device that plays `rate` pairs a second.
    pub fn fill(&self, samples: &mut [f32], rate: u32) {
        self.lock().fill(samples, rate);
    }
}
