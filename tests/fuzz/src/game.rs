//! The readers of scenarios, rules, replays and the lines of a program.

use deflection_game::{
    Game, Inputs, LoadError, Mode, Setup, Source,
    interactive::Interactive,
    replay::{Recorder, Replay},
    rules::RuleSheet,
};

use crate::{is_printable, pack};

const NAME: &str = "input";
/// More bodies or ticks than this make one input take seconds, which is slow but not wrong.
const MOST_BODIES: usize = 300;
const MOST_TICKS: u64 = 120;

/// A refusal names the file, and is short and safe to print.
fn accepted<T>(result: Result<T, LoadError>) -> Option<T> {
    let check = |error: &LoadError| {
        let message = error.to_string();
        assert!(message.starts_with(NAME), "{message:?}");
        assert!(is_printable(&message), "{message:?}");
    };
    result.inspect_err(check).ok()
}

/// A game that was accepted runs, stays finite, can be taken back, and leaves a replay that opens.
fn run(setup: &Setup) {
    let mut game = Game::new(setup);
    let mut recorder = Recorder::new(&game.frame(), &game.take_events());
    let (start, hash) = (game.snapshot(), game.hash());
    for _ in 0..6 {
        game.step(&Inputs::default());
        let (frame, events) = (game.frame(), game.take_events());
        let mut bodies = frame.bodies.iter();
        assert!(bodies.all(|it| it.position.is_finite() && it.velocity.is_finite()));
        recorder.add(&game, &frame, &events);
        if frame.bodies.len() > MOST_BODIES {
            break;
        }
    }
    let bytes = recorder.finish(setup, game.end()).to_bytes().unwrap();
    let replay = Replay::read(Source::new(NAME, &bytes)).unwrap();
    replay.setup(NAME).unwrap();
    game.restore(&start);
    assert_eq!(game.hash(), hash);
}

/// A scenario file.
pub fn scenario(bytes: &[u8]) -> bool {
    let setup = accepted(Setup::load(Source::new(NAME, bytes), None));
    setup.inspect(run).is_some()
}

/// A rules file, over the rules of a mode that its length picks.
pub fn rules(bytes: &[u8]) -> bool {
    rules_over(Mode::ALL[bytes.len() % Mode::ALL.len()], bytes)
}

/// A rules file, over this mode's.
pub fn rules_over(mode: Mode, bytes: &[u8]) -> bool {
    let sheet = accepted(RuleSheet::of(mode).with_file(Source::new(NAME, bytes)));
    let setup = sheet.map(|sheet| Setup::whole_game(mode, sheet, 0, 2));
    setup.inspect(run).is_some()
}

/// A replay file or, since a checksum stops most changes to one, the JSON that it unpacks to.
pub fn replay(bytes: &[u8]) -> bool {
    let packed = pack(bytes);
    let file = if bytes.starts_with(b"{") {
        &packed
    } else {
        bytes
    };
    let Some(replay) = accepted(Replay::read(Source::new(NAME, file))) else {
        return false;
    };
    for part in 0..=8 {
        let frame = replay.track.frame(replay.track.ticks() * part / 8);
        assert!(frame.bodies.iter().all(|body| body.position.is_finite()));
        assert!(!frame.players.is_empty());
        replay.track.events(frame.tick);
    }
    if let Some(setup) = accepted(replay.setup(NAME)).filter(|_| replay.end.tick <= MOST_TICKS) {
        let difference = replay.rerun(&setup).difference;
        assert!(
            difference.as_deref().is_none_or(is_printable),
            "{difference:?}"
        );
    }
    true
}

/// Lines for `sim --interactive`. It says whether all were good.
pub fn interactive(bytes: &[u8]) -> bool {
    let scenario = "mode = 'hunter'\nwaves = true\nplayer = [{}, { pilot = 'auto' }]";
    let setup = Setup::load(Source::new(NAME, scenario.as_bytes()), None).unwrap();
    let (mut game, mut all_good) = (Interactive::new(setup, false, true), true);
    assert_eq!(game.start(|_| Ok::<_, ()>(())), Ok(()));
    let is_quick = |line: &&[u8]| {
        let text = String::from_utf8_lossy(line);
        let order = serde_json::from_str::<serde_json::Value>(text.trim_start_matches('\u{FEFF}'));
        let ticks = order.ok().and_then(|order| order.get("ticks")?.as_f64());
        // More than a day is refused, and so is quick again.
        !ticks.is_some_and(|ticks| (40.0..=5_184_000.0).contains(&ticks))
    };
    for line in bytes.split(|byte| *byte == b'\n').take(20).filter(is_quick) {
        let (before, mut answer) = (game.end(), Vec::new());
        let keep = |stamped: deflection_game::Stamped| {
            answer.push(stamped.event);
            Ok::<_, ()>(())
        };
        assert_eq!(game.answer(line, keep), Ok(()));
        let first_state = answer.iter().position(|event| event.name() == "state");
        assert_eq!(first_state, Some(answer.len() - 1));
        if let deflection_game::Event::Error { message } = &answer[0] {
            assert!(is_printable(message), "{message:?}");
            assert!(answer.len() == 2 && game.end() == before);
            all_good = false;
        }
    }
    all_good
}
