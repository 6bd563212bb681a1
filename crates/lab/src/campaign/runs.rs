//! Whole runs: how many are won, how long they take, and where the rest end.

use std::collections::BTreeMap;

use deflection_game::run::{SECTORS, SectorKind};

use super::{
    Campaign, Options,
    play::{Ending, Record, STALL, Visit, play_piloted},
};
use crate::{
    prelude::*,
    statistics::{Mean, quantile, share_interval},
};

/// The runs at one difficulty.
struct Batch {
    difficulty: Difficulty,
    runs: Vec<Record>,
}

/// A line of `runs.csv`.
#[derive(Serialize)]
struct RunRow {
    difficulty: Difficulty,
    seed: u64,
    ending: Ending,
    sector: u32,
    kind: SectorKind,
    minutes: f32,
    collected: u32,
    /// The first player's components in the last sector.
    components: String,
    mods: String,
    unspent: u32,
}

/// A line of `sectors.csv`.
#[derive(Serialize)]
struct SectorRow {
    difficulty: Difficulty,
    seed: u64,
    sector: u32,
    kind: SectorKind,
    threat: u32,
    seconds: f32,
    hull_lost: u32,
    success: Option<bool>,
}

pub(super) fn study(
    campaigns: &[Campaign],
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let play = |campaign| Batch::play(campaign, options);
    let batches: Vec<_> = campaigns.iter().map(play).collect();
    folder.csv("runs.csv", batches.iter().flat_map(Batch::run_rows))?;
    folder.csv("sectors.csv", batches.iter().flat_map(Batch::sector_rows))?;
    folder.svg("campaign.svg", &[survival(&batches)], 1)?;

    let mut wins = vec![head(
        ",runs,won,95%,minutes,10 to 90%,stalls,unspent %,mods shared %",
    )];
    wins.extend(batches.iter().map(Batch::wins));
    let mut ends = vec![row("", 1..=SECTORS)];
    ends.extend(batches.iter().map(Batch::ends));
    let mut text = format!(
        "Runs by a pilot who reacts late and sees only the screen: per cent won, and the median length of a win.\n\
         A stall is a sector of over {:.0} minutes. The last two are the salvage that winners leave, and the mods that two have in common.\n{}\nRuns that end in each sector.\n{}",
        STALL / 60.0,
        table(&wins),
        table(&ends),
    );
    for batch in &batches {
        text += &format!(
            "\nEach kind of sector on {}: the median seconds of a job, and the mean hull that a ship loses.\n{}",
            batch.difficulty,
            batch.kinds(options.players),
        );
    }
    Ok(text)
}

impl Batch {
    fn play(campaign: &Campaign, options: &Options) -> Self {
        let difficulty = campaign.difficulty();
        let label = format!("runs on {difficulty}");
        let runs = trials::seeded(&label, options.seed, options.runs as usize, |rng| {
            play_piloted(campaign.setup(rng, |_| {}), None, STALL)
        });
        Self { difficulty, runs }
    }

    /// The last sector of each run that was not won.
    fn losses(&self) -> impl Iterator<Item = Visit> {
        (self
            .runs
            .iter()
            .filter(|record| record.ending != Ending::Won))
        .map(Record::last)
    }

    fn wins(&self) -> Vec<String> {
        let ended = |how| self.runs.iter().filter(move |record| record.ending == how);
        let (won, runs) = (ended(Ending::Won).count(), self.runs.len());
        let [low, high] = share_interval(won, runs);
        let [short, usual, long] = [0.1, 0.5, 0.9].map(|share| {
            let minutes = ended(Ending::Won).map(|record| record.seconds / 60.0);
            quantile(minutes, share).map_or("-".to_owned(), |minutes| format!("{minutes:.1}"))
        });
        let winners: Vec<_> = ended(Ending::Won).map(|record| &record.run).collect();
        let unspent = Mean::of(
            winners
                .iter()
                .map(|run| per_cent(run.ships[0].salvage as usize, run.collected as usize)),
        );
        let builds = Vec::from_iter(winners.iter().map(|run| &run.ships[0].mods).enumerate());
        let mut shared = Mean::of(builds.iter().map(|(index, own)| {
            let others = builds.iter().filter(|(other, _)| other != index);
            let common = others.flat_map(|(_, other)| own.iter().filter(|key| other.contains(key)));
            per_cent(common.count(), own.len() * (builds.len() - 1))
        }));
        // Each run is on both sides of the pairs, which doubles the error of their mean.
        shared.error *= 2.0;
        let [unspent, shared] = [unspent, shared].map(|mean| mean.with_interval(0));
        vec![
            self.difficulty.to_string(),
            runs.to_string(),
            format!("{:.0}", per_cent(won, runs)),
            format!("{low:.0} to {high:.0}"),
            usual,
            format!("{short} to {long}"),
            ended(Ending::OutOfTime).count().to_string(),
            unspent,
            shared,
        ]
    }

