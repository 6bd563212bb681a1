//! Stepping an online game: the predicted one by the keys, and the current one by the settled ticks.

use std::mem;

use deflection_game::{Command, frame::RoundPhase};
use deflection_input::{Helm, PlayerInput};
use deflection_net::{Error, Input, Peer, is_told_early};
use deflection_platform::Stopwatch;

use super::Online;
use crate::{
    CurrentGame, EventFile, GameKind, Playback, ShownFrame, TickBudget, prelude::*,
    unsaved::UnsavedGame,
};

/// The most time that one frame makes up for. After a longer stall the others have waited anyway.
const LONGEST_FRAME: f32 = 0.25;

pub(crate) fn run(
    mut online: NonSendMut<Online>,
    mut game: NonSendMut<CurrentGame>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
    unsaved: Res<UnsavedGame>,
    events: Res<EventFile>,
    mut shown: ResMut<ShownFrame>,
    mut input: PlayerInput,
    budget: Res<TickBudget>,
) {
    let (online, game) = (&mut *online, &mut *game);
    let Some(peer) = &mut online.peer else {
        return;
    };
    let ticks = online.clock.advance(time.delta_secs().min(LONGEST_FRAME));
    let own = match &game.kind {
        GameKind::Online(started) if !game.has_ended => started.players.clone(),
        _ => Vec::new(),
    };
    peer.set_pausing(!own.is_empty() && online.is_pausing);
    if own.is_empty() {
        // The others may still need this player's inputs.
        return (0..ticks).for_each(|_| peer.advance(&[]));
    }
    let was_catching_up = mem::replace(&mut game.is_catching_up, peer.catching_up().is_some());
    let is_quiet = game.is_catching_up || was_catching_up;
    let is_shown = *playback != Playback::Hidden && !game.shows_fatal_moment() && !is_quiet;

    let tick = |peer: &mut Peer| peer.predicted().map_or(0, |predicted| predicted.tick());
    let stopwatch = Stopwatch::start();
    for _ in (0..ticks).take_while(|_| stopwatch.elapsed() < budget.0) {
        let commands = (!peer.is_paused()).then(|| mem::take(&mut game.commands));
        let inputs = own.iter().enumerate().map(|(seat, &own)| {
            let controls = match *playback {
                Playback::Live => game.controls(&mut input, seat, Helm::of(&shown.frame, own)),
                _ => default(),
            };
            let choice = commands
                .iter()
                .flatten()
                .find_map(|command| match *command {
                    Command::Choose { player, option } if usize::from(player) == own => {
                        Some(option)
                    }
                    _ => None,
                });
            Input::new(controls, choice)
        });

        let before = tick(peer);
        peer.advance(&Vec::from_iter(inputs));
        online.is_moving = tick(peer) > before;
        let early = peer.take_early_events();
        if let Some(predicted) = peer.predicted().filter(|_| is_shown) {
            shown.advance(as_settled(predicted.frame(), game.games[0].frame()), &early);
        }
    }
    shown.lag = if online.is_moving {
        online.clock.lag()
    } else {
        0.0
    };
    game.now = tick(peer) as f64 - f64::from(shown.lag);

    let has_time = || !is_quiet || stopwatch.elapsed() < budget.0;
    while !game.is_due_to_end()
        && has_time()
        && let Some(inputs) = peer.take_settled()
    {
        let is_own = |command: &Command| matches!(command, Command::Choose { player, .. } if own.contains(&usize::from(*player)));
        game.is_choosing &= !inputs.commands.iter().any(is_own);
        let before = game.games[0].frame().clone();
        game.play_tick(&inputs, &unsaved, &events);
        let moment = game.games[0].latest();
        let events = moment.events.iter();
        let late = events.filter(|stamped| is_shown && !is_told_early(&stamped.event));
        shown.add_events(late, [moment.frame.clone(), before]);
    }
    if is_quiet {
        shown.cut_to(game.games[0].frame().clone());
    }
    if game.is_due_to_end() {
        peer.finish();
    } else if online.ending.is_some() || peer.has_finished() || !peer.is_playing() {
        game.is_cut_short = true;
    }
    if let Some(Error::Desync { .. }) = online.ending {
        game.unranked = Some(Unranked::Desync);
        unsaved.mark(Unranked::Desync);
    }
}

/// A predicted frame, with the scores and results that are certain in place of its own.
fn as_settled(mut frame: Frame, settled: &Frame) -> Arc<Frame> {
    for (player, certain) in frame.players.iter_mut().zip(&settled.players) {
        let (status, certain) = (&mut player.status, &certain.status);
        (status.score, status.reserve, status.out) = (certain.score, certain.reserve, certain.out);
    }
    if let (Some(versus), Some(certain)) = (&mut frame.versus, settled.versus)
        && !matches!(versus.phase, RoundPhase::Truce | RoundPhase::Fight)
    {
        versus.phase = certain.phase;
    }
    frame.outcome = settled.outcome;
    frame.into()
}
