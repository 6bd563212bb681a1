//! `deflection lab fair`: whether each enemy beats a pilot who does nothing, and loses to one who
//! does the right thing a quarter of a second late.

mod ace;
mod difficulty;
mod hunter;
mod learner;
mod orbit;
mod setups;

use std::path::PathBuf;

use deflection_game::Stamped;

use crate::{chosen, prelude::*};

/// The study's flags.
#[derive(Debug, Clone, clap::Args)]
pub struct Options {
    /// Where to write fair.csv and difficulty.csv
    #[arg(long, value_name = "DIR", default_value = "lab/fair")]
    pub out: PathBuf,
    /// Seed the random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Duels for each figure; for those from whole games, and the learner's, a quarter as many
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub cases: u32,
    /// Run only these parts, separated by commas [default: all]
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true)]
    pub only: Vec<Part>,
}

/// A part of the study.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// An ace's shot, against three pilots
    Ace,
    /// The ace that learns, against five
    Learner,
    /// Hunter's torpedoes
    Hunter,
    /// Whole games of Orbit
    Orbit,
    /// A random player, at each difficulty
    Random,
    /// The autopilot, on hard
    Hard,
}

/// One figure: in `count` of `cases`, this pilot met this enemy with the outcome that `test` names.
#[derive(Debug, Serialize)]
struct Figure {
    test: &'static str,
    enemy: String,
    pilot: &'static str,
    cases: usize,
    count: usize,
}

/// Runs the study, writes its files, and returns its tables.
pub fn run(options: &Options) -> Result<String, Error> {
    let folder = Folder::create(&options.out)?;
    let (seed, cases) = (options.seed, options.cases as usize);
    let games = cases.div_ceil(4);
    let (mut figures, mut rows, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for part in chosen(clap::ValueEnum::value_variants(), &options.only) {
        let mut shares = |caption: &str, found: Vec<Figure>| {
            let text = format!("{caption}\n{}", by_pilot(&found));
            figures.extend(found);
            (text, Vec::new())
        };
        let (text, more) = match part {
            Part::Ace => shares(
                "Per cent of an ace's shots that hit.",
                ace::study(seed, cases)?,
            ),
            Part::Learner => shares(
                "Per cent of shots that hit a pilot with these habits.",
                learner::study(seed, games)?,
            ),
            Part::Hunter => shares(
                "Per cent of torpedoes escaped, by Hunter's waves.",
                hunter::study(seed, cases)?,
            ),
            Part::Orbit => shares(
                "Per cent of games of Orbit that clear each system.",
                orbit::study(seed, games)?,
            ),
            Part::Random => difficulty::random_play(seed, games),
            Part::Hard => difficulty::hard_play(seed, games)?,
        };
        texts.push(text);
        rows.extend(more);
    }
    // An earlier run's file of another part is left as it is.
    if !figures.is_empty() {
        folder.csv("fair.csv", figures)?;
    }
    if !rows.is_empty() {
        folder.csv("difficulty.csv", rows)?;
    }
    Ok(texts.join("\n"))
}

/// A table with a row for each enemy and a column for each pilot.
fn by_pilot(figures: &[Figure]) -> String {
    let enemies = figures.chunk_by(|a, b| a.enemy == b.enemy);
    let first = enemies.clone().take(1).flatten();
    let mut rows = vec![row("", first.map(|figure| figure.pilot))];
    let share = |figure: &Figure| format!("{:.1}", per_cent(figure.count, figure.cases));
    rows.extend(enemies.map(|figures| row(&figures[0].enemy, figures.iter().map(share))));
    table(&rows)
}

/// Whether an event is the end of a body of this kind, by any means.
fn ends(stamped: &Stamped, of: Kind) -> bool {
    matches!(stamped.event, Event::Destroyed { kind, .. } | Event::Removed { kind, .. } if kind == of)
}
