//! Renders the sounds and measures them. `DEFLECTION_SOUNDS=DIR` also writes each as raw samples.

mod fight;
mod music;

use deflection_catalogue::LOOKS;
use deflection_game::{
    Mode, Setup,
    frame::{Frame, GearView, PlayerView},
};

use crate::{
    SharedMixer, Sound,
    mixer::{MOST_VOICES, Mixer},
    states::States,
    voice::{SOUNDS, Voice},
};

const RATE: u32 = 44_100;

/// The left and right channels of the next seconds.
pub(super) fn render(mixer: &mut Mixer, seconds: f32) -> [Vec<f32>; 2] {
    let mut samples = vec![0.0; 2 * (seconds * RATE as f32) as usize];
    samples
        .chunks_mut(128)
        .for_each(|block| mixer.fill(block, RATE));
    [0, 1].map(|channel| samples.iter().skip(channel).step_by(2).copied().collect())
}

fn alone(sound: Sound, pan: f32, mixer: &mut Mixer) -> [Vec<f32>; 2] {
    match sound.find().unwrap().1[0].seconds {
        Some(_) => mixer.play(sound, pan),
        None => mixer.hold(sound, 1.0, pan),
    }
    let ends =
        (sound.find().unwrap().1.iter()).map(|tone| tone.after + tone.seconds.unwrap_or(0.0));
    render(mixer, ends.fold(1.5, f32::max))
}

pub(super) fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub(super) fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

#[test]
fn every_sound_is_heard_begins_without_a_click_and_dies_away() {
    for (name, _) in SOUNDS.values().flatten() {
        let sound = Sound(name);
        let mut mixer = Mixer::default();
        let [left, _] = alone(sound, 0.0, &mut mixer);
        assert!(
            (0.02..0.7).contains(&peak(&left)) && peak(&left[..8]) < 0.03,
            "{sound:?}: {}",
            peak(&left)
        );
        if let Some(folder) = std::env::var_os("DEFLECTION_SOUNDS") {
            let bytes: Vec<u8> = left
                .iter()
                .flat_map(|sample| sample.to_le_bytes())
                .collect();
            std::fs::write(
                std::path::Path::new(&folder).join(format!("{name}.f32")),
                bytes,
            )
            .unwrap();
        }
        mixer.release();
        render(&mut mixer, 0.2);
        assert_eq!(
            (mixer.voices(), peak(&render(&mut mixer, 0.1)[0])),
            (0, 0.0),
            "{sound:?}"
        );
    }
}

#[test]
fn a_tone_has_the_same_pitch_and_length_at_any_rate() {
    let text = "wave = 'sine'\nhertz = [440, 440]\ngain = 0.5\nseconds = 0.5";
    for rate in [8_000, 44_100, 48_000, 192_000] {
        let mut voice = Voice::new(toml::from_str(text).unwrap(), 0);
        let next = || (!voice.is_done()).then(|| voice.sample(1.0 / rate as f32));
        let samples: Vec<_> = std::iter::from_fn(next).collect();
        let falls = samples
            .array_windows()
            .filter(|[a, b]| *a > 0.0 && *b <= 0.0);
        assert!(falls.count().abs_diff(220) <= 1, "{rate}");
        assert!(samples.len().abs_diff(rate / 2) <= 1, "{rate}");
    }
}

#[test]
fn every_sound_has_about_the_same_power_at_any_rate() {
    for (name, _) in SOUNDS.values().flatten() {
        let [usual, fast] = [RATE, 96_000].map(|rate| {
            let (mut mixer, mut samples) = (Mixer::default(), vec![0.0; 2 * rate as usize]);
            mixer.play(Sound(name), 0.0);
            mixer.fill(&mut samples, rate);
            energy(&samples) / rate as f32
        });
        assert!(
            (0.5..2.0).contains(&(fast / usual)),
            "{name}: {usual}, {fast}"
        );
    }
}

#[test]
fn a_larger_explosion_is_longer_and_deeper() {
    let [small, medium, large] = [
        Sound("small_explosion"),
        Sound("medium_explosion"),
        Sound("large_explosion"),
    ]
    .map(|sound| {
        let [left, _] = alone(sound, 0.0, &mut Mixer::default());
        let length = left.iter().rposition(|sample| sample.abs() > 1e-3).unwrap();
        (
            length,
            left[..4000]
                .array_windows()
                .filter(|[a, b]| a * b < 0.0)
                .count(),
        )
    });
    assert!(small.0 < medium.0 && medium.0 < large.0 && small.1 > medium.1 && medium.1 > large.1);
}

#[test]
fn a_sound_comes_from_its_side_at_the_same_power() {
    let [left, middle, right] = [-0.8, 0.0, 0.8]
        .map(|pan| alone(Sound("fire"), pan, &mut Mixer::default()).map(|side| energy(&side)));
    assert!(left[0] > 20.0 * left[1] && right[1] > 20.0 * right[0]);
    assert!(((left[0] + left[1]) / (middle[0] + middle[1]) - 1.0).abs() < 0.05);
}

