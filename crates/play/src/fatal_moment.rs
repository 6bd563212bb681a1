//! Versus: the shot that ended a round, shown again slowly. The game runs on unseen in the meantime
//! and keeps the time, so online every machine comes back to it together.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_game::{
    Event, Kind,
    frame::{Frame, RoundPhase},
};

use crate::{CurrentGame, Moment, Playback, PlayerGame, ShownFrame};

/// The ticks that are shown before the last ship was lost, and after.
const RUN_UP: u64 = 42;
const AFTERMATH: u64 = 24;
/// The share of full speed.
const SPEED: f64 = 0.3;
/// A loss longer ago than this is not what ended the round.
const LATEST_LOSS: u64 = 120;
const MAGNIFICATION: f32 = 1.9;

/// The end of one round.
pub(super) struct FatalMoment {
    round: u32,
    /// Empty if no loss ended it, or once it has been shown.
    moments: Vec<Moment>,
    /// Where the ship was lost.
    place: Vec2,
    starts: f64,
    /// How many of the moments have been shown.
    shown: usize,
}

impl CurrentGame {
    /// Whether the picture is of the last round's end, and not of the game as it stands.
    pub fn shows_fatal_moment(&self) -> bool {
        self.fatal_moment.as_ref().is_some_and(|it| it.shown > 0)
    }
}

fn has_result(frame: &Frame) -> bool {
    let phase = frame.versus.map(|it| it.phase);
    matches!(
        phase,
        Some(RoundPhase::RoundOver(_) | RoundPhase::MatchOver(_))
    )
}

impl FatalMoment {
    fn of(player: &PlayerGame, starts: f64) -> Self {
        let now = player.frame();
        let mut fatal = Self {
            round: now.wave,
            moments: Vec::new(),
            place: Vec2::ZERO,
            starts,
            shown: 0,
        };
        let [.., before, loss] = &player.last_loss[..] else {
            return fatal;
        };
        let wreck = loss.events.iter().find_map(|it| match it.event {
            Event::Destroyed {
                id,
                kind: Kind::SHIP,
                ..
            } => before.frame.body(id),
            _ => None,
        });
        let (tick, is_this_round) = (loss.frame.tick, loss.frame.wave == now.wave);
        if let Some(wreck) = wreck.filter(|_| is_this_round && now.tick <= tick + LATEST_LOSS) {
            let ticks = tick.saturating_sub(RUN_UP)..=tick + AFTERMATH;
            let is_shown =
                |it: &&Moment| ticks.contains(&it.frame.tick) && it.frame.wave == now.wave;
            fatal.moments = (player.recent().filter(is_shown))
                .map(|moment| with_result(moment, now))
                .collect();
            fatal.place = wreck.position;
        }
        fatal
    }
}

/// An earlier moment, under the round's result.
fn with_result(moment: &Moment, now: &Frame) -> Moment {
    let mut frame = Frame::clone(&moment.frame);
    for (player, later) in frame.players.iter_mut().zip(&now.players) {
        player.status.score = later.status.score;
    }
    if let (Some(versus), Some(later)) = (&mut frame.versus, now.versus) {
        versus.phase = later.phase;
    }
    Moment {
        frame: Arc::new(frame),
        events: moment.events.clone(),
    }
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
    let is_new = (game.fatal_moment.as_ref()).is_none_or(|it| it.round != frame.wave);
    let has_played_out = player.ticks_since_loss().is_none_or(|it| it >= AFTERMATH);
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
