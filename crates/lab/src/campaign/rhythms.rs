//! Whether any rhythm of keys beats a boss without looking at the screen.

use deflection_game::{
    Button, Controls,
    run::{Run, SectorKind},
};

use super::{
    Campaign, Options, Place,
    play::{Ending, STALL, play},
};
use crate::prelude::*;

/// Each rhythm fights once, and this many of the best go on.
const FINALISTS: usize = 8;
/// Each of those fights this many times more.
const HEATS: usize = 4;
/// The best of them is tried on this many fresh seeds.
const TRIALS: usize = 20;
/// Ticks in one step of a rhythm.
const STEP: u64 = 5;

/// A key is held for `held` steps in every `period`, from the step `start`.
#[derive(Debug, Clone, Copy)]
struct Beat {
    period: u64,
    held: u64,
    start: u64,
}

impl Beat {
    fn draw(rng: &mut TrialRng, longest: u64) -> Self {
        let period = rng.random_range(2..=longest);
        Self {
            period,
            // Never and always are as likely as all the rest.
            held: [0, period, rng.random_range(1..period), 1][rng.random_range(0..4_u8) as usize],
            start: rng.random_range(0..period),
        }
    }

    fn is_held(self, tick: u64) -> bool {
        (tick / STEP + self.start) % self.period < self.held
    }
}

/// A loadout, and a beat for each key. The gun's is always held.
struct Rhythm<'a> {
    components: Vec<&'a str>,
    /// One for each sector up to the boss's.
    mods: Vec<String>,
    steering: [Beat; 3],
    /// Deflect, the launcher, decoys and hyperspace are each pressed every so many ticks.
    presses: [u64; 4],
}

impl<'a> Rhythm<'a> {
    fn draw(campaign: &'a Campaign, boss: Place, rng: &mut TrialRng) -> Self {
        let mut run = Run::beginning(campaign.sheet.rules(), campaign.players);
        campaign.draft(&mut run, boss.number, None, rng);
        Self {
            mods: run.ships.swap_remove(0).mods,
            components: campaign.full_loadout(rng),
            steering: [(); 3].map(|()| Beat::draw(rng, 36)),
            presses: [120, 120, 360, 6000].map(|longest| rng.random_range(10..longest)),
        }
    }

    fn controls(&self, tick: u64) -> Controls {
        let [left, right, thrust] = self.steering.map(|beat| beat.is_held(tick));
        let buttons = [
            Button::Deflect,
            Button::Torpedo,
            Button::Decoy,
            Button::Hyperspace,
        ];
        let held = Controls::new(f32::from(left) - f32::from(right), 0.0)
            .with(Button::Thrust, thrust)
            .with(Button::Fire, true);
        let presses = buttons.into_iter().zip(self.presses);
        presses.fold(held, |controls, (button, every)| {
            controls.with(button, (tick + 1).is_multiple_of(every))
        })
    }

    /// The share of the boss's hull that it takes; 1 only if it wins.
    fn fight(&self, campaign: &Campaign, boss: Place, rng: &mut TrialRng) -> f32 {
        let setup = campaign.setup(rng, |run| {
            campaign.fit(run, &self.components);
            boss.enter(run);
            (run.ships.iter_mut()).for_each(|ship| ship.mods.clone_from(&self.mods));
        });
        let record = play(&setup, Some(boss.number), STALL, |game| {
            Inputs::of(vec![self.controls(game.tick()); campaign.players])
        });
        if record.ending == Ending::Passed {
            1.0
        } else {
            record.last().progress.min(0.99)
        }
    }
}

/// A line of `rhythms.csv`.
#[derive(Serialize)]
struct Row {
    boss: SectorKind,
    rhythms: usize,
    first_fights_won: usize,
    fresh_fights: usize,
    fresh_fights_won: usize,
    /// The mean share of the boss's hull that it took in those.
    damage_per_cent: f32,
    components: String,
    mods: String,
    /// The left, right and thrust keys: each is held for so many steps in so many, from that one.
    steering: String,
    /// Deflect, the launcher, decoys and hyperspace: the ticks between two presses of each.
    presses: String,
}

pub(super) fn study(
    campaign: &Campaign,
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let search = |(kind, number)| {
        search(
            campaign,
            Place {
                kind,
                number,
                threat: 1,
            },
            options,
        )
    };
    let rows: Vec<_> = SectorKind::bosses().map(search).collect();
    let mut lines = vec![head(
        ",rhythms,won at first,the best wins,its damage %,with",
    )];
    lines.extend(rows.iter().map(|row| {
        vec![
            row.boss.to_string(),
            row.rhythms.to_string(),
            row.first_fights_won.to_string(),
            format!("{} of {}", row.fresh_fights_won, row.fresh_fights),
            format!("{:.0}", row.damage_per_cent),
            row.components.clone(),
        ]
    }));
    folder.csv("rhythms.csv", rows)?;
    Ok(format!(
        "Blind rhythms of keys with random full loadouts and mods, on {}. The best is tried again on fresh seeds.\n{}",
        campaign.difficulty(),
        table(&lines)
    ))
}

fn search(campaign: &Campaign, boss: Place, options: &Options) -> Row {
    let (label, seed) = (
        format!("rhythms against the {}", boss.kind),
        options.seed ^ (boss.kind as u64) << 32,
    );
    let mut tried = trials::seeded(&label, seed, options.runs as usize, |rng| {
        let rhythm = Rhythm::draw(campaign, boss, rng);
        (rhythm.fight(campaign, boss, rng), rhythm)
    });
    tried.sort_by(|a, b| b.0.total_cmp(&a.0));
    let fights = |rhythm: &Rhythm, round: u64, count| {
        trials::seeded(&label, seed ^ round << 48, count, |rng| {
            rhythm.fight(campaign, boss, rng)
        })
    };
    let finalists = (tried.iter().take(FINALISTS))
        .map(|(first, rhythm)| (first + fights(rhythm, 1, HEATS).iter().sum::<f32>(), rhythm));
    let best = finalists
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(&tried[0].1, |(_, rhythm)| rhythm);
    let fresh = fights(best, 2, TRIALS);
    Row {
        boss: boss.kind,
        rhythms: tried.len(),
        first_fights_won: tried.iter().filter(|(damage, _)| *damage == 1.0).count(),
        fresh_fights: TRIALS,
        fresh_fights_won: fresh.iter().filter(|damage| **damage == 1.0).count(),
        damage_per_cent: 100.0 * fresh.iter().sum::<f32>() / TRIALS as f32,
        components: best.components.join(" "),
        mods: best.mods.join(" "),
        steering: (best
            .steering
            .map(|beat| format!("{}/{}+{}", beat.held, beat.period, beat.start)))
        .join(" "),
        presses: best.presses.map(|every| every.to_string()).join(" "),
    }
}
