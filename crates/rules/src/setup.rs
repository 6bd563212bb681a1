//! All that a game is built from.

use crate::files::SHORT;
use crate::{
    Difficulty, LoadError, Mode, RuleSheet, Source,
    assets::LESSON,
    rules::Rules,
    run::Run,
    scenario::{Pilot, Player, Scenario, ScenarioFile, Ship},
};

/// Rules, a starting position and a seed. The same setup and inputs give the same game.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    /// The rules in force, with the scenario's own among them.
    pub sheet: RuleSheet,
    /// The starting position, with the mode and the seed.
    pub scenario: Scenario,
    /// The scenario's file, for a replay to keep. A whole game has none.
    pub text: Option<String>,
}

impl Setup {
    /// A whole game for one player, by the mode's own rules. In Versus a computer pilot is the rival.
    pub fn standard(mode: Mode, seed: u64) -> Self {
        Self::whole_game(mode, RuleSheet::of(mode), seed, 1)
    }

    /// A whole game for one to four players: their ships in their places, and waves to come.
    /// A lone player of Versus gets a computer pilot for a rival.
    pub fn whole_game(mode: Mode, sheet: RuleSheet, seed: u64, players: usize) -> Self {
        let players = players.clamp(1, crate::MAX_PLAYERS);
        if mode == Mode::Versus && players == 1 {
            let rival = sheet.difficulty();
            return Self::with_seats(mode, sheet, seed, 1, &[rival]);
        }
        let player = |number| Player {
            pilot: Pilot::Script,
            strength: sheet.difficulty(),
            ship: (mode != Mode::Versus).then(|| Ship::at_home(sheet.rules(), number, players)),
        };
        let scenario = Scenario {
            mode,
            seed,
            waves: true,
            run: (mode == Mode::Campaign).then(|| Run::beginning(sheet.rules(), players)),
            players: (0..players).map(player).collect(),
            ..Scenario::default()
        };
        Self {
            sheet,
            scenario,
            text: None,
        }
    }

    /// A whole game for so many people. In Versus, computer pilots of these strengths take the seats
    /// that are left.
    pub fn with_seats(
        mode: Mode,
        sheet: RuleSheet,
        seed: u64,
        people: usize,
        computers: &[Difficulty],
    ) -> Self {
        let computers = if mode == Mode::Versus { computers } else { &[] };
        let seats = (people + computers.len()).min(crate::MAX_PLAYERS);
        let mut setup = Self::whole_game(mode, sheet, seed, seats);
        for (player, strength) in (setup.scenario.players.iter_mut().skip(people)).zip(computers) {
            (player.pilot, player.strength) = (Pilot::Auto, *strength);
        }
        setup
    }

    /// A campaign that goes on from this point of a run, with a player for each of its ships. It is a
    /// scenario, so that its replay holds where it began.
    pub fn campaign(
        run: &Run,
        seed: u64,
        difficulty: Difficulty,
        rules: Option<Source>,
    ) -> Result<Self, LoadError> {
        const NAME: &str = "the saved run";
        let run_table =
            toml::Table::try_from(run).map_err(|error| Source::new(NAME, &[]).error(error))?;
        let players = vec![toml::Table::new(); run.ships.len().max(1)];
        let (seed, difficulty) = (seed.to_string(), difficulty.name());
        let file = toml::toml! {
            mode = "campaign"
            waves = true
            seed = seed
            difficulty = difficulty
            player = players
            run = run_table
        };
        Self::load(Source::new(NAME, file.to_string().as_bytes()), rules)
    }

    /// The first minute, which teaches by play. It cannot be recorded.
    pub fn lesson() -> Self {
        let sheet = RuleSheet::of(Mode::Classic).with_file(LESSON);
        let sheet = sheet.expect("the embedded rules are valid, as the lesson's test shows");
        let mut setup = Self::whole_game(Mode::Classic, sheet, 0, 1);
        (setup.scenario.waves, setup.scenario.is_lesson) = (false, true);
        setup
    }

    /// A scenario file, with its own rules over those of the `rules` file over its mode's.
    pub fn load(source: Source, rules: Option<Source>) -> Result<Self, LoadError> {
        Self::load_at(source, rules, None)
    }

    /// Loads a scenario file, at this difficulty in place of its own if one is given.
    pub fn load_at(
        source: Source,
        rules: Option<Source>,
        difficulty: Option<Difficulty>,
    ) -> Result<Self, LoadError> {
        let text = source.text()?;
        let mut file = ScenarioFile::parse(source, &text).map_err(|error| {
            let is_rules =
                text.len() < SHORT && RuleSheet::of(Mode::Classic).with_file(source).is_ok();
            error.hinting(
                is_rules,
                "This looks like a rules file: give it to --rules, or put its keys under [rules]",
            )
        })?;
        let mut sheet = RuleSheet::at(file.mode, difficulty.unwrap_or(file.difficulty));
        if let Some(rules) = rules {
            sheet = sheet.with_file(rules)?;
        }
        let sheet = sheet.with_table(std::mem::take(&mut file.rules), "rules.");
        let sheet = sheet.map_err(|problem| source.error(problem))?;
        let scenario = file.resolve(sheet.rules(), sheet.difficulty());
        Ok(Self {
            scenario: scenario.map_err(|problem| source.error(problem))?,
            sheet,
            text: Some(text),
        })
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.sheet.rules()
    }

    /// Whether it is a whole game, and not a scenario's file.
    pub fn is_whole_game(&self) -> bool {
        self.text.is_none()
    }

    /// This setup, with this pilot for every player.
    #[must_use]
    pub fn piloted_by(mut self, pilot: Pilot) -> Self {
        for player in &mut self.scenario.players {
            player.pilot = pilot;
        }
        self
    }
}
