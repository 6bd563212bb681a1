//! The torus, movement and contacts.

mod contacts;
mod movement;
mod outlines;
mod torus;
