//! Shakes a player's gamepad: heavily for a hit, and sharply for a Deflect.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use deflection_game::Kind;
use deflection_input::{Device, PlayerInput};

use crate::{CurrentGame, Playback, ShownFrame, prelude::*};

pub(super) fn rumble(
    shown: Res<ShownFrame>,
    game: NonSend<CurrentGame>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    device: Res<Device>,
    input: PlayerInput,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    // A lone player may have put the pad down.
    let is_held = shown.viewer.is_none() || *device == Device::Gamepad;
    let is_wanted = settings.rumble && is_held && *playback == Playback::Live;
    for seen in shown.events.iter().filter(|_| is_wanted) {
        let (body, strong_motor, weak_motor, milliseconds) = match seen.event {
            Event::Destroyed { .. } => (seen.body.as_ref(), 1.0, 1.0, 450),
            Event::Damaged { .. } => (seen.body.as_ref(), 0.8, 0.3, 220),
            Event::Returned { id, .. } => (shown.frame.body(id), 0.2, 1.0, 120),
            _ => continue,
        };
        let player = body
            .filter(|body| body.kind == Kind::SHIP)
            .and_then(|ship| ship.player);
        let seat = shown
            .viewer
            .map_or(player.and_then(|player| game.seat_of(player)), |own| {
                (player == Some(own)).then_some(0)
            });
        if let Some(gamepad) = seat.and_then(|seat| input.pad(seat)) {
            requests.write(GamepadRumbleRequest::Add {
                gamepad,
                duration: Duration::from_millis(milliseconds),
                intensity: GamepadRumbleIntensity {
                    strong_motor,
                    weak_motor,
                },
            });
        }
    }
}
