//! A stream on the system's default sound device.

use std::{
    sync::{
        Arc, Once,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use cpal::{
    BufferSize, Device, DeviceId, FromSample, Host, SampleFormat, SizedSample, Stream,
    StreamConfig, StreamError, SupportedBufferSize,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::Output;

/// How much sound the device is given at a time. It holds two of these.
pub const PERIOD: Duration = Duration::from_millis(10);

/// A stream that is open.
pub struct Playing {
    _stream: Stream,
    host: Host,
    device: Option<DeviceId>,
    flags: Arc<Flags>,
}

/// What the device's thread and ours tell each other.
#[derive(Default)]
struct Flags {
    has_played: AtomicBool,
    has_failed: AtomicBool,
    is_closing: AtomicBool,
}

impl Output for Playing {
    fn is_lost(&self) -> bool {
        let default = self.host.default_output_device();
        self.flags.has_failed.load(Relaxed)
            || default.and_then(|device| device.id().ok()) != self.device
    }

    fn has_played(&self) -> bool {
        self.flags.has_played.swap(false, Relaxed)
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.flags.is_closing.store(true, Relaxed);
    }
}

/// Starts a stream on the default device, if there is one and it works.
pub fn open(fill: impl Fn(&mut [f32], u32) + Clone + Send + 'static) -> Option<Playing> {
    silence_this_thread();
    let host = cpal::host_from_id(*cpal::available_hosts().first()?).ok()?;
    let device = host.default_output_device()?;
    let usual = device.default_output_config().ok()?;
    let period = (f64::from(usual.sample_rate()) * PERIOD.as_secs_f64()) as u32;
    let period = match *usual.buffer_size() {
        SupportedBufferSize::Range { min, max } => period.min(max).max(min),
        SupportedBufferSize::Unknown => period,
    };
    let build = match usual.sample_format() {
        SampleFormat::I8 => build::<i8, _>,
        SampleFormat::U8 => build::<u8, _>,
        SampleFormat::I16 => build::<i16, _>,
        SampleFormat::U16 => build::<u16, _>,
        SampleFormat::I24 => build::<cpal::I24, _>,
        SampleFormat::I32 => build::<i32, _>,
        SampleFormat::U32 => build::<u32, _>,
        SampleFormat::F64 => build::<f64, _>,
        _ => build::<f32, _>,
    };
    let flags = Arc::<Flags>::default();
    // Late sound is better than none, on a device that refuses a short buffer.
    let sizes = [BufferSize::Fixed(period), BufferSize::Default];
    let stream = sizes.into_iter().find_map(|buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..usual.config()
        };
        build(&device, &config, fill.clone(), flags.clone())
    })?;
    stream.play().ok()?;
    Some(Playing {
        _stream: stream,
        device: device.id().ok(),
        host,
        flags,
    })
}

/// ALSA would print several lines for every attempt that fails.
fn silence_this_thread() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

fn build<T: SizedSample + FromSample<f32>, F: Fn(&mut [f32], u32) + Send + 'static>(
    device: &Device,
    config: &StreamConfig,
    fill: F,
    flags: Arc<Flags>,
) -> Option<Stream> {
    let (rate, channels) = (config.sample_rate, usize::from(config.channels.max(1)));
    let mut stereo = Vec::new();
    let on_error = on_error(flags.clone());
    let silence = Once::new();
    let write = move |samples: &mut [T], _: &_| {
        silence.call_once(silence_this_thread);
        stereo.resize(samples.len() / channels, [0.0; 2]);
        fill(stereo.as_flattened_mut(), rate);
        spread(&stereo, samples, channels);
        flags.has_played.store(true, Relaxed);
    };
    device
        .build_output_stream(config, write, on_error, None)
        .ok()
}

/// Copies stereo frames to a device's. A lone channel gets both sides, and any channel past the
/// second gets silence.
pub fn spread<T: SizedSample + FromSample<f32>>(
    stereo: &[[f32; 2]],
    samples: &mut [T],
    channels: usize,
) {
    samples.fill(T::EQUILIBRIUM);
    for (frame, sides) in samples.chunks_mut(channels).zip(stereo) {
        match frame {
            [left, right, ..] => [*left, *right] = sides.map(T::from_sample),
            only => only.fill(T::from_sample(sides[0].midpoint(sides[1]))),
        }
    }
}

fn on_error(flags: Arc<Flags>) -> impl FnMut(StreamError) + Send {
    let mut errors_while_closing = 0;
    move |error| {
        if matches!(error, StreamError::BufferUnderrun) {
            return;
        }
        flags.has_failed.store(true, Relaxed);
        // On ALSA, cpal tries again at once, which would spin. A write that fails it tries for
        // ever, even once the stream is dropped, and the only way out is to end its thread.
        if cfg!(target_os = "linux") {
            std::thread::sleep(Duration::from_millis(50));
            errors_while_closing += u32::from(flags.is_closing.load(Relaxed));
            if errors_while_closing > 20 {
                std::panic::resume_unwind(Box::new(error));
            }
        }
    }
}
