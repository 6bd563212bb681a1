//! Composes the music as it is played: in A minor, faster and with more parts as the danger grows.
//! A boss has its own chords, drums and a horn call, which quicken as it weakens.
//!
//! It runs on the sound device's clock, so that its beat is steady however the picture stutters.

use bevy::prelude::*;

use crate::voice::Sound;

/// Beats a minute, at its calmest and at its most urgent. A beat has four steps, and a bar sixteen.
const TEMPO: [f32; 2] = [76.0, 140.0];
const BAR: u32 = 16;
/// The seconds in which it answers a rise in danger, and a fall.
const RISE: f32 = 0.5;
const FALL: f32 = 5.0;

/// Chords, in semitones above A: the bass note, and three notes that lie close to the other chords'.
type Chord = (i8, [i8; 3]);
const A_MINOR: Chord = (0, [0, 3, 7]);
const C_MAJOR: Chord = (3, [-2, 3, 7]);
const D_MINOR: Chord = (5, [0, 5, 8]);
const E_MINOR: Chord = (-5, [-2, 2, 7]);
const F_MAJOR: Chord = (-4, [0, 3, 8]);
const G_MAJOR: Chord = (-2, [-2, 2, 5]);
/// A chord for each bar. Each wave takes the next of these, and the next of the figures.
const PROGRESSIONS: [[Chord; 4]; 4] = [
    [A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR],
    [A_MINOR, G_MAJOR, F_MAJOR, E_MINOR],
    [A_MINOR, D_MINOR, F_MAJOR, G_MAJOR],
    [A_MINOR, C_MAJOR, D_MINOR, E_MINOR],
];
/// Orders in which to play a chord's notes. From 3 on they are an octave higher.
const FIGURES: [[usize; 8]; 3] = [
    [0, 1, 2, 3, 4, 3, 2, 1],
    [0, 2, 1, 3, 2, 4, 3, 2],
    [3, 0, 2, 0, 4, 0, 2, 1],
];
/// The steps of a bar on which the tune has a note, for each bar of four.
const TUNE: [&[u32]; 4] = [&[0, 6, 12], &[4, 10], &[0, 6, 8, 12], &[2]];

/// A boss's chords, and its horn call: for each bar of four, each step that has a note, and that note.
const BOSS_CHORDS: [Chord; 4] = [A_MINOR, A_MINOR, F_MAJOR, E_MINOR];
const HORN_CALL: [&[(u32, i8)]; 4] = [
    &[(0, 0), (6, 0), (8, 7)],
    &[(0, 8), (6, 7), (12, 3)],
    &[(0, 0), (6, 3), (8, 8)],
    &[(0, 7), (8, 2), (12, -2)],
];
/// The least tension while a boss is whole, and as it dies.
const BOSS_TENSION: [f32; 2] = [0.45, 1.0];

/// What the music follows.
#[derive(Debug, Default, Clone, Copy)]
pub struct Mood {
    /// The danger of the ship that is in most danger, from 0 to 1.
    pub danger: f32,
    /// How long the wave has dragged on, from 0 to 1.
    pub haste: f32,
    pub wave: u32,
    /// Whether the heartbeat sounds.
    pub has_pulse: bool,
    /// While a boss is being fought, the share of its hull that it has lost.
    pub boss: Option<f32>,
}

/// One note to begin.
#[derive(Debug, Clone, Copy)]
pub struct Note {
    pub sound: Sound,
    pub semitones: i8,
    /// How loud it is, from 0 to 1.
    pub level: f32,
    pub pan: f32,
    /// The seconds until it begins.
    pub delay: f32,
}

/// Where the music has got to.
#[derive(Default)]
pub struct Sequencer {
    step: u32,
    /// The seconds until that step.
    wait: f32,
    /// The danger, smoothed.
    tension: f32,
    /// The wave as this bar began.
    wave: usize,
}

