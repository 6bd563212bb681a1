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
    mut events: ResMut<EventFile>,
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
    saves.close(&mut game, &mut events);

    let is_recorded = !matches!(kind, GameKind::Demo);
    let players = (0..kind.players()).map(|_| PlayerGame::new(setup.clone(), is_recorded));
    *game = CurrentGame {
        kind: kind.clone(),
        players: players.collect(),
        unranked,
        ..default()
    };
    if let Some(first) = game.player().map(PlayerGame::latest) {
        shown.cut_to(first.frame.clone());
        if is_recorded {
            events.write(&first.events);
        }
    }
    input.clear();
    reports.write(GameReport::Started);
}
