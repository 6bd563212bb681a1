//! Entering initials for a high score.

use deflection_game::frame::Outcome;
use deflection_play::Results;
use deflection_store::Scores;
use deflection_ui::{TextEntry, forget_page};

use crate::{game_over::whose, prelude::*};

const LENGTH: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Initials, Backdrop::PAGE, initials);
}

fn initials(
    mut commands: Commands,
    mut ui: Ui,
    mut navigator: Navigator,
    mut settings: SettingsEditor,
    mut results: ResMut<Results>,
    mut scores: ResMut<Scores>,
    game: NonSend<CurrentGame>,
    mut entering: Local<Option<TextEntry>>,
) {
    let Some(player) = results.next_to_enter_initials() else {
        return navigator.show_results(&results);
    };
    if results.outcome() == Some(Outcome::Won) && !ui.is_short() {
        ui.title(TextStyle::new(46.0, palette::SUN.wide(3.6)), "Victory");
    }
    let whose = whose(results.0.len(), player);
    ui.title(TextStyle::HEADING, &format!("{whose}High score"));
    let result = &mut results.0[player];
    let rank = result.place.unwrap_or(0) + 1;
    let line = format!("{} points · rank {rank}", result.score);
    ui.title(TextStyle::RESULT, &line);
    ui.title(TextStyle::QUIET, "Your initials");

    let letters = entering.get_or_insert_with(|| TextEntry::new(&settings.get().initials, LENGTH));
    if ui.text_entry(letters)
        && let Some(entry) = result.needs_initials.take()
    {
        let initials = letters.text();
        let sign = |scores: &mut Scores| scores.set_initials(&entry, &initials);
        if let Some(saved) = settings.store.update(sign) {
            *scores = saved;
        }
        settings.edit(|settings| settings.initials = initials);
        *entering = None;
        // The other player's initials may follow, on a page that looks the same.
        commands.queue(forget_page);
        navigator.go_on_from_game(&game, &results);
    }
}
