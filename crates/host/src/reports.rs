//! Gives each observer's reports to its tracker, at the times when they were true.

use bevy::prelude::*;
use deflection_motion::{Observation, Tracker};

use crate::space::Space;

/// The share of each clock's misfit that is kept from one report to the next.
const FADE: f32 = 0.9;

/// Chooses the clock that an observer's reports are timed by.
///
/// A report that is made in `Update` may be of a body that moves in fixed steps, or of one that moves once a
/// frame. By the wrong clock its course would seem to stutter, so it goes by the clock which that course fits.
#[derive(Component, Default)]
pub(crate) struct Timing {
    by_frame: bool,
    /// The seconds on each clock, the steps' and then the frames', at the last step.
    now: [f64; 2],
    /// The frames' clock when the waiting report was made.
    made: Option<f64>,
    /// The last report's position, its time on each clock, and the velocity that each gave.
    last: Option<(Vec3, [f64; 2], [Vec3; 2])>,
    /// How much those velocities have lately jumped about.
    misfits: [f32; 2],
}

impl Timing {
    /// Takes in a report's position and times, and says whether the other clock is now the better.
    fn prefers_other(&mut self, position: Vec3, times: [f64; 2]) -> bool {
        let mut velocities = [Vec3::NAN; 2];
        if let Some((before, then, earlier)) = self.last {
            velocities =
                [0, 1].map(|clock| (position - before) / (times[clock] - then[clock]) as f32);
            let jumps = [0, 1].map(|clock| velocities[clock].distance(earlier[clock]));
            if times[1] <= then[1] {
                // Two reports in one frame were made in its steps.
                self.misfits = [0.0, f32::MAX];
            } else if jumps.iter().all(|jump| jump.is_finite()) {
                // Rounding alone must not decide it.
                let least = 1e-3 * velocities[0].length();
                self.misfits =
                    [0, 1].map(|clock| FADE * self.misfits[clock] + jumps[clock].max(least));
            }
        }
        self.last = Some((position, times, velocities));
        let own = usize::from(self.by_frame);
        self.misfits[1 - own] < 0.5 * self.misfits[own]
    }
}

/// Notes the frame in which each report was made.
pub(crate) fn stamp(
    frames: Option<Res<Time<Virtual>>>,
    mut observers: Populated<&mut Timing, Changed<Observation>>,
) {
    for mut timing in &mut observers {
        timing.made = frames.as_ref().map(|time| time.elapsed_secs_f64());
    }
}

/// Moves each tracker's clock on, and gives it any new report.
pub(crate) fn filter(
    mut commands: Commands,
    space: Space,
    frames: Option<Res<Time<Virtual>>>,
    mut observers: Populated<(
        Entity,
        &mut Tracker,
        Option<&mut Observation>,
        Option<&mut Timing>,
    )>,
) {
    let step = space.step().seconds;
    let frame = frames.map_or(0.0, |time| time.elapsed_secs_f64() - time.delta_secs_f64());
    for (entity, mut tracker, observation, timing) in &mut observers {
        let mut report = observation
            .and_then(|mut observation| observation.bypass_change_detection().take_new());
        let mut seconds = step;
        if let Some(mut timing) = timing {
            let before = timing.now;
            timing.now = [before[0] + f64::from(step), frame];
            let made = timing.made.take().unwrap_or(frame);
            if let Some(report) = report {
                let times = [timing.now[0], made].map(|time| time - f64::from(report.age()));
                if timing.prefers_other(report.position(), times) {
                    (timing.by_frame, *tracker) = (!timing.by_frame, default());
                }
            }
            if timing.by_frame {
                seconds = (frame - before[1]) as f32;
                report = report.map(|report| report.with_age(report.age() + (frame - made) as f32));
            }
        } else if !space.has_our_physics() {
            commands.entity(entity).try_insert(Timing::default());
        }
        tracker.advance(seconds);
        if let Some(report) = report {
            tracker.observe(&report.in_plane(space.plane()), space.torus());
        }
    }
}
