//! Puts the errors of `toml` and serde in words that tell a person what to change.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{
    clipped,
    names::{nearest, unknown},
};

const UNKNOWN_KEY: &str = "unknown field `";

/// What is wrong with a text, and where.
pub(super) struct Problem {
    /// The number of its line, from 1.
    pub line: usize,
    pub message: String,
    /// If it is a misspelt key: where that is in the text, and the key that was probably meant.
    pub correction: Option<(Range<usize>, String)>,
}

/// Deserializes a TOML text. The message of a bad value starts with `prefix` and its key.
pub(super) fn deserialize<T: DeserializeOwned>(text: &str, prefix: &str) -> Result<T, Problem> {
    let line_of = |error: &toml::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        1 + before.filter(|byte| *byte == b'\n').count()
    };
    let document = toml::Deserializer::parse(text).map_err(|error| {
        let line = line_of(&error);
        let quote = text.lines().nth(line - 1).unwrap_or_default();
        let message = format!(
            "{} in `{}`{}",
            error.message(),
            clipped(quote.trim()),
            unseen(quote)
        );
        Problem {
            line,
            message,
            correction: None,
        }
    })?;
    serde_path_to_error::deserialize(document).map_err(|error| {
        let culprit = error.inner().span().and_then(|span| text.get(span));
        let key = clipped(&format!("{prefix}{}", error.path()));
        let problem = reworded(error.inner().message(), culprit.unwrap_or_default(), &key);
        let is_at_top = error.path().iter().next().is_none();
        let meant = unknown_name(error.inner().message(), UNKNOWN_KEY)
            .and_then(|(name, known)| Some(nearest(name, &known)?.to_owned()));
        Problem {
            correction: error.inner().span().zip(meant),
            line: line_of(error.inner()),
            message: if is_at_top {
                problem
            } else {
                format!("{key}: {problem}")
            },
        }
    })
}

/// Names a character of a bad line that a person cannot see, if it has one.
fn unseen(line: &str) -> String {
    let is_unseen = |letter: &char| {
        !matches!(letter, ' ' | '\t') && (letter.is_control() || letter.is_whitespace())
    };
    match line.chars().find(is_unseen) {
        None => String::new(),
        Some('\0') => {
            ". The file may be UTF-16 with no byte-order mark: save it as UTF-8".to_owned()
        }
        Some('\u{A0}') => {
            ". The line has a no-break space: type a plain space in its place".to_owned()
        }
        Some(other) => format!(
            ". The line has the invisible character U+{:04X}: delete it",
            u32::from(other)
        ),
    }
}

/// The name that one of serde's messages calls unknown, and those that it expected.
fn unknown_name<'a>(message: &'a str, start: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let (name, known) = message.strip_prefix(start)?.rsplit_once("`, expected ")?;
    Some((name, known.split('`').skip(1).step_by(2).collect()))
}

/// Serde's message about the value of `key`, which was written as `culprit`.
fn reworded(message: &str, culprit: &str, key: &str) -> String {
    for (start, what) in [(UNKNOWN_KEY, "key"), ("unknown variant `", "value")] {
        if let Some((name, known)) = unknown_name(message, start) {
            return unknown(what, name, &known);
        }
    }
    let is_list_heading = (culprit.strip_prefix("[["))
        .is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic));
    if let Some(name) = message.strip_prefix("missing field ") {
        format!("missing key {name}")
    } else if is_list_heading {
        let key = key.trim_end_matches("[0]");
        format!("there is only one of these, so write its heading in single brackets, as [{key}]")
    } else if message == "invalid type: map, expected a sequence" {
        format!(
            "there can be several of these, so write its heading in double brackets, as [[{key}]]"
        )
    } else if message.ends_with("expected a sequence") {
        "must be a list in brackets, even of one".to_owned()
    } else {
        clipped(message)
    }
}
