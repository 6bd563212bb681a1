//! The orbit study: how accurate a predicted path is, and how well each planner flies.

mod chase;
mod evader;
mod kepler;
mod moons;
mod new_ship;
mod planners;
mod prediction;
mod samples;
mod system;

use std::path::PathBuf;

use system::PlanetSystem;

use crate::{prelude::*, sky::Sky, stages, within};

const MAX_CASES: u32 = 10_000;

/// The flags of the orbit study.
#[derive(Debug, Clone, clap::Args)]
pub struct Options {
    /// Write prediction.csv, planners.csv, moons.csv and the plots to this folder
    #[arg(long, value_name = "DIR", default_value = "lab/orbit")]
    pub out: PathBuf,
    /// Draw the orbits from this seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Fly this many random cases for each row of the tables, from 1 to 10000
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub cases: u32,
    /// Run only these parts, separated by commas [default: all]
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true)]
    pub only: Vec<Part>,
}

/// A part of the study.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Paths and planners round one planet
    Planet,
    /// Paths, raiders and new ships among three moons
    Moons,
    /// Paths, raiders and new ships round two stars that circle each other
    TwinStars,
}

/// Runs the study, writes its files, and returns its tables.
pub fn run(options: &Options) -> Result<String, Error> {
    let Options { seed, cases, .. } = *options;
    within("--cases", cases, 1..=MAX_CASES)?;
    let folder = Folder::create(&options.out)?;
    let system = PlanetSystem::new(stages::orbit_rules().rules());
    let is_wanted = |part| options.only.is_empty() || options.only.contains(&part);
    let (mut tables, mut files, cases) = (Vec::new(), Vec::new(), cases as usize);
    if is_wanted(Part::Planet) {
        tables.push(prediction::study(&system, seed, cases, &folder)?);
        tables.push(planners::study(&system, seed, cases, &folder)?);
        samples::draw(&system, seed, &folder)?;
        files.push("prediction.csv, planners.csv and three plots");
    }
    let skies: Vec<_> = [(Part::Moons, Sky::Moons), (Part::TwinStars, Sky::TwinStars)]
        .into_iter()
        .filter_map(|(part, sky)| is_wanted(part).then_some(sky))
        .collect();
    if !skies.is_empty() {
        tables.push(moons::study(&system, &skies, seed, cases, &folder)?);
        files.insert(0, "moons.csv");
    }
    let (tables, files, out) = (tables.join("\n"), files.join(", "), options.out.display());
    Ok(format!("{tables}\nWrote {files} to {out}\n"))
}
