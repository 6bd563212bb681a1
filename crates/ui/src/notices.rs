//! Warnings, confirmations and the progress of long work, at the top of every screen.

use std::collections::VecDeque;

use deflection_platform::print_error;
use deflection_store::Store;

use crate::{layout::Layout, prelude::*};

/// The seconds that a warning is shown for. A confirmation has no more than it takes to read: some
/// seconds to notice it, and so many for each letter.
const SHOWN_FOR: f32 = 8.0;
const READING: [f32; 2] = [2.0, 0.05];
/// A notice that has been shown for this long has been seen, and goes when the player moves on.
const SEEN_AFTER: f32 = 2.5;

#[derive(Resource, Default)]
pub(super) struct Notices {
    /// How much of the top of the canvas the one on screen takes.
    pub height: f32,
    /// The notices to show, each with whether it is a confirmation.
    waiting: VecDeque<(bool, String)>,
    seconds_shown: f32,
}

impl Notices {
    fn show_next(&mut self) {
        self.seconds_shown = 0.0;
        self.waiting.pop_front();
    }
}

/// Shows each of the store's notices in turn, and writes it to the terminal too. Those that have
/// just come go first, since they are about what has just happened.
pub(super) fn show(
    mut notices: ResMut<Notices>,
    mut canvas: ResMut<Canvas>,
    mut store: ResMut<Store>,
    layout: Res<Layout>,
    time: Res<Time>,
) {
    let is_known = |new: &String| notices.waiting.iter().any(|(_, known)| known == new);
    let has_news = !(store.warnings.iter().chain(&store.confirmations)).all(is_known);
    if (has_news || !layout.is_on_screen) && notices.seconds_shown > SEEN_AFTER {
        notices.show_next();
    }
    // A confirmation is stale once there is another.
    if !store.confirmations.is_empty() {
        notices
            .waiting
            .retain(|(is_confirmation, _)| !is_confirmation);
    }
    let mut fresh = 0;
    let store = &mut *store;
    let warnings = store.warnings.drain(..).map(|text| ("warning: ", text));
    let confirmations = store.confirmations.drain(..).map(|text| ("", text));
    for (prefix, notice) in confirmations.chain(warnings) {
        if notices.waiting.iter().all(|(_, known)| *known != notice) {
            print_error(format_args!("{prefix}{notice}"));
            notices.waiting.insert(fresh, (prefix.is_empty(), notice));
            (fresh, notices.seconds_shown) = (fresh + 1, 0.0);
        }
    }
    let top = canvas.half.y - 18.0;
    let mut write = |text: &str| top - canvas.paragraph(top, 10.0, palette::HIGHLIGHT.thin(), text);
    if let Some(progress) = store.progress() {
        return notices.height = write(&progress);
    }
    let Some((is_confirmation, notice)) = notices.waiting.front() else {
        return notices.height = 0.0;
    };
    let lasts = if *is_confirmation {
        SHOWN_FOR.min(READING[0] + READING[1] * notice.len() as f32)
    } else {
        SHOWN_FOR
    };
    let notice = match notices.waiting.len() - 1 {
        0 => notice.clone(),
        1 => format!("{notice} (1 more message)"),
        more => format!("{notice} ({more} more messages)"),
    };
    notices.height = write(&notice);
    notices.seconds_shown += time.delta_secs();
    if notices.seconds_shown > lasts {
        notices.show_next();
    }
}
