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

fn briefing(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>) {
    if let Some(goal) = game
        .player()
        .and_then(|player| player.setup.scenario.goal.as_ref())
    {
        ui.heading(&goal.title);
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
    if ui.shortcut(Shortcut::Nav(Nav::Confirm), "Begin") {
        navigator.go_to(Screen::Playing);
    }
    if ui.shortcut(Shortcut::Nav(Nav::Back), "Main menu") {
        navigator.leave_game();
    }
}
