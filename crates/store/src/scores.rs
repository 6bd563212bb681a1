//! `scores.toml`: the top tens, and the challenges that have been won.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use bevy::prelude::*;
use deflection_platform::Folder;
use deflection_rules::{Difficulty, Source};
use serde::{Deserialize, Serialize};

use crate::{
    Saved, Store,
    saved::{Opened, Unusable, parse_versioned},
};

/// The newest format that this release knows. Format 1 has no difficulties and no records, so its
/// entries are normal's. Format 2 has no boards for the campaign and no tables for co-op, and a
/// release that knew only that would misread them. In format 3 no entry has a `day` or a `run`, and
/// the campaign had no mods, so its entries go on boards of their own.
const VERSION: u64 = 4;
/// The number of places on each table.
const PLACES: usize = 10;
/// How many games are remembered as counted.
const COUNTED: usize = 40;

/// Every score table, and the challenges that have been won.
#[derive(Resource, Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scores {
    /// The format of the file, while that is being read. It is 0 afterwards.
    #[serde(skip_serializing)]
    version: u64,
    /// How many entries follow. A file that is cut between two of them is still TOML.
    entries: usize,
    /// The names of the challenges that have been won.
    pub challenges: BTreeSet<String>,
    /// The ids of the last games to be entered, so that recovering one does not enter it again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counted: Vec<String>,
    /// The best wins of each challenge, by its name. One that was won in format 1 has none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub records: BTreeMap<String, Record>,
    /// The entries of every table, highest first. Of equal scores the oldest is first.
    #[serde(default, rename = "entry", skip_serializing_if = "Vec::is_empty")]
    list: Vec<Entry>,
}

/// What it took to win a challenge, in ticks. Of several wins, each is the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub ticks: u32,
    /// The use of the engine, as so many ticks of full thrust.
    pub engine: u32,
}

/// Why a game's scores stay off the score table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unranked {
    Cheats,
    ChangedRules,
    Slowed,
    /// Online, the players' games came to differ.
    Desync,
    /// It is a run that has gone on after its victory.
    Endless,
}

impl std::fmt::Display for Unranked {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Cheats => "cheats",
            Self::ChangedRules => "changed rules",
            Self::Slowed => "reduced speed",
            Self::Desync => "desync",
            Self::Endless => "past the warlord",
        })
    }
}

/// A score table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Table {
    pub board: Board,
    pub difficulty: Difficulty,
    /// How many flew together. Waves grow with them, so each number has tables of its own.
    pub players: usize,
}

impl Table {
    /// The table for one player on this board, at this difficulty.
    pub fn solo(board: Board, difficulty: Difficulty) -> Self {
        Self {
            board,
            difficulty,
            players: 1,
        }
    }
}

impl From<Board> for Table {
    fn from(board: Board) -> Self {
        Self::solo(board, Difficulty::Normal)
    }
}

/// A game that has score tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Board {
    Classic,
    Hunter,
    Orbit,
    Daily,
    Campaign,
    DailyRun,
    /// The scores of `Campaign` and `DailyRun` from before the campaign had mods.
    OldCampaign,
    OldDailyRun,
}

impl Board {
    /// The boards that have a table for each difficulty, in the order in which they are shown.
    pub const GAMES: [Self; 4] = [Self::Campaign, Self::Classic, Self::Hunter, Self::Orbit];

    /// The game that it is the daily board of, or else itself.
    pub fn game(self) -> Self {
        match self {
            Self::Daily => Self::Classic,
            Self::DailyRun => Self::Campaign,
            Self::OldDailyRun => Self::OldCampaign,
            game => game,
        }
    }

    /// The board for a score that a release from before the campaign had mods put on this one.
    #[must_use]
    pub fn before_mods(self) -> Self {
        match self {
            Self::Campaign => Self::OldCampaign,
            Self::DailyRun => Self::OldDailyRun,
            other => other,
        }
    }

    /// Its game's tables for so many players: one for each difficulty, and then any daily one.
    pub fn tables(self, players: usize) -> Vec<Table> {
        let board = self.game();
        let daily = [Self::Daily, Self::DailyRun, Self::OldDailyRun]
            .into_iter()
            .filter(|_| players == 1);
        (Difficulty::ALL.iter())
            .map(|&difficulty| Table {
                board,
                difficulty,
                players,
            })
            .chain(daily.filter(|daily| daily.game() == board).map(Table::from))
            .collect()
    }
}

/// One score on a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub board: Board,
    #[serde(default, skip_serializing_if = "is_normal")]
    pub difficulty: Difficulty,
    #[serde(default = "alone", skip_serializing_if = "is_alone")]
    pub players: usize,
    pub initials: String,
    pub score: u64,
    /// The wave, the system or the sector that was reached.
    pub wave: u32,
    /// Whether it is of a run that was won.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub won: bool,
    /// The level of its run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    /// When the game ended, in UTC, as RFC 3339.
    pub time: String,
    /// A file in `replays/`; empty if it could not be saved.
    pub replay: String,
    /// The date of its daily game, as that game's seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<u64>,
    /// The id of its run. A run that was played on in two copies has only its best score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
}

fn alone() -> usize {
    1
}

fn is_alone(players: &usize) -> bool {
    *players == 1
}

fn is_normal(difficulty: &Difficulty) -> bool {
    *difficulty == Difficulty::Normal
}

