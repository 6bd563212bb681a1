//! `deflection sim`.

use std::io::{self, BufWriter, Write};

use deflection_game::{Game, Inputs, Stamped, replay::Recorder};
use deflection_physics::ticks;

use crate::{cli::SimArgs, failure::Failure, platform::Draft, play::write_event};

pub fn run(args: &SimArgs) -> Result<(), Failure> {
    let setup = super::load_scenario(&args.file, &args.tuning)?;
    // A replay that cannot be written should say so before the run, not after it.
    let draft = (args.record.as_deref())
        .map(|path| {
            Draft::beside(path)
                .map(|draft| (path, draft))
                .map_err(|error| Failure::writing(path, error))
        })
        .transpose()?;

    let mut out = BufWriter::new(io::stdout().lock());
    let must_finish = draft.is_some();
    let unless_closed = |result: io::Result<()>| match result.map_err(Failure::printing) {
        Err(Failure::ClosedPipe) if must_finish => Ok(()),
        other => other,
    };
    let mut print = |events: &[Stamped]| {
        unless_closed(
            events
                .iter()
                .try_for_each(|event| write_event(&mut out, event)),
        )
    };

    let (mut game, idle) = (Game::new(&setup), Inputs::default());
    let mut events = game.take_events();
    let mut recorder = must_finish.then(|| Recorder::new(&game.frame(), &events));
    loop {
        print(&events)?;
        if args
            .trace
            .is_some_and(|every| game.tick().is_multiple_of(every))
        {
            print(&[game.state(args.paths)])?;
        }
        if game.tick() >= ticks(setup.scenario.seconds).into() {
            break;
        }
        game.step(&idle);
        events = game.take_events();
        if let Some(recorder) = &mut recorder {
            recorder.add(&idle, &game.frame(), &events);
        }
    }
    let end = game.end();
    print(std::slice::from_ref(&end))?;
    unless_closed(out.flush())?;

    if let (Some(recorder), Some((path, draft))) = (recorder, draft) {
        let bytes = recorder
            .finish(&setup, end)
            .to_bytes()
            .map_err(|problem| Failure::writing(path, problem))?;
        draft
            .replace(path, &bytes)
            .map_err(|error| Failure::writing(path, error))?;
    }
    Ok(())
}
