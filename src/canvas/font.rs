//! The stroke font of `assets/font.toml`. It has capitals only, all of one width.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::prelude::*;

/// A capital's width and height, and the step to the next, in the font's own units.
const GLYPH: Vec2 = Vec2::new(4.0, 6.0);
const ADVANCE: f32 = 5.8;
/// The distance between the lines of a paragraph, in heights of a capital.
pub const LINE_SPACING: f32 = 1.9;

static GLYPHS: LazyLock<BTreeMap<char, Vec<[Vec2; 2]>>> = LazyLock::new(|| {
    let glyphs: BTreeMap<char, String> =
        toml::from_str(include_str!("../../assets/font.toml")).expect("the embedded font is valid");
    let point = |digits: &str| {
        let digit = |index: usize| f32::from(digits.as_bytes()[index] - b'0');
        Vec2::new(digit(0), digit(1) - 1.0)
    };
    let lines = |stroke: &str| {
        let points: Vec<_> = stroke.split(' ').map(point).collect();
        points.array_windows().copied().collect::<Vec<_>>()
    };
    glyphs
        .iter()
        .map(|(letter, strokes)| (*letter, strokes.split('|').flat_map(lines).collect()))
        .collect()
});

/// Whether the font has this letter.
pub fn can_write(letter: char) -> bool {
    letter == ' ' || GLYPHS.contains_key(&letter.to_ascii_uppercase())
}

/// The width of a text whose capitals are `size` high.
pub fn width(text: &str, size: f32) -> f32 {
    (text.chars().count() as f32 * ADVANCE - (ADVANCE - GLYPH.x)).max(0.0) * size / GLYPH.y
}

/// `size`, or less if a text would then be wider than `room`.
pub fn size_to_fit(text: &str, size: f32, room: f32) -> f32 {
    size.min(room.max(0.0) / width(text, 1.0))
}

/// The lines of a text, from the left end of its baseline. A letter that it lacks is a `?`.
pub fn strokes(text: &str, size: f32) -> impl Iterator<Item = [Vec2; 2]> {
    text.chars().enumerate().flat_map(move |(index, letter)| {
        let letter = if can_write(letter) {
            letter.to_ascii_uppercase()
        } else {
            '?'
        };
        let place = move |point: Vec2| (point + Vec2::X * ADVANCE * index as f32) * size / GLYPH.y;
        GLYPHS
            .get(&letter)
            .into_iter()
            .flatten()
            .map(move |line| line.map(place))
    })
}

/// Breaks a text between words into lines no wider than `room`.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
