//! The end of a game or a challenge.

use bevy::ecs::system::SystemParam;
use deflection_game::{assets::CHALLENGES, frame::Outcome};
use deflection_play::{Results, Tally, medals::Par};
use deflection_store::{Board, Unranked};

use crate::{
    challenges::{medal_pen, medal_words, par_words},
    debrief,
    fixed_keys::{RETRY, TRY},
    online,
    prelude::*,
    sharing::daily_line,
    viewer::WatchReplay,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::GameOver, Backdrop::DIALOG, (summary, menu).chain());
}

/// "Player 1: " and the like, or nothing if there is only one of these players.
pub(super) fn whose(players: usize, player: usize) -> String {
    match players {
        0 | 1 => String::new(),
        _ => format!("Player {}: ", player + 1),
    }
}

fn summary(mut ui: Ui, game: NonSend<CurrentGame>, results: Res<Results>, mode: Res<ShownMode>) {
    let heading = match results.outcome() {
        Some(Outcome::Won) => "Well flown",
        Some(Outcome::OutOfTime) => "Out of time",
        Some(Outcome::Lost) => "Ship lost",
        None if game.is_online() && game.is_cut_short => "Game stopped",
        None => "Game over",
    };
    ui.title(TextStyle::new(44.0, palette::TEXT.wide(3.0)), heading);
    match (results.outcome(), &game.kind) {
        (Some(Outcome::Won), GameKind::Challenge(index)) => medal(&mut ui, &game, Par::of(*index)),
        (Some(_), _) => {}
        (None, _) => points(&mut ui, &game, &results),
    }
    for (number, player) in game.games.iter().enumerate() {
        let whose = whose(results.0.len(), number);
        match (results.outcome(), game.games.len()) {
            (Some(Outcome::Won), _) => continue,
            (_, 1) => ui.figures(&figures(&player.tally)),
            _ => {
                let figures = figures(&player.tally).map(|(value, name)| format!("{name} {value}"));
                ui.title(TextStyle::QUIET, &format!("{whose}{}", figures.join(" · ")));
            }
        }
        if let Some(cause) = debrief::cause(&player.last_loss, *mode) {
            let style = TextStyle::WARNING.sized(11.0);
            ui.title(style, &format!("{whose}Destroyed by {cause}"));
        }
    }
}

