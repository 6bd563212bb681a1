//! This package holds examples and tests that use the library crates as someone else's game would. It
//! exports nothing, and is a package of its own so that playing never builds Avian.
