//! All that a game is built from.

use crate::{
    LoadError, Mode, Source,
    files::explained,
    play::Steered,
    rules::{RuleBook, RuleSheet, Rules},
    scenario::{self, Scenario},
};

/// Rules, a starting position and a seed. The same setup and inputs give the same game.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    /// The rules in force, with the scenario's own among them.
    pub sheet: RuleSheet,
    /// The starting position, with the mode and the seed.
    pub scenario: Scenario,
    /// The scenario's file, for a replay to keep. A whole game has none.
    pub(crate) text: Option<String>,
}

impl Setup {
    /// A whole game: a ship in its place, and waves to come.
    pub fn whole_game(mode: Mode, sheet: RuleSheet, seed: u64) -> Self {
        let rules = sheet.rules();
        let position = rules.home(rules.well().as_ref());
        let ship = scenario::Ship {
            position: position.as_dvec2(),
            velocity: rules.gravity().circular_velocity(position),
            heading: rules.well().map(|_| 0.0),
        };
        let scenario = Scenario {
            mode,
            seed,
            waves: true,
            ship: Some(ship),
            ..Scenario::default()
        };
        Self {
            sheet,
            scenario,
            text: None,
        }
    }

    /// A scenario file, with its own rules over those of the `rules` file over its mode's.
    pub fn load(book: &RuleBook, source: Source, rules: Option<Source>) -> Result<Self, LoadError> {
        let text = source.text()?;
        let mut scenario = Scenario::parse(source, &text)?;
        let mut sheet = book.sheet(scenario.mode)?;
        if let Some(rules) = rules {
            sheet = sheet.with_file(rules)?;
        }
        let sheet = sheet.with_table(std::mem::take(&mut scenario.rules), "rules.");
        let sheet = sheet.map_err(|problem| source.error(problem))?;
        // Whether `law` names a law or a planner depends on the rules.
        for (index, torpedo) in scenario.torpedo.iter().enumerate() {
            Steered::named(torpedo.law.as_deref(), sheet.rules()).map_err(|problem| {
                source.error(format!("torpedo[{index}].law: {}", explained(&problem)))
            })?;
        }
        Ok(Self {
            sheet,
            scenario,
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
}
