//! `deflection lab aim`: how often each aimer hits, by the ship's motion and its speed.

mod duel;
mod hittable;
mod report;

use std::path::PathBuf;

use deflection_gunnery::Aimer;

use self::duel::Arena;
pub use self::duel::Motion;
use crate::{chosen, prelude::*};

/// The bands of the ship's speed, each as its least and its greatest.
const BANDS: [[u32; 2]; 4] = [[0, 80], [80, 160], [160, 320], [320, 500]];

/// The study's flags.
#[derive(Debug, Clone, clap::Args)]
pub struct Options {
    /// Where to write aim.csv and the plots
    #[arg(long, value_name = "DIR", default_value = "lab/aim")]
    pub out: PathBuf,
    /// Seed the random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Duels for each motion in each band of speed
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub cases: u32,
    /// The arena's width and height; moons and twin stars keep their own
    #[arg(long, value_name = "WxH", default_value = "1024x1024", value_parser = arena)]
    pub arena: [f32; 2],
    /// Run only these motions, separated by commas [default: all]
    #[arg(
        long,
        value_name = "MOTIONS",
        value_delimiter = ',',
        ignore_case = true
    )]
    pub only: Vec<Motion>,
}

fn arena(text: &str) -> Result<[f32; 2], String> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (256.0..=32_768.0).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "must be two sides from 256 to 32768, as in 1366x768".to_owned())
}

/// The duels of one motion in one band.
struct Cell {
    motion: Motion,
    band: [u32; 2],
    cases: usize,
    hittable: usize,
    /// For each aimer, its hits, and the duels in which `expects_hit` was right.
    hits: Vec<usize>,
    foreseen: Vec<usize>,
}

/// Runs the study, writes its files, and returns its tables.
pub fn run(options: &Options) -> Result<String, Error> {
    let arenas: Vec<_> = chosen(clap::ValueEnum::value_variants(), &options.only)
        .map(|motion| Arena::new(motion, options.arena))
        .collect::<Result<_, _>>()?;
    let folder = Folder::create(&options.out)?;

    let cases = options.cases as usize;
    let plan: Vec<_> = arenas
        .iter()
        .flat_map(|arena| BANDS.map(|band| (arena, band)))
        .collect();
    let duels = trials::run("duels", plan.len() * cases, |number| {
        let (arena, band) = plan[number / cases];
        // A motion's duels are the same whichever others are run.
        let number = arena.motion as usize * BANDS.len() * cases + number % (BANDS.len() * cases);
        arena.duel(band, &mut trials::rng(options.seed, number))
    });
    let cells: Vec<_> = (plan.iter().zip(duels.chunks(cases)))
        .map(|((arena, band), duels)| {
            let duels: Vec<_> = duels.iter().flatten().collect();
            let count = |test: &dyn Fn(duel::Shot) -> bool| {
                (0..Aimer::ALL.len())
                    .map(|aimer| duels.iter().filter(|duel| test(duel.shots[aimer])).count())
                    .collect()
            };
            Cell {
                motion: arena.motion,
                band: *band,
                cases: duels.len(),
                hittable: duels.iter().filter(|duel| duel.is_hittable).count(),
                hits: count(&|shot| shot.hits),
                foreseen: count(&|shot| shot.hits == shot.expects_hit),
            }
        })
        .collect();
    report::write(&folder, &cells)?;
    Ok(report::tables(&cells))
}
