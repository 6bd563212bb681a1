//! Chooses which paths are refreshed in this tick.

use deflection_motion::BodyId;

use super::{Environment, TrackedBody};

/// In each tick, up to this many batches' worth of obstacles with no valid path are given one.
const EXTRA_BATCHES: usize = 8;

/// Restarts the paths that no longer hold, and extends one batch. `tracked` is in order of id, and `last` is where the last batch ended.
pub(super) fn refresh(
    tracked: &mut [&mut TrackedBody],
    environment: &Environment,
    last: &mut Option<BodyId>,
) {
    let batch = environment.settings.batch;
    let mut allowance = batch.saturating_mul(EXTRA_BATCHES);
    // Newest first, so that a shot does not queue behind a field of rocks.
    for body in tracked.iter_mut().rev() {
        let request = body.request(environment);
        let changed = body.forecast.controls_changed(&request.body);
        if !changed && body.forecast.is_followed(&request, environment.slack) {
            continue;
        }
        body.refreshed = true;
        if changed || body.always_has_path() {
            body.forecast.restart(&request);
        } else if allowance > 0 {
            allowance -= 1;
            body.forecast.restart(&request);
        } else {
            body.forecast.clear();
        }
    }

    let next = tracked.partition_point(|body| Some(body.id) <= *last);
    for turn in 0..batch.min(tracked.len()) {
        let body = &mut tracked[(next + turn) % tracked.len()];
        let request = body.request(environment);
        body.forecast.refresh(&request);
        body.refreshed = true;
        *last = Some(body.id);
    }
    // A path that is drawn would be seen to shrink and jump if it waited. Extending one by a tick
    // costs a single step, and its conflicts can wait for its turn.
    for body in tracked {
        if body.navigator.is_none() && body.always_has_path() {
            let request = body.request(environment);
            body.forecast.refresh(&request);
        }
    }
}
