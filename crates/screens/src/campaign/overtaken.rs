//! The offer of a further save of the run, which another tab or copy of the game has made.

use deflection_game::run::Stage;
use deflection_play::RunStart;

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
    ui.title(
        TextStyle::PLAIN,
        "It has been played on in another tab or copy of the game.",
    );
    let here = game.run.as_ref().map(|run| run.latest());
    for (place, style, run) in [
        ("There", TextStyle::RESULT, Some(&saved)),
        ("Here", TextStyle::QUIET, here),
    ] {
        let Some(run) = run else { continue };
        let stage = match run.run.stage {
            Stage::Route => "choosing a route",
            Stage::Refit => "refitting",
            Stage::Sector => "launched",
        };
        let salvage: u64 = run
            .run
            .ships
            .iter()
            .map(|ship| u64::from(ship.salvage))
            .sum();
        let summary = summary(run, current.setup.rules());
        ui.title(
            style.sized(11.0),
            &format!("{place}: {summary} · {salvage} salvage · {stage}"),
        );
    }
    let sector = saved.run.sector;
    if ui.button("Go on from there", "") {
        navigator.start(GameKind::Campaign(RunStart::Saved(saved.into())));
    }
    let note =
        format!("That save can still be continued, until you pass sector {sector} or die in it.");
    if ui.button("Play on here", &note) {
        game.run
            .iter_mut()
            .for_each(|run| run.decline_further_save());
    }
    if ui.shortcut(Shortcut::BACK, "Main menu") {
        navigator.leave_game();
    }
}
