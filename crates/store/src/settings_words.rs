//! What a word in the settings means: a number, yes or no, or one of a setting's names.

use toml::Value;

/// What is printed on a key, where that is not its name.
const LABELS: &[(&str, &str)] = &[
    ("esc", "Escape"),
    ("return", "Enter"),
    ("spacebar", "Space"),
    ("shift", "ShiftLeft"),
    ("ctrl", "ControlLeft"),
    ("control", "ControlLeft"),
    ("alt", "AltLeft"),
    ("del", "Delete"),
    (" ", "Space"),
    ("←", "ArrowLeft"),
    ("→", "ArrowRight"),
    ("↑", "ArrowUp"),
    ("↓", "ArrowDown"),
    ("-", "Minus"),
    ("=", "Equal"),
    ("[", "BracketLeft"),
    ("]", "BracketRight"),
    (",", "Comma"),
    (".", "Period"),
    ("/", "Slash"),
    ("\\", "Backslash"),
    (";", "Semicolon"),
    ("'", "Quote"),
    ("`", "Backquote"),
];

/// A name with no capitals, spaces, `-` or `_`, for comparing.
pub fn bare(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || "-_".contains(c), "")
        .to_lowercase()
}

/// A finite number, however it was typed.
pub fn number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::Integer(whole) => *whole as f64,
        Value::Float(real) => *real,
        Value::String(text) => {
            let digits = text.trim().trim_end_matches('%').trim_end();
            digits.replace(',', ".").parse().ok()?
        }
        _ => return None,
    };
    number.is_finite().then_some(number)
}

/// The values that this one may stand for, starting with itself. `names` are those that its
/// setting can have, if it is one of a set.
pub fn meanings(value: &Value, names: &[&str]) -> Vec<Value> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Float(real) if !real.is_finite() => return Vec::new(),
        Value::Integer(_) | Value::Float(_) => value.to_string(),
        _ => return vec![value.clone()],
    };
    let mut meanings = vec![value.clone()];
    if let Some(number) = number(value) {
        meanings.extend([Value::Float(number), Value::Integer(number.round() as i64)]);
    }
    match bare(&text).as_str() {
        _ if text.starts_with('-') => {}
        "true" | "yes" | "on" | "1" => meanings.push(true.into()),
        "false" | "no" | "off" | "0" => meanings.push(false.into()),
        _ => {}
    }
    meanings.extend(name_meant(&text, names).map(Value::from));
    meanings.push(text.into());
    meanings
}

/// The name that a word stands for. A key or a button may go by what is printed on it.
fn name_meant<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let label = (LABELS.iter()).find(|(label, _)| label.eq_ignore_ascii_case(word));
    let word = bare(word).replace("ctrl", "control");
    let side_last = ["left", "right"]
        .into_iter()
        .find_map(|side| Some(format!("{}{side}", word.strip_prefix(side)?)));
    let prefixed = ["", "key", "digit", "arrow", "dpad"].map(|prefix| format!("{prefix}{word}"));
    let names: Vec<_> = names.iter().map(|name| (bare(name), *name)).collect();
    (prefixed.into_iter().chain(side_last))
        .chain(label.map(|(_, name)| bare(name)))
        .find_map(|form| Some(names.iter().find(|(bare, _)| *bare == form)?.1))
}
