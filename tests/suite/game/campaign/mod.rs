//! The campaign. Its tests take their numbers from the rules, so that tuning does not break them.

mod arena;
mod balance;
mod boss_guns;
mod bosses;
mod components;
mod coop;
mod crossfire;
mod deflect;
mod enemies;
mod fairness;
mod files;
mod hiding;
mod jobs;
mod ladder;
mod mods;
mod outlines;
mod play;
mod refits;
mod runs;
mod saving;
mod takings;
