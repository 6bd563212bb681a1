//! Shows the shot that ended a round again, slowly. The game runs on unseen in the meantime and
//! keeps the time, so online every machine comes back to it together.

use deflection_game::frame::RoundPhase;

use crate::{
    CurrentGame, Playback, ShownFrame,
    fatal_moment::{AFTERMATH, FatalMoment},
    prelude::*,
};

/// The share of full speed.
const SPEED: f64 = 0.3;

const MAGNIFICATION: f32 = 1.9;

impl CurrentGame {
    /// Whether the picture is of the last round's end, and not of the game as it stands.
    pub fn shows_fatal_moment(&self) -> bool {
        self.fatal_moment
            .as_ref()
            .is_some_and(|fatal| fatal.shown > 0)
    }
}

fn has_result(frame: &Frame) -> bool {
    let phase = frame.versus.map(|versus| versus.phase);
    matches!(
        phase,
        Some(RoundPhase::RoundOver(_) | RoundPhase::MatchOver(_))
    )
}

pub(super) fn show(
    mut game: NonSendMut<CurrentGame>,
    mut shown: ResMut<ShownFrame>,
    playback: Res<Playback>,
) {
    let game = &mut *game;
    let Some(player) = game.games.first().filter(|_| *playback != Playback::Hidden) else {
        return;
    };
    let frame = player.frame();
    let is_new = (game.fatal_moment.as_ref()).is_none_or(|fatal| fatal.round != frame.wave);
    let has_played_out = (player.ticks_since_loss()).is_none_or(|ticks| ticks >= AFTERMATH);
    if has_result(frame) && is_new && has_played_out {
        game.fatal_moment = Some(FatalMoment::of(player, game.now));
    }
    let Some(fatal) = &mut game.fatal_moment else {
        return;
    };
    let reached = (game.now - fatal.starts).max(0.0) * SPEED;
    let due = reached as usize + 2;
    if due > fatal.moments.len() || fatal.round != frame.wave || game.has_ended {
        fatal.moments.clear();
        if std::mem::take(&mut fatal.shown) > 0 {
            shown.cut_to(frame.clone());
        }
        return;
    }
    if fatal.shown == 0 {
        shown.cut_to(fatal.moments[0].frame.clone());
        fatal.shown = 1;
    }
    for moment in fatal.moments.iter().take(due).skip(fatal.shown) {
        shown.advance(moment.frame.clone(), &moment.events);
    }
    fatal.shown = fatal.shown.max(due);
    shown.lag = 1.0 - reached.fract() as f32;
    shown.close_up = Some((fatal.place, MAGNIFICATION));
}
