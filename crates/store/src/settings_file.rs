//! `settings.toml` as people type it: each value is read by itself, and a save changes only the
//! values that differ.
//!
//! Nothing here names a setting. The keys are those that [`Settings`] writes, and a value is good if
//! `Settings` accepts it.

use deflection_rules::Source;
use toml::{Table, Value};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike};

use crate::{
    settings::Settings,
    settings_lines::as_toml,
    settings_words::{bare, meanings, number},
};

/// The file's name.
pub const NAME: &str = "settings.toml";
/// The newest format that this release knows.
const VERSION: i64 = 1;
/// The longest text that is read, in bytes: some sixty times what the game writes.
const LONGEST: usize = 64 << 10;
/// Notices past this many are only counted.
const MOST_NOTICES: usize = 20;

/// A settings file that has been read.
#[derive(Debug, Default)]
pub struct SettingsFile {
    /// What it says, with the default for whatever it leaves out or gets wrong.
    pub settings: Settings,
    /// A notice for each key or line that was not used as it stands.
    pub warnings: Vec<String>,
    document: DocumentMut,
}

/// Why nothing can be taken from a file.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It has this format, of a newer release.
    Newer(u64),
    /// It is not a settings file at all, for this reason.
    Damaged(String),
}

impl SettingsFile {
    /// Reads a file's bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let damaged = |why: &str| Unreadable::Damaged(why.to_owned());
        let text = (Source::new(NAME, bytes).text().ok())
            .filter(|text| text.len() <= LONGEST)
            .ok_or_else(|| damaged("it is larger than the limit of 64 KiB"))?;
        let not_toml = || damaged("it is not TOML in UTF-8, or in UTF-16 with a byte-order mark");
        let (text, bad_lines) = as_toml(&text).ok_or_else(not_toml)?;
        let mut written: Table = text.parse().map_err(|_| not_toml())?;

        let is_version = |key: &str| bare(key) == "version";
        let versions = written.iter().filter(|(key, _)| is_version(key));
        let mut versions = versions.filter_map(|(_, value)| Some(number(value)? as u64));
        if let Some(version) = versions.find(|version| *version > VERSION as u64) {
            return Err(Unreadable::Newer(version));
        }
        written.retain(|key, value| !is_version(key) || number(value).is_none());

        let usual = table_of(&Settings::default());
        let mut reader = Reader {
            accepted: usual.clone(),
            seen: Vec::new(),
            problems: (bad_lines.into_iter())
                .map(|(at, line)| format!("line {at}, `{}`, is not understood", short(&line)))
                .collect(),
        };
        reader.read_table(&written, &usual, &[]);
        let mut problems = reader.problems;
        if problems.len() > MOST_NOTICES {
            let more = problems.split_off(MOST_NOTICES).len();
            problems.push(format!("{more} more keys or lines are ignored"));
        }
        Ok(Self {
            settings: settings_of(reader.accepted).unwrap_or_default(),
            warnings: problems
                .iter()
                .map(|problem| format!("{NAME}: {problem}"))
                .collect(),
            document: text.parse().map_err(|_| not_toml())?,
        })
    }

    /// The file's text, changed to hold these settings. Its comments, its unknown keys and the
    /// spelling of all that has not changed are kept. An empty file gets every key.
    pub fn text_with(&self, settings: &Settings) -> String {
        let (mut document, new) = (self.document.clone(), table_of(settings));
        if document.to_string().trim().is_empty() {
            return format!("version = {VERSION}\n{new}");
        }
        if spellings_of("version", document.as_table()).is_empty() {
            document.insert("version", toml_edit::value(VERSION));
        }
        let (usual, old) = (table_of(&Settings::default()), table_of(&self.settings));
        write_changes(document.as_table_mut(), &usual, &old, &new);
        document.to_string()
    }
}

fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).unwrap_or_default()
}

fn settings_of(table: Table) -> Result<Settings, String> {
    let mut settings: Settings = table
        .try_into()
        .map_err(|error| error.message().to_owned())?;
    settings.limit();
    Ok(settings)
}

/// Text from the file, cut to fit one line of a notice.
fn short(text: &str) -> String {
    const MOST: usize = 60;
    let text = text.trim().replace(char::is_control, " ");
    let ellipsis = text.chars().nth(MOST).map_or("", |_| "...");
    text.chars().take(MOST).collect::<String>() + ellipsis
}

struct Reader {
    /// The defaults, with every good value so far in its place.
    accepted: Table,
    /// The full names of those values.
    seen: Vec<String>,
    problems: Vec<String>,
}

