//! The speaker, on simulated devices.

use std::cell::Cell;

use super::*;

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

#[test]
fn both_sides_are_heard_on_a_device_with_any_number_of_channels() {
    let heard = |channels: usize| {
        let mut samples = vec![1_i16; 2 * channels];
        device::spread(&[[0.0, 0.5], [-0.5, -0.25]], &mut samples, channels);
        samples
    };
    assert_eq!(heard(1), [8192, -12_288]);
    assert_eq!(heard(2), [0, 16_384, -16_384, -8192]);
    assert_eq!(heard(3), [0, 16_384, 0, -16_384, -8192, 0]);
}

#[test]
fn the_buffers_hold_under_25_ms() {
    assert!(2 * device::PERIOD < Duration::from_millis(25));
}
