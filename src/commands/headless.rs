//! An online peer with no window. It plays random keys in real time, and prints the settled events.

use std::{thread::sleep, time::Duration};

use deflection_game::{
    Button, Controls, Event, Game, Inputs, Setup, Stamped,
    replay::{Recorder, Replay},
};
use deflection_net::{Error, Input, News, Peer, Traffic};
use deflection_physics::{DT, TICK_RATE};
use deflection_platform::{Stopwatch, print_error, timestamp, watch_for_stop};
use deflection_play::TickClock;
use deflection_store::{Retention, Store};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{outputs::write_replay, printer::Printer};
use crate::{cli::PeerArgs, failure::Failure};

/// The most time that is made up for after a stall, in seconds.
const LONGEST_STALL: f32 = 0.25;

/// Plays the host's next game for this many ticks, or until the host's game stops.
pub fn run(mut peer: Peer, ticks: u32, args: &PeerArgs) -> Result<(), Failure> {
    let is_stopped = watch_for_stop();
    let mut out = Printer::new(true);
    let (mut game, mut ending) = (None::<Settled>, None);
    let (stopwatch, mut last, mut clock) =
        (Stopwatch::start(), Duration::ZERO, TickClock::default());
    let (mut printed, mut awaited) = (Ok(()), None);
    while ending.is_none() && printed.is_ok() && !is_stopped() {
        for news in peer.update() {
            match news {
                News::Ready => {}
                News::Started(started) => {
                    let (settled, events) = Settled::new(started.setup, started.players[0]);
                    printed = events.iter().try_for_each(|event| out.print(event));
                    game = Some(settled);
                }
                News::Ended(why) => ending = Some(why),
            }
        }
        let late = peer.wait().map(|wait| wait.players);
        for player in late.iter().flatten().filter(|_| late != awaited) {
            print_error(format_args!("Waiting for player {}", player + 1));
        }
        awaited = late;
        let now = stopwatch.elapsed();
        let due = clock.advance((now - last).as_secs_f32().min(LONGEST_STALL));
        last = now;
        if let Some(game) = &mut game {
            (0..due).for_each(|_| game.press_keys(&mut peer));
            printed = printed.and_then(|()| game.catch_up(&mut peer, ticks, &mut out));
            // A guest who has had enough goes. The host has its inputs, or they would not be settled.
            let is_early = peer
                .terms()
                .is_some_and(|terms| terms.last_tick.is_none_or(|last| ticks < last));
            if !peer.is_playing() || (is_early && peer.has_finished()) {
                break;
            }
        }
        sleep(Duration::from_secs_f32(DT * clock.lag()).saturating_sub(stopwatch.elapsed() - now));
    }
    // Whatever becomes of the host after the last tick is no concern of this peer's.
    let ending = ending.filter(|why| !peer.has_finished() || matches!(why, Error::Desync { .. }));
    drop(peer);
    if let Some(game) = game {
        let replay = game.finish();
        printed = printed
            .and_then(|()| out.print(&replay.end))
            .and_then(|()| out.flush());
        save(&replay, args, matches!(ending, Some(Error::Desync { .. })))?;
    }
    ending.map_or(printed, |why| Err(why.into()))
}

fn save(replay: &Replay, args: &PeerArgs, is_desync: bool) -> Result<(), Failure> {
    if let Some(path) = &args.record {
        return write_replay(replay, path);
    }
    let mut store = Store::new(args.window.config_dir.clone());
    let suffix = if is_desync { "-desync" } else { "" };
    let label = format!("{}-headless{suffix}", replay.mode);
    match store.save_replay(replay.to_bytes(), Retention::Recent, &timestamp(), &label) {
        Some(_) => Ok(()),
        None => Err(Failure::Failed(store.warnings.join("; "))),
    }
}

/// The game as far as it can never change.
struct Settled {
    setup: Setup,
    player: usize,
    game: Game,
    recorder: Recorder,
    dice: Xoshiro256PlusPlus,
    held: Controls,
    /// Since the first settled tick, with the traffic before it.
    stopwatch: Option<(Stopwatch, Traffic)>,
}

