//! Sound: one endless stream, into which every effect is mixed as it is synthesized. So no sound
//! is an entity, and with no device to play them nothing piles up.

mod cues;
mod danger;
mod mixer;
mod music;
mod states;
#[cfg(test)]
mod tests;
mod voice;

use std::sync::MutexGuard;

use bevy::prelude::*;
use deflection_platform::SAMPLE_RATE as RATE;

use self::mixer::Mixer;
pub use self::voice::Sound;

/// Mixes the sounds of whatever is shown.
pub fn plugin(app: &mut App) {
    app.init_resource::<SharedMixer>()
        .init_resource::<Audible>()
        .add_plugins(cues::plugin);
}

/// Plays the stream on the sound device.
pub fn speaker(app: &mut App) {
    app.add_systems(Startup, |mixer: Res<SharedMixer>| {
        let mixer = mixer.clone();
        deflection_platform::play_sound(move |samples| mixer.fill(samples));
    });
}

/// Whether the game that is shown is heard.
#[derive(Resource, Default)]
pub struct Audible(pub bool);

/// The mixer, shared with the sound device's thread.
#[derive(Resource, Clone, Default)]
pub struct SharedMixer(deflection_platform::Shared<Mixer>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock()
    }

    /// Plays a sound in the middle.
    pub fn play(&self, sound: Sound) {
        self.lock().play(sound, 0.0);
    }

    /// Makes the next samples, left and right in turn.
    pub fn fill(&self, samples: &mut [f32]) {
        self.lock().fill(samples);
    }
}
