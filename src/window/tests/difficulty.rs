//! Choosing a difficulty, its tables, and the best score on the display.

use deflection_game::{Difficulty, Mode};
use deflection_input::Nav::*;
use deflection_store::{Board, Table};

use super::{player::Player, *};

#[test]
fn a_difficulty_is_chosen_with_the_game_is_remembered_and_has_its_own_table() {
    for player in Player::each() {
        let mut player = player.at_games();
        player.shortcut(Right, "Hard");
        player.choose("Classic", Screen::Playing);
        player.rig.shows("Hard");
        player.crash(Screen::Debrief);
        let score = player.rig.frame().score();

        let mut player = player.reopen(Opening::Title);
        let (board, difficulty) = (Board::Classic, Difficulty::Hard);
        let scores = player.rig.scores();
        let counts =
            [Table::solo(board, difficulty), board.into()].map(|table| scores.board(table).count());
        assert_eq!(
            (player.rig.settings().difficulty, counts),
            (difficulty, [1, 0])
        );
        player.choose("Scores", Screen::Scores);
        player.rig.shows(&format!("AAA {score:>8}"));
        player.shortcut_by(KeyCode::Tab, GamepadButton::West, "Next table");
        player.rig.shows("No scores yet");
        player.back(Screen::Title);
        player.choose("Replays", Screen::Replays);
        player.choose(&format!("classic hard · {score} points"), Screen::Viewer);
        player.rig.shows("Replay on hard");
    }
}

#[test]
fn the_flag_outranks_the_setting_and_the_daily_game_and_a_bare_mode_are_normal() {
    let mut player = Player::on_keyboard().at_games();
    player.go(&[Left]);
    player
        .rig
        .app
        .world_mut()
        .resource_mut::<Overrides>()
        .difficulty = Some(Difficulty::Hard);
    for (game, difficulty) in [
        ("Orbit", Difficulty::Hard),
        ("Daily game", Difficulty::Normal),
    ] {
        player.choose(game, Screen::Playing);
        let game = player.rig.game();
        assert_eq!((game.difficulty(), game.unranked), (Some(difficulty), None));
        player.pause();
        player.choose("Main menu", Screen::Title);
    }
    let mut player = player.reopen(Opening::Game(GameKind::Solo(Mode::Classic)));
    assert_eq!(player.rig.game().difficulty(), Some(Difficulty::Normal));
    player.pause();
    player.choose("Main menu", Screen::Title);
    player.choose("Classic", Screen::Playing);
    assert_eq!(player.rig.game().difficulty(), Some(Difficulty::Easy));
    player.rig.shows("Hull");
}

#[test]
fn the_best_score_is_on_the_display_and_passing_it_is_marked() {
    let saves = tempfile::tempdir().unwrap();
    let scores = include_str!("../../../tests/fixtures/v1/scores.toml");
    let scores = scores.replace("orbit", "classic").replace("500", "10");
    std::fs::write(saves.path().join("scores.toml"), scores).unwrap();
    let mut rig = Rig::open(Opening::Game(GameKind::Solo(Mode::Classic)), saves);
    rig.shows("Best 10");
    while rig.frame().score() == 0 {
        rig.keys(&[KeyCode::Space, KeyCode::ArrowLeft]);
        rig.wait(0.2);
    }
    rig.shows("New best score");
    rig.shows("↑ New best");
}

#[test]
fn game_over_counts_shots_dodges_and_baits_and_names_the_cause() {
    let mut rig = Rig::scenario(
        "reserve = 0\nship = { position = [600, 300], heading = 0 }\nrules.ship.drag = 0\n\
        asteroid = [{ position = [700, 300], size = 'small' }, { position = [600, 400], size = 'small' }, { position = [1000, 300], size = 'large' }]\n\
        saucer = [{ position = [600, 500], aimer = 'iterative', first_shot = 0.5, shots = 2 }]\n\
        rules.saucer.gun.reload = 2\nrules.ship.gun.life = 0.4\n\
        input = [{ from = 0, to = 0.1, hold = ['fire'] }, { from = 1, to = 1.1, hold = ['fire'] }, { from = 2.6, hold = ['thrust'] }]",
    );
    rig.wait_for(Screen::Debrief);
    rig.keys(&[KeyCode::Enter]);
    rig.shows("50% 1 0 1 Accuracy Dodges Grazes Baits Destroyed by a large asteroid");
}
