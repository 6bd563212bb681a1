//! The lines that a program sends to `sim --interactive`. `docs/reference/programs.md` describes them.

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Keys,
    files::{clipped, names::unknown},
    replay::MAX_TICKS,
    scenario::Key,
};

/// The most bytes in a line, not counting its end.
pub const MAX_LINE: usize = 4096;

/// What a line asks for.
pub(crate) enum Order {
    /// Each player's keys, for so many ticks.
    Hold(Vec<Keys>, u64),
    Save(String),
    Restore(String),
    /// The option, and the player if one was named.
    Choose(u64, Option<u64>),
}

/// Reads a line in a game of so many players, or says what is wrong with it.
pub(crate) fn parse(line: &[u8], players: usize) -> Result<Order, String> {
    const KEYS: [&str; 6] = ["hold", "ticks", "save", "restore", "choose", "player"];
    if line.len() > MAX_LINE {
        return Err(format!(
            "the line is longer than the limit of {MAX_LINE} bytes"
        ));
    }
    // Some shells start a pipe with a byte-order mark.
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    let example = r#"such as {"hold": [["fire"]], "ticks": 4}"#;
    let object = match serde_json::from_slice(line) {
        Ok(Value::Object(object)) if !object.is_empty() => object,
        Ok(_) => return Err(format!("a line must be a JSON object with keys, {example}")),
        Err(error) => return Err(format!("not JSON: {error}; expected a line {example}")),
    };
    if let Some(key) = object.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(unknown("key", key, &KEYS));
    }

    let [hold, ticks, save, restore, choose, player] = KEYS.map(|key| object.get(key));
    let name = |key, value: &Value| match value {
        Value::String(name) => Ok(name.clone()),
        _ => Err(format!(
            "{key}: must be a name in quotes, not {}",
            shown(value)
        )),
    };
    match (hold.or(ticks), save, restore, choose) {
        (.., None) if player.is_some() => {
            Err("player: goes only with `choose`; `hold` has a list for each player".to_owned())
        }
        (Some(_), None, None, None) => Ok(Order::Hold(
            hold.map_or(Ok(Vec::new()), |hold| keys(hold, players))?,
            ticks.map_or(Ok(1), count)?,
        )),
        (None, Some(save), None, None) => name("save", save).map(Order::Save),
        (None, None, Some(restore), None) => name("restore", restore).map(Order::Restore),
        (None, None, None, Some(option)) => Ok(Order::Choose(
            index("choose", option)?,
            player.map(|player| index("player", player)).transpose()?,
        )),
        _ => Err(
            "a line does one thing: `hold` and `ticks`, `save`, `restore` or `choose`".to_owned(),
        ),
    }
}

fn keys(hold: &Value, players: usize) -> Result<Vec<Keys>, String> {
    let is_list_of_lists = hold
        .as_array()
        .is_some_and(|lists| lists.iter().all(Value::is_array));
    if !is_list_of_lists {
        return Err(format!(
            r#"hold: must have a list of keys for each player, such as [["left", "fire"]], not {}"#,
            shown(hold)
        ));
    }
    let lists = Vec::<Vec<Key>>::deserialize(hold)
        .map_err(|error| format!("hold: {}", clipped(&error.to_string())))?;
    if lists.len() > players {
        return Err(format!(
            "hold: has keys for {} players, but the game has {players}",
            lists.len()
        ));
    }
    Ok(lists.into_iter().map(Keys::from_iter).collect())
}

fn count(ticks: &Value) -> Result<u64, String> {
    let is_allowed = |n: &f64| n.fract() == 0.0 && (1.0..=MAX_TICKS as f64).contains(n);
    let count = ticks.as_f64().filter(is_allowed).map(|n| n as u64);
    count.ok_or_else(|| {
        format!(
            "ticks: must be a whole number from 1 to {MAX_TICKS}, not {}",
            shown(ticks)
        )
    })
}

fn index(key: &str, value: &Value) -> Result<u64, String> {
    let index = value.as_f64().filter(|n| n.fract() == 0.0 && *n >= 0.0);
    let problem = || format!("{key}: must be a whole number from 0, not {}", shown(value));
    index.map(|n| n as u64).ok_or_else(problem)
}

fn shown(value: &Value) -> String {
    clipped(&value.to_string())
}
