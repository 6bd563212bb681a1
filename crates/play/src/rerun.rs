//! Plays a replay's inputs again, a slice at a time, so that any moment of it can be taken over.

use std::time::Duration;

use deflection_game::{Game, replay::Replay};
use deflection_platform::Stopwatch;
use deflection_snapshot::Snapshot;

use crate::{Takeover, prelude::*};

/// The ticks between checkpoints, until there are too many of those.
const INTERVAL: u64 = 5 * TICK_RATE as u64;
/// With more checkpoints than this, or more bodies in them all, every other one is dropped.
const MOST_CHECKPOINTS: usize = 1024;
const MOST_BODIES: usize = 200_000;

/// A replay that is being played again.
pub struct Rerun {
    replay: Arc<Replay>,
    setup: Setup,
    game: Game,
    /// The state at every multiple of `interval`, from tick 0.
    checkpoints: Vec<Snapshot>,
    interval: u64,
    /// How many of the recorded events have happened again.
    matched: usize,
    /// Whether the game's last tick was not as recorded.
    has_strayed: bool,
}

/// Whether a moment of a replay can be taken over.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    Ready,
    /// It has got this share of the way there.
    OnTheWay(f32),
    /// From this tick on, the inputs no longer lead to what was recorded.
    Differs(u64),
}

impl Rerun {
    /// Starts at tick 0. Returns `None` if the replay has other rules of play, or cannot be set up.
    pub fn new(replay: Arc<Replay>) -> Option<Self> {
        if !replay.can_rerun() {
            return None;
        }
        let setup = replay.setup("the replay").ok()?;
        let (mut game, mut matched) = (Game::new(&setup), 0);
        Some(Self {
            has_strayed: replay.difference_from(&mut game, &mut matched).is_some(),
            matched,
            checkpoints: vec![game.snapshot()],
            interval: INTERVAL,
            replay,
            setup,
            game,
        })
    }

    /// Plays on for about this long, but not past the tick `until`.
    pub fn advance(&mut self, until: u64, budget: Duration) {
        let (replay, stopwatch) = (self.replay.clone(), Stopwatch::start());
        let left = (until.min(replay.track.ticks())).saturating_sub(self.game.tick());
        if left == 0 || self.has_strayed {
            return;
        }
        for inputs in replay.inputs_after(self.game.tick()).take(left as usize) {
            self.game.step(inputs);
            let difference = replay.difference_from(&mut self.game, &mut self.matched);
            self.has_strayed = difference.is_some();
            if self.game.tick().is_multiple_of(self.interval) {
                self.add_checkpoint();
            }
            if self.has_strayed || stopwatch.elapsed() > budget {
                break;
            }
        }
    }

    fn add_checkpoint(&mut self) {
        self.checkpoints.push(self.game.snapshot());
        let bodies: usize = self.checkpoints.iter().map(Snapshot::entities).sum();
        if self.checkpoints.len() > MOST_CHECKPOINTS || bodies > MOST_BODIES {
            let all = std::mem::take(&mut self.checkpoints);
            self.checkpoints = all.into_iter().step_by(2).collect();
            self.interval *= 2;
        }
    }

    /// Whether this tick can be taken over.
    pub fn reach(&self, tick: u64) -> Reach {
        let reached = self.game.tick();
        match tick {
            _ if self.has_strayed && tick >= reached => Reach::Differs(reached),
            _ if tick > reached => Reach::OnTheWay(reached as f32 / tick as f32),
            _ => Reach::Ready,
        }
    }

    /// The state at this tick, if it is [`Reach::Ready`], with this player's ship to fly.
    pub fn take_over(&self, tick: u64, player: usize) -> Option<Takeover> {
        let checkpoint = (self.checkpoints.get((tick / self.interval) as usize))
            .filter(|_| self.reach(tick) == Reach::Ready)?;
        let since = tick % self.interval;
        let inputs = self.replay.inputs_after(tick - since).take(since as usize);
        Some(Takeover::new(&self.setup, player, checkpoint, inputs))
    }
}

#[cfg(test)]
mod tests {
    use deflection_game::{Inputs, Mode, Source, scenario::Pilot};

    use super::*;
    use crate::PlayerGame;

    fn recorded(setup: &Setup, ticks: usize) -> Rerun {
        let replay = Replay::record(setup, &vec![Inputs::default(); ticks]);
        Rerun::new(replay.into()).unwrap()
    }

    fn hash_at(setup: &Setup, tick: u64) -> u64 {
        let mut game = Game::new(setup);
        (0..tick).for_each(|_| game.step(&Inputs::default()));
        game.hash()
    }

    #[test]
    fn any_moment_of_each_mode_is_taken_over_exactly_from_the_checkpoint_before_it() {
        for mode in Mode::ALL {
            let setup = Setup::standard(*mode, 3).piloted_by(Pilot::Auto);
            let mut rerun = recorded(&setup, 1500);
            rerun.advance(500, Duration::MAX);
            assert_eq!(rerun.reach(1000), Reach::OnTheWay(0.5));
            assert!(rerun.take_over(501, 0).is_none());
            rerun.advance(u64::MAX, Duration::MAX);
            for tick in [0, 299, 300, 1234, 1500] {
                let takeover = rerun.take_over(tick, 0).unwrap();
                assert_eq!(takeover.ticks_rerun, tick % INTERVAL);
                let hash = PlayerGame::taking_over(&takeover).hash();
                assert_eq!(hash, hash_at(&setup, tick), "{mode} at {tick}");
            }
        }
    }

    #[test]
    fn a_long_replay_keeps_fewer_checkpoints_and_is_still_exact() {
        let text = b"ship = { position = [9, 9], velocity = [3, 4] }\nrules.ship.drag = 0";
        let setup = Setup::load(Source::new("", text), None).unwrap();
        let mut rerun = recorded(&setup, 3000);
        rerun.interval = 1;
        rerun.advance(u64::MAX, Duration::MAX);
        assert_eq!((rerun.interval, rerun.checkpoints.len()), (4, 751));
        let hash = PlayerGame::taking_over(&rerun.take_over(2999, 0).unwrap()).hash();
        assert_eq!(hash, hash_at(&setup, 2999));
    }
}
