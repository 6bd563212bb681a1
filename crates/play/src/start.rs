//! Starting a game, and setting one aside for practice.

use std::mem;

use deflection_game::run::Stage;
use deflection_input::PlayerInput;

use crate::{
    CurrentGame, EventFile, Facts, GameKind, GameReport, KeptRun, Overrides, PlayerGame, RunStart,
    ShownFrame, ending::Saves, medals, prelude::*, resume::Resuming,
};

/// Saves and closes whatever is being played, and plays this. Practice only sets it aside.
#[derive(Message, Clone)]
pub struct StartGame(pub GameKind);

/// Ends practice, and brings back the game that it set aside.
#[derive(Message)]
pub struct StopPractice;

pub(super) fn start(
    mut requests: MessageReader<StartGame>,
    mut reports: MessageWriter<GameReport>,
    mut game: NonSendMut<CurrentGame>,
    mut overrides: ResMut<Overrides>,
    mut campaign: ResMut<SavedCampaign>,
    mut saves: Saves,
    mut shown: ResMut<ShownFrame>,
    events: Res<EventFile>,
    mut input: PlayerInput,
) {
    let Some(StartGame(kind)) = requests.read().last() else {
        return;
    };
    if let GameKind::Practice(takeover) = kind {
        let set_aside = (game.set_aside.take()).unwrap_or_else(|| mem::take(&mut *game).into());
        *game = CurrentGame {
            kind: kind.clone(),
            games: vec![PlayerGame::taking_over(takeover)],
            set_aside: Some(set_aside),
            is_held: true,
            ..default()
        };
        shown.cut_to(game.games[0].frame().clone());
        input.clear();
        reports.write(GameReport::Started);
        return;
    }
    let ready = resolve(kind, &overrides, &mut saves.store, &mut campaign).and_then(|kind| {
        let ready = kind.set_up(&overrides, &saves.settings);
        Ok((kind, ready.map_err(|error| error.to_string())?))
    });
    let (kind, (setup, unranked)) = match ready {
        Ok(ready) => ready,
        Err(why) => {
            saves.store.warnings.push(why);
            reports.write(GameReport::FailedToStart);
            return;
        }
    };
    let kind = &kind;
    saves.save_all();
    events.end_game();
    let resumed = match (kind, game.resuming.take()) {
        (GameKind::Campaign(RunStart::Saved(saved)), Some(resuming)) if resuming.is_done() => {
            resuming.finish(saved)
        }
        (GameKind::Campaign(RunStart::Saved(saved)), _)
            if unranked != Some(Unranked::ChangedRules)
                && let Some(resuming) = Resuming::of(saved, &saves.store) =>
        {
            *game = CurrentGame {
                kind: kind.clone(),
                resuming: Some(resuming),
                ..default()
            };
            reports.write(GameReport::Resuming);
            return;
        }
        _ => None,
    };
    if overrides.is_for_one_game && kind.is_recorded() {
        *overrides = default();
    }

    let (resumed, earlier) = resumed.unzip();
    let new = || {
        (0..kind.turn_takers())
            .map(|_| PlayerGame::new(setup.clone()))
            .collect()
    };
    *game = CurrentGame {
        kind: kind.clone(),
        is_held: resumed.is_some() || setup.rules().range.workbench,
        games: resumed.map_or_else(new, |player| vec![player]),
        unranked,
        run: KeptRun::of(kind, &setup, unranked),
        ..default()
    };
    // The first tick makes the offer that a run begins with.
    let waits = (setup.scenario.run.as_ref()).is_some_and(|run| run.stage == Stage::Start);
    game.time.steps +=
        u32::from(waits && earlier.is_none() && matches!(kind, GameKind::Campaign(_)));
    shown.cut_to(game.games[0].frame().clone());
    let best = game
        .table()
        .and_then(|table| saves.scores.board(table).next());
    game.score_to_beat = best.map(|entry| entry.score);
    if let GameKind::Challenge(index) = kind {
        game.record_to_beat = medals::record(&saves.scores, *index);
    }
    if kind.is_recorded() {
        let end = game.games[0].end();
        let so_far = earlier
            .as_ref()
            .map(|(_, replay)| replay.track.all_events());
        events.write(so_far.unwrap_or(&game.games[0].latest().events), end);
        (saves.unsaved).start(&mut game, &saves.store, &saves.settings.initials, earlier);
    }
    input.clear();
    reports.write(GameReport::Started);
}

/// The game that a request comes to, given what has been saved and what the command line or a link asks.
fn resolve(
    kind: &GameKind,
    overrides: &Overrides,
    store: &mut Store,
    campaign: &mut ResMut<SavedCampaign>,
) -> Result<GameKind, String> {
    Ok(match kind {
        GameKind::Solo(mode) if Facts::of(*mode).has_sectors => {
            let campaign = store.load::<SavedCampaign>();
            let start = RunStart::of_command_line(campaign.current.clone(), overrides);
            GameKind::Campaign(start.brought_up_to_date(&campaign)?)
        }
        // Playing it again keeps a link's difficulty.
        GameKind::Solo(mode) if overrides.is_for_one_game && !Facts::of(*mode).is_study => {
            GameKind::Chosen(*mode, overrides.difficulty.unwrap_or_default())
        }
        GameKind::Campaign(start) => {
            campaign.set_if_neq(store.load());
            GameKind::Campaign(start.brought_up_to_date(campaign)?)
        }
        kind => kind.clone(),
    })
}

pub(super) fn stop_practice(
    mut requests: MessageReader<StopPractice>,
    mut reports: MessageWriter<GameReport>,
    mut game: NonSendMut<CurrentGame>,
    mut shown: ResMut<ShownFrame>,
) {
    if requests.read().count() > 0
        && let Some(set_aside) = game.set_aside.take()
    {
        *game = *set_aside;
        if let Some(player) = game.active() {
            shown.cut_to(player.frame().clone());
        }
        reports.write(GameReport::PracticeStopped);
    }
}