impl Settled {
    /// Starts the game, and also returns the events of tick 0.
    fn new(setup: Setup, player: usize) -> (Self, Vec<Stamped>) {
        let mut game = Game::new(&setup);
        let events = game.take_events();
        let settled = Self {
            recorder: Recorder::new(&game.frame(), &events),
            game,
            dice: SeedableRng::seed_from_u64(setup.scenario.seed ^ (player as u64 + 1) << 56),
            setup,
            player,
            held: Controls::default(),
            stopwatch: None,
        };
        (settled, events)
    }

    /// Keys change about four times a second, and there are three shots.
    fn press_keys(&mut self, peer: &mut Peer) {
        let dice = &mut self.dice;
        if dice.random_ratio(1, 15) {
            let turn = dice.random_range(-1..=1_i8).into();
            self.held = Controls::new(turn, 0.0).with(Button::Thrust, dice.random_bool(0.3));
        }
        let controls = (self.held.with(Button::Fire, dice.random_ratio(1, 20)))
            .with(Button::Decoy, dice.random_ratio(1, 600))
            .with(Button::Deflect, dice.random_ratio(1, 60))
            .with(Button::Torpedo, dice.random_ratio(1, 600))
            .with(Button::Hyperspace, dice.random_ratio(1, 1800));
        let mut offers = self.game.offers().iter();
        let offer = offers.find(|offer| offer.player == self.player);
        let options = offer.map_or(0, |offer| offer.options.len() as u8);
        let choice =
            (options > 0 && dice.random_ratio(1, 30)).then(|| dice.random_range(0..options));
        peer.advance(&[Input::new(controls, choice)]);
        peer.take_early_events();
    }

    fn catch_up(&mut self, peer: &mut Peer, ticks: u32, out: &mut Printer) -> Result<(), Failure> {
        if peer.has_finished() {
            return Ok(());
        }
        while self.game.tick() < ticks.into()
            && let Some(inputs) = peer.take_settled()
        {
            (self.stopwatch).get_or_insert_with(|| (Stopwatch::start(), peer.traffic()));
            self.step(&inputs, out)?;
        }
        if self.game.tick() == u64::from(ticks) || peer.has_finished() {
            peer.finish();
            self.report(peer);
        }
        out.flush()
    }

    fn step(&mut self, inputs: &Inputs, out: &mut Printer) -> Result<(), Failure> {
        self.game.step(inputs);
        let (frame, events) = (self.game.frame(), self.game.take_events());
        if let Some(warning) = self.recorder.add(&self.game, &frame, &events) {
            print_error(format_args!("warning: {warning}"));
        }
        for stamped in &events {
            match stamped.event {
                Event::Left { player } => {
                    print_error(format_args!("Player {} has left", player + 1))
                }
                Event::Rejoined { player } => {
                    print_error(format_args!("Player {} is back", player + 1))
                }
                _ => {}
            }
            out.print(stamped)?;
        }
        Ok(())
    }

    fn report(&self, peer: &Peer) {
        let Some((stopwatch, before)) = &self.stopwatch else {
            return;
        };
        let (seconds, traffic) = (stopwatch.elapsed().as_secs_f64().max(0.1), peer.traffic());
        let played = self.game.tick() as f64 / f64::from(TICK_RATE);
        let mut seats = peer.seats().into_iter().flatten();
        let is_relayed =
            seats.any(|seat| (peer.is_host() || peer.is_own(&seat)) && !seat.member.is_direct);
        let path = if is_relayed {
            "through the relay"
        } else {
            "directly"
        };
        print_error(format_args!(
            "Played {played:.1} s at {:.1}% of full speed, with a ping of {} ms, {path}; {:.0} bytes a second out, {:.0} in",
            100.0 * played / seconds,
            peer.ping(),
            (traffic.sent - before.sent) as f64 / seconds,
            (traffic.received - before.received) as f64 / seconds,
        ));
    }

    fn finish(mut self) -> Replay {
        self.recorder.finish(&self.setup, self.game.end())
    }
}
