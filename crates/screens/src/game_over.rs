//! The end of a game or a challenge.

use bevy::prelude::*;
use deflection_canvas::palette;
use deflection_draw::ShownMode;
use deflection_game::{assets::CHALLENGES, frame::Outcome};
use deflection_input::Nav;
use deflection_platform::{IS_BROWSER, copy_text};
use deflection_play::{CurrentGame, GameKind, Online, Results, Tally, medals::Par};
use deflection_store::{Board, Store, Unranked};
use deflection_ui::{Shortcut, TextStyle, Ui};

use crate::{
    challenges::{medal_pen, medal_words, par_words},
    daily_line::daily_line,
    debrief,
    fixed_keys::{RETRY, TRY},
    navigation::{AddScreen, Backdrop, Navigator, Screen},
    online,
    viewer::WatchReplay,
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

fn summary(mut ui: Ui, game: NonSend<CurrentGame>, results: Res<Results>, mode: Res<ShownMode>) {
    let heading = match results.outcome() {
        Some(Outcome::Won) => "Well flown",
        Some(Outcome::OutOfTime) => "Out of time",
        Some(Outcome::Lost) => "Ship lost",
        None => "Game over",
    };
    ui.title(TextStyle::new(44.0, palette::TEXT.wide(3.0)), heading);
    match (results.outcome(), &game.kind) {
        (Some(Outcome::Won), GameKind::Challenge(index)) => medal(&mut ui, &game, Par::of(*index)),
        (Some(_), _) => {}
        (None, _) => points(&mut ui, &game, &results),
    }
    for (number, player) in game.games.iter().enumerate() {
        let whose = whose(&results, number);
        match (results.outcome(), game.games.len()) {
            (Some(Outcome::Won), _) => continue,
            (_, 1) => ui.figures(&figures(&player.tally)),
            _ => {
                let figures = figures(&player.tally).map(|(value, name)| format!("{name} {value}"));
                ui.title(TextStyle::QUIET, &format!("{whose}{}", figures.join(" · ")));
            }
        }
        if let Some(cause) = debrief::cause(&player.last_loss, *mode) {
            let style = TextStyle::new(11.0, palette::DANGER.thin());
            ui.title(style, &format!("{whose}Destroyed by {cause}"));
        }
    }
}

/// What the ships did, each with its name.
fn figures(tally: &Tally) -> [(String, &'static str); 4] {
    let accuracy = tally
        .accuracy()
        .map_or("-".to_owned(), |it| format!("{it}%"));
    [
        (accuracy, "Accuracy"),
        (tally.dodges.to_string(), "Dodges"),
        (tally.grazes.to_string(), "Grazes"),
        (tally.baits.to_string(), "Baits"),
    ]
}

/// The medal for a challenge that has just been won, and how that compares.
fn medal(ui: &mut Ui, game: &CurrentGame, par: Par) {
    let Some(win) = game.active().and_then(|it| it.tally.win) else {
        return;
    };
    if game.unranked == Some(Unranked::Cheats) {
        return ui.title(TextStyle::RESULT, "No medal: cheats");
    }
    let (medal, seconds) = (par.medal(win), par.seconds(win));
    ui.title(
        TextStyle::new(26.0, medal_pen(medal).wide(2.4)),
        &medal_words(medal),
    );
    let comparison = match game.record_to_beat.map(|it| par.seconds(it)) {
        Some(best) if seconds < best => format!(" · new best, by {:.1}", best - seconds),
        Some(best) => format!(" · your best is {best:.1}"),
        None => String::new(),
    };
    ui.title(TextStyle::RESULT, &(par.words(seconds) + &comparison));
    ui.title(TextStyle::QUIET, &par_words(par));
}

/// Each player's score, and how it ranks.
pub(super) fn points(ui: &mut Ui, game: &CurrentGame, results: &Results) {
    let unranked = game.unranked.filter(|_| game.kind.board().is_some());
    let level = game.table().map_or(String::new(), |it| match it.board {
        Board::Daily => " of the daily games".to_owned(),
        Board::DailyRun => " of the daily runs".to_owned(),
        _ if it.players > 1 => format!(" for {} players on {}", it.players, it.difficulty),
        _ => format!(" on {}", it.difficulty),
    });
    for (player, result) in results.0.iter().enumerate() {
        let rank = match (result.place, unranked) {
            (Some(0), _) if game.score_to_beat.is_some() => format!(" · new best{level}"),
            (Some(place), _) => format!(" · rank {}{level}", place + 1),
            (None, Some(why)) => format!(" · unranked: {why}"),
            (None, None) => {
                (game.score_to_beat).map_or(String::new(), |it| format!(" · best {it}{level}"))
            }
        };
        let line = format!("{}{} points{rank}", whose(results, player), result.score);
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
    mut online: NonSendMut<Online>,
    results: Res<Results>,
    mut store: ResMut<Store>,
    mut watch: MessageWriter<WatchReplay>,
) {
    let is_challenge = matches!(game.kind, GameKind::Challenge(_));
    let way_back = if is_challenge {
        "Challenges"
    } else {
        "Main menu"
    };
    if let (GameKind::Challenge(index), Some(Outcome::Won)) = (&game.kind, results.outcome())
        && index + 1 < CHALLENGES.len()
        && ui.button("Next challenge", "")
    {
        navigator.start(GameKind::Challenge(index + 1));
    }
    offer_again(&mut ui, &mut navigator, &game, &mut online, "Play again");
    offer_copy(&mut ui, &game, &mut store);
    offer_last_loss(&mut ui, &mut navigator, &game, &results);
    offer_records(&mut ui, &mut navigator, &game, &results, &mut watch);
    let goes_back = ui.shortcut(Shortcut::Nav(Nav::Back), way_back);
    if is_challenge && (ui.button("Challenges", "") || goes_back) {
        navigator.leave_challenge();
    }
    if ui.button("Main menu", "") || (goes_back && !is_challenge) {
        navigator.leave_game();
    }
}

/// The row and the key that start the same game again. Online, they ask for that.
pub(super) fn offer_again(
    ui: &mut Ui,
    navigator: &mut Navigator,
    game: &CurrentGame,
    online: &mut Online,
    label: &str,
) {
    if !IS_BROWSER && game.is_online() {
        return online::offer_rematch(ui, online, label);
    }
    let wants_retry = ui.shortcut(RETRY, label);
    if ui.button(label, "") || wants_retry {
        navigator.retry(game);
    }
}

/// The ways back to the loss of the last ship, if one was lost.
pub(super) fn offer_last_loss(
    ui: &mut Ui,
    navigator: &mut Navigator,
    game: &CurrentGame,
    results: &Results,
) {
    if !game.has_lost_a_ship() {
        return;
    }
    if !game.is_online() {
        let wants_practice = ui.shortcut(TRY, "Try that again");
        let note = "Practise from three seconds before the hit.";
        if ui.button("Try that again", note) || wants_practice {
            navigator.try_again(game);
        }
    }
    let is_team = results.0.iter().any(|result| result.shares.len() > 1);
    let debrief = if is_team {
        "What hit the last ship"
    } else {
        "What hit me"
    };
    if ui.button(debrief, "") {
        navigator.go_to(Screen::Debrief);
    }
}

/// The row that copies a daily game's result, with the way to play the same game.
pub(super) fn offer_copy(ui: &mut Ui, game: &CurrentGame, store: &mut Store) {
    let is_daily = matches!(game.kind.board(), Some(Board::Daily | Board::DailyRun));
    let Some(player) = game.active().filter(|_| is_daily) else {
        return;
    };
    if !ui.button(
        "Copy the result",
        "One line for a friend, who can play the same game.",
    ) {
        return;
    }
    let (frame, scenario) = (player.frame(), &player.setup.scenario);
    let reached = match &frame.run {
        Some(_) if frame.outcome == Some(Outcome::Won) => "and home".to_owned(),
        Some(run) => format!("sector {}", run.sector),
        None => format!("wave {}", frame.wave),
    };
    let unranked = (game.unranked).map_or(String::new(), |why| format!(" ({why})"));
    let result = format!("{} points, {reached}{unranked}", frame.score());
    let line = daily_line(scenario.mode, scenario.seed, &result);
    match copy_text(&line) {
        Ok(()) => store.confirmations.push(format!("Copied: {line}")),
        Err(why) => (store.warnings).push(format!("Cannot use the clipboard ({why}). {line}")),
    }
}

/// The ways to the game's replays and to its score table.
pub(super) fn offer_records(
    ui: &mut Ui,
    navigator: &mut Navigator,
    game: &CurrentGame,
    results: &Results,
    watch: &mut MessageWriter<WatchReplay>,
) {
    for (player, result) in results.0.iter().enumerate() {
        if ui.button(&format!("{}watch the replay", whose(results, player)), "") {
            watch.write(WatchReplay(result.replay.clone()));
        }
    }
    if game.kind.board().is_some() && ui.button("Scores", "") {
        navigator.open(Screen::Scores);
    }
}
