//! Sound: one endless stream, into which every effect is mixed as it is synthesized. So no sound
//! is an entity, and with no device to play them nothing piles up.

mod cues;
mod mixer;
#[cfg(test)]
mod tests;
mod voice;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    prelude::*,
};

use self::mixer::Mixer;
pub use self::voice::Sound;

const RATE: u32 = 44_100;
/// Samples made at a time, both channels counted: 6 ms, which is the delay that mixing adds.
const BLOCK: usize = 512;

/// Mixes the sounds of whatever is shown.
pub fn plugin(app: &mut App) {
    app.init_resource::<SharedMixer>()
        .init_resource::<Audible>()
        .add_plugins(cues::plugin);
}

/// Plays the stream on the sound device.
pub fn speaker(app: &mut App) {
    app.add_audio_source::<SharedMixer>().add_systems(
        Startup,
        |mut commands: Commands,
         mixer: Res<SharedMixer>,
         mut assets: ResMut<Assets<SharedMixer>>| {
            commands.spawn(AudioPlayer(assets.add(mixer.clone())));
        },
    );
}

/// Whether the game that is shown is heard.
#[derive(Resource, Default)]
pub struct Audible(pub bool);

/// The mixer, shared with the sound device's thread.
#[derive(Resource, Asset, TypePath, Clone, Default)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays a sound in the middle.
    pub fn play(&self, sound: Sound) {
        self.lock().play(sound, 0.0);
    }
}

/// The mixer's samples, as the sound device takes them.
pub struct Stream {
    mixer: SharedMixer,
    block: [f32; BLOCK],
    next: usize,
}

impl Decodable for SharedMixer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream {
            mixer: self.clone(),
            block: [0.0; BLOCK],
            next: 0,
        }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            self.mixer.lock().fill(&mut self.block);
        }
        let sample = self.block[self.next];
        self.next = (self.next + 1) % BLOCK;
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