    fn ends(&self) -> Vec<String> {
        let ends =
            (1..=SECTORS).map(|number| self.losses().filter(move |visit| visit.number == number));
        row(self.difficulty, ends.map(Iterator::count))
    }

    fn kinds(&self, players: u8) -> String {
        let headings = ",played,runs ended,seconds,failed %,hull lost,mostly to";
        let mut rows = vec![head(headings)];
        for &kind in SectorKind::ALL {
            let visits = self.runs.iter().flat_map(|record| &record.visits);
            let visits: Vec<_> = visits.filter(|visit| visit.kind == kind).collect();
            let ended = || visits.iter().filter(|visit| visit.success.is_some());
            let failed = ended().filter(|visit| visit.success == Some(false)).count();
            let seconds = median(ended().map(|visit| visit.seconds));
            let lost = Mean::of(visits.iter().map(|visit| visit.hull_lost().into()));
            rows.push(vec![
                kind.to_string(),
                visits.len().to_string(),
                (self.losses().filter(|visit| visit.kind == kind).count()).to_string(),
                seconds.map_or("-".to_owned(), |seconds| format!("{seconds:.0}")),
                format!("{:.0}", per_cent(failed, ended().count())),
                format!("{:.1}", lost.value / f64::from(players)),
                chief_cause(&visits),
            ]);
        }
        table(&rows)
    }

    fn run_rows(&self) -> impl Iterator<Item = RunRow> {
        self.runs.iter().map(|record| RunRow {
            difficulty: self.difficulty,
            seed: record.seed,
            ending: record.ending,
            sector: record.last().number,
            kind: record.last().kind,
            minutes: record.seconds / 60.0,
            collected: record.run.collected,
            components: (record.run.ships.first())
                .map_or(String::new(), |ship| ship.components.join(" ")),
            mods: record.run.ships[0].mods.join(" "),
            unspent: record.run.ships[0].salvage,
        })
    }

    fn sector_rows(&self) -> impl Iterator<Item = SectorRow> {
        self.runs.iter().flat_map(|record| {
            record.visits.iter().map(|visit| SectorRow {
                difficulty: self.difficulty,
                seed: record.seed,
                sector: visit.number,
                kind: visit.kind,
                threat: visit.threat,
                seconds: visit.seconds,
                hull_lost: visit.hull_lost(),
                success: visit.success,
            })
        })
    }
}

/// What took the most hull, and its share.
fn chief_cause(visits: &[&Visit]) -> String {
    let mut harm = BTreeMap::<Kind, usize>::new();
    for (by, lost) in visits.iter().flat_map(|visit| &visit.harm) {
        *harm.entry(*by).or_default() += *lost as usize;
    }
    let all = harm.values().sum();
    let chief = harm.into_iter().max_by_key(|(_, lost)| *lost);
    chief.map_or("-".to_owned(), |(by, lost)| {
        format!("{by} {:.0}%", per_cent(lost, all))
    })
}

fn survival(batches: &[Batch]) -> Plot {
    let series = batches.iter().map(|batch| {
        let points = (0..=SECTORS).map(|number| {
            let lost = batch.losses().filter(|visit| visit.number <= number);
            let alive = 100.0 - per_cent(lost.count(), batch.runs.len());
            (number.into(), alive)
        });
        Series {
            label: batch.difficulty.to_string(),
            colour: batch.difficulty as usize,
            style: SeriesStyle::LineWithDots,
            points: points.collect(),
        }
    });
    Plot {
        title: "Runs still alive".to_owned(),
        x: (
            "after sector (5, 10 and 15 are the bosses)",
            0.0..SECTORS.into(),
        ),
        y: ("per cent of runs", 0.0..100.0),
        series: series.collect(),
    }
}
