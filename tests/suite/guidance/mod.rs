//! The guidance laws, their plugin and the torpedo study.

mod arena;
mod degenerate;
mod homing;
mod inputs;
mod oracle;
mod plugin;
mod predictive;
mod study;
