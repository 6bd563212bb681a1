//! The sounds of `assets/sounds.toml`, and the synthesis of one tone.

use std::{collections::BTreeMap, f32::consts::TAU, sync::LazyLock};

use bevy::{math::FloatPow, prelude::*};
use serde::Deserialize;

/// A tone takes at least this many seconds to begin, so that it does not click.
const ATTACK: f32 = 0.004;

/// A sound, by its name in the file. One that the file lacks is silent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sound(pub &'static str);

/// The sounds that belong to no body.
impl Sound {
    pub const INCOMING: Self = Self("incoming");
    pub const SIGNAL: Self = Self("signal");
    pub const LAUNCH_SIGNAL: Self = Self("launch_signal");
    pub const HIGH_BEAT: Self = Self("high_beat");
    pub const LOW_BEAT: Self = Self("low_beat");
    pub const EXTRA_SHIP: Self = Self("extra_ship");
    pub const MENU: Self = Self("menu");
    pub const DODGE: Self = Self("dodge");
    pub const GRAZE: Self = Self("graze");
    pub const BAIT: Self = Self("bait");
    pub const SHIP_HIT: Self = Self("ship_hit");
    pub const SECTOR: Self = Self("sector");
    pub const BOSS: Self = Self("boss");
    pub const JOB_DONE: Self = Self("job_done");
    pub const JOB_FAILED: Self = Self("job_failed");
    pub const SALVAGE: Self = Self("salvage");
    pub const CAPTURE: Self = Self("capture");
    pub const FITTED: Self = Self("fitted");
    pub const BEAM: Self = Self("beam");
    pub const DEFLECT: Self = Self("deflect");
    pub const RETURNED: Self = Self("returned");
    pub const RING_OPENS: Self = Self("ring_opens");
    pub const CHAIN: Self = Self("chain");
    pub const BLAST: Self = Self("blast");
    pub const ENEMY_HIT: Self = Self("enemy_hit");
    pub const ARMOUR_HIT: Self = Self("armour_hit");
    pub const ARMOUR_OPENS: Self = Self("armour_opens");
    pub const SIGHTED: Self = Self("sighted");
    pub const LOST_SIGHT: Self = Self("lost_sight");
    pub const KICK: Self = Self("kick");
    pub const OVERHEAT: Self = Self("overheat");
    pub const SHIELD_UP: Self = Self("shield_up");
    pub const LOW_HULL: Self = Self("low_hull");
    pub const PAD: Self = Self("pad");
    pub const BELL: Self = Self("bell");
    pub const BASS: Self = Self("bass");
    pub const PLUCK: Self = Self("pluck");
    pub const HAT: Self = Self("hat");
    pub const DRUM: Self = Self("drum");
    pub const HORN: Self = Self("horn");

    /// The sound that an appearance names, if it names one.
    pub(super) fn named(name: &'static Option<String>) -> Option<Self> {
        name.as_deref().map(Self)
    }

    /// The sound that is named after this one and one of these components, or else this one.
    pub(super) fn with(self, components: &[String]) -> Self {
        let is_own = |name: &&String| {
            let key = name
                .strip_prefix(self.0)
                .and_then(|rest| rest.strip_prefix('-'));
            key.is_some_and(|key| components.iter().any(|fitted| fitted == key))
        };
        let mut names = SOUNDS.values().flat_map(BTreeMap::keys);
        names.find(is_own).map_or(self, |name| Self(name))
    }

    /// Its volume setting and its tones.
    pub(super) fn find(self) -> Option<(Group, &'static [Tone])> {
        SOUNDS
            .iter()
            .find_map(|(group, sounds)| Some((*group, &sounds.get(self.0)?[..])))
    }
}

/// The sounds that share a volume setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    Effects,
    Warnings,
    Heartbeat,
    Music,
}

/// The tones that make up each sound.
pub static SOUNDS: LazyLock<BTreeMap<Group, BTreeMap<String, Vec<Tone>>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/sounds.toml"))
        .expect("the embedded sounds are valid")
});

/// One oscillator and its envelope. The file describes each key.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tone {
    wave: Wave,
    hertz: [f32; 2],
    gain: f32,
    pub seconds: Option<f32>,
    #[serde(default)]
    pub after: f32,
    #[serde(default)]
    warble: [f32; 2],
    #[serde(default)]
    attack: f32,
}

impl Tone {
    /// The same tone, this many semitones higher and this many seconds later.
    pub fn shifted(self, semitones: i8, seconds: f32) -> Self {
        let ratio = ops::exp2(f32::from(semitones) / 12.0);
        Self {
            hertz: self.hertz.map(|hertz| hertz * ratio),
            after: self.after + seconds,
            ..self
        }
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    Sine,
    Triangle,
    Square,
    Noise,
}

/// A tone being played.
pub struct Voice {
    tone: Tone,
    /// The seconds of it that have been played.
    played: f64,
    phase: f32,
    warble_phase: f32,
    /// The noise generator, and the two stages of its filter.
    noise: u32,
    filtered: [f32; 2],
}

impl Voice {
    /// The tone from its start. `seed` seeds its noise.
    pub fn new(tone: Tone, seed: u32) -> Self {
        Self {
            tone,
            played: 0.0,
            phase: 0.0,
            warble_phase: 0.0,
            noise: seed,
            filtered: [0.0; 2],
        }
    }

    fn age(&self) -> f32 {
        self.played as f32 - self.tone.after
    }

    /// Whether it has died away. A held tone never does.
    pub fn is_done(&self) -> bool {
        self.tone
            .seconds
            .is_some_and(|seconds| self.age() >= seconds)
    }

    /// Makes the next sample, which lasts `period` seconds.
    pub fn sample(&mut self, period: f32) -> f32 {
        let tone = self.tone;
        let ([from, to], [swings, depth]) = (tone.hertz, tone.warble);
        let age = self.age();
        self.played += f64::from(period);
        let progress = tone.seconds.map_or(0.0, |seconds| age / seconds);
        let progress = progress.clamp(0.0, 1.0);
        let rise = (age / tone.attack.max(ATTACK)).clamp(0.0, 1.0);
        let envelope = rise * (1.0 - progress) * (1.0 - progress);

        // Most of a glide comes early, while the tone is still loud.
        let glide = from.lerp(to, progress * (2.0 - progress));
        self.warble_phase = (self.warble_phase + swings * period).fract();
        let step = glide * (1.0 + depth * triangle(self.warble_phase)) * period;
        self.phase = (self.phase + step).fract();
        let level = match tone.wave {
            Wave::Sine => ops::sin(self.phase * TAU),
            Wave::Triangle => triangle(self.phase),
            // Sloped edges keep its upper harmonics from folding back as a whine.
            Wave::Square => (triangle(self.phase) * 6.0).clamp(-1.0, 1.0),
            Wave::Noise => self.noise(step),
        };
        level * envelope * tone.gain
    }

    /// Noise through a low-pass filter, as loud whatever the cut-off and the rate.
    fn noise(&mut self, step: f32) -> f32 {
        self.noise = self
            .noise
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        let (white, ease) = (
            self.noise as i32 as f32 / i32::MAX as f32,
            (step * TAU).min(1.0),
        );
        self.filtered[0] += ease * (white - self.filtered[0]);
        self.filtered[1] += ease * (self.filtered[0] - self.filtered[1]);
        // The share of the noise's power that the two stages let through.
        let passed = ease * (1.0 + (1.0 - ease).squared()) / (2.0 - ease).cubed();
        self.filtered[1] * (0.5 / passed).sqrt()
    }
}

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (phase - 0.5).abs()
}
