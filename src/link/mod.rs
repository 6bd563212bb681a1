//! Links to the game in a browser. The command line writes them and joins by them, and a page reads its own.

mod read;
#[cfg(test)]
mod tests;

use deflection_game::assets::CHALLENGES;

pub use self::read::Link;

/// The most bytes of a scenario that a link carries.
pub const LARGEST_SCENARIO: usize = 8 << 10;

/// A challenge's place in the list, from its name or its number.
pub fn find_challenge(name: &str) -> Result<usize, String> {
    let spelt = name.trim().to_lowercase().replace([' ', '_'], "-");
    let is_meant =
        |index: &usize| CHALLENGES[*index].name == spelt || (index + 1).to_string() == spelt;
    (0..CHALLENGES.len()).find(is_meant).ok_or_else(|| {
        let (count, first) = (CHALLENGES.len(), CHALLENGES[0].name);
        format!(
            "no challenge has that name; give one such as {first}, or a number from 1 to {count}"
        )
    })
}
