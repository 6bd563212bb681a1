//! The code that guests must know.

use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Letters and digits that are not taken for each other, written or spoken.
const PLAIN: &[u8] = b"ACDEFHJKLMNPRTUVWXY34679";
const MADE_UP_LENGTH: usize = 6;

/// What admits a guest to a game: letters and digits, in either case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// The most letters and digits in a code.
    pub const LONGEST: usize = 32;

    /// Makes a new code from the system's randomness.
    pub fn made_up() -> Self {
        let mut rng = StdRng::from_seed(secret());
        let letters = (0..MADE_UP_LENGTH).map(|_| PLAIN[rng.random_range(0..PLAIN.len())]);
        Self(letters.map(char::from).collect())
    }

    /// The key from which proofs and seals are made. The code itself is never sent.
    pub(crate) fn key(&self) -> [u8; 32] {
        blake3::derive_key("deflection online code", self.0.as_bytes())
    }
}

/// Bytes that nobody can foresee. Nothing in a game depends on them.
#[expect(
    clippy::disallowed_methods,
    reason = "keys must not follow from a seed"
)]
pub(crate) fn secret<const N: usize>() -> [u8; N] {
    std::array::from_fn(|_| rand::random())
}

impl FromStr for Code {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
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
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_outer_spaces_do_not_matter() {
        assert_eq!(" abc123".parse::<Code>(), "ABC123".parse());
    }

    #[test]
    fn only_letters_and_digits_make_a_code() {
        for typed in ["", "A B", "é", &"A".repeat(33)] {
            assert!(typed.parse::<Code>().is_err(), "{typed}");
        }
    }

    #[test]
    fn made_up_codes_can_be_typed_and_differ() {
        let codes = [(); 3].map(|()| Code::made_up());
        assert_eq!(codes[0].to_string().parse().as_ref(), Ok(&codes[0]));
        assert!(codes[0] != codes[1] || codes[1] != codes[2]);
    }
}
