//! The list of challenges, and each one's briefing.

use std::sync::LazyLock;

use bevy::prelude::*;
use deflection_game::{Setup, assets::CHALLENGES, scenario::Challenge};

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    canvas::palette,
    input::Nav,
    play::{CurrentGame, GameKind},
    store::Scores,
    ui::{Shortcut, TextStyle, Ui},
};

static GOALS: LazyLock<Vec<Challenge>> = LazyLock::new(|| {
    let goal = |source: &_| Setup::load(*source, None).ok()?.scenario.goal;
    CHALLENGES
        .iter()
        .map(|source| goal(source).unwrap_or_default())
        .collect()
});

/// A title of more letters than this scrolls with the brief, since a heading does not.
const LONGEST_HEADING: usize = 48;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Challenges, Backdrop::PAGE, list)
        .add_screen(Screen::Briefing, Backdrop::DIALOG, briefing);
}

fn list(mut ui: Ui, mut navigator: Navigator, scores: Res<Scores>) {
    ui.heading("Challenges");
    for (index, (source, goal)) in CHALLENGES.iter().zip(&*GOALS).enumerate() {
        let done = if scores.challenges.contains(source.name) {
            "Done"
        } else {
            ""
        };
        let label = format!("{:>2}  {:<17} {done:<4}", index + 1, goal.title);
        if ui.button(&label, goal.brief.first().map_or("", String::as_str)) {
            navigator.start(GameKind::Challenge(index));
        }
    }
    if ui.back() {
        navigator.back();
    }
}

/// The current game's goal, if it has a title or a brief to show.
pub(super) fn briefed_goal(game: &CurrentGame) -> Option<&Challenge> {
    let goal = game.player()?.setup.scenario.goal.as_ref()?;
    let mut texts = goal.brief.iter().chain([&goal.title]);
    texts.any(|text| !text.trim().is_empty()).then_some(goal)
}

fn briefing(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>) {
    if let Some(goal) = briefed_goal(&game) {
        ui.align_top();
        match goal.title.trim().chars().count() {
            0 => {}
            1..=LONGEST_HEADING => ui.heading(&goal.title),
            _ => ui.text(TextStyle::new(17.0, palette::TEXT), &goal.title),
        }
        let mut pen = palette::HIGHLIGHT.thin();
        for paragraph in &goal.brief {
            ui.text(
                TextStyle {
                    pen,
                    ..TextStyle::PLAIN
                },
                paragraph,
            );
            pen = TextStyle::PLAIN.pen;
        }
    }
    let has_begun = game.player().is_some_and(|it| it.frame().tick > 0);
    if ui.shortcut(
        Shortcut::Nav(Nav::Confirm),
        if has_begun { "Resume" } else { "Begin" },
    ) {
        navigator.go_to(Screen::Playing);
    }
    let is_listed = matches!(game.kind, GameKind::Challenge(_));
    let way_out = match (has_begun, is_listed) {
        (true, _) => "Back",
        (false, true) => "Challenges",
        (false, false) => "Main menu",
    };
    if ui.shortcut(Shortcut::Nav(Nav::Back), way_out) {
        match (has_begun, is_listed) {
            (true, _) => navigator.back(),
            (false, true) => navigator.leave_challenge(),
            (false, false) => navigator.leave_game(),
        }
    }
}
