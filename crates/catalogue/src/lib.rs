//! All that the window knows of each kind of body: how it looks and sounds, and what the help says
//! of it. It comes from the files in `assets/`, so that a new enemy needs no code in the window.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod appearances;
mod help_text;

pub use self::{appearances::*, help_text::*};
