//! The demonstration beside the title.

use deflection_physics::ticks;

use crate::{prelude::*, title::title};

pub(super) fn plugin(app: &mut App) {
    let restart = restart.before(title).run_if(in_state(Screen::Title));
    app.add_systems(Update, restart.in_set(Phase::Screen));
}

fn restart(game: NonSend<CurrentGame>, mut navigator: Navigator) {
    let is_out_of_time = (game.active())
        .is_some_and(|player| player.frame().tick >= ticks(player.setup.scenario.seconds).into());
    if game.has_ended || is_out_of_time {
        navigator.start(GameKind::Demo);
    }
}
