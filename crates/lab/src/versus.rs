//! `deflection lab versus`: whether the seats are even, whether each strength beats the one below,
//! and whether stalling pays.

use std::path::PathBuf;

use deflection_game::{ArenaKind, Cause, MAX_PLAYERS};
use deflection_physics::DT;

use crate::prelude::*;

/// The study's flags.
#[derive(Debug, Clone, clap::Args)]
pub struct Options {
    /// Where to write rounds.csv
    #[arg(long, value_name = "DIR", default_value = "lab/versus")]
    pub out: PathBuf,
    /// Seed the random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Rounds for each row, shared evenly among the arenas
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub rounds: u32,
}

/// Who flies a ship.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Seat {
    Computer(Difficulty),
    /// It touches no control.
    Still,
    /// It dodges as well as `hard` does, keeps as far away as it can, and never shoots.
    Runner,
}

impl Seat {
    fn name(self) -> &'static str {
        match self {
            Self::Computer(strength) => strength.name(),
            Self::Still => "still",
            Self::Runner => "runner",
        }
    }
}

/// The seats of each row of the table.
fn rows() -> Vec<Vec<Seat>> {
    use Difficulty::*;
    let [easy, normal, hard] = [Easy, Normal, Hard].map(Seat::Computer);
    vec![
        vec![easy; 2],
        vec![normal; 2],
        vec![hard; 2],
        vec![normal; 3],
        vec![normal; 4],
        vec![normal, easy],
        vec![hard, normal],
        vec![easy, Seat::Still],
        vec![normal, Seat::Still],
        vec![easy, Seat::Runner],
        vec![normal, Seat::Runner],
    ]
}

#[derive(Debug, Serialize)]
struct Round {
    seats: String,
    arena: ArenaKind,
    /// The winner's seat, counted from 0. A draw has none.
    winner: Option<usize>,
    /// The time from its start until it was decided, including the truce.
    seconds: f32,
    /// What destroyed the last ship to be lost.
    cause: String,
}

/// Runs the study, writes its file, and returns its table.
pub fn run(options: &Options, rules: Option<Source>) -> Result<String, Error> {
    let usual = RuleSheet::of(Mode::Versus);
    let sheet = rules.into_iter().try_fold(usual, RuleSheet::with_file)?;
    let folder = Folder::create(&options.out)?;
    let count = options.rounds as usize;
    let mut text = vec![head(",1,2,3,4,draws,median round")];
    let mut all = Vec::new();
    for (index, seats) in rows().iter().enumerate() {
        let name = Vec::from_iter(seats.iter().map(|seat| seat.name())).join(" v ");
        let setups = ArenaKind::ALL
            .iter()
            .map(|arena| setup(&sheet, seats, *arena));
        let setups = setups.collect::<Result<Vec<_>, _>>()?;
        let rounds = trials::run(&name, count, |number| {
            let mut setup = setups[number % setups.len()].clone();
            setup.scenario.seed = trials::rng(options.seed, index * count + number).random();
            play(&setup, &name)
        });
        text.push(summary(&name, seats.len(), &rounds));
        all.extend(rounds);
    }
    folder.csv("rounds.csv", all)?;
    Ok(format!(
        "Per cent of the rounds that were won, by seat. Draws are a per cent of all {count}.\n{}",
        table(&text)
    ))
}

/// A match of one round. A runner is `hard` with other rules, since no row has both.
fn setup(sheet: &RuleSheet, seats: &[Seat], arena: ArenaKind) -> Result<Setup, LoadError> {
    let mut sheet = sheet.clone().with_match(Some(1), Some(arena))?;
    if seats.contains(&Seat::Runner) {
        let keys = b"versus.hard = { distance = 2000, shoots = false }";
        sheet = sheet.with_file(Source::new("the study's rules", keys))?;
    }
    let mut setup = Setup::whole_game(Mode::Versus, sheet, 0, seats.len());
    for (player, seat) in setup.scenario.players.iter_mut().zip(seats) {
        (player.pilot, player.strength) = match *seat {
            Seat::Computer(strength) => (Pilot::Auto, strength),
            Seat::Runner => (Pilot::Auto, Difficulty::Hard),
            Seat::Still => continue,
        };
    }
    Ok(setup)
}

fn play(setup: &Setup, seats: &str) -> Round {
    let mut game = Game::new(setup);
    let (mut arena, mut cause) = (ArenaKind::Open, String::new());
    loop {
        for stamped in game.take_events() {
            match stamped.event {
                Event::Round { arena: kind, .. } => arena = kind,
                Event::Destroyed { kind, by, .. } if kind == Kind::SHIP => {
                    cause = match by {
                        Cause::Contact(kind) => kind.to_string(),
                        Cause::Hyperspace => "hyperspace".to_owned(),
                    }
                }
                Event::RoundOver { winner } => {
                    let (seats, seconds) = (seats.to_owned(), stamped.tick as f32 * DT);
                    return Round {
                        seats,
                        arena,
                        winner,
                        seconds,
                        cause,
                    };
                }
                _ => {}
            }
        }
        game.step(&Inputs::default());
    }
}

fn summary(name: &str, seats: usize, rounds: &[Round]) -> Vec<String> {
    let won_by = |winner| rounds.iter().filter(|round| round.winner == winner).count();
    let per_cent = |count, of| format!("{:.1}", per_cent(count, of));
    let draws = won_by(None);
    let median = median(rounds.iter().map(|round| round.seconds)).unwrap_or(0.0);
    let shares = (0..MAX_PLAYERS).map(|seat| {
        if seat < seats {
            per_cent(won_by(Some(seat)), rounds.len() - draws)
        } else {
            String::new()
        }
    });
    let rest = [per_cent(draws, rounds.len()), format!("{median:.1} s")];
    row(name, shares.chain(rest))
}
