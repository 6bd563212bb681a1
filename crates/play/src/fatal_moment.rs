//! The last moments of a round, which are kept to be shown again.

use deflection_game::Kind;

use crate::{Moment, PlayerGame, prelude::*};

/// The ticks that are shown before the last ship was lost, and after.
const RUN_UP: u64 = 42;
pub(crate) const AFTERMATH: u64 = 24;
/// A loss longer ago than this is not what ended the round.
const LATEST_LOSS: u64 = 120;

/// The end of one round.
#[derive(Default)]
pub(super) struct FatalMoment {
    pub(crate) round: u32,
    /// The ticks to show again. There are none if no loss ended the round, or once they have been shown.
    pub(crate) moments: Vec<Moment>,
    /// Where the ship was lost.
    pub(crate) place: Vec2,
    /// The tick of play at which the showing starts.
    pub(crate) starts: f64,
    /// How many of the moments have been shown.
    pub(crate) shown: usize,
}

impl FatalMoment {
    pub(crate) fn of(player: &PlayerGame, starts: f64) -> Self {
        let now = player.frame();
        let mut fatal = Self {
            round: now.wave,
            starts,
            ..default()
        };
        let [.., before, loss] = &player.last_loss[..] else {
            return fatal;
        };
        let wreck = loss.events.iter().find_map(|stamped| match stamped.event {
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
            let is_shown = |moment: &&Moment| {
                ticks.contains(&moment.frame.tick) && moment.frame.wave == now.wave
            };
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
