//! The list of challenges, and each one's briefing.

use std::sync::LazyLock;

use deflection_canvas::Pen;
use deflection_game::{Setup, assets::CHALLENGES, scenario::Challenge};
use deflection_play::medals::{self, Measure, Medal, Par};
use deflection_store::Scores;

use crate::prelude::*;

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
    for (index, goal) in GOALS.iter().enumerate() {
        let (par, medal) = (Par::of(index), medals::medal(&scores, index));
        let medal = medal.map_or(String::new(), medal_words);
        let unit = match par.by {
            Measure::Engine => "s thrust",
            Measure::Time => "s",
        };
        let best = medals::record(&scores, index).map_or(String::new(), |record| {
            format!("{:>4.1} {unit}", par.seconds(record))
        });
        let standing = if scores.challenges.is_empty() {
            String::new()
        } else {
            format!(" {medal:<10} {best:<13}")
        };
        let label = format!("{:>2}  {:<17}{standing}", index + 1, goal.title);
        if ui.button(&label, goal.brief.first().map_or("", String::as_str)) {
            navigator.start(GameKind::Challenge(index));
        }
    }
    navigator.offer_back(&mut ui);
}

/// A medal's name, after one star for bronze, two for silver or three for gold.
pub(super) fn medal_words(medal: Medal) -> String {
    format!("{:<3} {medal:?}", "*".repeat(medal as usize + 1))
}

/// A medal's colour.
pub(super) fn medal_pen(medal: Medal) -> Pen {
    match medal {
        Medal::Bronze => palette::EXHAUST,
        Medal::Silver => palette::TEXT,
        Medal::Gold => palette::SUN,
    }
}

/// What a challenge's medals ask for.
pub(super) fn par_words(par: Par) -> String {
    let [gold, silver] = [par.gold, par.silver].map(|seconds| par.words(seconds));
    format!("Gold: {gold} · silver: {silver}")
}

fn briefing(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>) {
    if let Some(goal) = game.briefed_goal() {
        ui.align_top();
        match goal.title.trim().chars().count() {
            0 => {}
            1..=LONGEST_HEADING => ui.heading(&goal.title),
            _ => ui.text(TextStyle::new(17.0, palette::TEXT), &goal.title),
        }
        let mut style = TextStyle::PROMPT.sized(TextStyle::PLAIN.size);
        for paragraph in &goal.brief {
            ui.text(style, paragraph);
            style = TextStyle::PLAIN;
        }
    }
    if let GameKind::Challenge(index) = game.kind {
        ui.text(TextStyle::NOTE, &par_words(Par::of(index)));
    }
    let has_begun = game.frame().is_some_and(|frame| frame.tick > 0);
    let way_in = if has_begun { "Resume" } else { "Begin" };
    if ui.shortcut(Shortcut::CONFIRM, way_in) {
        navigator.go_to(Screen::Playing);
    }
    if has_begun {
        navigator.offer_back(&mut ui);
    } else if matches!(game.kind, GameKind::Challenge(_)) {
        if ui.shortcut(Shortcut::BACK, "Challenges") {
            navigator.leave_for(Screen::Challenges);
        }
    } else if ui.shortcut(Shortcut::BACK, "Main menu") {
        navigator.leave_game();
    }
}
