//! Reading TOML as people save it, with errors that name the file, the key and what is allowed.

pub mod names;
mod problems;
mod rescue;

use serde::de::DeserializeOwned;

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most of TOML's punctuation that a file may hold. Each mark can cost the parser hundreds of
/// bytes, so this bounds its memory. The most bodies that a scenario may have take a third of it.
const MAX_MARKS: usize = 1_500_000;

/// A refused file of fewer bytes than this is read again, to see if it is of another kind.
pub(crate) const SHORT: usize = 1 << 16;

/// A file's contents, and the name to call it by in errors.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a> {
    /// What the user calls it.
    pub name: &'a str,
    /// Its contents.
    pub bytes: &'a [u8],
}

/// Why a file was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct LoadError {
    file: String,
    problem: String,
}

impl LoadError {
    /// Adds a hint to the error, if `applies`.
    pub(crate) fn hinting(mut self, applies: bool, hint: &str) -> Self {
        if applies {
            self.problem = format!("{}. {hint}", self.problem.trim_end_matches('.'));
        }
        self
    }
}

impl<'a> Source<'a> {
    /// Wraps a file's contents.
    pub const fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes }
    }

    /// Makes an error that names this file.
    pub fn error(&self, problem: impl ToString) -> LoadError {
        LoadError {
            file: self.name.to_owned(),
            problem: problem.to_string(),
        }
    }

    /// Whether it is compressed, as a replay is.
    pub fn is_gzip(&self) -> bool {
        self.bytes.starts_with(&[0x1F, 0x8B])
    }

    /// Refuses a file that is larger than [`MAX_FILE_BYTES`].
    pub fn check_size(&self) -> Result<(), LoadError> {
        if self.bytes.len() > MAX_FILE_BYTES {
            return Err(self.error(format!(
                "larger than the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// The contents as text, with every line end as `\n`. They are UTF-8, unless a byte-order mark
    /// says that they are UTF-16.
    pub fn text(&self) -> Result<String, LoadError> {
        self.check_size()?;
        if self.is_gzip() {
            return Err(self.error("this is not text; a replay is opened by `deflection replay`"));
        }
        // Keys and values are ASCII, so a byte of another encoding can only be in a comment or a title.
        let (text, ..) = encoding_rs::UTF_8.decode(self.bytes);
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Parses this file's [`text`](Self::text) as TOML.
    pub fn parse<T: DeserializeOwned>(&self, text: &str) -> Result<T, LoadError> {
        self.check_marks(text)?;
        problems::deserialize(text, "")
            .map_err(|problem| self.error(format!("line {}: {}", problem.line, problem.message)))
    }

    fn check_marks(&self, text: &str) -> Result<(), LoadError> {
        let marks = uncommented(text)
            .flat_map(str::bytes)
            .filter(|byte| b"=,.[{".contains(byte));
        if marks.count() > MAX_MARKS {
            return Err(self.error(format!(
                "too many keys and values: the limit is {MAX_MARKS} of the marks = , . [ and {{"
            )));
        }
        Ok(())
    }
}

/// Deserializes a table that was merged from several files. A problem names its key, after `prefix`.
pub(crate) fn read_table<T: DeserializeOwned>(
    table: &toml::Table,
    prefix: &str,
) -> Result<T, String> {
    problems::deserialize(&table.to_string(), prefix).map_err(|problem| problem.message)
}

/// Each line of a text, up to any comment. A `#` within quotes is not taken for one.
pub(crate) fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| match line.find(['#', '"', '\'']) {
        Some(start) if line[start..].starts_with('#') => &line[..start],
        _ => line,
    })
}

/// Text from a file, cut to a length that suits a message, with nothing that a terminal obeys.
pub fn clipped(text: &str) -> String {
    const LONGEST: usize = 400;
    let printable = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let ellipsis = text.chars().nth(LONGEST).map(|_| '…');
    printable.take(LONGEST).chain(ellipsis).collect()
}
