//! Warnings and confirmations, at the top of every screen.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    canvas::{Canvas, palette},
    platform::print_error,
    store::Store,
};

/// The seconds that each is shown for.
const SHOWN_FOR: f32 = 8.0;

#[derive(Resource, Default)]
pub(super) struct Notices {
    /// How much of the top of the canvas the one on screen takes.
    pub height: f32,
    /// Each with whether it is good news.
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
    // News is stale once there is more.
    if !store.news.is_empty() {
        notices.waiting.retain(|(is_news, _)| !is_news);
    }
    let mut fresh = 0;
    let warnings = std::mem::take(&mut store.notices)
        .into_iter()
        .map(|it| ("warning: ", it));
    let news = std::mem::take(&mut store.news)
        .into_iter()
        .map(|it| ("", it));
    for (prefix, notice) in news.chain(warnings) {
        if notices.waiting.iter().all(|it| it.1 != notice) {
            print_error(format_args!("{prefix}{notice}"));
            notices.waiting.insert(fresh, (prefix.is_empty(), notice));
            (fresh, notices.seconds_shown) = (fresh + 1, 0.0);
        }
    }
    let Some((_, notice)) = notices.waiting.front() else {
        return notices.height = 0.0;
    };
    let notice = match notices.waiting.len() - 1 {
        0 => notice.clone(),
        more => format!("{notice} ({more} more to come)"),
    };
    let top = canvas.half.y - 18.0;
    notices.height = top - canvas.paragraph(top, 10.0, palette::HIGHLIGHT.thin(), &notice);
    notices.seconds_shown += time.delta_secs();
    if notices.seconds_shown > SHOWN_FOR {
        notices.seconds_shown = 0.0;
        notices.waiting.pop_front();
    }
}
