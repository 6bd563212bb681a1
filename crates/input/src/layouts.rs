//! Works out what each key types, from the few that are known.

use std::collections::BTreeMap;

use bevy::prelude::*;
use deflection_platform::TYPING_KEYS;

/// What the [`TYPING_KEYS`] type in common layouts: US, French, German, Dvorak and Colemak. Of two
/// that fit what is known equally well, the earlier is taken.
const LAYOUTS: [&str; 5] = [
    "qwertyuiop[]asdfghjkl;'zxcvbnm,./-=`\\",
    "azertyuiop^$qsdfghjklmùwxcvbn,;:!)=²*",
    "qwertzuiopü+asdfghjklöäyxcvbnm,.-ß´^#",
    "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz[]`\\",
    "qwfpgjluy;[]arstdhneio'zxcvbkm,./-=`\\",
];

/// A letter for each typing key, and never the same for two.
pub(super) struct Layout {
    known: BTreeMap<KeyCode, char>,
    letters: BTreeMap<KeyCode, char>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            known: BTreeMap::new(),
            letters: letters_of(LAYOUTS[0]),
        }
    }
}

fn letters_of(layout: &str) -> BTreeMap<KeyCode, char> {
    let keys = TYPING_KEYS.iter().map(|(key, _)| *key);
    keys.zip(layout.chars()).collect()
}

impl Layout {
    /// What a key types, or most likely does.
    pub fn letter(&self, key: KeyCode) -> Option<char> {
        self.letters.get(&key).copied()
    }

    /// Takes note of what a key types, and guesses the unknown keys again.
    pub fn learn(&mut self, key: KeyCode, letter: char) {
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        // Keyboards for other scripts have Latin letters printed on them too.
        let is_latin = ('!'..='\u{24f}').contains(&letter) && !letter.is_ascii_digit();
        if !is_latin || !self.letters.contains_key(&key) {
            return;
        }
        match self.known.get(&key) {
            Some(old) if *old == letter => return,
            // The player has switched to another layout.
            Some(_) => self.known.clear(),
            None => self.known.retain(|_, other| *other != letter),
        }
        self.known.insert(key, letter);

        let misfits = |letters: &BTreeMap<KeyCode, char>| {
            let known = self.known.iter();
            known
                .filter(|(key, letter)| letters[key] != **letter)
                .count()
        };
        let best = LAYOUTS.into_iter().map(letters_of).min_by_key(misfits);
        self.letters = best.unwrap_or_default();
        for (key, letter) in &self.known {
            // The key that had this letter gets the one that is now spare.
            let spare = self.letters[key];
            for other in self.letters.values_mut().filter(|other| **other == *letter) {
                *other = spare;
            }
            self.letters.insert(*key, *letter);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::KeyNames;

    #[test]
    fn each_layout_has_a_letter_of_its_own_for_every_key_and_is_learnt_whole() {
        let mut learnt = Layout::default();
        for layout in LAYOUTS {
            let letters = letters_of(layout);
            assert_eq!(layout.chars().count(), TYPING_KEYS.len());
            assert_eq!(BTreeSet::from_iter(layout.chars()).len(), letters.len());
            for (key, letter) in letters.iter().chain(&letters) {
                learnt.learn(*key, *letter);
            }
            assert_eq!(learnt.letters, letters);
        }
    }

    #[test]
    fn one_key_tells_a_french_keyboard_and_a_cyrillic_letter_changes_nothing() {
        use KeyCode::*;
        let mut layout = Layout::default();
        layout.learn(KeyW, 'Z');
        layout.learn(KeyQ, 'й');
        let letters = [KeyQ, KeyA, KeyZ, Semicolon].map(|key| layout.letter(key).unwrap());
        assert_eq!(letters, ['a', 'q', 'w', 'm']);
    }

    proptest! {
        #[test]
        fn whatever_keys_type_no_two_have_one_name(
            typed in prop::collection::vec((0..40_usize, prop::char::range(' ', 'ÿ')), 0..60),
        ) {
            let others = [KeyCode::Digit1, KeyCode::Numpad1, KeyCode::IntlBackslash];
            let keys: Vec<_> = TYPING_KEYS.iter().map(|typing| typing.0).chain(others).collect();
            let mut names = KeyNames::default();
            for (index, letter) in typed {
                names.learn(keys[index], letter);
            }
            let distinct: BTreeSet<_> = keys.iter().map(|key| names.name(*key).to_uppercase()).collect();
            prop_assert_eq!(distinct.len(), keys.len());
        }
    }
}
