//! The choices of a match of Versus.

use deflection_game::{ArenaKind, MAX_PLAYERS};
use deflection_play::Overrides;
use deflection_ui::cycle;

use super::{Participants, TogetherChoices};
use crate::prelude::*;

const WINS: [u32; 5] = [1, 3, 5, 7, 10];

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Versus, Backdrop::PAGE, choices);
}

/// Each of these, after the choice of none.
fn or_none<T: Copy>(all: &[T]) -> Vec<Option<T>> {
    let each = all.iter().copied().map(Some);
    [None].into_iter().chain(each).collect()
}

/// What an arena is like, or all of them in turn.
fn about(arena: Option<ArenaKind>) -> &'static str {
    match arena {
        None => "A new arena for each round.",
        Some(ArenaKind::Open) => "Nowhere to hide.",
        Some(ArenaKind::Rocks) => "Cover that drifts, and breaks.",
        Some(ArenaKind::Sun) => "Its pull bends every flight and every shot.",
        Some(ArenaKind::Moons) => "A planet to hide behind, and moons to mind.",
    }
}

fn choices(
    mut ui: Ui,
    mut navigator: Navigator,
    mut plan: ResMut<TogetherChoices>,
    overrides: Res<Overrides>,
    mut usual_wins: Local<Option<u32>>,
) {
    ui.title(TextStyle::HEADING, "Versus");
    ui.title(
        TextStyle::QUIET,
        "Three hits destroy a ship. The last one flying wins the round.",
    );
    let is_hosted = plan.company == Participants::Guests;
    if ui.button(if is_hosted { "Continue" } else { "Start" }, "") {
        plan.go_on(&mut navigator);
    }
    let game = &mut plan.game;
    game.difficulty = Difficulty::Normal;

    let arena = game.arena.map_or("All", ArenaKind::name);
    if let Some(by) = ui.stepper("Arena", arena, about(game.arena)) {
        game.arena = cycle(&or_none(ArenaKind::ALL), game.arena, by);
    }
    let of_rules = || Some(game.sheet(&overrides).ok()?.rules().versus.as_ref()?.wins);
    let wins = (game.wins)
        .unwrap_or_else(|| *usual_wins.get_or_insert_with(|| of_rules().unwrap_or(WINS[2])));
    if let Some(by) = ui.stepper("First to", wins, "The rounds that win the match.") {
        game.wins = Some(cycle(&WINS, wins, by));
    }

    // Each free seat has a row, up to the first that is left empty.
    let free = MAX_PLAYERS - game.people;
    game.computers.truncate(free);
    for index in 0..free.min(game.computers.len() + 1) {
        let is_needed = game.people + index == 1;
        let mut options = or_none(Difficulty::ALL);
        options.retain(|option| option.is_some() || !is_needed);
        let mut seat =
            (game.computers.get(index).copied()).or(is_needed.then_some(Difficulty::Easy));
        let label = format!("Computer {}", index + 1);
        let note = "Easy is slow to see you. Hard leads its shots, and dodges yours.";
        if let Some(by) = ui.stepper(&label, seat.map_or("None", Difficulty::name), note) {
            seat = cycle(&options, seat, by);
        }
        match (seat, game.computers.get_mut(index)) {
            (Some(strength), Some(own)) => *own = strength,
            (Some(strength), None) => game.computers.push(strength),
            (None, _) => {
                game.computers.truncate(index);
                break;
            }
        }
    }
    navigator.offer_back(&mut ui);
}
