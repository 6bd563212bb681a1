//! Reading TOML as people save it, with errors that name the file, the key and what is allowed.

pub(crate) mod limits;
pub(crate) mod names;
pub(crate) mod text;

use serde::{Deserialize, Deserializer};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most of TOML's punctuation that a file may hold. Each mark can cost the parser hundreds of
/// bytes, so this bounds its memory. The most bodies that a scenario may have take a third of it.
const MAX_MARKS: usize = 1_500_000;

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

impl<'a> Source<'a> {
    /// Contents under a name.
    pub const fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes }
    }

    /// An error in this file.
    pub fn error(&self, problem: impl ToString) -> LoadError {
        LoadError {
            file: self.name.to_owned(),
            problem: problem.to_string(),
        }
    }

    pub(crate) fn check_size(&self) -> Result<(), LoadError> {
        if self.bytes.len() > MAX_FILE_BYTES {
            return Err(self.error(format!(
                "larger than the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// The contents as text, whatever their encoding and line ends.
    pub fn text(&self) -> Result<String, LoadError> {
        self.check_size().map(|()| text::decode(self.bytes))
    }

    /// Parses this file's [`text`](Self::text) as TOML.
    pub fn parse<T: for<'de> Deserialize<'de>>(&self, text: &str) -> Result<T, LoadError> {
        let marks = text::uncommented(text)
            .flat_map(str::bytes)
            .filter(|byte| b"=,.[{".contains(byte));
        if marks.count() > MAX_MARKS {
            return Err(self.error(format!(
                "too many keys and values: the limit is {MAX_MARKS} of the marks = , . [ and {{"
            )));
        }
        let line = |error: &toml::de::Error| {
            let before = &text.as_bytes()[..error.span()?.start.min(text.len())];
            Some(before.iter().filter(|byte| **byte == b'\n').count())
        };
        let document = toml::Deserializer::parse(text).map_err(|error| {
            let index = line(&error).unwrap_or(0);
            let quote = clipped(text.lines().nth(index).unwrap_or("").trim());
            self.error(format!(
                "line {}: {} in `{quote}`",
                index + 1,
                error.message()
            ))
        })?;
        read(document, "").map_err(|(problem, error)| match line(&error) {
            Some(index) => self.error(format!("line {}: {problem}", index + 1)),
            None => self.error(problem),
        })
    }
}

/// Deserializes, and describes a failure by its key, which starts with `prefix`.
pub(crate) fn read<'de, T: Deserialize<'de>>(
    from: impl Deserializer<'de, Error = toml::de::Error>,
    prefix: &str,
) -> Result<T, (String, toml::de::Error)> {
    serde_path_to_error::deserialize(from).map_err(|error| {
        let key = match error.path().iter().next() {
            Some(_) => format!("{prefix}{}: ", clipped(&error.path().to_string())),
            None => String::new(),
        };
        let error = error.into_inner();
        let message = error.message().replace(" field `", " key `");
        (key + &explained(&message), error)
    })
}

/// A problem, and if it is an unknown name, the one that was probably meant.
pub(crate) fn explained(problem: &str) -> String {
    clipped(problem) + &names::suggestion(problem).unwrap_or_default()
}

/// Text from a file, cut to a length that suits a message, with nothing that a terminal obeys.
pub(crate) fn clipped(text: &str) -> String {
    const LONGEST: usize = 400;
    let printable = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let ellipsis = text.chars().nth(LONGEST).map(|_| '…');
    printable.take(LONGEST).chain(ellipsis).collect()
}
