//! Taking over from a moment of a game that has been played: a checkpoint, and the inputs since.

use std::{collections::VecDeque, fmt};

use deflection_game::{Game, Inputs, scenario::Pilot};
use deflection_snapshot::Snapshot;

use crate::{FIRST_PLAYER, prelude::*};

/// Practice begins this many ticks before a hit.
const RUN_UP: u64 = 3 * TICK_RATE as u64;
/// Ticks between the checkpoints of a game that is being played.
const INTERVAL: u64 = 2 * TICK_RATE as u64;

/// The moment that practice starts from.
pub struct Takeover {
    /// The game's own setup, without any script or pilot for the ship that is taken over.
    pub(super) setup: Setup,
    pub(super) state: Snapshot,
    /// The player whose ship is taken over.
    pub player: usize,
    /// The tick of the hit that it comes before, if it is about one.
    pub hit: Option<u64>,
    /// How many ticks were played again to get here.
    pub ticks_rerun: u64,
}

impl Takeover {
    /// The state that these inputs lead to from a checkpoint.
    pub(super) fn new<'a>(
        setup: &Setup,
        player: usize,
        checkpoint: &Snapshot,
        inputs: impl IntoIterator<Item = &'a Inputs>,
    ) -> Self {
        let mut game = Game::new(setup);
        game.restore(checkpoint);
        let from = game.tick();
        inputs.into_iter().for_each(|inputs| game.step(inputs));

        let mut setup = setup.clone();
        let scenario = &mut setup.scenario;
        scenario.inputs.retain(|span| span.player != player);
        if let Some(seat) = scenario.players.get_mut(player) {
            seat.pilot = Pilot::Script;
        }
        Self {
            setup,
            state: game.snapshot(),
            player,
            hit: None,
            ticks_rerun: game.tick() - from,
        }
    }
}

impl fmt::Debug for Takeover {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ticks = self.ticks_rerun;
        write!(f, "a takeover, {ticks} ticks after a checkpoint")
    }
}

/// A state, and the inputs of the ticks that followed it.
#[derive(Clone)]
struct Checkpoint {
    tick: u64,
    state: Arc<Snapshot>,
    inputs: Vec<Inputs>,
}

/// The last few checkpoints of a game that is being played.
#[derive(Default)]
pub(super) struct RecentPast {
    checkpoints: VecDeque<Checkpoint>,
    /// The tick of the last hit, and what leads to the moment before it.
    hit: Option<(u64, Checkpoint)>,
}

impl RecentPast {
    /// Notes the inputs of the tick that the game is about to play.
    pub fn note(&mut self, game: &mut Game, inputs: &Inputs) {
        let (tick, kept) = (game.tick(), &mut self.checkpoints);
        if kept.back().is_none_or(|last| tick >= last.tick + INTERVAL) {
            kept.push_back(Checkpoint {
                tick,
                state: game.snapshot().into(),
                inputs: Vec::new(),
            });
        }
        // The oldest is always the last one that is a whole run-up before the tick to come.
        if kept.len() > 1 && kept[1].tick + RUN_UP <= tick + 1 {
            kept.pop_front();
        }
        if let Some(last) = kept.back_mut() {
            last.inputs.push(inputs.clone());
        }
    }

    /// Notes that a ship was lost in the tick that has just been played.
    pub fn note_hit(&mut self, tick: u64) {
        self.hit = self.checkpoints.front().cloned().map(|mut oldest| {
            let ticks = tick.saturating_sub(RUN_UP).saturating_sub(oldest.tick);
            oldest.inputs.truncate(ticks as usize);
            (tick, oldest)
        });
    }

    /// The moment three seconds before the last hit, or the start of a game that is shorter.
    pub fn before_hit(&self, setup: &Setup) -> Option<Takeover> {
        let (tick, checkpoint) = self.hit.as_ref()?;
        Some(Takeover {
            hit: Some(*tick),
            ..Takeover::new(setup, FIRST_PLAYER, &checkpoint.state, &checkpoint.inputs)
        })
    }
}

#[cfg(test)]
mod tests {
    use deflection_game::{Button, Controls, Inputs, Mode, Setup};

    use crate::PlayerGame;

    #[test]
    fn every_loss_is_taken_over_exactly_three_seconds_before_from_a_near_checkpoint() {
        for mode in [Mode::Classic, Mode::Hunter, Mode::Orbit] {
            let mut game = PlayerGame::new(Setup::standard(mode, 2));
            let (mut hashes, mut losses) = (vec![game.hash()], 0);
            while game.ticks_since_decided().is_none() {
                let controls = Controls::new(0.1, 1.0).with(Button::Fire, hashes.len() % 20 == 0);
                game.step(&Inputs::solo(controls));
                hashes.push(game.hash());
                if game.ticks_since_loss() == Some(0) {
                    let takeover = game.before_last_loss().unwrap();
                    let tick = (game.frame().tick as usize).saturating_sub(180);
                    assert_eq!(
                        PlayerGame::taking_over(&takeover).hash(),
                        hashes[tick],
                        "{mode}"
                    );
                    assert!(takeover.ticks_rerun < 120);
                    losses += 1;
                }
            }
            assert!(losses > 2);
        }
    }
}
