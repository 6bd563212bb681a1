//! The list of challenges, and each one's briefing.

use std::sync::LazyLock;

use bevy::prelude::*;
use deflection_game::{Setup, scenario::Goal};

use super::{
    Screen, add,
    menu::{HEADING, Ui},
};
use crate::{
    assets::{CHALLENGES, RULES},
    draw::palette,
    input::Nav,
    play::{Plan, Play},
    store::Scores,
};

static GOALS: LazyLock<Vec<Goal>> = LazyLock::new(|| {
    let goal = |source: &_| Setup::load(&RULES, *source, None).ok()?.scenario.goal;
    CHALLENGES
        .iter()
        .map(|source| goal(source).unwrap_or_default())
        .collect()
});

pub fn plugin(app: &mut App) {
    add(app, Screen::Challenges, list);
    add(app, Screen::Briefing, briefing);
}

fn list(mut ui: Ui, scores: Res<Scores>) {
    let mut menu = ui.menu();
    for (index, (source, goal)) in CHALLENGES.iter().zip(&*GOALS).enumerate() {
        let done = if scores.challenges.contains(source.name) {
            "Done"
        } else {
            ""
        };
        let note = goal.brief.first().map_or("", String::as_str);
        if menu.item(
            &format!("{:>2}  {:<20} {done:<4}", index + 1, goal.title),
            note,
        ) {
            ui.start(Plan::Challenge(index));
        }
    }
    ui.page("Challenges", menu);
}

fn briefing(mut ui: Ui, play: NonSend<Play>) {
    if let Some(goal) = play
        .seat()
        .and_then(|seat| seat.setup.scenario.goal.as_ref())
    {
        ui.heading(&goal.title);
        let mut y = HEADING - 66.0;
        for (line, pen) in goal.brief.iter().zip(
            [palette::CHOSEN]
                .into_iter()
                .chain([palette::TEXT].into_iter().cycle()),
        ) {
            y = ui.canvas.paragraph(y, 13.0, pen.thin(), line) - 10.0;
        }
    }
    ui.hints(&[(Nav::Confirm, "begin"), (Nav::Back, "title")], "");
    match ui.nav() {
        Some(Nav::Confirm) => ui.screens.reset(Screen::Playing),
        Some(Nav::Back) => ui.start(Plan::Attract),
        _ => {}
    }
}
