//! The torus, movement, contacts and the solver.

mod blows;
mod contacts;
mod field;
mod joints;
mod movement;
mod outlines;
mod torus;
