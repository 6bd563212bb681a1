//! Sound: one endless stream, into which every effect is mixed as it is synthesized. So no sound
//! is an entity, and with no device to play them nothing piles up.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod cues;
mod danger;
mod mixer;
mod music;
mod states;
#[cfg(test)]
mod tests;
mod voice;

use bevy::prelude::*;
use deflection_platform::Phase;

pub use self::{cues::Audible, mixer::SharedMixer, voice::Sound};

/// Mixes the sounds of whatever is shown.
pub fn plugin(app: &mut App) {
    app.init_resource::<SharedMixer>()
        .init_resource::<Audible>()
        .add_systems(Update, cues::play_cues.in_set(Phase::Show));
}

/// Plays the stream on the sound device.
pub fn speaker(app: &mut App) {
    app.add_systems(Startup, |mixer: Res<SharedMixer>| {
        let mixer = mixer.clone();
        deflection_platform::play_sound(move |samples, rate| mixer.fill(samples, rate));
    });
}
