//! What a person may have meant by a name or a value.

use std::{cell::Cell, iter::once};

use serde::{
    Deserializer,
    de::{
        DeserializeOwned, Error, IntoDeserializer, Visitor,
        value::{self, MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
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

/// A name as our own files spell theirs.
pub fn snake_case(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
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

/// The variants of the enum, or list of enums, that `T` has under these keys. There are none if it
/// has something else there.
pub fn variants_at<T: DeserializeOwned>(path: &[&str]) -> &'static [&'static str] {
    let names = &Cell::default();
    let _ = T::deserialize(Probe { path, names });
    names.get()
}

/// Serde tells an enum's variants only to a deserializer. This one poses as a file with one key.
#[derive(Clone, Copy)]
struct Probe<'a> {
    path: &'a [&'a str],
    names: &'a Cell<&'static [&'static str]>,
}

impl IntoDeserializer<'_> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        let (key, path) = (self.path.split_first()).ok_or_else(|| Error::custom("no value"))?;
        visitor.visit_map(MapDeserializer::new(once((*key, Self { path, ..self }))))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_seq(SeqDeserializer::new(once(self)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        _: V,
    ) -> Result<V::Value, Self::Error> {
        self.names.set(variants);
        Err(Error::custom("no value"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map struct identifier ignored_any
    }
}