impl Sequencer {
    /// The notes that begin in the next so many seconds.
    pub fn advance(&mut self, mood: Option<Mood>, seconds: f32) -> Vec<Note> {
        let mut notes = Vec::new();
        let danger = mood.map_or(0.0, |mood| {
            let least = (mood.boss).map_or(0.0, |lost| BOSS_TENSION[0].lerp(BOSS_TENSION[1], lost));
            mood.danger.max(least)
        });
        let lag = if danger > self.tension { RISE } else { FALL };
        self.tension += (danger - self.tension) * (seconds / lag).min(1.0);
        let Some(mood) = mood else { return notes };
        while self.wait < seconds {
            if self.step.is_multiple_of(BAR) {
                self.wave = mood.wave.saturating_sub(1) as usize;
            }
            self.compose(mood, &mut notes);
            let urgency = 1.0 - (1.0 - self.tension) * (1.0 - 0.6 * mood.haste);
            self.wait += 15.0 / TEMPO[0].lerp(TEMPO[1], urgency);
            self.step = self.step.wrapping_add(1);
        }
        self.wait -= seconds;
        notes
    }

    /// Adds this step's notes.
    fn compose(&self, mood: Mood, notes: &mut Vec<Note>) {
        let (bar, step) = ((self.step / BAR) as usize, self.step % BAR);
        let (root, chord) = match mood.boss {
            Some(_) => BOSS_CHORDS[bar % 4],
            None => PROGRESSIONS[self.wave % PROGRESSIONS.len()][bar % 4],
        };
        // Every fourth bar the figure changes, so that a long wave does not go round in circles.
        let figure = FIGURES[(self.wave % FIGURES.len() + bar / 4) % FIGURES.len()];
        let pitch =
            |place: usize| chord[figure[place % 8] % 3] + 12 * (figure[place % 8] / 3) as i8;
        // Each part fades in as the tension passes its mark.
        let from = |mark: f32| ((self.tension - mark) / 0.15).clamp(0.0, 1.0);
        let on = |every: u32| f32::from(step.is_multiple_of(every));
        let mut play = |sound, semitones, level: f32, pan| {
            if level > 0.0 {
                notes.push(Note {
                    sound,
                    semitones,
                    level,
                    pan,
                    delay: self.wait,
                });
            }
        };

        if let Some(lost) = mood.boss {
            // Once half its hull is gone, a roll leads into each bar and the horn is doubled above.
            let is_late = lost > 0.5;
            let is_struck = [0, 6, 8].contains(&step) || is_late && step >= 12;
            play(Sound::DRUM, 0, f32::from(is_struck), 0.0);
            for (_, note) in HORN_CALL[bar % 4].iter().filter(|(at, _)| *at == step) {
                play(Sound::HORN, *note, 1.0, -0.15);
                play(Sound::HORN, note + 12, 0.6 * f32::from(is_late), 0.3);
            }
        } else if mood.has_pulse {
            let beat = [Sound::HIGH_BEAT, Sound::LOW_BEAT][step as usize / 4 % 2];
            play(beat, 0, on(4), 0.0);
        }
        for (note, pan) in chord.into_iter().zip([-0.5, 0.0, 0.5]) {
            play(Sound::PAD, note, on(8) * (0.6 - 0.25 * self.tension), pan);
        }
        if TUNE[bar % 4].contains(&step) {
            let note = pitch(bar + step as usize / 2);
            play(Sound::BELL, note, 1.0 - from(0.45), 0.25);
        }
        // The bass answers the heartbeat, between its beats.
        let bass = on(8).max((on(2) - on(4)) * from(0.2));
        play(Sound::BASS, root + 12 * i8::from(step == 14), bass, 0.0);
        let pluck = (on(2) * from(0.4)).max(0.7 * from(0.65));
        let pan = [-0.35, 0.35][step as usize / 2 % 2];
        play(Sound::PLUCK, pitch(step as usize), pluck, pan);
        let hat = ((on(2) - on(4)) * from(0.5)).max(0.45 * from(0.75));
        play(Sound::HAT, 0, hat, -0.2);
    }
}
