//! How long a player who presses keys at random lasts, and how `hard` closes in on the autopilot.

use deflection_game::{Button, Controls};
use deflection_physics::{DT, ticks};

use super::setups::ARCADE;
use crate::{late_pilot::with_late_pilot, prelude::*};

/// A game is stopped after this many seconds.
const LONGEST: f32 = 1200.0;
/// A wave's figure is given if at least this share of the games reach it.
const ENOUGH: f32 = 0.5;

/// A line of `difficulty.csv`.
#[derive(Serialize)]
pub(super) struct Row {
    pilot: &'static str,
    mode: Mode,
    difficulty: Difficulty,
    measure: String,
    value: f32,
}

/// How a game went.
#[derive(Default)]
struct Record {
    is_lost: bool,
    seconds: f32,
    /// How long each ship lasted.
    lives: Vec<f32>,
    /// For each wave, the seconds with a ship in the arena, and the ships lost.
    waves: Vec<(f32, u32)>,
}

fn play(setup: Setup, mut controls: impl FnMut(u64) -> Controls) -> Record {
    let (mut game, mut record, mut born) = (Game::new(&setup), Record::default(), Some(0));
    while !record.is_lost && game.tick() < ticks(LONGEST).into() {
        game.step(&Inputs::solo(controls(game.tick())));
        if let Some((seconds, _)) = record.waves.last_mut().filter(|_| born.is_some()) {
            *seconds += DT;
        }
        for stamped in game.take_events() {
            match stamped.event {
                Event::Wave { .. } => record.waves.push((0.0, 0)),
                Event::Spawned { kind, .. } if kind == Kind::SHIP => {
                    born = born.or(Some(stamped.tick))
                }
                Event::Destroyed { kind, .. } if kind == Kind::SHIP => {
                    let life = born.take().map(|born| (stamped.tick - born) as f32 * DT);
                    record.lives.extend(life);
                    if let Some((_, lost)) = record.waves.last_mut() {
                        *lost += 1;
                    }
                }
                Event::GameOver => record.is_lost = true,
                _ => {}
            }
        }
    }
    record.seconds = game.tick() as f32 * DT;
    let last_life = born.map(|born| (game.tick() - born) as f32 * DT);
    record.lives.extend(last_life);
    record
}

/// A player that, every 0.1 to 0.6 s, picks a turn, thrusts three times in ten, fires half the time, and jumps one
/// time in fifty.
fn random_player(rng: &mut TrialRng) -> impl FnMut(u64) -> Controls {
    let (mut held, mut until) = (Controls::default(), 0);
    move |tick| {
        if tick < until {
            return held;
        }
        until = tick + rng.random_range(6..=36);
        held = Controls::new(rng.random_range(-1..=1) as f32, 0.0)
            .with(Button::Thrust, rng.random_bool(0.3));
        (held.with(Button::Fire, rng.random())).with(Button::Hyperspace, rng.random_bool(0.02))
    }
}

/// The random player's games, in each mode at each difficulty.
pub(super) fn random_play(seed: u64, games: usize) -> (String, Vec<Row>) {
    let (mut rows, mut lines) = (Vec::new(), vec![head(",game,ship")]);
    let levels = |mode| Difficulty::ALL.iter().map(move |level| (mode, *level));
    for (mode, difficulty) in ARCADE.into_iter().flat_map(levels) {
        let sheet = RuleSheet::at(mode, difficulty);
        let records = trials::seeded("random play", seed, games, |rng| {
            let setup = Setup::whole_game(mode, sheet.clone(), rng.random(), 1);
            play(setup, random_player(rng))
        });
        let game = median(records.iter().map(|record| record.seconds)).unwrap_or(0.0);
        let ship = median(records.into_iter().flat_map(|record| record.lives)).unwrap_or(0.0);
        let cells = [format!("{game:.0}"), format!("{ship:.1}")];
        lines.push(row(format!("{mode}, {difficulty}"), cells));
        rows.extend(
            [("median game", game), ("median ship", ship)].map(|(measure, value)| Row {
                pilot: "random",
                mode,
                difficulty,
                measure: measure.to_owned(),
                value,
            }),
        );
    }
    let caption = "Median seconds that a random player lasts.";
    (format!("{caption}\n{}", table(&lines)), rows)
}

/// The autopilot's games on `hard`. It plays with its usual advantages, which are no delay and sight of
/// every solution; and then as late as a person, and seeing only the screen.
pub(super) fn hard_play(seed: u64, games: usize) -> Result<(String, Vec<Row>), LoadError> {
    let (mut rows, mut text) = (Vec::new(), String::new());
    let batches = ["auto", "late"].map(|pilot| ARCADE.map(|mode| (pilot, mode)));
    for (pilot, mode) in batches.concat() {
        let sheet = match (pilot, RuleSheet::at(mode, Difficulty::Hard)) {
            ("auto", sheet) => sheet,
            (_, sheet) => with_late_pilot(sheet, "")?,
        };
        let records = trials::seeded("hard", seed, games, |rng| {
            let setup = Setup::whole_game(mode, sheet.clone(), rng.random(), 1);
            play(setup.piloted_by(Pilot::Auto), |_| Controls::default())
        });
        let rate = |wave: usize| {
            let reached = || records.iter().filter_map(|record| record.waves.get(wave));
            let seconds: f32 = reached().map(|(seconds, _)| seconds).sum();
            let lost: u32 = reached().map(|(_, lost)| lost).sum();
            let is_enough = reached().count() as f32 >= ENOUGH * games as f32;
            is_enough.then_some(60.0 * lost as f32 / seconds)
        };
        let rates: Vec<_> = (0..).map_while(rate).collect();
        let lost = records.iter().filter(|record| record.is_lost).count();
        let minutes = || records.iter().map(|record| record.seconds / 60.0);
        let usual = median(minutes()).unwrap_or(0.0);
        let longest = minutes().fold(0.0, f32::max);
        let by_wave: Vec<_> = rates.iter().map(|rate| format!("{rate:.2}")).collect();
        text += &format!(
            "{mode}, {pilot}: lost {lost} of {games}, in {usual:.1} minutes by the median and {longest:.1} at most; {}\n",
            by_wave.join(", ")
        );
        let totals = [
            ("games lost", lost as f32),
            ("median minutes", usual),
            ("most minutes", longest),
        ];
        let waves = (1..)
            .zip(rates)
            .map(|(wave, rate)| (format!("deaths a minute in wave {wave}"), rate));
        let totals = totals.map(|(name, value)| (name.to_owned(), value));
        rows.extend(totals.into_iter().chain(waves).map(|(measure, value)| Row {
            pilot,
            mode,
            difficulty: Difficulty::Hard,
            measure,
            value,
        }));
    }
    let caption = "The autopilot on hard, and its deaths a minute in each wave.";
    Ok((format!("{caption}\n{text}"), rows))
}
