//! Saving one player's replay and score, for a game that has just stopped or has been recovered.

use deflection_game::{assets::CHALLENGES, replay::Replay};
use deflection_platform::unique_name;
use deflection_store::{Board, Ending, Entry, Record, Retention, Table, salvage_home};
use serde::{Deserialize, Serialize};

use crate::{CurrentGame, Facts, GameKind, PlayerGame, kept_run::is_run, prelude::*};

/// What saving needs to know of a game from its start.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct GameInfo {
    /// An id that no other game has.
    pub id: String,
    /// Its mode with any difficulty but normal, `daily`, `daily-run`, or the name of its challenge.
    pub name: String,
    pub is_challenge: bool,
    pub board: Option<Board>,
    #[serde(default)]
    difficulty: Difficulty,
    /// How many ships flew together, if several did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team: Option<usize>,
    /// The last initials entered. A score is saved under them at once, so that quitting before
    /// entering any loses nothing.
    initials: String,
    /// The id of its run, if that is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
    /// The id that all machines share, if it is online. It gives a player who leaves and comes back one score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    online: Option<String>,
    /// The level of its run, if that is above 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<u32>,
    /// The name of the replay that it goes on from, and that its own replaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub continues: Option<String>,
    /// The date of a daily game, as its seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<u64>,
}

/// How one player has done.
#[derive(Default, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Standing {
    pub score: u64,
    pub wave: u32,
    pub has_won: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win: Option<Record>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<RunStanding>,
}

/// How a run of the campaign stands.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct RunStanding {
    /// Whether it has been won or lost. Until then it has no score to enter.
    pub is_over: bool,
    pub collected: u32,
}

impl Standing {
    pub fn of(player: &PlayerGame) -> Self {
        let frame = player.frame();
        let run = frame.run_to_save().filter(|_| is_run(&player.setup));
        Self {
            score: frame.score(),
            wave: run.map_or(frame.wave, |run| run.sector),
            has_won: frame.is_won(),
            win: player.tally.win,
            run: run.map(|run| RunStanding {
                is_over: player.ticks_since_decided().is_some() || frame.is_won(),
                collected: run.collected,
            }),
        }
    }

    /// How its run has ended, if it has.
    pub fn ending(&self, unranked: Option<Unranked>) -> Option<Ending> {
        self.run.filter(|run| run.is_over).map(|run| Ending {
            salvage: salvage_home(run.collected, unranked),
            sector: self.wave,
            score: unranked.is_none().then_some(self.score),
            won: self.has_won,
        })
    }
}

