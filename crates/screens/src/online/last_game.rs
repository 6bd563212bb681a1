//! The way back into the game that this machine was last a guest in.

use deflection_net::Role;

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastGame>()
        .add_systems(OnEnter(Screen::Together), look_up);
}

/// The words that say where that game was, if it may still be going on. Its file is read as the page opens.
#[derive(Resource, Default)]
pub(crate) struct LastGame(Option<String>);

fn look_up(mut last_game: ResMut<LastGame>, store: Res<Store>) {
    last_game.0 = match Online::last_joined(&store) {
        Some((Role::GuestAt(host), _)) => Some(format!("It was at {host}.")),
        Some((Role::GuestThrough(relay), _)) => Some(format!("This calls {relay}.")),
        _ => None,
    };
}

impl LastGame {
    /// Offers the row that joins it again, if there is such a game.
    pub fn offer(
        &self,
        ui: &mut Ui,
        navigator: &mut Navigator,
        online: &mut Online,
        store: &mut Store,
    ) {
        let Some(note) = &self.0 else {
            return;
        };
        if ui.button("Join the last game again", note) {
            online.join_again(store);
            if online.peer.is_some() {
                navigator.open(Screen::Lobby);
            }
        }
    }
}
