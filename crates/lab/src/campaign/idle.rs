//! Whether a ship that nobody steers can pass the first boss.

use deflection_game::{
    Button, Command, Controls,
    run::{ACT_LENGTH, SectorKind},
};

use super::{
    Campaign, Options, Place,
    play::{Ending, STALL, play},
};
use crate::prelude::*;

/// Each strategy's name, its turn, and whether it thrusts. All hold every weapon's button.
const STRATEGIES: [(&str, f32, bool); 4] = [
    ("sits still", 0.0, false),
    ("flies straight", 0.0, true),
    ("spins", 1.0, false),
    ("spins and thrusts", 1.0, true),
];
const FIRST_BOSS: Place = Place {
    kind: SectorKind::Fortress,
    number: ACT_LENGTH,
    threat: 1,
};
/// There is one random full loadout for each this many of `--runs`.
const RUNS_A_LOADOUT: u32 = 4;

/// A line of `idle.csv`.
#[derive(Serialize)]
struct Row {
    difficulty: Difficulty,
    strategy: &'static str,
    first_sector: u32,
    components: String,
    seed: u64,
    ending: Ending,
    last_sector: u32,
    seconds: f32,
}

pub(super) fn study(
    campaigns: &[Campaign],
    options: &Options,
    folder: &Folder,
) -> Result<String, Error> {
    let mut rows = Vec::new();
    let headings = ",from sector 1,reach the boss,pass it,from the boss,pass it,stalls";
    let mut lines = vec![head(headings)];
    for campaign in campaigns {
        let games = play_all(campaign, options);
        lines.extend(STRATEGIES.map(|(strategy, ..)| {
            let count = |is_meant: fn(&Row) -> bool| {
                let own = games.iter().filter(|row| row.strategy == strategy);
                own.filter(|row| is_meant(row)).count().to_string()
            };
            vec![
                format!("{}, {strategy}", campaign.difficulty()),
                count(|row| row.first_sector == 1),
                count(|row| row.first_sector == 1 && row.last_sector == FIRST_BOSS.number),
                count(|row| row.first_sector == 1 && row.ending == Ending::Passed),
                count(|row| row.first_sector > 1),
                count(|row| row.first_sector > 1 && row.ending == Ending::Passed),
                count(|row| row.ending == Ending::OutOfTime),
            ]
        }));
        rows.extend(games);
    }
    let passed = rows.iter().filter(|row| row.ending == Ending::Passed);
    let text = format!(
        "Idle ships with every weapon's button held, with each component and with random full loadouts.\n\
         From sector 1 they choose at random; at the boss they start whole.\n{}\
         {} of {} pass the first boss.\n",
        table(&lines),
        passed.count(),
        rows.len(),
    );
    folder.csv("idle.csv", rows)?;
    Ok(text)
}

fn play_all(campaign: &Campaign, options: &Options) -> Vec<Row> {
    let (rules, difficulty) = (campaign.sheet.rules(), campaign.difficulty());
    let loadouts = rules.components.len() + options.runs.div_ceil(RUNS_A_LOADOUT) as usize;
    let each = 2 * STRATEGIES.len();
    let label = format!("idle ships on {difficulty}");
    trials::run(&label, loadouts * each, |case| {
        let mut rng = trials::rng(options.seed, case);
        let (strategy, turn, thrusts) = STRATEGIES[case % each / 2];
        let components = match rules.components.keys().nth(case / each) {
            Some(key) => vec![key.as_str()],
            None => campaign.full_loadout(&mut rng),
        };
        let first_sector = [1, FIRST_BOSS.number][case % 2];
        let setup = campaign.setup(&mut rng, |run| {
            campaign.fit(run, &components);
            if first_sector > 1 {
                FIRST_BOSS.enter(run);
            }
        });
        let controls = Controls::new(turn, 0.0)
            .with(Button::Fire, true)
            .with(Button::Torpedo, true)
            .with(Button::Decoy, true)
            .with(Button::Thrust, thrusts);
        let record = play(&setup, Some(FIRST_BOSS.number), STALL, |game| Inputs {
            players: vec![controls; campaign.players],
            commands: random_choices(game, &mut rng),
        });
        Row {
            difficulty,
            strategy,
            first_sector,
            components: components.join(" "),
            seed: setup.scenario.seed,
            ending: record.ending,
            last_sector: record.last().number,
            seconds: record.seconds,
        }
    })
}

fn random_choices(game: &Game, rng: &mut TrialRng) -> Vec<Command> {
    let choices = game.offers().iter().map(|offer| Command::Choose {
        player: offer.player as u8,
        option: rng.random_range(0..offer.options.len()) as u8,
    });
    choices.collect()
}