impl GameInfo {
    pub fn new(game: &CurrentGame, mode: Mode, initials: &str) -> Self {
        let (kind, difficulty) = (&game.kind, game.difficulty().unwrap_or_default());
        let name = match kind {
            GameKind::Challenge(index) => CHALLENGES[*index].name,
            GameKind::Daily(_) => "daily",
            GameKind::Campaign(start) if start.day().is_some() => "daily-run",
            _ => mode.name(),
        };
        let team = Some(game.ships()).filter(|ships| *ships > 1 && kind.board().is_some());
        let mut name = team.map_or(name.to_owned(), |_| format!("{name}-co-op"));
        if difficulty != Difficulty::Normal && !game.has_rounds() {
            name = format!("{name}-{difficulty}");
        }
        Self {
            id: unique_name(),
            name,
            team,
            is_challenge: matches!(kind, GameKind::Challenge(_)),
            board: kind.board(),
            difficulty,
            initials: initials.to_owned(),
            run: game.run.as_ref().map(|run| run.latest.id.clone()),
            online: match kind {
                GameKind::Online(game) => Some(game.id.clone()),
                _ => None,
            },
            level: (game.frame().and_then(|frame| frame.run.as_ref()))
                .map(|run| run.level)
                .filter(|level| *level > 0),
            continues: None,
            day: kind.day(),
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

    /// Makes a standing and `campaign.toml` agree on how a kept run has ended. Either may be the first to
    /// know: the journal is up to a second behind, and the file may have failed to save. A run that stops
    /// with no save to go on from brings its salvage home. Says whether the run can be continued.
    pub fn settle_run(&mut self, standing: &mut Standing) -> bool {
        let (Some(id), Some(run)) = (&self.game.run, standing.run) else {
            return false;
        };
        let mut campaign = self.store.load::<SavedCampaign>();
        let goes_on = |campaign: &SavedCampaign| campaign.saved(id).is_some();
        let known = campaign.ending(id);
        if self.is_retry && known.is_result_in(standing.wave) && (!run.is_over || known.won) {
            standing.score = standing.score.max(known.score.unwrap_or(0));
            standing.has_won |= known.won;
            standing.run = Some(RunStanding {
                is_over: true,
                ..run
            });
        }
        let is_stranded = !goes_on(&campaign) && known.sector < standing.wave;
        let stranded =
            is_stranded.then(|| Ending::of_salvage(salvage_home(run.collected, self.unranked)));
        if let Some(ending) = standing.ending(self.unranked).or(stranded) {
            let before = campaign.clone();
            campaign.end(id, ending);
            if campaign != before {
                let saved = self
                    .store
                    .update(|campaign: &mut SavedCampaign| campaign.end(id, ending));
                self.is_complete &= saved.is_some();
            }
        }
        goes_on(&campaign)
    }

    /// Gives the entry that the player's score made on its table, if it made one.
    pub fn save(
        &mut self,
        player: usize,
        standing: Standing,
        replay: Option<&Replay>,
    ) -> Option<Entry> {
        let id = format!("{}-{player}", self.game.id);
        let is_ranked = self.unranked.is_none() && standing.run.is_none_or(|run| run.is_over);
        let (difficulty, players) = (self.game.difficulty, self.game.team.unwrap_or(1));
        let board = (self.game.board.filter(|_| is_ranked)).filter(|&board| {
            let scores = self.scores.insert(self.store.load());
            let table = Table {
                board,
                difficulty,
                players,
            };
            !scores.has_counted(&id) && scores.place(table, standing.score).is_some()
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
            players,
            initials: self.game.initials.clone(),
            score: standing.score,
            wave: standing.wave,
            won: standing.has_won,
            level: self.game.level,
            time: self.time.clone(),
            replay: replay.unwrap_or_default(),
            day: self.game.day,
            run: self.game.run.clone().or(self.game.online.clone()),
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
        let suffix = match self.unranked {
            Some(Unranked::Desync) => "-desync",
            Some(_) => "-marked",
            None => "",
        };
        let label = if self.game.is_challenge || Facts::of(replay.mode).has_rounds {
            format!("{}{suffix}", self.game.name)
        } else {
            format!("{}-{}{suffix}", self.game.name, standing.score)
        };
        // An online run goes on from the start of its sector, with a replay of its own.
        let goes_on = (self.game.run.as_ref())
            .filter(|_| self.game.online.is_none() && standing.run.is_some_and(|run| !run.is_over));
        let label = label + &goes_on.map_or(String::new(), |run| Store::unfinished_label(run));
        let (store, bytes) = (&mut *self.store, replay.to_bytes());
        let retried = bytes.as_ref().ok().filter(|_| self.is_retry);
        let earlier = retried.and_then(|bytes| store.find_replay(bytes, retention, &label));
        // A game that is too long for a replay always will be, so no later try could save it.
        let is_too_long = bytes.is_err();
        let name = earlier.or_else(|| store.save_replay(bytes, retention, &self.time, &label));
        self.is_complete &= name.is_some() || is_too_long;
        if let Some((new, old)) = name.as_ref().zip(self.game.continues.as_ref())
            && new != old
        {
            store.remove_unfinished_replay(old);
        }
        name
    }
}
