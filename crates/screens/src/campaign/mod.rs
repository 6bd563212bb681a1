//! The campaign's screens: its menu, the choices between sectors, and the end of a run.

mod act_map;
mod dossier;
mod dyson;
mod feats;
mod home;
mod map;
mod mods;
mod news;
mod overtaken;
mod panel;
mod refit;
mod route;
mod run_over;
mod ship;
mod ship_sheet;
mod stages;

use deflection_game::run::Pick;
use deflection_play::KeptRun;

use crate::{navigation::follow_game, prelude::*};

pub(super) use self::{
    home::summary,
    panel::Panel,
    ship::{pause_summary, seat_summary},
    ship_sheet::model_name,
};

/// The share of the window's width that a page of cards takes, beside a ship.
const CARDS: f32 = 0.65;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        home::plugin,
        feats::plugin,
        mods::plugin,
        overtaken::plugin,
        route::plugin,
        refit::plugin,
        ship::plugin,
        run_over::plugin,
        panel::plugin,
    ))
    .add_screen(Screen::Resuming, Backdrop::PAGE, resuming)
    .add_systems(
        Update,
        follow_offers.after(follow_game).before(Phase::Layout),
    );
}

/// Goes from play to the screen of the offer that waits, and back when none does. A further save of the
/// run comes before either.
fn follow_offers(game: NonSend<CurrentGame>, mut navigator: Navigator) {
    if let Some(Screen::Playing | Screen::Route | Screen::Mods | Screen::Refit) =
        navigator.staying_on()
    {
        let is_overtaken = game.run.as_ref().and_then(KeptRun::further_save).is_some();
        navigator.go_to(match game.offer().map(|offer| &offer.options[..]) {
            _ if is_overtaken => Screen::Overtaken,
            Some([Pick::Route(_), ..]) => Screen::Route,
            Some(options) if options.iter().any(|pick| matches!(pick, Pick::Mod { .. })) => {
                Screen::Mods
            }
            Some(_) => Screen::Refit,
            None => Screen::Playing,
        });
    }
}

/// The way from an offer to the pause menu.
fn offer_pause(ui: &mut Ui, navigator: &mut Navigator) {
    if ui.shortcut(Shortcut::PAUSE, "Pause") || ui.nav() == Some(Nav::Back) {
        navigator.open(Screen::Pause);
    }
}

fn resuming(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>, store: Res<Store>) {
    ui.title(TextStyle::HEADING, "Going back to where you were");
    let share = game.resuming().unwrap_or(1.0);
    let progress = store
        .progress()
        .unwrap_or_else(|| format!("{:.0}%", 100.0 * share));
    ui.title(TextStyle::RESULT, &progress);
    if ui.back() {
        navigator.leave_for(Screen::Campaign);
    }
}
