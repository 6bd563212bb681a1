//! Chooses which paths are refreshed in this tick.

use deflection_physics::BodyId;

use super::{Member, Space};

/// Beside the batch, this many times its size of obstacles with no true path are given one.
const NEWCOMERS: usize = 8;

/// `members` are in order of id, and `last` is where the last batch ended.
pub(super) fn refresh(members: &mut [&mut Member], space: &Space, last: &mut Option<BodyId>) {
    let batch = space.settings.batch;
    let mut allowance = batch.saturating_mul(NEWCOMERS);
    // Newest first, so that a shot does not queue behind a field of rocks.
    for member in members.iter_mut().rev() {
        let request = member.request(space);
        let changed = member.forecast.controls_changed(&request.pilot);
        if !changed && member.forecast.is_followed(&request) {
            continue;
        }
        member.refreshed = true;
        if changed || member.looks_ahead() {
            member.forecast.restart(&request);
        } else if allowance > 0 {
            allowance -= 1;
            member.forecast.restart(&request);
        } else {
            member.forecast.clear();
        }
    }

    let next = members.partition_point(|member| Some(member.id) <= *last);
    for turn in 0..batch.min(members.len()) {
        let member = &mut members[(next + turn) % members.len()];
        let request = member.request(space);
        member.forecast.refresh(&request);
        member.refreshed = true;
        *last = Some(member.id);
    }
    // A path that is drawn would be seen to shrink and jump if it waited. Carrying one on by a tick
    // costs a single step, and its conflicts can wait for its turn.
    for member in members {
        if member.navigator.is_none() && member.looks_ahead() {
            let request = member.request(space);
            member.forecast.refresh(&request);
        }
    }
}
