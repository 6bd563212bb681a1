//! Entering a line of any length, such as an address: by typing, with a stick, or on a keyboard on
//! screen.

use crate::{Cell, Cells, Shortcut, TextStyle, Ui, cycle, prelude::*};

/// The letters in each row of the keyboard on screen.
const KEYS_IN_ROW: usize = 14;

/// A line that is being entered. It grows and shrinks at its end.
#[derive(Debug)]
pub struct LineEntry {
    letters: Vec<u8>,
    alphabet: &'static [u8],
    longest: usize,
}

impl LineEntry {
    /// An empty line that takes up to `longest` letters of `alphabet`. A small letter is entered as its capital.
    pub const fn new(alphabet: &'static [u8], longest: usize) -> Self {
        Self {
            letters: Vec::new(),
            alphabet,
            longest,
        }
    }

    /// What has been entered.
    pub fn text(&self) -> String {
        self.letters.iter().copied().map(char::from).collect()
    }

    fn enter(&mut self, letter: u8) {
        if self.alphabet.contains(&letter) && self.letters.len() < self.longest {
            self.letters.push(letter);
        }
    }

    fn press(&mut self, press: Press) {
        if let Some(letter) = press.letter {
            return self.enter(u8::try_from(letter.to_ascii_uppercase()).unwrap_or(0));
        }
        match (press.nav, self.letters.last_mut()) {
            _ if press.key() == Some(KeyCode::Backspace) => drop(self.letters.pop()),
            (Some(Nav::Left), _) => drop(self.letters.pop()),
            (Some(Nav::Up), Some(last)) => *last = cycle(self.alphabet, *last, 1),
            (Some(Nav::Down), Some(last)) => *last = cycle(self.alphabet, *last, -1),
            (Some(Nav::Right | Nav::Up | Nav::Down), _) => self.enter(self.alphabet[0]),
            _ => {}
        }
    }
}

impl Ui<'_> {
    /// A line to enter, which takes every key of the page. Gives `Confirm` when it is accepted with
    /// the button of this label, and `Back` when it is left.
    pub fn line_entry(&mut self, entry: &mut LineEntry, label: &str) -> Option<Nav> {
        self.set_key_mode(KeyMode::Typing);
        let press = self.press();
        press.inspect(|press| entry.press(*press));
        let style = TextStyle::new(22.0, palette::HIGHLIGHT.wide(2.2));
        self.text(style, &(entry.text() + "_"));
        if self.prompts.on_gamepad() {
            self.hint("↑ ↓ letter");
            self.hint("→ add");
            self.hint("← erase");
        } else {
            let keys: Vec<_> = (entry.alphabet.iter().copied().map(Some))
                .chain([None])
                .collect();
            for keys in keys.chunks(KEYS_IN_ROW) {
                let cell = |key: &Option<u8>| Cell::new(key.map_or('←', char::from), palette::IDLE);
                let row = Cells::new(keys.iter().map(cell), 46.0, 15.0);
                match self.buttons(row).map(|index| keys[index]) {
                    Some(Some(letter)) => entry.enter(letter),
                    Some(None) => drop(entry.letters.pop()),
                    None => {}
                }
            }
        }
        let is_typing =
            |press: &Press| matches!(press.key(), Some(KeyCode::Backspace | KeyCode::Space));
        let nav = press
            .filter(|press| !is_typing(press))
            .and_then(|press| press.nav);
        let mut pressed = None;
        for (way, label) in [(Nav::Confirm, label), (Nav::Back, "Back")] {
            if self.shortcut(Shortcut::Nav(way), label) || nav == Some(way) {
                pressed = Some(way);
            }
        }
        pressed
    }
}
