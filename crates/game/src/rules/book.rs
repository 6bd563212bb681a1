//! Rules in layers: Classic's, then the mode's, then a file's, then a scenario's.

use toml::{Table, Value};

use super::Rules;
use crate::{
    LoadError, Mode, Source,
    files::{self},
};

/// The rules files that ship with the game.
#[derive(Debug, Clone, Copy)]
pub struct RuleBook {
    /// Classic's, which between them give every key.
    pub base: &'static [Source<'static>],
    /// What each other mode changes.
    pub modes: &'static [(Mode, Source<'static>)],
}

/// Rules that have been checked, with the TOML that they came from.
#[derive(Debug, Clone, PartialEq)]
pub struct RuleSheet {
    table: Table,
    rules: Rules,
}

impl RuleBook {
    /// A mode's own rules.
    pub fn sheet(&self, mode: Mode) -> Result<RuleSheet, LoadError> {
        let own = self.modes.iter().filter(|(of, _)| *of == mode);
        let mut table = Table::new();
        for source in self.base.iter().chain(own.map(|(_, source)| source)) {
            merge(&mut table, source.parse(&source.text()?)?);
        }
        RuleSheet::checked(table, "")
            .map_err(|problem| Source::new(mode.name(), &[]).error(problem))
    }
}

impl RuleSheet {
    /// These rules with a file's keys over them.
    pub fn with_file(self, source: Source) -> Result<Self, LoadError> {
        let table = source.parse(&source.text()?)?;
        self.with_table(table, "")
            .map_err(|problem| source.error(problem))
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
        let rules: Rules = files::read(table.clone(), prefix).map_err(|(problem, _)| problem)?;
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
