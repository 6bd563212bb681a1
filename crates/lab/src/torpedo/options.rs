//! The study's flags, and the limits on them.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use deflection_guidance::{Law, Request};

use super::submarine::Script;
use crate::{prelude::*, within};

/// The most seconds of chasing that one study may simulate: about an hour of one core.
const MOST_SECONDS: f64 = 1e8;
/// The most runs in one study, which bounds its memory.
const MOST_RUNS: usize = 1_000_000;

/// Compares the guidance laws: a torpedo chases a scripted submarine at each limit on turning.
#[derive(Debug, Clone, Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The laws to compare, separated by commas
    #[arg(long, value_delimiter = ',', default_values_t = Law::ALL.to_vec())]
    pub laws: Vec<Law>,

    /// How the submarine evades, separated by commas. corkscrew and zigzag exclude each other
    #[arg(
        long,
        value_delimiter = ',',
        ignore_case = true,
        default_value = "corkscrew,depth"
    )]
    pub evasions: Vec<Evasion>,

    /// How many evenly spaced turn limits to try, from 0 to --max-turn (2 to 10001)
    #[arg(long, value_name = "N", default_value_t = 101)]
    pub runs: usize,

    /// The highest turn limit, as a torque (0.001 to 100)
    #[arg(long, value_name = "TORQUE", default_value_t = 0.5)]
    pub max_turn: f64,

    /// The length of a run, in simulated seconds (1 to 3600)
    #[arg(long, default_value_t = 180.0)]
    pub seconds: f32,

    /// Runs of each law at each limit, each with a new heading for the submarine (1 to 1000)
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub repeats: usize,

    /// The torpedo's thrust and top speed, as a multiple of the standard one's (0.1 to 10)
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    pub speed: f32,

    /// The navigation gain of pn3d and pn3d-improved (0 to 1000)
    #[arg(long, default_value_t = Request::DEFAULT_GAIN)]
    pub gain: f32,

    /// Show the torpedo only the submarine's position, with Gaussian noise of this per cent of the
    /// range on each axis (0 to 100)
    #[arg(long, value_name = "PERCENT")]
    pub noise: Option<f32>,

    /// Give the torpedo the source's seeker, which sees only ahead and can lose its target
    #[arg(long)]
    pub seeker: bool,

    /// Print a few lines about every run
    #[arg(long)]
    pub report: bool,

    /// The folder for the table and the plots. Files of the same names are replaced
    #[arg(long, value_name = "DIR", default_value = "lab/torpedo")]
    pub out: PathBuf,

    /// Chooses the submarine's headings
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

/// Something that the submarine does to escape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Evasion {
    /// Turns right for ever
    Corkscrew,
    /// Dives to 700 ft and climbs to 200 ft, again and again
    Depth,
    /// Weaves 60 degrees to each side of north
    Zigzag,
    /// Holds its course and depth
    None,
}

impl Options {
    /// Refuses flags that are out of range or contradict each other.
    pub(super) fn check(&self) -> Result<(), Error> {
        within("--runs", self.runs, 2..=10_001)?;
        within("--max-turn", self.max_turn, 0.001..=100.0)?;
        within("--seconds", self.seconds, 1.0..=3600.0)?;
        within("--repeats", self.repeats, 1..=1000)?;
        within("--speed", self.speed, 0.1..=10.0)?;
        within("--gain", self.gain, 0.0..=1000.0)?;
        within("--noise", self.noise.unwrap_or(0.0), 0.0..=100.0)?;
        let script = self.script();
        let evades = script.corkscrew || script.depth || script.zigzag;
        let runs = self.distinct_laws().len() * self.runs * self.repeats;
        let problem = if self.laws.is_empty() {
            "--laws needs at least one law".to_owned()
        } else if script.corkscrew && script.zigzag {
            "--evasions cannot have both corkscrew and zigzag, because each steers".to_owned()
        } else if evades && self.evasions.contains(&Evasion::None) {
            "--evasions cannot have none together with another".to_owned()
        } else if runs > MOST_RUNS || runs as f64 * f64::from(self.seconds) > MOST_SECONDS {
            format!(
                "{runs} runs of {} s are too many: a study is at most {MOST_RUNS} runs and \
                 {MOST_SECONDS} s in all, so lower --runs, --repeats or --seconds",
                self.seconds
            )
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem))
    }

    pub(super) fn script(&self) -> Script {
        Script {
            corkscrew: self.evasions.contains(&Evasion::Corkscrew),
            depth: self.evasions.contains(&Evasion::Depth),
            zigzag: self.evasions.contains(&Evasion::Zigzag),
        }
    }

    /// The laws asked for, once each and in their usual order.
    pub(super) fn distinct_laws(&self) -> Vec<Law> {
        let laws = Law::ALL.iter().copied();
        laws.filter(|law| self.laws.contains(law)).collect()
    }
}
