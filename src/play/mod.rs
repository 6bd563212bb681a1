//! The game that the window is running: starting it, stepping it, and putting it away.

mod clock;
mod ending;
mod event_file;
mod plan;
mod seat;
mod stage;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use deflection_game::{Command, Inputs};

pub use self::{
    clock::Clock,
    ending::Outcomes,
    event_file::{EventFile, write_event},
    plan::{House, Mark, Plan},
    seat::{Moment, Seat},
    stage::{Happening, Stage},
};
use crate::{
    input::Hands,
    screens::{Screen, Screens},
    store::{Settings, Store},
    window::Step,
};

/// A frame stops playing ticks when they have taken this long, so that the window still answers.
const TICK_BUDGET: Duration = Duration::from_millis(100);
/// Ticks from the loss of a ship to the other player's turn.
const HANDOVER: u64 = 120;

pub fn plugin(app: &mut App) {
    app.insert_non_send(Play::default())
        .init_resource::<Stage>()
        .add_message::<Start>()
        .add_plugins((ending::plugin, event_file::plugin))
        .add_systems(First, stage::retire)
        .add_systems(
            Update,
            (ending::put_away, start, run, ending::conclude)
                .chain()
                .in_set(Step::Play),
        );
}

/// Drops whatever is being played, and plays this.
#[derive(Message, Clone)]
pub struct Start(pub Plan);

/// What is being played. It holds Bevy apps, so it stays on the main thread.
#[derive(Default)]
pub struct Play {
    pub plan: Plan,
    /// One game for each player. Players take turns, a ship each.
    pub seats: Vec<Seat>,
    pub turn: usize,
    /// For the next tick.
    pub commands: Vec<Command>,
    pub mark: Option<Mark>,
    pub pace: Pace,
    /// The mean time that a tick has taken of late.
    pub tick_time: Duration,
    clock: Clock,
    /// Whether its ending has been dealt with.
    is_concluded: bool,
}

/// The range's control of time.
#[derive(Debug, Default, Clone, Copy)]
pub struct Pace {
    pub is_slow: bool,
    pub is_frozen: bool,
    /// Ticks to play though frozen.
    pub steps: u32,
}

impl Play {
    pub fn seat(&self) -> Option<&Seat> {
        self.seats.get(self.turn)
    }

    /// Hands over to the next player who still has a ship, once the wreck has been seen.
    fn pass_turn(&mut self) -> bool {
        let seats = self.seats.len();
        let is_due = self
            .seat()
            .is_some_and(|seat| seat.ticks_since_loss() == Some(HANDOVER));
        let mut others = (1..seats).map(|ahead| (self.turn + ahead) % seats);
        let next = others.find(|seat| is_due && !self.seats[*seat].frame().status.over);
        self.turn = next.unwrap_or(self.turn);
        next.is_some()
    }
}

fn start(
    mut starts: MessageReader<Start>,
    mut play: NonSendMut<Play>,
    (house, settings, mut store): (Res<House>, Res<Settings>, ResMut<Store>),
    (mut stage, mut screens, mut events): (ResMut<Stage>, ResMut<Screens>, ResMut<EventFile>),
    mut hands: Hands,
) {
    let Some(Start(plan)) = starts.read().last() else {
        return;
    };
    let (setup, mark) = match plan.set_up(&house, &settings) {
        Ok(ready) => ready,
        Err(error) => return store.notices.push(error.to_string()),
    };
    let is_shown_only = matches!(plan, Plan::Attract);
    let seats = (0..plan.players())
        .map(|_| Seat::new(setup.clone(), !is_shown_only))
        .collect();
    *play = Play {
        plan: plan.clone(),
        seats,
        mark,
        ..default()
    };
    if let Some(first) = play.seat().map(Seat::latest) {
        stage.cut_to(first.frame.clone());
        if !is_shown_only {
            events.write(&first.events);
        }
    }
    hands.forget();
    screens.reset(match plan {
        Plan::Attract => Screen::Title,
        Plan::Challenge(_) => Screen::Briefing,
        _ => Screen::Playing,
    });
}

#[expect(
    clippy::disallowed_methods,
    reason = "the clock decides how many ticks are played, not what happens in them"
)]
fn run(
    mut play: NonSendMut<Play>,
    (time, settings): (Res<Time>, Res<Settings>),
    (mut stage, mut screens, mut events): (ResMut<Stage>, ResMut<Screens>, ResMut<EventFile>),
    mut hands: Hands,
) {
    let is_shown_only = matches!(play.plan, Plan::Attract);
    let (is_playing, is_on_stage) = (
        screens.front() == Screen::Playing,
        !screens.front().has_own_stage(),
    );
    // A game that is over goes on behind the menus, as the title's does.
    let is_running = is_playing || is_shown_only || play.is_concluded;
    if play.seats.is_empty() || !(is_running || play.pace.steps > 0) {
        return hands.forget();
    }
    if is_playing && settings.speed < 100 {
        play.mark.get_or_insert(Mark::Slowed);
    }
    let speed = match play.pace {
        _ if !is_running => 0.0,
        Pace {
            is_frozen: true, ..
        } => 0.0,
        Pace { is_slow: true, .. } => 0.25,
        _ => settings.speed as f32 / 100.0,
    };
    let ticks =
        play.clock.advance(time.delta_secs() * speed) + std::mem::take(&mut play.pace.steps);

    let (play, began) = (&mut *play, Instant::now());
    for _ in 0..ticks {
        let mut inputs = Inputs::solo(if is_playing {
            hands.take(&settings)
        } else {
            default()
        });
        inputs.commands = std::mem::take(&mut play.commands);
        let before = Instant::now();
        let moment = play.seats[play.turn].step(&inputs);
        play.tick_time = play.tick_time.mul_f32(0.95) + before.elapsed().mul_f32(0.05);
        if !is_shown_only && play.turn == 0 {
            events.write(&moment.events);
        }
        if is_on_stage {
            stage.show(moment.frame.clone(), &moment.events);
        }
        if play.pass_turn() {
            stage.cut_to(play.seats[play.turn].frame().clone());
            return screens.open(Screen::Handover);
        }
        if began.elapsed() > TICK_BUDGET {
            break;
        }
    }
    if is_on_stage {
        stage.lag = if play.pace.is_frozen {
            0.0
        } else {
            play.clock.lag()
        };
    }
}
