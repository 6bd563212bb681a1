//! Warnings and confirmations, at the top of every screen.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    canvas::{Canvas, palette},
    platform::print_error,
    store::Store,
};

/// The seconds that a warning is shown for. A confirmation has no more than it takes to read: some
/// seconds to notice it, and so many for each letter.
const SHOWN_FOR: f32 = 8.0;
const READING: [f32; 2] = [2.0, 0.05];

#[derive(Resource, Default)]
pub(super) struct Notices {
    /// How much of the top of the canvas the one on screen takes.
    pub height: f32,
    /// Each with whether it is a confirmation.
    waiting: VecDeque<(bool, String)>,
    seconds_shown: f32,
}

/// Shows each of the store's notices in turn, and writes it to the terminal too. Those that have
/// just come go first, since they are about what has just happened.
pub(super) fn show(
    mut notices: ResMut<Notices>,
    mut canvas: ResMut<Canvas>,
    mut store: ResMut<Store>,
    time: Res<Time>,
) {
    // A confirmation is stale once there is another.
    if !store.confirmations.is_empty() {
        notices
            .waiting
            .retain(|(is_confirmation, _)| !is_confirmation);
    }
    let mut fresh = 0;
    let warnings = std::mem::take(&mut store.warnings)
        .into_iter()
        .map(|it| ("warning: ", it));
    let confirmations = std::mem::take(&mut store.confirmations)
        .into_iter()
        .map(|it| ("", it));
    for (prefix, notice) in confirmations.chain(warnings) {
        if notices.waiting.iter().all(|it| it.1 != notice) {
            print_error(format_args!("{prefix}{notice}"));
            notices.waiting.insert(fresh, (prefix.is_empty(), notice));
            (fresh, notices.seconds_shown) = (fresh + 1, 0.0);
        }
    }
    let Some((is_confirmation, notice)) = notices.waiting.front() else {
        return notices.height = 0.0;
    };
    let lasts = match is_confirmation {
        true => SHOWN_FOR.min(READING[0] + READING[1] * notice.len() as f32),
        false => SHOWN_FOR,
    };
    let notice = match notices.waiting.len() - 1 {
        0 => notice.clone(),
        more => format!("{notice} ({more} more to come)"),
    };
    let top = canvas.half.y - 18.0;
    notices.height = top - canvas.paragraph(top, 10.0, palette::HIGHLIGHT.thin(), &notice);
    notices.seconds_shown += time.delta_secs();
    if notices.seconds_shown > lasts {
        notices.seconds_shown = 0.0;
        notices.waiting.pop_front();
    }
}
