//! `deflection lab campaign`: how hard a run is for a pilot who plays as a person can, what each
//! component is worth, what outwitting is worth, and whether playing blind gets anywhere.

mod acts;
mod components;
mod fights;
mod growth;
mod idle;
mod opening;
mod play;
mod rhythms;
mod runs;
mod verdicts;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use deflection_game::{
    rules::Slot,
    run::{Route, Run, SectorKind, Stage},
};
use rand::seq::IteratorRandom;

use crate::{chosen, late_pilot::with_late_pilot, prelude::*};

const OUT: &str = "lab/campaign";
const RUNS: u32 = 100;
const TRIALS: u32 = 6;

/// The study's flags.
#[derive(Debug, Clone, clap::Args)]
pub struct Options {
    /// Where to write the CSV files and campaign.svg
    #[arg(long, value_name = "DIR", default_value = OUT)]
    pub out: PathBuf,
    /// Seed the random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Whole runs at each difficulty; the other parts grow with it
    #[arg(long, value_name = "N", default_value_t = RUNS, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
    /// Paired trials of each component in each kind of sector
    #[arg(long, value_name = "N", default_value_t = TRIALS, value_parser = clap::value_parser!(u32).range(3..=10_000))]
    pub trials: u32,
    /// Play at these, separated by commas; components are tried at one, normal if it is given [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true,
        value_parser = PossibleValuesParser::new(Difficulty::ALL.iter().map(|value| value.name())).try_map(|name| name.parse::<Difficulty>()))]
    pub difficulty: Vec<Difficulty>,
    /// Play at this level of the ladder
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=10))]
    pub level: u32,
    /// How many play together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    pub players: u8,
    /// Try only these slots' components, separated by commas [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true,
        value_parser = PossibleValuesParser::new(Slot::ALL.iter().map(|value| value.name())).try_map(|name| name.parse::<Slot>()))]
    pub slots: Vec<Slot>,
    /// Run only these parts, separated by commas [default: all]
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true)]
    pub only: Vec<Part>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            out: OUT.into(),
            seed: 1,
            runs: RUNS,
            trials: TRIALS,
            difficulty: Vec::new(),
            level: 0,
            players: 1,
            slots: Vec::new(),
            only: Vec::new(),
        }
    }
}

/// A part of the study.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Whole runs by a pilot who reacts late and sees only the screen
    Runs,
    /// The same sectors with and without each component
    Components,
    /// Ships that sit, fly straight or spin, with the trigger held
    Idle,
    /// The first 3 s of every sector, with an idle ship
    Openings,
    /// How crowded fights are, how much a ship grows, and the same runs with and without baits, Deflects and thrown rocks
    Fights,
    /// A search for a rhythm of keys that beats each boss without looking
    Rhythms,
    /// The last act, by a pilot who builds on each family of mods and by one who picks at random
    Families,
    /// The first act, with the dearest and the cheapest component in each slot
    Prices,
}

/// Runs the study with the keys of `rules` over the campaign's own, writes its files, and returns
/// its tables.
pub fn run(options: &Options, rules: Option<Source>) -> Result<String, Error> {
    let mut campaigns = Vec::new();
    for difficulty in chosen(Difficulty::ALL, &options.difficulty) {
        let mut sheet = with_late_pilot(RuleSheet::at(Mode::Campaign, difficulty), "")?;
        if let Some(rules) = rules {
            sheet = sheet.with_file(rules)?;
        }
        let players = options.players.into();
        campaigns.push(Campaign {
            sheet,
            players,
            level: options.level,
        });
    }
    let usual = (campaigns.iter())
        .find(|campaign| campaign.difficulty() == Difficulty::Normal)
        .unwrap_or(&campaigns[0]);

    let folder = Folder::create(&options.out)?;
    let parts = chosen(clap::ValueEnum::value_variants(), &options.only);
    let texts = parts.map(|part| match part {
        Part::Runs => runs::study(&campaigns, options, &folder),
        Part::Components => components::study(usual, options, &folder),
        Part::Idle => idle::study(&campaigns, options, &folder),
        Part::Openings => opening::study(&campaigns, options, &folder),
        Part::Fights => fights::study(usual, options, &folder),
        Part::Rhythms => rhythms::study(usual, options, &folder),
        Part::Families => acts::families(usual, options, &folder),
        Part::Prices => acts::prices(usual, options, &folder),
    });
    Ok(texts.collect::<Result<Vec<_>, _>>()?.join("\n"))
}

/// The campaign at one difficulty.
struct Campaign {
    sheet: RuleSheet,
    players: usize,
    level: u32,
}

impl Campaign {
    fn difficulty(&self) -> Difficulty {
        self.sheet.difficulty()
    }

    /// A new run on a seed from `rng`, as `change` leaves it.
    fn setup(&self, rng: &mut TrialRng, change: impl FnOnce(&mut Run)) -> Setup {
        let sheet = self.sheet.clone();
        let mut setup = Setup::whole_game(Mode::Campaign, sheet, rng.random(), self.players);
        if let Some(run) = &mut setup.scenario.run {
            run.level = self.level;
            change(run);
        }
        setup
    }

    /// The same campaign, with these keys over its rules.
    fn with_keys(&self, keys: &str) -> Result<Self, Error> {
        let keys = Source::new("the study's rules", keys.as_bytes());
        Ok(Self {
            sheet: self.sheet.clone().with_file(keys)?,
            ..*self
        })
    }

    /// A random component for each slot.
    fn full_loadout(&self, rng: &mut TrialRng) -> Vec<&str> {
        let picks = Slot::ALL.iter().filter_map(|slot| {
            let components = self.sheet.rules().components.iter();
            let fitting = components.filter(|(_, component)| component.slot() == *slot);
            fitting.map(|(key, _)| key.as_str()).choose(rng)
        });
        picks.collect()
    }

    /// Gives every ship these components.
    fn fit(&self, run: &mut Run, components: &[&str]) {
        for ship in &mut run.ships {
            (components.iter()).for_each(|key| ship.fit(key, self.sheet.rules()));
        }
    }
}

/// A sector to begin in.
#[derive(Debug, Clone, Copy)]
struct Place {
    kind: SectorKind,
    number: u32,
    threat: u32,
}

impl Place {
    fn enter(self, run: &mut Run) {
        (run.sector, run.stage) = (self.number, Stage::Sector);
        run.route = Some(Route {
            kind: self.kind,
            threat: self.threat,
            ..Route::default()
        });
    }
}
