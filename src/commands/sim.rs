//! `deflection sim`.

use std::io::{self, BufRead, Read};

use deflection_game::{
    Game, Inputs, Setup,
    interactive::{Interactive, MAX_LINE},
    replay::{Recorder, Replay},
};
use deflection_physics::{DT, ticks};
use deflection_platform::print_error;

use super::{
    outputs::{Protected, write_replay},
    printer::Printer,
};
use crate::{cli::SimArgs, failure::Failure};

pub fn run(args: &SimArgs) -> Result<(), Failure> {
    let setup = super::load_scenario(&args.file, &args.tuning)?;
    if let Some(path) = &args.record {
        let rules = ("the rules", args.tuning.rules.as_ref());
        Protected::new(&[("the scenario", Some(&args.file)), rules], None).check_record(path)?;
    }

    let mut out = Printer::new(args.record.is_some());
    let replay = if args.interactive {
        answer_lines(setup, args, &mut out)?
    } else {
        play_through(&setup, args, &mut out)?
    };
    out.flush()?;

    if let (Some(replay), Some(path)) = (replay, &args.record) {
        write_replay(&replay, path)?;
        if replay.shortfall().is_some() {
            let (path, seconds) = (path.display(), replay.track.ticks() as f32 * DT);
            return Err(Failure::Failed(format!(
                "{path} has every input and can be verified, but only its first {seconds:.0} s can be watched. \
                 Record a shorter game, or one with fewer bodies"
            )));
        }
    }
    Ok(())
}

fn play_through(
    setup: &Setup,
    args: &SimArgs,
    out: &mut Printer,
) -> Result<Option<Replay>, Failure> {
    let (mut game, last) = (Game::new(setup), ticks(setup.scenario.seconds));
    let mut events = game.take_events();
    let mut recorder = (args.record.is_some()).then(|| Recorder::new(&game.frame(), &events));
    loop {
        events.iter().try_for_each(|event| out.print(event))?;
        if (args.trace).is_some_and(|every| game.tick().is_multiple_of(every)) {
            out.print(&game.state(args.paths))?;
        }
        if game.tick() >= u64::from(last) {
            break;
        }
        game.step(&Inputs::default());
        events = game.take_events();
        if let Some(recorder) = &mut recorder {
            let frame = game.frame();
            if let Some(warning) = recorder.add(&game, &frame, &events) {
                print_error(format_args!("warning: {warning}"));
            }
        }
    }
    let end = game.end();
    out.print(&end)?;
    Ok(recorder.map(|recorder| recorder.finish(setup, end)))
}

fn answer_lines(
    setup: Setup,
    args: &SimArgs,
    out: &mut Printer,
) -> Result<Option<Replay>, Failure> {
    let mut game = Interactive::new(setup, args.paths, args.record.is_some());
    game.start(|event| out.print(&event))?;
    out.flush()?;
    let unreadable = |error| Failure::Failed(format!("cannot read standard input: {error}"));
    let mut input = io::stdin().lock();
    while let Some(line) = read_line(&mut input).map_err(unreadable)? {
        game.answer(&line, |event| out.print(&event))?;
        out.flush()?;
    }
    out.print(&game.end())?;
    Ok(game.replay())
}

/// The next line, without its end. Of one that is too long, only enough is kept to show that.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    // There is room for a CR and an LF.
    let most = MAX_LINE as u64 + 2;
    if input.take(most).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_some() {
        line.pop_if(|last| *last == b'\r');
    } else if line.len() > MAX_LINE {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}