#[test]
fn each_volume_silences_its_own_sounds_only() {
    let heard = |silence: fn(&mut deflection_store::Volumes)| {
        [Sound("fire"), Sound("ping"), Sound("low_beat")].map(|sound| {
            let mut mixer = Mixer::default();
            silence(&mut mixer.volumes);
            peak(&alone(sound, 0.0, &mut mixer)[0]) > 0.0
        })
    };
    assert_eq!(heard(|volumes| volumes.effects = 0), [false, true, true]);
    assert_eq!(heard(|volumes| volumes.warnings = 0), [true, false, true]);
    assert_eq!(heard(|volumes| volumes.heartbeat = 0), [true, true, false]);
    assert_eq!(heard(|volumes| volumes.master = 0), [false; 3]);
}

#[test]
fn with_no_device_sounds_do_not_pile_up_and_all_at_once_they_do_not_clip() {
    let mixer = SharedMixer::default();
    mixer.lock().volumes.master = 100;
    (0..10_000).for_each(|_| mixer.lock().play(Sound("large_explosion"), -1.0));
    assert_eq!(mixer.lock().voices(), MOST_VOICES);
    let mut samples = vec![0.0; RATE as usize];
    mixer.fill(&mut samples, RATE);
    assert!((0.8..0.95).contains(&peak(&samples)));
}

#[test]
fn every_sound_that_is_named_exists_and_only_a_held_one_goes_on_for_ever() {
    let mut once = vec![
        Sound::INCOMING,
        Sound::SIGNAL,
        Sound::LAUNCH_SIGNAL,
        Sound::HIGH_BEAT,
        Sound::LOW_BEAT,
        Sound::EXTRA_SHIP,
        Sound::MENU,
        Sound::DODGE,
        Sound::GRAZE,
        Sound::BAIT,
        Sound::SHIP_HIT,
        Sound::SECTOR,
        Sound::BOSS,
        Sound::JOB_DONE,
        Sound::JOB_FAILED,
        Sound::SALVAGE,
        Sound::CAPTURE,
        Sound::FITTED,
        Sound::BEAM,
        Sound::DEFLECT,
        Sound::ENEMY_HIT,
        Sound::ARMOUR_HIT,
        Sound::ARMOUR_OPENS,
        Sound::SIGHTED,
        Sound::LOST_SIGHT,
        Sound::KICK,
        Sound::OVERHEAT,
        Sound::SHIELD_UP,
        Sound::LOW_HULL,
        Sound::CHAIN,
        Sound::DRUM,
        Sound::HORN,
        Sound::PAD,
        Sound::BELL,
        Sound::BASS,
        Sound::PLUCK,
        Sound::HAT,
    ];
    let mut held = Vec::new();
    for it in LOOKS.values().map(|look| &look.sounds) {
        once.extend(
            [&it.appears, &it.leaves, &it.destroyed, &it.ping]
                .into_iter()
                .filter_map(Sound::named),
        );
        held.extend([&it.held, &it.engine].into_iter().filter_map(Sound::named));
    }
    for (sounds, ends) in [(once, true), (held, false)] {
        assert!(!sounds.is_empty());
        for sound in sounds {
            let (_, tones) = sound.find().unwrap_or_else(|| panic!("no {sound:?}"));
            assert!(
                tones.iter().all(|tone| tone.seconds.is_some() == ends),
                "{sound:?}"
            );
        }
    }
}

#[test]
fn an_idle_engine_does_not_silence_another_ships() {
    let mut mixer = Mixer::default();
    mixer.hold(Sound("thrust"), 1.0, 0.0);
    mixer.hold(Sound("thrust"), 0.0, 0.0);
    assert!(peak(&render(&mut mixer, 0.5)[0]) > 0.02);
}

#[test]
fn a_component_replaces_a_sound_only_if_it_has_one_and_each_such_sound_names_a_component() {
    let with = |name, key: &str| Sound(name).with(&["armour".to_owned(), key.to_owned()]);
    assert_eq!(with("fire", "railgun"), Sound("fire-railgun"));
    assert_eq!(with("thrust", "railgun"), Sound("thrust"));
    let setup = Setup::standard(Mode::Campaign, 1);
    for (sound, key) in SOUNDS
        .values()
        .flatten()
        .filter_map(|own| own.0.split_once('-'))
    {
        let is_held = |sound: Sound| {
            sound
                .find()
                .unwrap()
                .1
                .iter()
                .all(|tone| tone.seconds.is_none())
        };
        assert!(setup.rules().components.contains_key(key), "{key}");
        assert_eq!(is_held(Sound(sound)), is_held(with(sound, key)), "{key}");
    }
}

#[test]
fn a_state_is_heard_once_as_it_begins_and_not_when_a_picture_opens_in_it() {
    let mut states = States::default();
    let heard = [(1.0, 8), (0.0, 8), (1.0, 2), (1.0, 1)].map(|(shield, hull)| {
        let gear = GearView {
            shield: Some(shield),
            hull,
            full_hull: 8,
            ..Default::default()
        };
        let players = vec![PlayerView {
            gear: Some(gear),
            ..Default::default()
        }];
        states.begun(&Frame {
            players,
            ..Default::default()
        })
    });
    assert_eq!(
        heard,
        [
            vec![],
            vec![],
            vec![Sound::SHIELD_UP, Sound::LOW_HULL],
            vec![]
        ]
    );
}
