//! The end of a game or a challenge.

use bevy::prelude::*;
use deflection_game::frame::Outcome;

use super::{Screen, Watch, add, menu::Ui};
use crate::{
    assets::CHALLENGES,
    draw::palette,
    input::Nav,
    play::{Outcomes, Plan, Play},
};

pub fn plugin(app: &mut App) {
    add(app, Screen::GameOver, game_over);
}

fn game_over(
    mut ui: Ui,
    play: NonSend<Play>,
    outcomes: Res<Outcomes>,
    mut watch: MessageWriter<Watch>,
) {
    let outcome = outcomes.0.first().and_then(|ending| ending.status.outcome);
    let heading = match outcome {
        Some(Outcome::Won) => "Well flown",
        Some(Outcome::OutOfTime) => "Out of time",
        Some(Outcome::Lost) => "Ship lost",
        None => "Game over",
    };
    ui.canvas
        .centred(230.0, 44.0, palette::TEXT.wide(3.0), heading);
    let whose = |player: usize| {
        if outcomes.0.len() > 1 {
            format!("Player {}: ", player + 1)
        } else {
            String::new()
        }
    };
    for (player, ending) in outcomes.0.iter().enumerate().filter(|_| outcome.is_none()) {
        let standing = match (
            ending.place,
            play.mark.filter(|_| play.plan.board().is_some()),
        ) {
            (Some(place), _) => format!(" · number {} on the table", place + 1),
            (None, Some(mark)) => format!(" · off the table: {mark}"),
            (None, None) => String::new(),
        };
        let line = format!("{}{} points{standing}", whose(player), ending.status.score);
        ui.canvas.centred(
            160.0 - 32.0 * player as f32,
            15.0,
            palette::PATH.wide(1.9),
            &line,
        );
    }

    let mut menu = ui.menu();
    if let (Plan::Challenge(index), Some(Outcome::Won)) = (&play.plan, outcome)
        && index + 1 < CHALLENGES.len()
        && menu.item("Next challenge", "")
    {
        ui.start(Plan::Challenge(index + 1));
    }
    if menu.item("Play again", "") || ui.wants_retry() {
        ui.start(play.plan.clone());
    }
    if play.seat().is_some_and(|seat| !seat.last_loss.is_empty()) && menu.item("What hit me", "") {
        ui.open(Screen::Debrief);
    }
    for (player, ending) in outcomes.0.iter().enumerate() {
        if menu.item(&format!("{}watch the replay", whose(player)), "") {
            watch.write(Watch(ending.replay.clone()));
        }
    }
    if play.plan.board().is_some() && menu.item("Scores", "") {
        ui.open(Screen::Scores);
    }
    if menu.item("Title", "") || ui.nav() == Some(Nav::Back) {
        ui.start(Plan::Attract);
    }
    let retry = format!("{} play again", ui.prompts.retry());
    ui.hints(&[(Nav::Up, "move"), (Nav::Confirm, "choose")], &retry);
    ui.show(menu, 50.0);
}
