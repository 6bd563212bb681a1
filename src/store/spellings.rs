//! What a person may have meant by a name or a value.

use std::sync::LazyLock;

use bevy::input::{
    gamepad::{GamepadAxis, GamepadButton},
    keyboard::KeyCode,
};
use serde::{
    Deserializer,
    de::{DeserializeOwned, Error, Visitor, value},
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

/// The name of every key, button and axis, after its [`bare`] form.
static CONTROLS: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let names = [
        variants::<KeyCode>(),
        variants::<GamepadButton>(),
        variants::<GamepadAxis>(),
    ];
    let names = names.into_iter().flatten();
    names.map(|name| (bare(name), *name)).collect()
});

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

/// The values that this one may stand for, starting with itself.
pub fn meanings(value: &Value) -> Vec<Value> {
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
    meanings.push(snake_case(&text).into());
    meanings.extend(controls(&text).map(Value::from));
    meanings
}

/// The keys, buttons and axes that a word may name. An axis may have a sign after it.
fn controls(word: &str) -> impl Iterator<Item = String> {
    let labelled = LABELS
        .iter()
        .filter(move |(label, _)| label.eq_ignore_ascii_case(word));
    let unsigned = word.trim().trim_end_matches(['+', '-']);
    let (name, sign) = (bare(unsigned), &word.trim()[unsigned.len()..]);
    let side_last = ["left", "right"]
        .into_iter()
        .find_map(|side| Some(format!("{}{side}", name.strip_prefix(side)?)));
    let mut forms = ["", "key", "digit", "arrow", "dpad"]
        .map(|prefix| format!("{prefix}{name}"))
        .to_vec();
    forms.extend(side_last.map(|name| name.replace("ctrl", "control")));
    let named = forms.into_iter().flat_map(move |form| {
        let found = CONTROLS.iter().filter(move |(bare, _)| *bare == form);
        found.map(move |(_, name)| format!("{name}{sign}"))
    });
    labelled.map(|(_, name)| (*name).to_owned()).chain(named)
}

/// The names of an enum's variants, which serde tells only to a deserializer.
fn variants<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(Error::custom("there is no value"))
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            _: &'static str,
            variants: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = variants;
            self.deserialize_any(visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut names = &[][..];
    let _ = T::deserialize(Listener(&mut names));
    names
}
