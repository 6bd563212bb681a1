//! Fits stereo sound to a device's rate, channels and kind of sample.

use bevy::math::Vec2;
use cpal::{FromSample, Sample};

use crate::SAMPLE_RATE;

/// Frames made at a time: 1.5 ms, which is the delay that this adds.
pub const BLOCK: usize = 64;

/// Takes samples from `fill` as a device needs them.
pub struct Converter<F> {
    fill: F,
    channels: usize,
    block: [[f32; 2]; BLOCK],
    next: usize,
    /// The two frames that the device's next lies between, and how far along it lies.
    between: [Vec2; 2],
    along: f32,
    /// Our frames for each of the device's.
    step: f32,
}

impl<F: FnMut(&mut [f32])> Converter<F> {
    /// For a device with this many frames a second, and channels in each.
    pub fn new(fill: F, rate: u32, channels: u16) -> Self {
        Self {
            fill,
            channels: channels.max(1).into(),
            block: [[0.0; 2]; BLOCK],
            next: 0,
            between: [Vec2::ZERO; 2],
            along: 0.0,
            step: SAMPLE_RATE as f32 / rate.max(1) as f32,
        }
    }

    /// Fills a device's buffer. One channel gets both sides, and any past the second get silence.
    pub fn write<T: Sample + FromSample<f32>>(&mut self, samples: &mut [T]) {
        samples.fill(T::EQUILIBRIUM);
        for frame in samples.chunks_mut(self.channels) {
            let sides = self.frame();
            match frame {
                [left, right, ..] => [*left, *right] = sides.to_array().map(T::from_sample),
                only => only.fill(T::from_sample(sides.element_sum() / 2.0)),
            }
        }
    }

    fn frame(&mut self) -> Vec2 {
        self.along += self.step;
        while self.along >= 1.0 {
            if self.next == 0 {
                (self.fill)(self.block.as_flattened_mut());
            }
            self.between = [self.between[1], self.block[self.next].into()];
            self.next = (self.next + 1) % BLOCK;
            self.along -= 1.0;
        }
        self.between[0].lerp(self.between[1], self.along)
    }
}
