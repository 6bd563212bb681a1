//! Brings the list of conflicts up to date with the paths that changed.

use deflection_physics::{BodyId, Torus};

use super::Member;
use crate::{Conflict, Conflicts};

/// Seconds ahead in which bodies are compared. Later conflicts seldom outlive the next decisions.
const LOOK_AHEAD: f32 = 3.0;

/// The most that one path adds, which bounds the list when bodies are piled up.
const MOST: usize = 32;

/// `members` are in order of id.
pub(super) fn compare(members: &[&mut Member], torus: Torus, conflicts: &mut Conflicts) {
    let unchanged = |id: BodyId| {
        let found = members.binary_search_by_key(&id, |member| member.id);
        found.is_ok_and(|index| !members[index].refreshed)
    };
    let list = &mut conflicts.0;
    list.retain(|conflict| unchanged(conflict.body) && conflict.other.is_none_or(unchanged));

    for own in members {
        if !own.refreshed || own.forecast.is_empty() {
            continue;
        }
        let impact = own.forecast.impact().filter(|_| own.looks_ahead());
        list.extend(impact.map(|impact| Conflict {
            body: own.id,
            other: None,
            time: impact.time,
            position: torus.wrap(impact.position),
        }));
        let others = members.iter().filter(|other| {
            let minded =
                (own.looks_ahead() && other.obstacle) || (other.looks_ahead() && own.obstacle);
            // A pair of which both changed is left to the lower id.
            minded && (!other.refreshed || own.id < other.id)
        });
        list.extend(
            others
                .filter_map(|other| pair(own, other, torus))
                .take(MOST),
        );
    }
    list.sort_unstable_by_key(|conflict| (conflict.body, conflict.other));
}

fn pair(a: &Member, b: &Member, torus: Torus) -> Option<Conflict> {
    let (low, high) = if a.id < b.id { (a, b) } else { (b, a) };
    let (ours, theirs) = (&low.forecast, &high.forecast);
    let touch = ours.conflict_within(theirs, torus, 0.0, LOOK_AHEAD)?;
    Some(Conflict {
        body: low.id,
        other: Some(high.id),
        time: touch.time,
        position: torus.wrap(touch.positions[0]),
    })
}
