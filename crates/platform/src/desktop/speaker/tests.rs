//! The speaker, on simulated devices.

use std::cell::Cell;

use super::{convert::Converter, *};
use crate::SAMPLE_RATE;

/// A system's sound devices, by number.
#[derive(Default)]
struct System {
    default: Cell<Option<u8>>,
    is_stalled: Cell<bool>,
    attempts: Cell<u32>,
}

struct Simulated<'a>(&'a System, u8);

impl Output for Simulated<'_> {
    fn is_lost(&self) -> bool {
        self.0.default.get() != Some(self.1)
    }

    fn has_played(&self) -> bool {
        !self.0.is_stalled.get()
    }
}

#[test]
fn sound_follows_the_default_device_and_waits_calmly_while_there_is_none() {
    let system = System::default();
    let mut keeper = Keeper::new(|| {
        system.attempts.update(|count| count + 1);
        Some(Simulated(&system, system.default.get()?))
    });
    // The device that plays after these seconds, and how often one was asked for in them.
    let mut after = |default, is_stalled, seconds| {
        system.default.set(default);
        system.is_stalled.set(is_stalled);
        let mut passed = Duration::ZERO;
        while passed < Duration::from_secs(seconds) {
            passed += keeper.check();
        }
        let device = keeper.output.as_ref().map(|output| output.1);
        (device, system.attempts.take())
    };
    assert_eq!(after(Some(1), false, 60), (Some(1), 1));
    assert_eq!(after(Some(2), false, 1), (Some(2), 1));
    let (device, attempts) = after(None, false, 60);
    assert!(device.is_none() && (25..40).contains(&attempts));
    assert_eq!(after(Some(1), false, 3), (Some(1), 1));
    assert_eq!(after(Some(1), true, 4), (Some(1), 1));
}

/// A second of a 441 Hz tone on the right side only, as a device gets it.
fn tone(rate: u32, channels: u16) -> Vec<i16> {
    let mut frames = 0;
    let fill = move |samples: &mut [f32]| {
        for pair in samples.as_chunks_mut().0 {
            *pair = [0.0, if frames % 100 < 50 { 0.5 } else { -0.5 }];
            frames += 1;
        }
    };
    let mut converter = Converter::new(fill, rate, channels);
    let mut samples = vec![1; rate as usize * usize::from(channels)];
    for buffer in samples.chunks_mut(37 * usize::from(channels)) {
        converter.write(buffer);
    }
    samples
}

#[test]
fn a_tone_on_the_right_keeps_its_pitch_and_is_heard_on_any_device() {
    for rate in [8_000, 44_100, 48_000, 192_000] {
        for channels in [1, 2, 6] {
            let samples = tone(rate, channels);
            for channel in 0..channels {
                let own = samples.iter().skip(channel.into()).step_by(channels.into());
                let own: Vec<_> = own.collect();
                let falls = own.array_windows().filter(|[a, b]| **a > 0 && **b <= 0);
                match channel == 1 || channels == 1 {
                    true => assert_eq!(falls.count(), 441, "{rate} {channels}"),
                    false => assert!(own.iter().all(|sample| **sample == 0)),
                }
            }
        }
    }
}

#[test]
fn the_buffers_hold_under_25_ms() {
    let block = Duration::from_secs(1) * convert::BLOCK as u32 / SAMPLE_RATE;
    assert!(2 * device::PERIOD + block < Duration::from_millis(25));
}
