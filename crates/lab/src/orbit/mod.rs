//! The orbit study: how accurate a predicted path is, and how well each planner flies.

mod chase;
mod evader;
mod kepler;
mod planners;
mod prediction;
mod samples;
mod system;

use std::path::PathBuf;

use deflection_game::{Mode, rules::RuleSheet};

use crate::{Error, output::Folder};
use system::PlanetSystem;

const MAX_CASES: u32 = 10_000;

/// The flags of the orbit study.
#[derive(Debug, Clone, clap::Args)]
pub struct Options {
    /// Write prediction.csv, planners.csv and the plots to this folder
    #[arg(long, value_name = "DIR", default_value = "lab/orbit")]
    pub out: PathBuf,
    /// Draw the orbits from this seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Fly this many random cases for each row of the tables, from 1 to 10000
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub cases: u32,
}

/// Runs the study, writes its files, and returns its tables.
pub fn run(options: &Options) -> Result<String, Error> {
    let Options { seed, cases, .. } = *options;
    if !(1..=MAX_CASES).contains(&cases) {
        return Err(Error::Usage(format!(
            "--cases must be from 1 to {MAX_CASES}, not {cases}"
        )));
    }
    let folder = Folder::create(&options.out)?;
    let system = PlanetSystem::new(RuleSheet::of(Mode::Orbit).rules());
    let prediction = prediction::study(&system, seed, cases as usize, &folder)?;
    let planners = planners::study(&system, seed, cases as usize, &folder)?;
    samples::draw(&system, seed, &folder)?;
    let out = options.out.display();
    Ok(format!(
        "{prediction}\n{planners}\nWrote prediction.csv, planners.csv and three plots to {out}\n"
    ))
}

/// The middle of some values, unless there are none.
fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}
