//! Paths, conflicts and planners, flown through the real plugins.

mod conflicts;
mod crowds;
mod extremes;
mod paths;
mod raiders;
mod rockets;
mod space;
mod study;
mod swarm;
