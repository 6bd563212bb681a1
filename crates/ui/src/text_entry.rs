//! Entering a few letters: by typing, with a stick, or on a keyboard on screen.

use deflection_store::Control;

use crate::{Cell, Cells, Shortcut, Ui, cycle, prelude::*};

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/// The letters in each row of the keyboard on screen.
const KEYS_IN_ROW: usize = 12;

/// A fixed number of capitals and digits, and the place among them that is being changed.
#[derive(Debug)]
pub struct TextEntry {
    letters: Vec<u8>,
    place: usize,
}

impl TextEntry {
    /// `length` letters, and at least one, starting from as much of `text` as can be entered.
    pub fn new(text: &str, length: usize) -> Self {
        let usable = text.bytes().filter(|letter| ALPHABET.contains(letter));
        let letters = usable.chain(std::iter::repeat(b'A')).take(length.max(1));
        Self {
            letters: letters.collect(),
            place: 0,
        }
    }

    /// What has been entered.
    pub fn text(&self) -> String {
        self.letters.iter().copied().map(char::from).collect()
    }

    fn step(&mut self, by: isize) {
        let last = self.letters.len() - 1;
        self.place = self.place.saturating_add_signed(by).min(last);
    }

    fn enter(&mut self, letter: u8) {
        self.letters[self.place] = letter;
        self.step(1);
    }

    /// Says whether the press accepts the text.
    fn press(&mut self, press: Press) -> bool {
        let typed = press.letter.and_then(|letter| u8::try_from(letter).ok());
        let typed = typed.map(|letter| letter.to_ascii_uppercase());
        let is_last = self.place + 1 == self.letters.len();
        let letter = &mut self.letters[self.place];
        match (typed.filter(|typed| ALPHABET.contains(typed)), press.nav) {
            (Some(typed), _) => self.enter(typed),
            (_, Some(Nav::Up)) => *letter = cycle(ALPHABET, *letter, 1),
            (_, Some(Nav::Down)) => *letter = cycle(ALPHABET, *letter, -1),
            (_, Some(Nav::Left | Nav::Back)) => self.step(-1),
            (_, Some(Nav::Right)) => self.step(1),
            (_, Some(Nav::Confirm)) => match press.control {
                // Space is the fire key, which a player may still be tapping.
                Some(Control::Key(KeyCode::Space)) => {}
                Some(Control::Button(GamepadButton::South)) if !is_last => self.step(1),
                _ => return true,
            },
            (None, None) => {}
        }
        false
    }
}

impl Ui<'_> {
    /// Letters to enter, which take every key of the page. Says whether they were accepted.
    pub fn text_entry(&mut self, entry: &mut TextEntry) -> bool {
        self.set_key_mode(KeyMode::Typing);
        let is_accepted = self.press().is_some_and(|press| entry.press(press));

        let places = entry.letters.iter().enumerate().map(|(place, letter)| {
            let mut cell = Cell::selectable(char::from(*letter), place == entry.place);
            cell.pen = cell.pen.wide(3.4);
            cell
        });
        let row = Cells::new(places, 100.0, 70.0);
        entry.place = self.buttons(row).unwrap_or(entry.place);
        if self.prompts.on_gamepad() {
            self.hint("↑ ↓ letter");
        } else {
            self.hint("Type, or ↑ ↓ letter");
            for letters in ALPHABET.chunks(KEYS_IN_ROW) {
                let key = |letter: &u8| Cell::new(char::from(*letter), palette::IDLE);
                let keys = letters.iter().map(key);
                if let Some(index) = self.buttons(Cells::new(keys, 50.0, 17.0)) {
                    entry.enter(letters[index]);
                }
            }
        }

        self.hint("← → move");
        self.shortcut(Shortcut::CONFIRM, "Done") || is_accepted
    }
}