impl Reader {
    fn read_table(&mut self, written: &Table, usual: &Table, path: &[&str]) {
        for (key, value) in written {
            let known = usual.iter().find(|(known, _)| bare(known) == bare(key));
            let outcome = match (value, known) {
                (Value::Table(written), Some((known, Value::Table(usual)))) => {
                    self.read_table(written, usual, &[path, &[known]].concat());
                    Ok(())
                }
                (_, Some((_, Value::Table(_)))) => {
                    Err("is ignored, because it should be a table".to_owned())
                }
                (_, Some((known, usual))) => {
                    self.read_value(&[path, &[known]].concat(), value, usual)
                }
                (_, None) => Err("is not a known setting, and is ignored".to_owned()),
            };
            if let Err(problem) = outcome {
                let name = short(&[path, &[key]].concat().join("."));
                let value = short(&value.to_string());
                self.problems.push(format!("`{name} = {value}` {problem}"));
            }
        }
    }

    /// Takes as much of a value as it can. An error says what became of the rest.
    fn read_value(&mut self, path: &[&str], value: &Value, usual: &Value) -> Result<(), String> {
        let name = path.join(".");
        if self.seen.contains(&name) {
            return Err("is ignored, because that setting is given twice".to_owned());
        }
        // A list is judged an item at a time.
        let alone = |item: Value| {
            if usual.is_array() {
                vec![item].into()
            } else {
                item
            }
        };
        // When serde refuses a name, its message quotes that name and then each one that it knows.
        let refusal = self.attempt(path, alone("".into())).err();
        let refusal = refusal.unwrap_or_default();
        let names: Vec<_> = refusal.split('`').skip(3).step_by(2).collect();
        let fits = |item: &Value| self.attempt(path, alone(item.clone())).is_ok();
        let meant = |item| meanings(item, &names).into_iter().find(fits);

        let not_allowed = || format!("is not allowed, so {usual} is used");
        let (good, is_whole) = match value {
            Value::Array(items) if usual.is_array() => {
                let good: Vec<_> = items.iter().filter_map(meant).collect();
                let is_whole = good.len() == items.len();
                let is_usable = is_whole || !good.is_empty();
                (is_usable.then(|| good.into()), is_whole)
            }
            _ => (meant(value).map(alone), true),
        };
        let good = good.ok_or_else(not_allowed)?;
        self.accepted = self.attempt(path, good).map_err(|_| not_allowed())?;
        self.seen.push(name);

        let used = value_at(&mut self.accepted, path).ok_or_else(not_allowed)?;
        let has_moved = (number(value).zip(number(used)))
            .is_some_and(|(typed, used)| (typed - used).abs() > 1e-4);
        if is_whole && !has_moved {
            Ok(())
        } else {
            Err(format!("is read as {}", short(&used.to_string())))
        }
    }

    /// Gives all the values with this one in its place, or why the settings refuse it.
    fn attempt(&self, path: &[&str], value: Value) -> Result<Table, String> {
        let mut table = self.accepted.clone();
        *value_at(&mut table, path).ok_or("no such setting")? = value;
        settings_of(table).map(|settings| table_of(&settings))
    }
}

fn value_at<'a>(table: &'a mut Table, path: &[&str]) -> Option<&'a mut Value> {
    let (first, rest) = path.split_first()?;
    rest.iter()
        .try_fold(table.get_mut(*first)?, |value, key| value.get_mut(*key))
}

/// The keys of a table that mean this one.
fn spellings_of(key: &str, table: &dyn TableLike) -> Vec<String> {
    let keys = table.iter().map(|(written, _)| written.to_owned());
    keys.filter(|written| bare(written) == bare(key)).collect()
}

fn write_changes(file: &mut dyn TableLike, usual: &Table, old: &Table, new: &Table) {
    for (key, value) in new.iter().filter(|(key, new)| old.get(*key) != Some(new)) {
        let tables = [usual, old, new].map(|table| table.get(key)?.as_table());
        let mut spellings = spellings_of(key, file);
        if spellings.is_empty() {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            let blank = tables[0].map_or(toml_edit::value(0), |_| Item::Table(table));
            file.insert(key, blank);
            spellings.push(key.clone());
        }
        for spelling in spellings {
            let Some(item) = file.get_mut(&spelling) else {
                continue;
            };
            if let [Some(usual), Some(old), Some(new)] = tables {
                if !item.is_table_like() {
                    replace(item, InlineTable::new().into());
                }
                if let Some(table) = item.as_table_like_mut() {
                    write_changes(table, usual, old, new);
                }
            } else if let Ok(value) = value.to_string().parse() {
                replace(item, value);
            }
        }
    }
}

/// Replaces a value, and keeps the comments beside it and within it.
fn replace(item: &mut Item, mut new: toml_edit::Value) {
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    if let (Some(old), Some(new)) = (item.as_array(), new.as_array_mut()) {
        let around = (old.iter()).flat_map(|item| [item.decor().prefix(), item.decor().suffix()]);
        let gaps = around.flatten().chain([old.trailing()]);
        let comments = gaps.filter_map(|gap| gap.as_str().filter(|gap| gap.contains('#')));
        new.set_trailing(comments.collect::<String>());
    }
    *item = Item::Value(new);
}
