//! Links to the game in a browser. The command line writes them and joins by them, and a page reads its own.

mod read;
#[cfg(test)]
mod tests;

pub use self::read::{LARGEST_SCENARIO, Link, find_challenge};
