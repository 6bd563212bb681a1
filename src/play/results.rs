//! The end of a game: saving each player's replay and score.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_game::{
    assets::CHALLENGES,
    frame::{Frame, Outcome},
    replay::Replay,
};

use super::{CurrentGame, EventFile, GameKind, GameReport, PlayerGame, Unranked};
use crate::{
    platform::timestamp,
    store::{Entry, Retention, Scores, Settings, Store},
};

/// Ticks from the deciding event to the end: time to see the wreck, and for the last shots to land.
const END_DELAY: u64 = 90;

/// How the last game ended, for each player.
#[derive(Resource, Default)]
pub struct Results(pub Vec<PlayerResult>);

/// How a game ended for one player.
pub struct PlayerResult {
    /// The points of all the ships that flew together, and of each.
    pub score: u64,
    pub shares: Vec<u64>,

    pub outcome: Option<Outcome>,
    pub replay: Arc<Replay>,
    /// The place that it took on its score table, from 0.
    pub place: Option<usize>,
    /// Its entry there, until the player has entered initials for it.
    pub needs_initials: Option<Entry>,
}

impl Results {
    /// The first player who has a high score and has not entered initials for it.
    pub fn next_to_enter_initials(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|result| result.needs_initials.is_some())
    }

    /// How the challenge ended, if the game was one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.first()?.outcome
    }
}

pub(super) fn end_if_decided(
    mut game: NonSendMut<CurrentGame>,
    mut saves: Saves,
    mut results: ResMut<Results>,
    mut reports: MessageWriter<GameReport>,
) {
    let is_due = game.player().and_then(PlayerGame::ticks_since_decided) >= Some(END_DELAY);
    let is_decided = |player: &PlayerGame| player.ticks_since_decided().is_some();
    if is_due && !game.has_ended && game.players.iter().all(is_decided) {
        game.has_ended = true;
        results.0 = saves.save_all(&mut game);
        reports.write(GameReport::Ended);
    }
}

pub(super) fn close_at_exit(
    exits: MessageReader<AppExit>,
    mut game: NonSendMut<CurrentGame>,
    mut saves: Saves,
    mut events: ResMut<EventFile>,
) {
    if !exits.is_empty() {
        saves.close(&mut game, &mut events);
    }
}

/// What saving a game needs.
#[derive(SystemParam)]
pub(super) struct Saves<'w> {
    pub store: ResMut<'w, Store>,
    pub settings: Res<'w, Settings>,
    scores: ResMut<'w, Scores>,
}

impl Saves<'_> {
    /// Saves a game whether or not it has ended, ends its event stream, and drops it.
    pub fn close(&mut self, game: &mut CurrentGame, events: &mut EventFile) {
        self.save_all(game);
        if !game.is_demo()
            && let Some(first) = game.players.first_mut()
        {
            events.write(&[first.end()]);
        }
        game.players.clear();
    }

    /// Saves each player's replay and score, unless that has been done.
    fn save_all(&mut self, game: &mut CurrentGame) -> Vec<PlayerResult> {
        let mut results = Vec::new();
        for player in &mut game.players {
            if let Some(replay) = player.take_replay().filter(|replay| replay.end.tick > 0) {
                results.push(self.save(&game.kind, game.unranked, player.frame(), replay));
            }
        }
        // The second player's score may have moved the first's down, or off the table.
        for result in &mut results {
            let place = |entry: &Entry| {
                self.scores
                    .board(entry.board)
                    .position(|other| other == entry)
            };
            result.place = result.needs_initials.as_ref().and_then(place);
            result.needs_initials.take_if(|_| result.place.is_none());
        }
        results
    }

    /// A score is saved at once under the last initials used, so that quitting before entering
    /// any loses nothing.
    fn save(
        &mut self,
        kind: &GameKind,
        unranked: Option<Unranked>,
        frame: &Frame,
        replay: Replay,
    ) -> PlayerResult {
        let board = kind.board().filter(|_| unranked.is_none());
        if board.is_some() {
            *self.scores = self.store.load();
        }
        let board = board.filter(|board| self.scores.place(*board, frame.score()).is_some());

        let retention = board.map_or(Retention::Recent, |_| Retention::Best);
        let suffix = unranked.map_or("", |_| "-marked");
        let label = match kind {
            GameKind::Challenge(index) => format!("{}{suffix}", CHALLENGES[*index].name),
            GameKind::Daily => format!("daily-{}{suffix}", frame.score()),
            _ => format!("{}-{}{suffix}", replay.mode, frame.score()),
        };
        let time = timestamp();
        let name = self.store.save_replay(&replay, retention, &time, &label);

        let entry = board.map(|board| Entry {
            board,
            initials: self.settings.initials.clone(),
            score: frame.score(),
            wave: frame.wave,
            time,
            replay: name.unwrap_or_default(),
        });
        let mut saved = entry.clone().and_then(|entry| self.store.add_score(entry));
        let needs_initials = entry.filter(|_| saved.is_some());
        if let (GameKind::Challenge(index), Some(Outcome::Won)) = (kind, frame.outcome)
            && unranked != Some(Unranked::Cheats)
        {
            let name = CHALLENGES[*index].name.to_owned();
            saved = self
                .store
                .update(|scores: &mut Scores| scores.challenges.extend([name]));
        }
        if let Some(saved) = saved {
            *self.scores = saved;
        }
        PlayerResult {
            score: frame.score(),
            shares: frame.players.iter().map(|it| it.status.score).collect(),
            outcome: frame.outcome,
            replay: replay.into(),
            place: None,
            needs_initials,
        }
    }
}
