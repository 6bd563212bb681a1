//! Stepping the game in time with the display.

use std::mem;

use deflection_game::{Controls, Inputs};
use deflection_input::{Helm, PlayerInput};
use deflection_platform::Stopwatch;

use crate::{
    CurrentGame, EventFile, GameReport, Playback, ShownFrame, TickBudget, clock::TimeControl,
    prelude::*, slow_motion::SlowMotion, unsaved::UnsavedGame,
};

/// Ticks from the loss of a ship to the other player's turn.
const HANDOVER: u64 = 120;
/// The share of full speed at which slow time runs.
const SLOW: f32 = 0.25;

/// Shows the current game again, after something else has been shown.
pub fn show_current_frame(game: NonSend<CurrentGame>, mut shown: ResMut<ShownFrame>) {
    if let Some(player) = game.active() {
        shown.cut_to(player.frame().clone());
    }
}

pub(super) fn run(
    mut game: NonSendMut<CurrentGame>,
    playback: Res<Playback>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut shown: ResMut<ShownFrame>,
    events: Res<EventFile>,
    unsaved: Res<UnsavedGame>,
    slow_motion: Res<SlowMotion>,
    mut reports: MessageWriter<GameReport>,
    mut input: PlayerInput,
    budget: Res<TickBudget>,
) {
    let game = &mut *game;
    if game.is_online() {
        return;
    }
    let is_live = *playback == Playback::Live;
    let is_running = is_live || game.is_demo() || game.has_ended;
    let has_ticks = !mem::take(&mut game.is_held) && (is_running || game.time.steps > 0);
    if game.games.is_empty() || *playback == Playback::Hidden || !has_ticks {
        return input.clear();
    }
    if is_live && settings.speed < 100 {
        game.unranked.get_or_insert(Unranked::Slowed);
    }
    let speed = match game.time {
        TimeControl { is_frozen, .. } if is_frozen || !is_running => 0.0,
        TimeControl { is_slow: true, .. } => SLOW,
        _ => settings.speed as f32 / 100.0 * slow_motion.speed(),
    };
    let ticks = game.clock.advance(time.delta_secs() * speed) + mem::take(&mut game.time.steps);

    let people = if is_live { input.count() } else { 0 };
    let flown = people.min(game.ships());

    let all_ticks = Stopwatch::start();
    for _ in 0..ticks {
        if game.offer().is_some() && game.commands.is_empty() {
            break;
        }
        let mut inputs = Inputs::default();
        for seat in 0..flown {
            let player = (game.own_player() + seat) % game.ships();
            let helm = Helm::of(game.games[game.turn].frame(), player);
            inputs.add(player, game.controls(&mut input, seat, helm));
        }
        inputs.commands = mem::take(&mut game.commands);
        game.play_tick(&inputs, &unsaved, &events);
        if !game.shows_fatal_moment() {
            let moment = game.games[game.turn].latest();
            shown.advance(moment.frame.clone(), &moment.events);
        }
        if let Some(next) = next_turn(game) {
            game.turn = next;
            shown.cut_to(game.games[next].frame().clone());
            reports.write(GameReport::TurnPassed);
            return;
        }
        if all_ticks.elapsed() > budget.0 {
            break;
        }
    }
    shown.lag = if game.time.is_frozen {
        0.0
    } else {
        game.clock.lag()
    };
    game.now = game.games[game.turn].frame().tick as f64 - f64::from(shown.lag);
}

impl CurrentGame {
    /// What one of those at this machine does in the next tick.
    pub(super) fn controls(
        &self,
        input: &mut PlayerInput,
        seat: usize,
        helm: Option<Helm>,
    ) -> Controls {
        // The campaign's guns have a reload, in place of a limit on shots in flight.
        let fires_while_held = self.games[self.turn].game().policies().auto_fire;
        input.take(seat, helm, fires_while_held)
    }

    /// Plays a tick that will never be taken back, and records it.
    pub(super) fn play_tick(&mut self, inputs: &Inputs, unsaved: &UnsavedGame, events: &EventFile) {
        let stopwatch = Stopwatch::start();
        self.games[self.turn].step(inputs);
        self.tick_time = self.tick_time.mul_f32(0.95) + stopwatch.elapsed().mul_f32(0.05);
        if self.kind.is_recorded() {
            let end = self.games[self.turn].end();
            unsaved.add(self, &end);
            // The event file follows the first player.
            if self.turn == 0 {
                events.write(&self.games[0].latest().events, end);
            }
        }
    }
}

/// The next player who still has a ship, if it is time to hand over.
fn next_turn(game: &CurrentGame) -> Option<usize> {
    if game.active()?.ticks_since_loss() != Some(HANDOVER) {
        return None;
    }
    let count = game.games.len();
    let mut others = (1..count).map(|ahead| (game.turn + ahead) % count);
    others.find(|other| !game.games[*other].frame().is_over())
}
