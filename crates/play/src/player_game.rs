//! One player's game, with its last few seconds.

use std::collections::VecDeque;

use deflection_game::{Game, Inputs, Kind};

use crate::{Moment, Takeover, Tally, prelude::*, takeover::RecentPast};

/// Ticks that are remembered, for the debrief: a missile's whole flight and its signal.
pub const HISTORY: usize = 240;
/// A crowded arena is remembered for less long, so that memory holds at most this many bodies.
const MOST_BODIES: usize = 100_000;

/// One player's game.
pub struct PlayerGame {
    pub setup: Arc<Setup>,
    game: Game,
    latest: Moment,
    before: VecDeque<Moment>,
    /// The moments up to and including the last loss of a ship.
    pub last_loss: Vec<Moment>,
    /// The tick at which the game ended or the challenge was decided.
    decided: Option<u64>,
    pub tally: Tally,
    past: RecentPast,
}

impl PlayerGame {
    /// A game at its first tick.
    pub fn new(setup: Setup) -> Self {
        Self::of(Game::new(&setup), setup)
    }

    /// A game at a moment of an earlier one.
    pub fn taking_over(takeover: &Takeover) -> Self {
        let mut game = Game::new(&takeover.setup);
        game.restore(&takeover.state);
        Self::of(game, takeover.setup.clone())
    }

    /// A game as it stands.
    pub(crate) fn of(mut game: Game, setup: Setup) -> Self {
        let latest = Moment {
            frame: game.frame().into(),
            events: game.take_events(),
        };
        Self {
            setup: setup.into(),
            game,
            latest,
            before: VecDeque::new(),
            last_loss: Vec::new(),
            decided: None,
            tally: Tally::default(),
            past: RecentPast::default(),
        }
    }

    /// Plays one tick.
    pub fn step(&mut self, inputs: &Inputs) -> &Moment {
        self.past.note(&mut self.game, inputs);
        self.game.step(inputs);
        let moment = Moment {
            frame: self.game.frame().into(),
            events: self.game.take_events(),
        };
        self.before
            .push_back(std::mem::replace(&mut self.latest, moment));
        let room = HISTORY.min(MOST_BODIES / (self.latest.frame.bodies.len() + 1));
        self.before.drain(..self.before.len().saturating_sub(room));

        if self.decided.is_none() {
            self.tally.add(&self.latest);
        }
        for stamped in &self.latest.events {
            match stamped.event {
                Event::Destroyed {
                    kind: Kind::SHIP, ..
                } if self.decided.is_none() => {
                    self.last_loss = self.recent().cloned().collect();
                    self.past.note_hit(self.game.tick());
                }
                Event::GameOver | Event::Won | Event::Lost => {
                    self.decided = self.decided.or(Some(stamped.tick))
                }
                _ => {}
            }
        }
        &self.latest
    }

    /// The last tick that was played.
    pub fn latest(&self) -> &Moment {
        &self.latest
    }

    /// The last few seconds, up to and including the last tick that was played.
    pub(super) fn recent(&self) -> impl DoubleEndedIterator<Item = &Moment> {
        self.before.iter().chain([&self.latest])
    }

    /// The state after the last tick that was played.
    pub fn frame(&self) -> &Arc<Frame> {
        &self.latest.frame
    }

    /// Ticks since a ship was last lost, if one has been.
    pub fn ticks_since_loss(&self) -> Option<u64> {
        Some(self.game.tick() - self.last_loss.last()?.frame.tick)
    }

    /// Ticks since the game was won or lost, if it has been. One with no ship never is.
    pub fn ticks_since_decided(&self) -> Option<u64> {
        Some(self.game.tick() - self.decided?)
    }

    /// The moment three seconds before a ship was last lost, if one has been.
    pub fn before_last_loss(&self) -> Option<Takeover> {
        self.past.before_hit(&self.setup)
    }

    /// A hash of the game's whole state.
    pub fn hash(&mut self) -> u64 {
        self.game.hash()
    }

    /// The `end` event that closes its event stream.
    pub fn end(&mut self) -> Stamped {
        self.game.end()
    }

    /// The game itself, for recording.
    pub fn game(&self) -> &Game {
        &self.game
    }
}
