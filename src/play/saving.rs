//! Saving one player's replay and score, for a game that has just stopped or has been recovered.

use deflection_game::{Difficulty, Mode, assets::CHALLENGES, frame::Outcome, replay::Replay};
use serde::{Deserialize, Serialize};

use super::{CurrentGame, GameKind, PlayerGame, Unranked};
use crate::{
    platform::unique_name,
    store::{Board, Entry, Record, Retention, Scores, Store, Table},
};

/// What saving needs to know of a game from its start.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct GameInfo {
    /// No other game has it.
    pub id: String,
    /// Its mode with any difficulty but normal, `daily`, or the name of its challenge.
    pub name: String,
    pub is_challenge: bool,
    board: Option<Board>,
    #[serde(default)]
    difficulty: Difficulty,
    /// The last that were entered. A score is saved under them at once, so that quitting before
    /// entering any loses nothing.
    initials: String,
}

/// How one player has done.
#[derive(Default, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Standing {
    pub score: u64,
    wave: u32,
    has_won: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    win: Option<Record>,
}

impl Standing {
    pub fn of(player: &PlayerGame) -> Self {
        let frame = player.frame();
        Self {
            score: frame.score(),
            wave: frame.wave,
            has_won: frame.outcome == Some(Outcome::Won),
            win: player.tally.win,
        }
    }
}

impl GameInfo {
    pub fn new(game: &CurrentGame, mode: Mode, initials: &str) -> Self {
        let (kind, difficulty) = (&game.kind, game.difficulty().unwrap_or_default());
        let name = match kind {
            GameKind::Challenge(index) => CHALLENGES[*index].name,
            GameKind::Daily => "daily",
            _ => mode.name(),
        };
        Self {
            id: unique_name(),
            name: match difficulty {
                Difficulty::Normal => name.to_owned(),
                other => format!("{name}-{other}"),
            },
            is_challenge: matches!(kind, GameKind::Challenge(_)),
            board: kind.board(),
            difficulty,
            initials: initials.to_owned(),
        }
    }
}

/// Saves the players of one game.
pub(super) struct Saver<'a> {
    store: &'a mut Store,
    game: &'a GameInfo,
    unranked: Option<Unranked>,
    /// When the game stopped.
    time: String,
    /// Whether an earlier try may have saved some of it.
    pub is_retry: bool,
    /// Whether nothing has failed that a later try could save.
    pub is_complete: bool,
    /// The scores as they now are, if they have been read.
    pub scores: Option<Scores>,
}

impl<'a> Saver<'a> {
    pub fn new(
        store: &'a mut Store,
        game: &'a GameInfo,
        unranked: Option<Unranked>,
        time: String,
    ) -> Self {
        Self {
            store,
            game,
            unranked,
            time,
            is_retry: false,
            is_complete: true,
            scores: None,
        }
    }

    /// Gives the entry that the player's score made on its table, if it made one.
    pub fn save(
        &mut self,
        player: usize,
        standing: Standing,
        replay: Option<&Replay>,
    ) -> Option<Entry> {
        let id = format!("{}-{player}", self.game.id);
        let difficulty = self.game.difficulty;
        let board = (self.game.board.filter(|_| self.unranked.is_none())).filter(|&board| {
            let scores = self.scores.insert(self.store.load());
            !scores.has_counted(&id)
                && scores
                    .place(Table { board, difficulty }, standing.score)
                    .is_some()
        });
        let retention = board.map_or(Retention::Recent, |_| Retention::Best);
        let replay = replay.and_then(|replay| self.save_replay(replay, retention, standing));

        if self.game.is_challenge && standing.has_won && self.unranked != Some(Unranked::Cheats) {
            let name = &self.game.name;
            let saved =
                (self.store).update(|scores: &mut Scores| scores.note_win(name, standing.win));
            self.note(saved)?;
        }
        let entry = Entry {
            board: board?,
            difficulty,
            initials: self.game.initials.clone(),
            score: standing.score,
            wave: standing.wave,
            time: self.time.clone(),
            replay: replay.unwrap_or_default(),
        };
        let saved = self.store.add_score(entry.clone(), Some(id));
        self.note(saved).map(|()| entry)
    }

    fn note(&mut self, saved: Option<Scores>) -> Option<()> {
        self.is_complete &= saved.is_some();
        self.scores = Some(saved?);
        Some(())
    }

    fn save_replay(
        &mut self,
        replay: &Replay,
        retention: Retention,
        standing: Standing,
    ) -> Option<String> {
        let suffix = self.unranked.map_or("", |_| "-marked");
        let label = match self.game.is_challenge {
            true => format!("{}{suffix}", self.game.name),
            false => format!("{}-{}{suffix}", self.game.name, standing.score),
        };
        let earlier = (self.is_retry).then(|| self.store.find_replay(replay, retention, &label));
        let name = (earlier.flatten()).or_else(|| {
            self.store
                .save_replay(replay, retention, &self.time, &label)
        });
        // A game that is too long for a replay always will be.
        self.is_complete &= name.is_some() || replay.to_bytes().is_err();
        name
    }
}
