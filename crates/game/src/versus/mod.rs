//! Versus: two to four ships against each other, in rounds. The last ship wins a round, and a ring
//! that closes on the centre makes sure that there is a fight.

mod arenas;
mod ring;
mod rounds;
mod torpedoes;

use bevy::prelude::*;

pub(crate) use self::rounds::Round;
use crate::{Mode, scenario::Scenario};

pub(crate) fn plugin(app: &mut App) {
    if app.world().resource::<Scenario>().mode == Mode::Versus {
        app.add_plugins((rounds::plugin, ring::plugin, torpedoes::plugin));
    }
}
