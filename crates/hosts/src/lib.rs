//! Nothing is here: this package holds examples, tests and a benchmark that use the library crates as
//! someone else's game would. It is a package of its own so that playing never builds Avian.
