//! Rules in layers: Classic's, then the mode's, then the difficulty's, then a file's, then a scenario's.

use toml::{Table, Value};

use crate::rules::Rules;
use crate::{
    ArenaKind, Difficulty, LoadError, Mode, Source,
    assets::{BASE_RULES, DIFFICULTY_RULES, MODE_RULES},
    files::{SHORT, read_table},
    scenario::ScenarioFile,
};

/// Rules that have been checked, with the TOML that they came from.
#[derive(Debug, Clone, PartialEq)]
pub struct RuleSheet {
    table: Table,
    rules: Rules,
    difficulty: Difficulty,
}

impl RuleSheet {
    /// A mode's own rules.
    pub fn of(mode: Mode) -> Self {
        Self::at(mode, Difficulty::Normal)
    }

    /// A mode's rules at a difficulty. The range and Versus are the same at all of them.
    pub fn at(mode: Mode, difficulty: Difficulty) -> Self {
        const VALID: &str = "the embedded rules are valid, as every test shows";
        let own = MODE_RULES.iter().filter(|(of, _)| *of == mode);
        let mut table = Table::new();
        for source in BASE_RULES.iter().chain(own.map(|(_, source)| source)) {
            let layer = source.text().and_then(|text| source.parse(&text));
            merge(&mut table, layer.expect(VALID));
        }
        for (_, source) in DIFFICULTY_RULES.iter().filter(|(of, _)| *of == difficulty) {
            let layers = source.text().and_then(|text| source.parse::<Table>(&text));
            let mut layers = layers.expect(VALID);
            if let [Some(Value::Table(all)), Some(Value::Table(own))] =
                ["all", mode.name()].map(|key| layers.remove(key))
            {
                merge(&mut table, all);
                merge(&mut table, own);
            }
        }
        let sheet = Self::checked(table, "").expect(VALID);
        Self {
            difficulty,
            ..sheet
        }
    }

    /// These rules with a file's keys over them.
    pub fn with_file(self, source: Source) -> Result<Self, LoadError> {
        let text = source.text()?;
        self.with_table(source.parse(&text)?, "")
            .map_err(|problem| {
                let is_scenario = text.len() < SHORT && ScenarioFile::parse(source, &text).is_ok();
                source.error(problem).hinting(
                    is_scenario,
                    "This looks like a scenario: give it to `sim` or to --scenario",
                )
            })
    }

    /// These rules with a table's keys over them. In an error, each key starts with `prefix`.
    pub(crate) fn with_table(mut self, over: Table, prefix: &str) -> Result<Self, String> {
        if over.is_empty() {
            return Ok(self);
        }
        merge(&mut self.table, over);
        let difficulty = self.difficulty;
        Self::checked(self.table, prefix).map(|sheet| Self {
            difficulty,
            ..sheet
        })
    }

    /// These rules of Versus, for a match of so many wins in one arena, where those are given.
    pub fn with_match(
        self,
        wins: Option<u32>,
        arena: Option<ArenaKind>,
    ) -> Result<Self, LoadError> {
        let wins = wins.map(|wins| format!("versus.wins = {wins}\n"));
        let arena = arena.map(|arena| format!("versus.arenas = ['{arena}']\n"));
        let keys: String = wins.into_iter().chain(arena).collect();
        self.with_file(Source::new("the match", keys.as_bytes()))
    }

    fn checked(table: Table, prefix: &str) -> Result<Self, String> {
        let mut rules: Rules = read_table(&table, prefix)?;
        rules
            .check()
            .map_err(|problem| format!("{prefix}{problem}"))?;
        Ok(Self {
            table,
            rules,
            difficulty: Difficulty::Normal,
        })
    }

    /// The values.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The difficulty that it began from.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Every key, as a rules file.
    pub fn to_toml(&self) -> String {
        self.table.to_string()
    }
}

fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
