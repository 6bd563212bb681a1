//! The code that guests must know.

use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};

/// Letters and digits that are not taken for each other, written or spoken.
const PLAIN: &[u8] = b"ACDEFHJKLMNPRTUVWXY34679";
/// A long code is shown in groups of this many.
const GROUP: usize = 4;

/// What admits a guest to a game: letters and digits, in either case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(String);

impl Code {
    /// The most letters and digits in a code.
    pub const LONGEST: usize = 32;
    /// How many a code that is made up has, which gives it 55 bits. A relay needs at least as many.
    pub const USUAL: usize = 12;

    /// Makes a new code from the system's randomness.
    pub fn made_up() -> Self {
        let mut rng = StdRng::from_seed(secret());
        let letters = (0..Self::USUAL).map(|_| PLAIN[rng.random_range(0..PLAIN.len())]);
        Self(letters.map(char::from).collect())
    }

    /// Its letters and digits alone, in capitals. They are never sent.
    pub fn letters(&self) -> &str {
        &self.0
    }
}

/// Bytes that nobody can foresee. Nothing in a game depends on them.
#[expect(
    clippy::disallowed_methods,
    reason = "keys must not follow from a seed"
)]
pub fn secret() -> [u8; 32] {
    rand::random()
}

impl FromStr for Code {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        // A chat or a word processor may have turned a hyphen into a dash.
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '-' | '‐'..='―');
        let typed = typed.replace(is_gap, "");
        let is_plain = typed.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !is_plain || !(1..=Self::LONGEST).contains(&typed.len()) {
            let longest = Self::LONGEST;
            return Err(format!(
                "a code is 1 to {longest} letters (A to Z) and digits"
            ));
        }
        Ok(Self(typed.to_ascii_uppercase()))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, letter) in self.0.char_indices() {
            let starts_group = self.0.len() >= Self::USUAL && index > 0 && index % GROUP == 0;
            write!(out, "{}{letter}", if starts_group { "-" } else { "" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_hyphens_do_not_matter() {
        for typed in [" abc123", "ABC-123", "abc 123\n", "ABC–123", "ABC\u{a0}123"] {
            assert_eq!(typed.parse::<Code>().unwrap().to_string(), "ABC123");
        }
    }

    #[test]
    fn only_letters_and_digits_make_a_code() {
        for typed in ["", "- -", "A_B", "é", &"A".repeat(33)] {
            assert!(typed.parse::<Code>().is_err(), "{typed}");
        }
    }

    #[test]
    fn made_up_codes_have_fifty_bits_in_groups_and_differ() {
        let codes = [(); 2].map(|()| Code::made_up());
        let shown = codes[0].to_string();
        assert_eq!(Vec::from_iter(shown.split('-').map(str::len)), [4; 3]);
        assert_eq!(shown.parse().as_ref(), Ok(&codes[0]));
        assert_ne!(codes[0], codes[1]);
        assert!((PLAIN.len() as u64).pow(Code::USUAL as u32) >= 1 << 50);
    }
}
