//! Going on with a run from the moment that it was left, by playing its replay's inputs again.

use deflection_game::{
    Game,
    replay::Replay,
    run::{Run, Stage},
};
use deflection_platform::Stopwatch;
use deflection_store::SavedRun;

use crate::{
    CurrentGame, GameKind, PlayerGame, RunStart, StartGame, TickBudget, overrides::changed_rules,
    prelude::*,
};

/// A saved run that is being brought to where it was left.
pub(crate) struct Resuming {
    saved: SavedRun,
    state: State,
}

enum State {
    /// A game that was cut short may be being recovered, and its replay with it.
    Waiting,
    CatchingUp(Box<Resumed>),
    /// Holds the game that was reached, or `None` if the run has no replay that this release can play.
    Done(Option<Box<Resumed>>),
}

/// A run's replay, and the game that its inputs lead to.
pub(crate) struct Resumed {
    /// The replay's name.
    pub name: String,
    pub replay: Replay,
    setup: Setup,
    game: Game,
}

impl Resuming {
    /// Begins to resume a run. Returns `None` if it has no replay, and no recovery could bring one.
    pub fn of(saved: &SavedRun, store: &Store) -> Option<Self> {
        (store.is_busy() || store.unfinished_replay(&saved.id).is_some()).then(|| Self {
            saved: saved.clone(),
            state: State::Waiting,
        })
    }

    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done(_))
    }

    /// The game, with its replay and that one's name, if it stands where this save of the run does.
    pub fn finish(self, saved: &SavedRun) -> Option<(PlayerGame, (String, Replay))> {
        let State::Done(Some(resumed)) = self.state else {
            return None;
        };
        let Resumed {
            name,
            replay,
            setup,
            game,
        } = *resumed;
        let mut player = PlayerGame::of(game, setup);
        let is_there = player.end() == replay.end
            && player.setup.scenario.seed == saved.seed
            && player.frame().run_to_save().map(unhurt) == Some(unhurt(&saved.run));
        is_there.then_some((player, (name, replay)))
    }
}

/// A run without the hits of its present sector. The save has each at once, and the replay may lack the last second.
pub(crate) fn unhurt(run: &Run) -> Run {
    let mut run = run.clone();
    if run.stage == Stage::Sector {
        run.ships.iter_mut().for_each(|ship| ship.damage = 0);
    }
    run
}

impl Resumed {
    fn load(saved: &SavedRun, store: &mut Store) -> Option<Box<Self>> {
        let name = store.unfinished_replay(&saved.id)?;
        let replay = store.load_replay(&name, Replay::read)?;
        if !replay.can_rerun() {
            let notice = "The rules of play have changed, so this sector starts again";
            (store.warnings).extend((saved.run.stage == Stage::Sector).then(|| notice.to_owned()));
            return None;
        }
        let setup = (replay.setup(&name).ok()).filter(|setup| changed_rules(setup).is_none())?;
        Some(Box::new(Self {
            game: Game::new(&setup),
            name,
            replay,
            setup,
        }))
    }
}

impl CurrentGame {
    /// While a run is being brought to where it was left, the share of the way that it has got.
    pub fn resuming(&self) -> Option<f32> {
        Some(match &self.resuming.as_ref()?.state {
            State::Waiting => 0.0,
            State::CatchingUp(own) => own.game.tick() as f32 / own.replay.end.tick.max(1) as f32,
            State::Done(_) => 1.0,
        })
    }
}

pub(super) fn catch_up(
    mut game: NonSendMut<CurrentGame>,
    mut store: ResMut<Store>,
    budget: Res<TickBudget>,
    mut starts: MessageWriter<StartGame>,
) {
    let Some(Resuming { saved, state }) = game.resuming.as_mut().filter(|own| !own.is_done())
    else {
        return;
    };
    let mut resumed = match std::mem::replace(state, State::Waiting) {
        State::CatchingUp(resumed) => Some(resumed),
        _ if store.is_busy() => return,
        _ => Resumed::load(saved, &mut store),
    };
    if let Some(Resumed { replay, game, .. }) = resumed.as_deref_mut() {
        let stopwatch = Stopwatch::start();
        for inputs in replay.inputs_after(game.tick()) {
            game.step(inputs);
            game.take_events();
            if stopwatch.elapsed() > budget.0 {
                break;
            }
        }
    }
    *state = match resumed {
        Some(own) if own.game.tick() < own.replay.end.tick => State::CatchingUp(own),
        done => {
            starts.write(StartGame(GameKind::Campaign(RunStart::Saved(
                saved.clone().into(),
            ))));
            State::Done(done)
        }
    };
}
