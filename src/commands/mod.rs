//! What each command does. All input is read and checked before anything is printed.

mod clip;
mod headless;
mod online;
mod outputs;
mod printer;
mod sim;

use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

use deflection_game::{
    Mode, Setup,
    replay::{PLAY_VERSION, Replay, Rerun},
};
use deflection_lab::{aim, campaign, fair, orbit, torpedo, versus};
use deflection_platform::File;
use deflection_play::{EventFile, GameKind, Overrides, write_event};

use self::outputs::Protected;
use crate::{
    cli::{Cli, Command, PlayArgs, ReplayArgs, RulesArgs, Study, Tuning, WindowArgs},
    failure::Failure,
    link,
    window::{self, Opening, Options},
};

/// Runs the command, or opens the window if there is none.
pub fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => play(cli.play),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Rules(args)) => rules(&args),
        Some(Command::Replay(args)) => replay(args),
        Some(Command::Link { file }) => print_link(&file),
        Some(Command::Host(args)) => online::host(args),
        Some(Command::Join(args)) => online::join(args),
        Some(Command::Lab(study)) => print(&match study {
            Study::Aim(options) => aim::run(&options)?,
            Study::Torpedo(options) => torpedo::run(&options)?,
            Study::Orbit(options) => orbit::run(&options)?,
            Study::Fair(options) => fair::run(&options)?,
            Study::Campaign { options, rules } => {
                let rules = read_if_given(rules.as_deref())?;
                campaign::run(&options, rules.as_ref().map(File::source))?
            }
            Study::Versus { options, rules } => {
                let rules = read_if_given(rules.as_deref())?;
                versus::run(&options, rules.as_ref().map(File::source))?
            }
        }),
    }
}

fn play(args: PlayArgs) -> Result<(), Failure> {
    let (level, closed) = (args.level, args.closed.clone());
    let overrides = Overrides {
        level,
        closed,
        ..overrides(&args.tuning)?
    };
    if level.is_some() || overrides.closed.is_some() {
        overrides.check_run(args.mode).map_err(|problem| {
            deflection_game::Source::new("--level and --closed", &[]).error(problem)
        })?;
    }
    // From the title, the rules need only suit some game. Starting another says what is wrong.
    if args.mode.is_some() || Mode::ALL.iter().all(|mode| overrides.sheet(*mode).is_err()) {
        overrides.sheet(args.mode.unwrap_or_default())?;
    }
    let game = match (&args.scenario, args.mode) {
        (Some(path), _) => Some(GameKind::Scenario(
            load_scenario(path, &args.tuning)?.into(),
        )),
        (None, Some(mode)) => Some(GameKind::Solo(mode)),
        (None, None) => args.challenge.map(GameKind::Challenge),
    };
    let opening = game.map_or(Opening::Title, Opening::Game);
    if let Some(path) = &args.events {
        let rules = ("the rules", args.tuning.rules.as_ref());
        let inputs = [("the scenario", args.scenario.as_ref()), rules];
        Protected::new(&inputs, args.window.config_dir.clone()).check("--events", path)?;
    }
    open_window(args.window, opening, overrides, args.events.as_deref())
}

/// Creates the file that `--events` names, if it names one, and runs the window until it is closed.
fn open_window(
    args: WindowArgs,
    opening: Opening,
    overrides: Overrides,
    events: Option<&Path>,
) -> Result<(), Failure> {
    let create = |path| EventFile::create(path).map_err(|error| Failure::writing(path, error));
    window::run(Options {
        opening,
        overrides,
        events: events.map(create).transpose()?.unwrap_or_default(),
        gizmos: args.gizmos,
        effects: args.effects,
        config_dir: args.config_dir,
        time_frames: args.time_frames.map(Duration::from_secs_f32),
    })
}

fn print_link(path: &Path) -> Result<(), Failure> {
    let file = read(path)?;
    Setup::load(file.source(), None)?;
    let text = file.source().text()?;
    let (bytes, most) = (text.len(), link::LARGEST_SCENARIO);
    if bytes > most {
        let problem = format!("it has {bytes} bytes, and a link carries at most {most}");
        return Err(file.source().error(problem).into());
    }
    print(&(deflection_screens::link_to_scenario(&text) + "\n"))
}

fn overrides(tuning: &Tuning) -> Result<Overrides, Failure> {
    Ok(Overrides {
        seed: tuning.seed,
        difficulty: tuning.difficulty,
        rules: read_if_given(tuning.rules.as_deref())?,
        ..Overrides::default()
    })
}

fn rules(args: &RulesArgs) -> Result<(), Failure> {
    let overrides = Overrides {
        difficulty: Some(args.difficulty),
        rules: read_if_given(args.rules.as_deref())?,
        ..Overrides::default()
    };
    print(&overrides.sheet(args.mode)?.to_toml())
}

fn replay(args: ReplayArgs) -> Result<(), Failure> {
    let file = read(&args.file)?;
    let replay = Replay::read(file.source())?;
    if let (Some(&[from, to]), Some(out)) = (args.clip.as_deref(), &args.out) {
        return clip::run(&replay, [from, to], out, &args);
    }
    if !args.verify {
        let opening = Opening::Replay(replay.into());
        return open_window(args.window, opening, Overrides::default(), None);
    }
    let (path, recorded) = (args.file.display(), replay.play_version);
    if !replay.can_rerun() {
        return Err(Failure::Failed(format!(
            "{path}: the rules of play have changed: it was recorded under version {recorded}, and this release \
             has version {PLAY_VERSION}. It cannot be verified, but it still plays without --verify"
        )));
    }
    let Rerun { end, difference } = replay.rerun(&replay.setup(file.source().name)?);
    let printed = write_event(&mut io::stdout(), &end).map_err(Failure::printing);
    match difference {
        Some(difference) => Err(Failure::Failed(format!("{path}: {difference}"))),
        None => printed,
    }
}

fn load_scenario(path: &Path, tuning: &Tuning) -> Result<Setup, Failure> {
    let (file, rules) = (read(path)?, read_if_given(tuning.rules.as_deref())?);
    let rules = rules.as_ref().map(File::source);
    let mut setup = Setup::load_at(file.source(), rules, tuning.difficulty)?;
    setup.scenario.seed = tuning.seed.unwrap_or(setup.scenario.seed);
    Ok(setup)
}

fn read(path: &Path) -> Result<File, Failure> {
    File::read(path)
        .map_err(|error| Failure::Refused(format!("cannot read {}: {error}", path.display())))
}

fn read_if_given(path: Option<&Path>) -> Result<Option<File>, Failure> {
    path.map(read).transpose()
}

fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(Failure::printing)
}
