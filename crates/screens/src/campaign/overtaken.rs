//! The offer of a further save of the run, which another tab or copy of the game has made.

use deflection_draw::SectorLook;
use deflection_game::run::{Run, Stage};
use deflection_play::RunStart;
use deflection_store::SavedRun;
use deflection_ui::Card;

use super::home::summary;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Overtaken, Backdrop::PAGE, offer);
}

fn offer(mut ui: Ui, mut navigator: Navigator, mut game: NonSendMut<CurrentGame>) {
    let further = game.run.as_ref().and_then(|run| run.further_save());
    let Some((saved, current)) = further.cloned().zip(game.active()) else {
        return navigator.go_to(Screen::Playing);
    };
    ui.title(TextStyle::HEADING, "This run has gone further");
    let why = "Another tab or copy of the game is ahead of this one.";
    ui.title(TextStyle::PLAIN, why);
    let card = |name: &str, run: &SavedRun, cost: String| {
        (Card::new(name).text(summary(run, current.setup.rules()), palette::PATH))
            .text(whereabouts(&run.run), palette::PATH)
            .text(cost, palette::TEXT.thin())
    };
    let cost = "You lose what this copy has not saved.";
    let other = card("Use the other copy's save", &saved, cost.to_owned());
    let cost = format!(
        "Nothing is saved until you pass sector {0}. If you die in sector {0}, the run ends in both copies.",
        saved.run.sector
    );
    let own = (game.run.as_ref()).map(|run| card("Keep to this copy", run.latest(), cost));
    if ui.card(other) {
        navigator.start(GameKind::Campaign(RunStart::Saved(saved.into())));
    }
    if own.is_some_and(|own| ui.card(own)) {
        game.run
            .iter_mut()
            .for_each(|run| run.decline_further_save());
    }
    if ui.shortcut(Shortcut::BACK, "Main menu") {
        navigator.leave_game();
    }
}

/// "Bound for: Nebula · 40 salvage".
fn whereabouts(run: &Run) -> String {
    let route = (run.route.as_ref()).map_or("", |route| &SectorLook::of(route.kind).title);
    let place = match run.stage {
        Stage::Start => "Choosing a first mod".to_owned(),
        Stage::Route => "Choosing a route".to_owned(),
        Stage::Refit => format!("Bound for: {route}"),
        Stage::Sector => format!("Flying in: {route}"),
    };
    let salvage: u64 = (run.ships.iter().map(|ship| u64::from(ship.salvage))).sum();
    format!("{place} · {salvage} salvage")
}
