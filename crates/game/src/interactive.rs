//! A game that another program plays, a line of JSON at a time.

use std::{collections::BTreeMap, sync::Arc};

use deflection_snapshot::Snapshot;

pub use crate::orders::MAX_LINE;
use crate::{
    Command, Event, Game, Inputs, Keys, Setup, Stamped,
    files::clipped,
    orders::{Order, parse},
    replay::{InputLog, Replay},
    run::Offer,
};

/// The most names that a game may be saved under.
pub const MAX_SAVES: usize = 1000;
/// The most bodies that all the saves together may hold, which bounds their memory.
pub const MAX_SAVED_BODIES: usize = 500_000;

/// A game, and the saves that its pilot has made.
pub struct Interactive {
    setup: Setup,
    game: Game,
    history: History,
    saves: BTreeMap<String, Saved>,
    has_paths: bool,
}

/// What the pilot has done to bring the game to its present state.
#[derive(Clone, Default)]
struct History {
    /// Each player's keys in the last tick. A button that is still held does not act again.
    held: Vec<Keys>,
    /// Kept only for a replay.
    inputs: Option<SharedLog>,
}

/// A game's inputs, in pieces that its saves share. Otherwise each would hold a copy of the whole.
#[derive(Default, Clone)]
struct SharedLog {
    full: Vec<Arc<InputLog>>,
    open: InputLog,
    open_ticks: u32,
}

impl SharedLog {
    const TICKS_IN_A_PIECE: u32 = 1024;

    fn push(&mut self, inputs: &Inputs) {
        self.open.push(inputs);
        self.open_ticks = (self.open_ticks + 1) % Self::TICKS_IN_A_PIECE;
        if self.open_ticks == 0 {
            self.full.push(Arc::new(std::mem::take(&mut self.open)));
        }
    }

    fn ticks(&self) -> impl Iterator<Item = &Inputs> {
        (self.full.iter().flat_map(|log| log.ticks())).chain(self.open.ticks())
    }
}

struct Saved {
    snapshot: Snapshot,
    history: History,
}

impl Interactive {
    /// The game at tick 0. Its `state` events have predicted paths if `has_paths`, and it can make
    /// a [replay](Self::replay) if `records`.
    pub fn new(setup: Setup, has_paths: bool, records: bool) -> Self {
        Self {
            game: Game::new(&setup),
            setup,
            history: History {
                held: Vec::new(),
                inputs: records.then(SharedLog::default),
            },
            saves: BTreeMap::new(),
            has_paths,
        }
    }

    /// Gives `emit` tick 0's events, and then a `state`.
    pub fn start<E>(&mut self, mut emit: impl FnMut(Stamped) -> Result<(), E>) -> Result<(), E> {
        self.game
            .take_events()
            .into_iter()
            .try_for_each(&mut emit)?;
        emit(self.game.state(self.has_paths))
    }

    /// Carries out a line, and gives `emit` the events that follow and then one `state`. A bad line
    /// gets an `error` event, and changes nothing. Only a failure of `emit` stops it short.
    pub fn answer<E>(
        &mut self,
        line: &[u8],
        mut emit: impl FnMut(Stamped) -> Result<(), E>,
    ) -> Result<(), E> {
        let result = match parse(line, self.setup.scenario.players.len()) {
            Ok(Order::Hold(held, ticks)) => {
                (0..ticks)
                    .flat_map(|_| self.step(&held, None))
                    .try_for_each(&mut emit)?;
                Ok(())
            }
            Ok(Order::Choose(option, player)) => match self.choice(option, player) {
                Ok(choice) => {
                    let held = self.history.held.clone();
                    (self.step(&held, Some(choice)).into_iter()).try_for_each(&mut emit)?;
                    Ok(())
                }
                Err(message) => Err(message),
            },
            Ok(Order::Save(name)) => self.save(name),
            Ok(Order::Restore(name)) => self.restore(&name),
            Err(message) => Err(message),
        };
        if let Err(message) = result {
            emit(self.game.stamp(Event::Error { message }))?;
        }
        emit(self.game.state(self.has_paths))
    }

    /// The `end` event, were the game to stop now.
    pub fn end(&mut self) -> Stamped {
        self.game.end()
    }

    /// The game as it stands, without the ticks that were taken back, if it is being recorded.
    pub fn replay(&self) -> Option<Replay> {
        let inputs = self.history.inputs.as_ref()?;
        Some(Replay::record(&self.setup, inputs.ticks()))
    }

    /// The command that takes an option of a player's offer, or of the last that is still open.
    fn choice(&self, option: u64, player: Option<u64>) -> Result<Command, String> {
        let is_meant = |offer: &&Offer| player.is_none_or(|player| player == offer.player as u64);
        let offer = self.game.offers().iter().rfind(is_meant).ok_or_else(|| {
            let whom = player.map_or(String::new(), |player| format!(" to player {player}"));
            format!("choose: nothing has been offered{whom}")
        })?;
        match offer.options.len() as u64 {
            count if option < count => Ok(Command::Choose {
                player: offer.player as u8,
                option: option as u8,
            }),
            count => Err(format!(
                "choose: there is no option {option}; they are numbered from 0 to {}",
                count - 1
            )),
        }
    }

    fn step(&mut self, held: &[Keys], command: Option<Command>) -> Vec<Stamped> {
        let before = self.history.held.iter().copied();
        let keys = held
            .iter()
            .zip(before.chain(std::iter::repeat(Keys::default())));
        let mut inputs = Inputs::of(keys.map(|(now, before)| now.controls(before)));
        inputs.commands.extend(command);
        self.game.step(&inputs);
        held.clone_into(&mut self.history.held);
        if let Some(log) = &mut self.history.inputs {
            log.push(&inputs);
        }
        self.game.take_events()
    }

    fn restore(&mut self, name: &str) -> Result<(), String> {
        let saved = (self.saves.get(name))
            .ok_or_else(|| format!("restore: nothing is saved as `{}`", clipped(name)))?;
        self.game.restore(&saved.snapshot);
        self.history.clone_from(&saved.history);
        Ok(())
    }

    fn save(&mut self, name: String) -> Result<(), String> {
        let others = self.saves.iter().filter(|(other, _)| **other != name);
        let snapshot = self.game.snapshot();
        let bodies = snapshot.entities();
        if others.clone().count() >= MAX_SAVES {
            return Err(format!(
                "save: the limit is {MAX_SAVES} names; save under one of them again"
            ));
        }
        if others
            .map(|(_, saved)| saved.snapshot.entities())
            .sum::<usize>()
            + bodies
            > MAX_SAVED_BODIES
        {
            return Err(format!(
                "save: the limit is {MAX_SAVED_BODIES} bodies in all saves; save under an old name again"
            ));
        }
        let saved = Saved {
            snapshot,
            history: self.history.clone(),
        };
        self.saves.insert(name, saved);
        Ok(())
    }
}