/// What the ships did, each with its name.
fn figures(tally: &Tally) -> [(String, &'static str); 4] {
    let accuracy = tally
        .accuracy()
        .map_or("-".to_owned(), |percent| format!("{percent}%"));
    [
        (accuracy, "Accuracy"),
        (tally.dodges.to_string(), "Dodges"),
        (tally.grazes.to_string(), "Grazes"),
        (tally.baits.to_string(), "Baits"),
    ]
}

/// The medal for a challenge that has just been won, and how that compares.
fn medal(ui: &mut Ui, game: &CurrentGame, par: Par) {
    let Some(win) = game.active().and_then(|player| player.tally.win) else {
        return;
    };
    if game.unranked == Some(Unranked::Cheats) {
        return ui.title(TextStyle::RESULT, "No medal: cheats");
    }
    let (medal, seconds) = (par.medal(win), par.seconds(win));
    let style = TextStyle::new(26.0, medal_pen(medal).wide(2.4));
    ui.title(style, &medal_words(medal));
    let comparison = match game.record_to_beat.map(|record| par.seconds(record)) {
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
    let level = game
        .table()
        .map_or(String::new(), |table| match table.board {
            Board::Daily => " of the daily games".to_owned(),
            Board::DailyRun => " of the daily runs".to_owned(),
            _ if table.players > 1 => {
                format!(" for {} players on {}", table.players, table.difficulty)
            }
            _ => format!(" on {}", table.difficulty),
        });
    for (player, result) in results.0.iter().enumerate() {
        let rank = match (result.place, unranked) {
            (Some(0), _) if game.score_to_beat.is_some() => format!(" · new best{level}"),
            (Some(place), _) => format!(" · rank {}{level}", place + 1),
            (None, Some(why)) => format!(" · unranked: {why}"),
            (None, None) => {
                (game.score_to_beat).map_or(String::new(), |best| format!(" · best {best}{level}"))
            }
        };
        let whose = whose(results.0.len(), player);
        let line = format!("{whose}{} points{rank}", result.score);
        ui.title(TextStyle::RESULT, &line);
        if result.shares.len() > 1 {
            let shares = (1..)
                .zip(&result.shares)
                .map(|(number, score)| format!("Player {number}: {score}"));
            ui.title(TextStyle::PLAIN, &shares.collect::<Vec<_>>().join(" · "));
        }
    }
}

fn menu(mut rows: EndingRows) {
    let challenge = match rows.game.kind {
        GameKind::Challenge(index) => Some(index),
        _ => None,
    };
    let next = challenge
        .map(|index| index + 1)
        .filter(|next| *next < CHALLENGES.len());
    if let (Some(next), Some(Outcome::Won)) = (next, rows.results.outcome())
        && rows.ui.button("Next challenge", "")
    {
        rows.navigator.start(GameKind::Challenge(next));
    }
    rows.offer_again("Play again");
    rows.offer_copy();
    rows.offer_last_loss();
    rows.offer_records();

    let way_back = challenge.map_or("Main menu", |_| "Challenges");
    let goes_back = rows.ui.shortcut(Shortcut::BACK, way_back);
    if challenge.is_some() && (rows.ui.button("Challenges", "") || goes_back) {
        rows.navigator.leave_for(Screen::Challenges);
    }
    if rows.ui.button("Main menu", "") || (goes_back && challenge.is_none()) {
        rows.navigator.leave_game();
    }
}

/// Declares the rows that the ends of a game, a run and a match share.
#[derive(SystemParam)]
pub(super) struct EndingRows<'w> {
    pub ui: Ui<'w>,
    pub navigator: Navigator<'w>,
    pub game: NonSend<'w, CurrentGame>,
    pub results: Res<'w, Results>,
    rematch: online::Rematch<'w>,
    store: ResMut<'w, Store>,
    watch: MessageWriter<'w, WatchReplay>,
}

impl EndingRows<'_> {
    /// Offers the row and the key that start the same game again. Online, they ask the others.
    pub fn offer_again(&mut self, label: &str) {
        if self.game.is_online() {
            return self
                .rematch
                .offer(&mut self.ui, &mut self.navigator, &mut self.store, label);
        }
        if self.ui.button_with(RETRY, label, "") {
            self.navigator.retry(&self.game);
        }
    }

    /// Offers the ways back to the loss of the last ship, if one was lost.
    pub fn offer_last_loss(&mut self) {
        if !self.game.has_lost_a_ship() {
            return;
        }
        let note = "Practise from three seconds before the hit.";
        if !self.game.is_online() && self.ui.button_with(TRY, "Try that again", note) {
            self.navigator.try_again(&self.game);
        }
        let is_team = self.results.0.iter().any(|result| result.shares.len() > 1);
        let whom = if is_team { "the last ship" } else { "me" };
        if self.ui.button(&format!("What hit {whom}"), "") {
            self.navigator.go_to(Screen::Debrief);
        }
    }

    /// Offers to copy a daily game's result, with the way to play the same game.
    pub fn offer_copy(&mut self) {
        let is_daily = matches!(self.game.kind.board(), Some(Board::Daily | Board::DailyRun));
        let Some(player) = self.game.active().filter(|_| is_daily) else {
            return;
        };
        let note = "One line for a friend, who can play the same game.";
        if !self.ui.button("Copy the result", note) {
            return;
        }
        let (frame, scenario) = (player.frame(), &player.setup.scenario);
        let reached = match &frame.run {
            Some(_) if frame.outcome == Some(Outcome::Won) => "and home".to_owned(),
            Some(run) => format!("sector {}", run.sector),
            None => format!("wave {}", frame.wave),
        };
        let result = format!("{} points, {reached}{}", frame.score(), self.caveat());
        let line = daily_line(scenario.mode, scenario.seed, &result);
        self.copy(&line);
    }

    /// What follows a result that is unranked, to say why.
    pub fn caveat(&self) -> String {
        (self.game.unranked).map_or(String::new(), |why| format!(" ({why})"))
    }

    /// Puts a line on the clipboard, or else shows it.
    pub fn copy(&mut self, line: &str) {
        crate::sharing::copy(line, &mut self.store);
    }

    /// Offers the game's replays and its score table.
    pub fn offer_records(&mut self) {
        for (player, result) in self.results.0.iter().enumerate() {
            let label = format!("{}Watch the replay", whose(self.results.0.len(), player));
            if self.ui.button(&label, "") {
                self.watch.write(WatchReplay(result.replay.clone()));
            }
        }
        if self.game.kind.board().is_some() && self.ui.button("Scores", "") {
            self.navigator.open(Screen::Scores);
        }
    }
}
