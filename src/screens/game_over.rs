//! The end of a game or a challenge.

use bevy::prelude::*;
use deflection_game::{assets::CHALLENGES, frame::Outcome};

use super::{AddScreen, Backdrop, Navigator, Screen, WatchReplay};
use crate::{
    canvas::palette,
    input::Nav,
    play::{CurrentGame, GameKind, Results},
    ui::{Shortcut, TextStyle, Ui},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::GameOver, Backdrop::DIALOG, (summary, menu).chain());
}

/// "Player 1: " and the like, or nothing in a game for one.
pub(super) fn whose(results: &Results, player: usize) -> String {
    match results.0.len() {
        0 | 1 => String::new(),
        _ => format!("Player {}: ", player + 1),
    }
}

fn summary(mut ui: Ui, game: NonSend<CurrentGame>, results: Res<Results>) {
    let heading = match results.outcome() {
        Some(Outcome::Won) => "Well flown",
        Some(Outcome::OutOfTime) => "Out of time",
        Some(Outcome::Lost) => "Ship lost",
        None => "Game over",
    };
    ui.title(TextStyle::new(44.0, palette::TEXT.wide(3.0)), heading);
    if results.outcome().is_some() {
        return;
    }
    let unranked = game.unranked.filter(|_| game.kind.board().is_some());
    for (player, result) in results.0.iter().enumerate() {
        let rank = match (result.place, unranked) {
            (Some(place), _) => format!(" · rank {}", place + 1),
            (None, Some(why)) => format!(" · unranked: {why}"),
            (None, None) => String::new(),
        };
        let line = format!("{}{} points{rank}", whose(&results, player), result.score);
        ui.title(TextStyle::RESULT, &line);
        if result.shares.len() > 1 {
            let shares = (1..)
                .zip(&result.shares)
                .map(|(number, score)| format!("Player {number}: {score}"));
            ui.title(TextStyle::PLAIN, &shares.collect::<Vec<_>>().join(" · "));
        }
    }
}

fn menu(
    mut ui: Ui,
    mut navigator: Navigator,
    game: NonSend<CurrentGame>,
    results: Res<Results>,
    mut watch: MessageWriter<WatchReplay>,
) {
    let wants_retry = ui.shortcut(Shortcut::Retry, "Play again");
    let is_challenge = matches!(game.kind, GameKind::Challenge(_));
    let way_back = if is_challenge {
        "Challenges"
    } else {
        "Main menu"
    };
    let goes_back = ui.shortcut(Shortcut::Nav(Nav::Back), way_back);
    if let (GameKind::Challenge(index), Some(Outcome::Won)) = (&game.kind, results.outcome())
        && index + 1 < CHALLENGES.len()
        && ui.button("Next challenge", "")
    {
        navigator.start(GameKind::Challenge(index + 1));
    }
    if ui.button("Play again", "") || wants_retry {
        navigator.retry(&game);
    }
    let is_team = results.0.iter().any(|result| result.shares.len() > 1);
    let debrief = if is_team {
        "What hit the last ship"
    } else {
        "What hit me"
    };
    if game.has_lost_a_ship() && ui.button(debrief, "") {
        navigator.go_to(Screen::Debrief);
    }
    for (player, result) in results.0.iter().enumerate() {
        if ui.button(&format!("{}watch the replay", whose(&results, player)), "") {
            watch.write(WatchReplay(result.replay.clone()));
        }
    }
    if game.kind.board().is_some() && ui.button("Scores", "") {
        navigator.open(Screen::Scores);
    }
    if is_challenge && (ui.button("Challenges", "") || goes_back) {
        navigator.leave_challenge();
    }
    if ui.button("Main menu", "") || (goes_back && !is_challenge) {
        navigator.leave_game();
    }
}
