//! The stroke font of `assets/font.toml`. Its letters are all of one width, and have the marks
//! of `assets/accents.toml` over and under them. Any other letter is spelt in those that it has.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::prelude::*;
use serde::Deserialize;

/// A capital's width and height, and the step to the next, in the font's own units.
const GLYPH: Vec2 = Vec2::new(4.0, 6.0);
const ADVANCE: f32 = 5.5;
/// The small letters that are no higher than an x, and by how much a capital is.
const SHORT: &str = "acegımnopqrsuvwxyz";
const ASCENT: f32 = 2.0;
/// The distance between the lines of a paragraph, in heights of a capital.
pub const LINE_SPACING: f32 = 1.9;

static GLYPHS: LazyLock<BTreeMap<char, Vec<[Vec2; 2]>>> = LazyLock::new(|| {
    let glyphs: BTreeMap<char, String> = toml::from_str(include_str!("../../../assets/font.toml"))
        .expect("the embedded font is valid");
    glyphs
        .iter()
        .map(|(letter, strokes)| (*letter, parse(strokes, 0.0)))
        .collect()
});

static ACCENTS: LazyLock<Vec<Accent>> = LazyLock::new(|| {
    let mut file: BTreeMap<String, Vec<Accent>> =
        toml::from_str(include_str!("../../../assets/accents.toml"))
            .expect("the embedded accents are valid");
    file.remove("accent").unwrap_or_default()
});

/// An entry of `assets/accents.toml`, which describes each key.
#[derive(Deserialize)]
struct Accent {
    letters: String,
    combining: char,
    strokes: String,
    rise: f32,
}

/// The lines of a glyph's strokes, moved up by `rise`.
fn parse(strokes: &str, rise: f32) -> Vec<[Vec2; 2]> {
    let point = |digits: &str| {
        let digit = |index: usize| f32::from(digits.as_bytes()[index] - b'0');
        Vec2::new(digit(0), digit(1) - 2.0 + rise)
    };
    let lines = |stroke: &str| {
        let points: Vec<_> = stroke.split(' ').map(point).collect();
        points.array_windows().copied().collect::<Vec<_>>()
    };
    strokes.split('|').flat_map(lines).collect()
}

/// The glyph and the accent in each place of a text. What cannot be spelt at all is a `?`.
fn spell(text: &str) -> Vec<(char, Option<&'static Accent>)> {
    let mut places = Vec::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_whitespace() {
            places.push((' ', None));
        } else if letter.is_ascii_graphic() || GLYPHS.contains_key(&letter) {
            places.push((letter, None));
        } else if let Some(mark) = ACCENTS.iter().find(|accent| accent.combining == letter) {
            if let Some((_, accent)) = places.last_mut() {
                *accent = Some(mark);
            }
        } else {
            let plain = deunicode::deunicode_char(letter).unwrap_or("?").chars();
            places.extend(plain.map(|plain| (plain, accent_of(letter))));
        }
    }
    places
}

fn accent_of(letter: char) -> Option<&'static Accent> {
    let capital = letter.to_uppercase().next()?;
    (ACCENTS.iter()).find(|accent| accent.letters.contains(capital))
}

/// Whether the font has this letter as it is, with its accent if it has one.
pub fn can_write(letter: char) -> bool {
    letter == ' ' || GLYPHS.contains_key(&letter) || accent_of(letter).is_some()
}

/// A text that begins with a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// How many places a text takes.
fn length(text: &str) -> usize {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        text.len()
    } else {
        spell(text).len()
    }
}

/// The width of a text whose capitals are `size` high.
pub fn width(text: &str, size: f32) -> f32 {
    (length(text) as f32 * ADVANCE - (ADVANCE - GLYPH.x)).max(0.0) * size / GLYPH.y
}

/// `size`, or less if a text would then be wider than `room`.
pub fn size_to_fit(text: &str, size: f32, room: f32) -> f32 {
    size.min(room.max(0.0) / width(text, 1.0))
}

/// The lines of a text, from the left end of its baseline.
pub fn strokes(text: &str, size: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let places = spell(text).into_iter().enumerate();
    places.flat_map(move |(index, (letter, accent))| {
        let place = move |point: Vec2| (point + Vec2::X * ADVANCE * index as f32) * size / GLYPH.y;
        let is_over = accent.is_some_and(|accent| accent.rise > GLYPH.y);
        let letter = if is_over && letter == 'i' {
            'ı'
        } else {
            letter
        };
        let drop = ASCENT * f32::from(is_over && SHORT.contains(letter));
        let mark =
            (accent.into_iter()).flat_map(move |accent| parse(&accent.strokes, accent.rise - drop));
        let glyph = GLYPHS.get(&letter).into_iter().flatten().copied();
        glyph.chain(mark).map(move |line| line.map(place))
    })
}

/// Breaks a text into lines no wider than `room`: between words, and within one that is too long.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    // The small addition keeps rounding from breaking a word whose size was chosen to just fit.
    let most = ((room * GLYPH.y / size + ADVANCE - GLYPH.x) / ADVANCE + 1e-3) as usize;
    let (mut lines, mut used): (Vec<String>, _) = (Vec::new(), 0);
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if used + 1 + length(word) <= most => {
                line.push(' ');
                used += 1;
            }
            _ => {
                lines.push(String::new());
                used = 0;
            }
        }
        for letter in word.chars() {
            let places = length(letter.encode_utf8(&mut [0; 4]));
            if used > 0 && places > 0 && used + places > most {
                lines.push(String::new());
                used = 0;
            }
            let last = lines.len() - 1;
            lines[last].push(letter);
            used += places;
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(text: &str) -> Vec<[Vec2; 2]> {
        strokes(text, 12.0).collect()
    }

    #[test]
    fn every_accent_is_drawn_on_its_letter_however_it_was_typed() {
        for accent in &*ACCENTS {
            for letter in accent.letters.chars() {
                let plain = deunicode::deunicode_char(letter).unwrap();
                let marked = drawn(&letter.to_string());
                assert!(marked.starts_with(&drawn(plain)) && marked != drawn(plain));
                let combined = format!("{plain}{}", accent.combining);
                assert_eq!(marked, drawn(&combined));
                let small = drawn(&letter.to_lowercase().to_string());
                assert!(small != marked && small == drawn(&combined.to_lowercase()));
            }
        }
    }

    #[test]
    fn what_the_font_lacks_is_spelt_in_what_it_has() {
        assert!((' '..='~').all(can_write));
        for (text, spelling) in [
            ("Straße", "Strasse"),
            ("“l’œuf”…", "\"l'oeuf\"..."),
            ("Мир", "Mir"),
        ] {
            assert_eq!(drawn(text), drawn(spelling), "{text}");
            assert_eq!(width(text, 12.0), width(spelling, 12.0));
        }
    }

    #[test]
    fn a_word_that_is_longer_than_a_line_is_broken_and_nothing_is_lost() {
        let text = format!("a {} b", "é…".repeat(90));
        let lines = wrap(&text, 12.0, 300.0);
        assert!(lines.iter().all(|line| width(line, 12.0) <= 300.0));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
