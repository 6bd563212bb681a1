//! Renders the music and measures it. `DEFLECTION_SOUNDS=DIR` also writes a rise and fall of it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{Game, Inputs, Setup, Source};

use crate::{
    Sound,
    danger::danger,
    mixer::Mixer,
    music::{Mood, Sequencer},
    tests::{RATE, energy, peak, render},
};

fn mood(danger: f32) -> Option<Mood> {
    Some(Mood {
        danger,
        haste: 0.0,
        wave: 1,
        has_pulse: true,
        boss: None,
    })
}

/// A mixer whose music has settled at this danger.
fn playing(danger: f32) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.mood = mood(danger);
    render(&mut mixer, 3.0);
    mixer
}

/// How strong one frequency is.
fn strength(samples: &[f32], hertz: f32) -> f32 {
    let turned = samples.iter().enumerate().map(|(index, sample)| {
        Vec2::from_angle(TAU * (hertz * index as f32 / RATE as f32).fract()) * *sample
    });
    turned.sum::<Vec2>().length()
}

#[test]
fn danger_brings_a_faster_beat_and_more_parts_and_every_note_is_in_a_minor() {
    let [calm, tense, dire] = [0.0, 0.6, 1.0].map(|danger| {
        let (mut sequencer, mut notes) = (Sequencer::default(), Vec::new());
        for second in 0..120 {
            let mood = mood(danger).map(|mood| Mood {
                wave: second / 15,
                ..mood
            });
            notes.extend(sequencer.advance(mood, 1.0));
        }
        let is_in_key = |semitones: i8| [0, 2, 3, 5, 7, 8, 10].contains(&semitones.rem_euclid(12));
        assert!(notes.iter().all(|note| is_in_key(note.semitones)));
        [Sound::LOW_BEAT, Sound::PLUCK, Sound::HAT]
            .map(|sound| notes.iter().filter(|note| note.sound == sound).count())
    });
    assert!((0..3).all(|part| calm[part] < tense[part] && tense[part] < dire[part]));
    assert_eq!(calm[1..], [0, 0]);
}

#[test]
fn a_boss_brings_drums_and_a_horn_and_its_music_quickens_as_it_weakens() {
    let [none, fresh, dying] = [None, Some(0.0), Some(0.9)].map(|boss| {
        let (mut sequencer, mood) = (
            Sequencer::default(),
            mood(0.0).map(|mood| Mood { boss, ..mood }),
        );
        let notes: Vec<_> = (0..60).flat_map(|_| sequencer.advance(mood, 1.0)).collect();
        let is_in_key = |semitones: i8| [0, 2, 3, 5, 7, 8, 10].contains(&semitones.rem_euclid(12));
        assert!(notes.iter().all(|note| is_in_key(note.semitones)));
        [Sound::DRUM, Sound::HORN]
            .map(|sound| notes.iter().filter(|note| note.sound == sound).count())
    });
    assert_eq!(none, [0, 0]);
    assert!((0..2).all(|part| 0 < fresh[part] && fresh[part] < dying[part]));

    let mut mixer = Mixer::default();
    (mixer.volumes.master, mixer.volumes.music) = (100, 100);
    mixer.mood = mood(1.0).map(|mood| Mood {
        boss: Some(1.0),
        ..mood
    });
    assert!(peak(&render(&mut mixer, 8.0)[0]) < 0.7);
}

#[test]
fn the_first_chord_is_in_tune() {
    let mut mixer = Mixer::default();
    (mixer.mood, mixer.volumes.heartbeat) = (mood(0.0), 0);
    let [left, _] = render(&mut mixer, 1.5);
    for hertz in [220.0, 261.63, 329.63] {
        // A fifth of a semitone to either side.
        let [flat, true_pitch, sharp] =
            [0.988, 1.0, 1.012].map(|ratio| strength(&left, ratio * hertz));
        assert!(true_pitch > 3.0 * flat.max(sharp), "{hertz}");
    }
}

#[test]
fn the_music_neither_clips_nor_clicks_as_it_rises_falls_and_stops() {
    let mut mixer = Mixer::default();
    (mixer.volumes.master, mixer.volumes.music) = (100, 100);
    let mut all = Vec::new();
    for (mood, seconds) in [
        (mood(0.0), 7.0),
        (mood(0.45), 6.0),
        (mood(1.0), 6.0),
        (None, 2.0),
    ] {
        mixer.mood = mood;
        all.extend(&render(&mut mixer, seconds)[0]);
    }
    if let Some(folder) = std::env::var_os("DEFLECTION_SOUNDS") {
        let bytes: Vec<u8> = all.iter().flat_map(|it: &f32| it.to_le_bytes()).collect();
        std::fs::write(std::path::Path::new(&folder).join("music.f32"), bytes).unwrap();
    }
    assert!((0.1..0.6).contains(&peak(&all)), "{}", peak(&all));
    assert_eq!(mixer.voices(), 0);
    // The hat is noise, so only the part before it comes in can be checked for steps.
    let before_hats = &all[..13 * RATE as usize];
    let steps: Vec<_> = before_hats.array_windows().map(|[a, b]| b - a).collect();
    assert!(peak(&steps) < 0.025, "{}", peak(&steps));
}

#[test]
fn each_warning_stands_out_from_the_music_at_its_most_urgent() {
    for (warning, band) in [
        (Sound::SIGNAL, 1200..2000),
        (Sound("ping"), 1400..1500),
        (Sound::INCOMING, 380..540),
        (Sound::LAUNCH_SIGNAL, 170..310),
    ] {
        let mut alone = Mixer::default();
        let mut both = playing(1.0);
        // The warning is silent here, but the music still makes way for it.
        both.volumes.warnings = 0;
        let [warning_level, music_level] = [&mut alone, &mut both].map(|mixer| {
            mixer.play(warning, 0.0);
            let [left, _] = render(mixer, 0.2);
            let pitches = band.clone().step_by(5);
            let strengths: Vec<_> = pitches.map(|pitch| strength(&left, pitch as f32)).collect();
            energy(&strengths)
        });
        let ratio = warning_level / music_level;
        assert!(ratio > 4.0, "{warning:?}: {ratio}");
    }
}

#[test]
fn the_music_and_the_heartbeat_each_have_their_own_volume() {
    let is_heard = |music, heartbeat| {
        let mut mixer = playing(1.0);
        (mixer.volumes.music, mixer.volumes.heartbeat) = (music, heartbeat);
        peak(&render(&mut mixer, 1.0)[0]) > 0.0
    };
    assert!(is_heard(80, 0) && is_heard(0, 80) && !is_heard(0, 0));
}

#[test]
fn a_rock_on_course_is_more_danger_than_one_going_by_and_a_near_torpedo_is_more_still() {
    let dangers = [
        "",
        "asteroid = [{ position = [500, 300], velocity = [100, 0] }]",
        "asteroid = [{ position = [500, 300], velocity = [-100, 0] }]",
        "torpedo = [{ position = [450, 300] }]",
    ]
    .map(|bodies| {
        let text = format!("ship = {{ position = [300, 300] }}\n{bodies}");
        let mut game = Game::new(&Setup::load(Source::new("test", text.as_bytes()), None).unwrap());
        game.step(&Inputs::default());
        danger(&game.frame())
    });
    assert!(dangers.is_sorted_by(|a, b| a < b), "{dangers:?}");
    assert!(dangers[0] == 0.0 && dangers[3] <= 1.0);
}
