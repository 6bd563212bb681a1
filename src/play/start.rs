//! Starting a game.

use bevy::prelude::*;

use super::{
    CurrentGame, EventFile, GameKind, GameReport, Overrides, PlayerGame, ShownFrame, results::Saves,
};
use crate::input::PlayerInput;

/// Saves and closes whatever is being played, and plays this.
#[derive(Message, Clone)]
pub struct StartGame(pub GameKind);

pub(super) fn start(
    mut requests: MessageReader<StartGame>,
    mut reports: MessageWriter<GameReport>,
    mut game: NonSendMut<CurrentGame>,
    overrides: Res<Overrides>,
    mut saves: Saves,
    mut shown: ResMut<ShownFrame>,
    events: Res<EventFile>,
    mut input: PlayerInput,
) {
    let Some(StartGame(kind)) = requests.read().last() else {
        return;
    };
    let (setup, unranked) = match kind.set_up(&overrides, &saves.settings) {
        Ok(ready) => ready,
        Err(error) => {
            saves.store.notices.push(error.to_string());
            reports.write(GameReport::FailedToStart);
            return;
        }
    };
    saves.save_all();
    events.end_game();

    let players = (0..kind.players()).map(|_| PlayerGame::new(setup.clone()));
    *game = CurrentGame {
        kind: kind.clone(),
        players: players.collect(),
        unranked,
        ..default()
    };
    shown.cut_to(game.players[0].frame().clone());
    if !game.is_demo() {
        (saves.unsaved).start(&mut game, &saves.store, &saves.settings.initials);
        let end = game.players[0].end();
        events.write(&game.players[0].latest().events, end);
    }
    input.clear();
    reports.write(GameReport::Started);
}
