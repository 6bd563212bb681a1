//! Rules in layers: Classic's, then the mode's, then a file's, then a scenario's.

use toml::{Table, Value};

use super::Rules;
use crate::{
    LoadError, Mode, Source,
    assets::{BASE_RULES, MODE_RULES},
    formats::files::{SHORT, read_table},
    scenario::ScenarioFile,
};

/// Rules that have been checked, with the TOML that they came from.
#[derive(Debug, Clone, PartialEq)]
pub struct RuleSheet {
    table: Table,
    rules: Rules,
}

impl RuleSheet {
    /// A mode's own rules.
    pub fn of(mode: Mode) -> Self {
        const VALID: &str = "the embedded rules are valid, as every test shows";
        let own = MODE_RULES.iter().filter(|(of, _)| *of == mode);
        let mut table = Table::new();
        for source in BASE_RULES.iter().chain(own.map(|(_, source)| source)) {
            let layer = source.text().and_then(|text| source.parse(&text));
            merge(&mut table, layer.expect(VALID));
        }
        Self::checked(table, "").expect(VALID)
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
        Self::checked(self.table, prefix)
    }

    fn checked(table: Table, prefix: &str) -> Result<Self, String> {
        let rules: Rules = read_table(&table, prefix)?;
        rules
            .check()
            .map_err(|problem| format!("{prefix}{problem}"))?;
        Ok(Self { table, rules })
    }

    /// The values.
    pub fn rules(&self) -> &Rules {
        &self.rules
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
