//! Makes TOML of the settings as they were typed, so that a slip on one line costs only that line.
//!
//! There is one rule: a setting's value that is not TOML is a word. Any other bad line becomes a
//! comment.

use toml::{Value, de::DeTable};
use toml_edit::DocumentMut;

/// What is put before a bad line, to keep it as a comment.
const SET_ASIDE: &str = "# Not understood: ";

/// A heading, a setting or a comment.
struct Statement {
    /// The number of its first line.
    line: usize,
    typed: String,
    /// The statement as TOML, unless it is bad.
    toml: Option<String>,
}

/// Gives the text as TOML, and each line that had to become a comment, with its number. It gives
/// nothing if no line makes sense.
pub fn as_toml(text: &str) -> Option<(String, Vec<(usize, String)>)> {
    if is_toml(text) {
        return Some((text.to_owned(), Vec::new()));
    }
    let mut statements = split(text);
    reject_settings_under_bad_headings(&mut statements);
    reject_repeats(&mut statements);
    reject_settings_under_bad_headings(&mut statements);

    let (mut whole, mut bad, mut makes_sense) = (String::new(), Vec::new(), false);
    for Statement { line, typed, toml } in statements {
        if let Some(toml) = toml {
            makes_sense |= !toml.trim().is_empty();
            whole += &format!("{toml}\n");
            continue;
        }
        for typed in typed.lines() {
            let prefix = if is_comment(typed) { "" } else { SET_ASIDE };
            whole += &format!("{prefix}{}\n", typed.replace(char::is_control, " "));
        }
        bad.push((line, typed));
    }
    makes_sense.then_some((whole, bad))
}

fn is_toml(text: &str) -> bool {
    text.parse::<DocumentMut>().is_ok() && text.parse::<toml::Table>().is_ok()
}

fn is_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

/// Splits a text into statements. Each is one line, unless it is good TOML with the lines after it,
/// as a long list is.
fn split(text: &str) -> Vec<Statement> {
    let begins_statement = |line: &str| {
        line.trim_start()
            .starts_with(|first: char| first.is_alphabetic() || first == '[')
    };
    let lines: Vec<_> = (1..).zip(text.lines()).collect();
    let mut statements = Vec::new();
    for group in lines.chunk_by(|_, (_, next)| !begins_statement(next)) {
        let typed: Vec<_> = group.iter().map(|(_, line)| *line).collect();
        let typed = typed.join("\n");
        if is_toml(&typed) {
            let (line, toml) = (group[0].0, Some(typed.clone()));
            statements.push(Statement { line, typed, toml });
        } else {
            statements.extend(group.iter().map(|&(line, typed)| Statement {
                line,
                typed: typed.to_owned(),
                toml: line_as_toml(typed),
            }));
        }
    }
    statements
}

/// A line as TOML: as it stands, or else as a name, then `=` or `:`, then a word.
fn line_as_toml(line: &str) -> Option<String> {
    let line = line.replace(char::is_whitespace, " ");
    if is_toml(&line) {
        return Some(line);
    }
    let (setting, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    let (name, value) = setting.split_once(['=', ':'])?;
    let (name, value) = (name.trim().replace(' ', "_"), word(value)?);
    Some(format!("{name} = {value} {comment}").trim_end().to_owned()).filter(|line| is_toml(line))
}

/// A value as TOML reads it, or else as a word or a list of words. A lone quote or bracket means
/// that it was cut short.
fn word(text: &str) -> Option<Value> {
    let text = text.trim();
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    let opened = text.strip_prefix('[');
    if let Some(list) = opened.and_then(|rest| rest.strip_suffix(']')) {
        let items = list
            .split_terminator(',')
            .map(|item| (!item.contains('[')).then(|| word(item))?);
        return items.collect::<Option<_>>().map(Value::Array);
    }
    let word = text.trim_matches(['“', '”', '„', '‘', '’']);
    (!word.is_empty() && !word.contains(['"', '\'', '[', ']', '{', '}'])).then(|| word.into())
}

/// Rejects each statement that gives a key or a table again. The first of two counts.
fn reject_repeats(statements: &mut [Statement]) {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for statement in &*statements {
        starts.push(text.len());
        text += &format!("{}\n", statement.toml.as_deref().unwrap_or_default());
    }
    let (_, errors) = DeTable::parse_recoverable(&text);
    for span in errors.iter().filter_map(toml::de::Error::span) {
        statements[starts.partition_point(|start| *start <= span.start) - 1].toml = None;
    }
}

/// Rejects the settings under a bad heading, which would otherwise fall into the table before it.
fn reject_settings_under_bad_headings(statements: &mut [Statement]) {
    let mut is_under_bad_heading = false;
    for statement in statements {
        if statement.typed.trim_start().starts_with('[') {
            is_under_bad_heading = statement.toml.is_none();
        } else if is_under_bad_heading && !statement.typed.lines().all(is_comment) {
            statement.toml = None;
        }
    }
}
