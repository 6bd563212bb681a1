//! Brings the list of conflicts up to date with the paths that changed.

use std::ops::Range;

use deflection_host::internal::Space;
use deflection_motion::BodyId;

use super::{TrackedBody, corridors::Corridors};
use crate::{Conflict, Conflicts};

/// Seconds ahead in which bodies are compared. The next decisions usually remove later conflicts.
pub(super) const LOOK_AHEAD: f32 = 3.0;

/// The most that one path adds, which bounds the list when bodies are piled up.
const MAX_CONFLICTS: usize = 32;

/// With fewer changed paths than this, it costs less to compare each with all the others.
const WORTH_CORRIDORS: usize = 12;

/// Replaces the conflicts of every body whose path was refreshed. `tracked` is in order of id.
pub(super) fn compare(tracked: &[&mut TrackedBody], space: &Space, conflicts: &mut Conflicts) {
    let kept = tracked.iter().filter(|body| !body.refreshed);
    let kept: Vec<_> = kept.map(|body| body.id).collect();
    let unchanged = |id: BodyId| kept.binary_search(&id).is_ok();
    let list = &mut conflicts.0;
    list.retain(|conflict| unchanged(conflict.body) && conflict.other.is_none_or(unchanged));

    let is_busy = tracked.len() - kept.len() >= WORTH_CORRIDORS;
    let paths = tracked.iter().map(|body| &*body.forecast);
    let corridors = is_busy.then(|| Corridors::new(space.torus(), paths));
    let mut near = Vec::from_iter((0..tracked.len()).map(|other| (other, 0.0..LOOK_AHEAD)));
    for (index, own) in tracked.iter().enumerate() {
        if !own.refreshed || own.forecast.is_empty() {
            continue;
        }
        if let Some(corridors) = &corridors {
            corridors.search(index, &mut near);
        }
        let impact = own.forecast.impact().filter(|_| own.always_has_path());
        list.extend(impact.map(|impact| Conflict {
            body: own.id,
            other: None,
            time: impact.time,
            position: space.wrap(impact.position),
        }));
        let others = near.iter().map(|(other, times)| (&tracked[*other], times));
        let others = others.filter(|(other, _)| {
            let is_relevant = (own.always_has_path() && other.obstacle)
                || (other.always_has_path() && own.obstacle);
            // A pair of which both changed is left to the lower id.
            is_relevant && (!other.refreshed || own.id < other.id)
        });
        list.extend(
            others
                .filter_map(|(other, times)| pair(own, other, times.clone(), space))
                .take(MAX_CONFLICTS),
        );
    }
    // This sort makes use of the order that the old conflicts are in.
    list.sort_by_key(|conflict| (conflict.body, conflict.other));
}

fn pair<'a>(
    a: &TrackedBody<'a>,
    b: &TrackedBody<'a>,
    times: Range<f32>,
    space: &Space,
) -> Option<Conflict> {
    let (low, high) = if a.id < b.id { (a, b) } else { (b, a) };
    let (ours, theirs) = (&low.forecast, &high.forecast);
    let touch = ours.conflict_within(theirs, space.torus(), 0.0, LOOK_AHEAD, times)?;
    Some(Conflict {
        body: low.id,
        other: Some(high.id),
        time: touch.time,
        position: space.wrap(touch.positions[0]),
    })
}
