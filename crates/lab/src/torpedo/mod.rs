//! The torpedo study: how often each guidance law hits an evading submarine, at each limit on
//! turning. It follows the 2021 comparison at github.com/cckolon/torpedo-evasion.

mod chase;
mod options;
mod plots;
mod seeker;
mod sonar;
mod submarine;
mod summary;
mod sweep;

pub use self::options::{Evasion, Options};
use self::sweep::Sweep;
use crate::prelude::*;

/// A line of `torpedo.csv`.
#[derive(Serialize)]
struct Row {
    law: &'static str,
    turn_rate: f32,
    hits: u32,
    closest: f32,
}

/// Runs the study, writes its table and plots, and returns the text to print.
pub fn run(options: &Options) -> Result<String, Error> {
    options.check()?;
    let folder = Folder::create(&options.out)?;
    let sweeps = Sweep::all(options);
    let runs = || sweeps.iter().flat_map(|sweep| &sweep.runs);

    let rows = runs().map(|run| Row {
        law: run.chase.law.name(),
        turn_rate: run.chase.turn_rate,
        hits: run.outcome.hits,
        closest: run.outcome.closest,
    });
    folder.csv("torpedo.csv", rows)?;
    folder.svg("torpedo-averages.svg", &[plots::averages(&sweeps)], 1)?;
    for sweep in &sweeps {
        let (law, plot) = (sweep.law, plots::law(sweep, &sweeps));
        folder.svg(&format!("torpedo-{law}.svg"), &[plot], 1)?;
        if let Some(run) = sweep.typical_miss() {
            folder.svg(&format!("torpedo-{law}-miss.svg"), &plots::miss(run), 2)?;
        }
    }

    let reports = runs().filter(|_| options.report).map(summary::report);
    Ok(format!(
        "{}{}\nWrote torpedo.csv and the plots to {}\n",
        reports.collect::<String>(),
        summary::summary(&sweeps, options),
        options.out.display()
    ))
}
