//! The score tables.

use bevy::state::state::PreviousState;
use deflection_game::replay::Replay;
use deflection_store::{Board, Scores, Table};
use deflection_ui::cycle;

use crate::{prelude::*, sharing::date_of, viewer::WatchReplay};

const NEXT_TABLE: Shortcut = Shortcut::Either(KeyCode::Tab, GamepadButton::West);
const NEXT_TEAM: Shortcut = Shortcut::Either(KeyCode::KeyC, GamepadButton::North);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShownTable(Board::Campaign.into()))
        .add_systems(OnEnter(Screen::Scores), enter)
        .add_screen(Screen::Scores, Backdrop::PAGE, scores);
}

#[derive(Resource)]
struct ShownTable(Table);

fn enter(
    mut scores: ResMut<Scores>,
    mut store: ResMut<Store>,
    mut shown: ResMut<ShownTable>,
    game: NonSend<CurrentGame>,
    settings: Res<Settings>,
    previous: Res<PreviousState<Screen>>,
) {
    // Another copy of the game may have added to them.
    *scores = store.load();
    match **previous {
        Screen::GameOver | Screen::RunOver => shown.0 = game.table().unwrap_or(shown.0),
        Screen::Records => {
            let (last, difficulty) = (shown.0.board.game(), settings.difficulty);
            let boards = [last].into_iter().chain(scores.games());
            let mut tables = boards.map(|board| Table::solo(board, difficulty));
            let with_scores = tables.find(|table| scores.board(*table).next().is_some());
            shown.0 = with_scores.unwrap_or(Table::solo(last, difficulty));
        }
        _ => {}
    }
}

fn scores(
    mut ui: Ui,
    mut navigator: Navigator,
    scores: Res<Scores>,
    mut store: ResMut<Store>,
    mut shown: ResMut<ShownTable>,
    mut watch: MessageWriter<WatchReplay>,
) {
    ui.heading("Scores");
    let mut game = shown.0.board.game();
    ui.tabs("page", &scores.games(), &mut game, |board| match board {
        Board::OldCampaign => "Before mods".to_owned(),
        _ => format!("{board:?}"),
    });
    if game != shown.0.board.game() {
        shown.0.board = game;
    }
    let tables = game.tables(shown.0.players);
    ui.tabs_without_keys(&tables, &mut shown.0, |table| {
        if table.board == game {
            deflection_canvas::font::capitalised(table.difficulty.name())
        } else {
            "Daily".to_owned()
        }
    });
    if ui.shortcut(NEXT_TABLE, "Next table") {
        shown.0 = cycle(&tables, shown.0, 1);
    }
    if scores.has_teams() || shown.0.players > 1 {
        choose_team(&mut ui, &mut shown.0);
    }
    let table = shown.0;
    for (place, entry) in (1..).zip(scores.board(table)) {
        let reached = match game {
            _ if entry.won
                && let Some(level) = entry.level =>
            {
                format!("level {level:<4}")
            }
            Board::Campaign | Board::OldCampaign if entry.won => "victory   ".to_owned(),
            Board::Campaign | Board::OldCampaign => format!("sector {:<3}", entry.wave),
            Board::Orbit => format!("system {:<3}", entry.wave),
            _ => format!("wave {:<3}", entry.wave),
        };
        let line = format!(
            "{place:>2}  {:<3.3} {:>8}  {reached} {:.10}",
            entry.initials,
            entry.score,
            entry.day.map_or_else(|| entry.time.clone(), date_of)
        );
        if ui.button(&line, "Choose a score to watch its replay.") {
            let replay = store.load_replay(&entry.replay, Replay::read);
            watch.write_batch(replay.map(WatchReplay::from));
        }
    }
    if scores.board(table).next().is_none() {
        ui.text(TextStyle::PLAIN, "No scores yet");
    }
    navigator.offer_back(&mut ui);
}

/// Offers the tables for each number of players.
fn choose_team(ui: &mut Ui, table: &mut Table) {
    const TEAMS: [usize; 4] = [1, 2, 3, 4];
    ui.tabs_without_keys(&TEAMS, &mut table.players, |players| match players {
        1 => "Alone".to_owned(),
        _ => format!("{players} players"),
    });
    if ui.shortcut(NEXT_TEAM, "Co-op") {
        table.players = cycle(&TEAMS, table.players, 1);
    }
    // There is no daily game in co-op.
    if table.players > 1 {
        table.board = table.board.game();
    }
}
