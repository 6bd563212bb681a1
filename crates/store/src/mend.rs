//! Makes TOML of a hand-typed file, so that a slip on one line costs no more than that line.

use toml::Value;
use toml_edit::DocumentMut;

/// The most lines that a file with slips in it may have, since the work grows with their square.
const MOST_LINES: usize = 500;
/// The most lines that one value may take in such a file.
const LONGEST_VALUE: usize = 20;
/// Put before a line that could not be mended, which keeps it as a comment.
const SET_ASIDE: &str = "# Not understood: ";

/// The text as TOML, and each line that had to become a comment, with its number. There is none if
/// nothing in it makes sense.
pub fn mend(text: &str) -> Option<(String, Vec<(usize, &str)>)> {
    if is_toml(text) {
        return Some((text.to_owned(), Vec::new()));
    }
    let lines: Vec<_> = text.lines().collect();
    if lines.len() > MOST_LINES {
        return None;
    }
    let (mut mended, mut bad, mut next) = (String::new(), Vec::new(), 0);
    // The keys under a bad heading would fall into the table before it.
    let (mut is_under_bad_heading, mut makes_sense) = (false, false);
    while let Some(line) = lines.get(next) {
        let is_heading = line.trim_start().starts_with('[');
        let is_comment = line.trim().is_empty() || line.trim_start().starts_with('#');
        let statement = if is_comment {
            Some((printable(line) + "\n", 1))
        } else {
            statement(&lines[next..])
                .filter(|_| is_heading || !is_under_bad_heading)
                .filter(|(statement, _)| is_toml(&format!("{mended}{statement}")))
        };
        if is_heading {
            is_under_bad_heading = statement.is_none();
        }
        makes_sense |= is_comment && !line.trim().is_empty() || !is_comment && statement.is_some();
        let (statement, length) = statement.unwrap_or_else(|| {
            bad.push((next + 1, *line));
            (format!("{SET_ASIDE}{}\n", printable(line)), 1)
        });
        mended += &statement;
        next += length;
    }
    makes_sense.then_some((mended, bad))
}

fn is_toml(text: &str) -> bool {
    text.parse::<DocumentMut>().is_ok() && text.parse::<toml::Table>().is_ok()
}

/// The line with nothing that TOML forbids in a comment, and with ordinary spaces.
fn printable(line: &str) -> String {
    line.replace(|c: char| c.is_control() || c.is_whitespace(), " ")
}

/// The heading or the key that these lines start with, as TOML, and how many lines it takes.
fn statement(lines: &[&str]) -> Option<(String, usize)> {
    (1..=lines.len().min(LONGEST_VALUE))
        .map(|length| (lines[..length].join("\n") + "\n", length))
        .find(|(statement, _)| is_toml(statement))
        .or_else(|| Some((retyped(lines[0])?, 1)))
}

/// A line with what TOML demands put in: quotes, `=` for `:`, and `_` for a space in a key.
fn retyped(line: &str) -> Option<String> {
    let line = printable(line).replace(['“', '”', '„', '‘', '’'], "\"");
    let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    let (code, gap) = (code.trim(), if comment.is_empty() { "" } else { " " });
    if code.starts_with('[') {
        return Some(format!("[{}]{gap}{comment}\n", key(inside_brackets(code)?)));
    }
    let (name, value) = code.split_once(['=', ':'])?;
    let value = match inside_brackets(value.trim()) {
        Some(list) => {
            let items = list.split(',').filter(|item| !item.trim().is_empty());
            Value::Array(items.map(word).collect::<Option<_>>()?)
        }
        None => word(value.trim_end_matches([',', ';']))?,
    };
    Some(format!("{} = {value}{gap}{comment}\n", key(name)))
}

fn inside_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

fn key(name: &str) -> String {
    let parts: Vec<_> = name.split('.').map(str::trim).collect();
    parts.join(".").replace(' ', "_")
}

/// One value, with or without its quotes. A lone quote or bracket means that it was cut short.
fn word(text: &str) -> Option<Value> {
    let text = text.trim();
    let is_plain = !text.is_empty() && !text.contains(['"', '\'', '[', ']', '{', '}']);
    (text.parse().ok())
        .or_else(|| text.to_lowercase().parse().ok())
        .or_else(|| is_plain.then(|| text.into()))
}