impl Entry {
    /// The table that it is on.
    pub fn table(&self) -> Table {
        Table {
            board: self.board,
            difficulty: self.difficulty,
            players: self.players,
        }
    }
}

impl Scores {
    /// One table's entries, highest first.
    pub fn board(&self, table: impl Into<Table>) -> impl Iterator<Item = &Entry> {
        let table = table.into();
        self.list.iter().filter(move |entry| entry.table() == table)
    }

    /// The games that have tables to show.
    pub fn games(&self) -> Vec<Board> {
        let has_old = (self.list.iter()).any(|entry| entry.board.game() == Board::OldCampaign);
        Board::GAMES
            .into_iter()
            .chain(has_old.then_some(Board::OldCampaign))
            .collect()
    }

    /// Whether any entry is of several players.
    pub fn has_teams(&self) -> bool {
        self.list.iter().any(|entry| entry.players > 1)
    }

    /// The place, from 0, that a score would take.
    pub fn place(&self, table: impl Into<Table>, score: u64) -> Option<usize> {
        let entries = self.board(table);
        let place = entries.filter(|entry| entry.score >= score).count();
        (score > 0 && place < PLACES).then_some(place)
    }

    /// Adds an entry, and returns the one that no longer fits, which may be the same.
    pub fn add(&mut self, entry: Entry) -> Option<Entry> {
        let table = entry.table();
        let is_same_run = |other: &Entry| entry.run.is_some() && other.run == entry.run;
        let replaced = match self.list.iter().position(is_same_run) {
            Some(index) if self.list[index].score >= entry.score => return Some(entry),
            found => found.map(|index| self.list.remove(index)),
        };
        let place = self
            .list
            .partition_point(|other| other.score >= entry.score);
        self.list.insert(place, entry);
        let mut on_board = (0..self.list.len()).filter(|index| self.list[*index].table() == table);
        let dropped = on_board.nth(PLACES).map(|index| self.list.remove(index));
        self.entries = self.list.len();
        dropped.or(replaced)
    }

    /// Notes that a challenge has been won, and keeps whatever is better than its record.
    pub fn note_win(&mut self, name: &str, win: Option<Record>) {
        self.challenges.insert(name.to_owned());
        if let Some(win) = win {
            let best = self.records.entry(name.to_owned()).or_insert(win);
            best.ticks = best.ticks.min(win.ticks);
            best.engine = best.engine.min(win.engine);
        }
    }

    /// Adds the entries and the wins of others. An entry that is here already keeps its initials.
    /// It gives the entries that are left with no place.
    pub(super) fn merge(&mut self, others: &Self) -> Vec<Entry> {
        let mut dropped = Vec::new();
        for entry in &others.list {
            let is_same = |known: &Entry| {
                (known.table(), known.score, &known.time, &known.replay)
                    == (entry.table(), entry.score, &entry.time, &entry.replay)
            };
            if !self.list.iter().any(is_same) {
                dropped.extend(self.add(entry.clone()));
            }
        }
        for name in &others.challenges {
            self.note_win(name, others.records.get(name).copied());
        }
        dropped
    }

    /// Notes the names that replays have been given.
    pub(super) fn rename_replays(&mut self, names: &BTreeMap<String, String>) {
        for entry in &mut self.list {
            if let Some(name) = names.get(&entry.replay) {
                entry.replay.clone_from(name);
            }
        }
    }

    /// Whether the game with this id has been entered.
    pub fn has_counted(&self, id: &str) -> bool {
        self.counted.iter().any(|counted| counted == id)
    }

    pub(super) fn note_counted(&mut self, id: String) {
        self.counted.push(id);
        self.counted
            .drain(..self.counted.len().saturating_sub(COUNTED));
    }

    /// Puts initials on an entry that has been added.
    pub fn set_initials(&mut self, entry: &Entry, initials: &str) {
        if let Some(found) = self.list.iter_mut().find(|other| *other == entry) {
            found.initials = initials.to_owned();
        }
    }
}

impl Saved for Scores {
    const NAME: &'static str = "scores.toml";

    fn folder(store: &Store) -> &Folder {
        &store.data
    }

    fn owns_key(key: &str) -> bool {
        matches!(key, "entries" | "entry" | "challenges")
    }

    fn read(source: Source) -> Result<Opened<Self>, Unusable> {
        let (mut value, mut mistakes) = parse_versioned::<Self>(source, VERSION)?;
        let (found, entries) = (value.list.len(), value.entries);
        if found < entries && mistakes.is_empty() {
            mistakes.push(format!("it has {found} of its {entries} entries"));
        }
        value.entries = found;
        if (1..=3).contains(&std::mem::take(&mut value.version)) {
            (value.list.iter_mut()).for_each(|entry| entry.board = entry.board.before_mods());
        }
        value.list.sort_by_key(|entry| Reverse(entry.score));
        Ok(Opened::with_mistakes(value, mistakes))
    }

    fn redo(&mut self, old: &Self, new: &Self) {
        if self == old {
            self.clone_from(new);
        }
        self.merge(new);
    }

    fn write(&self, _: &[u8]) -> Result<String, String> {
        let body = toml::to_string(self).map_err(|error| error.to_string())?;
        Ok(format!("version = {VERSION}\n{body}"))
    }
}
