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
    ui.title(
        TextStyle::RESULT.sized(13.0),
        &summary(&saved, current.setup.rules()),
    );
    let sector = saved.run.sector;
    let stage = match saved.run.stage {
        Stage::Route => "is at the choice of a route",
        Stage::Refit => "has chosen a route, and is in the refit",
        Stage::Sector => "has finished the refit, and launched",
    };
    ui.title(TextStyle::NOTE, &format!("That save {stage}."));
    if ui.button("Go on from there", "") {
        navigator.start(GameKind::Campaign(RunStart::Saved(saved.into())));
    }
    let note = format!("That save stays the one to continue, unless you get past sector {sector}.");
    if ui.button("Play on here", &note) {
        game.run
            .iter_mut()
            .for_each(|run| run.decline_further_save());
    }
    if ui.shortcut(Shortcut::BACK, "Main menu") {
        navigator.leave_game();
    }
}
