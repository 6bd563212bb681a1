//! `--time-frames`: how long real frames take, from the start of one to the start of the next.

use std::time::Duration;

use bevy::{prelude::*, window::PresentMode};
use deflection_platform::print_error;

/// The first frames compile shaders, and are left out.
const WARM_UP: Duration = Duration::from_secs(3);
const SIXTIETH: Duration = Duration::from_micros(16_667);

/// Times frames for this long, says how they were, and quits.
pub fn plugin(length: Duration) -> impl Plugin {
    let measure = move |time: Res<Time<Real>>,
                        mut window: Single<&mut Window>,
                        mut times: Local<Vec<Duration>>,
                        mut exits: MessageWriter<AppExit>| {
        // Waiting for the display would hide what a frame costs.
        if window.present_mode != PresentMode::AutoNoVsync {
            window.present_mode = PresentMode::AutoNoVsync;
        }
        if time.elapsed() > WARM_UP {
            times.push(time.delta());
        }
        if time.elapsed() > WARM_UP + length {
            print_error(summary(&mut times));
            exits.write(AppExit::Success);
        }
    };
    move |app: &mut App| {
        app.add_systems(Update, measure);
    }
}

/// A line of statistics about these frame times, of which there must be at least one.
fn summary(times: &mut [Duration]) -> String {
    times.sort_unstable();
    let count = times.len();
    let [median, slow] = [50, 95].map(|percent| times[count * percent / 100].as_secs_f32() * 1e3);
    let quick = 100.0 * times.partition_point(|time| *time < SIXTIETH) as f32 / count as f32;
    format!(
        "{count} frames: median {median:.1} ms, 95th percentile {slow:.1} ms, {quick:.1}% under 16.7 ms"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_has_the_percentiles_and_the_share_that_kept_up() {
        let mut times: Vec<_> = (1..=100).rev().map(Duration::from_millis).collect();
        let expected = "100 frames: median 51.0 ms, 95th percentile 96.0 ms, 16.0% under 16.7 ms";
        assert_eq!(summary(&mut times), expected);
    }
}
