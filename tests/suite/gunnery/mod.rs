//! The aimers, as functions and through their plugin.

mod examples;
mod plugin;
mod properties;
mod sizes;
