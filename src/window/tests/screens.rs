//! Every screen, reached as a player would reach it.

use deflection_game::Mode;

use super::{player::Player, *};
use crate::{
    input::Nav::*,
    store::{Board, Scores, Settings},
};

#[test]
fn a_game_ends_in_a_debrief_initials_a_score_and_a_replay_that_are_there_next_time() {
    for mut player in Player::each() {
        player.choose("Classic", Screen::Playing);
        player.crash(Screen::Debrief);
        let score = player.rig.frame().status.score;
        player.go(&[Confirm]);
        player.rig.shows("number 1 on the table");
        player.go(&[Up, Right, Down, Right, Up, Up, Confirm]);
        player.rig.shows(&format!("{score} points"));
        player.choose("Play again", Screen::Playing);

        player.rig = Rig::open(Opening::Title, player.rig.saves);
        player.choose("Scores", Screen::Scores);
        player.choose(&format!("B9C {score:>8}"), Screen::Viewer);
        player.go(&[Right, Up]);
        player.rig.wait(1.1);
        player.go(&[Confirm]);
        player.rig.wait(3.0);
        player.rig.shows("0:07");
        player.go(&[Back, Back]);
        player.choose("Replays", Screen::Replays);
        player.choose(&format!("classic {score}"), Screen::Viewer);
    }
}

#[test]
fn every_other_screen_can_be_reached_and_left() {
    for mut player in Player::each() {
        player.choose("How to play", Screen::Help);
        for page in [
            "saucers  2/4",
            "pn3d-improved",
            "orbit  4/4",
            "controls  1/4",
        ] {
            player.go(&[Right]);
            player.rig.shows(page);
        }
        player.go(&[Back]);
        for (game, mode) in [
            ("Hunter", Mode::Hunter),
            ("Orbit", Mode::Orbit),
            ("Daily game", Mode::Classic),
            ("Range", Mode::Range),
        ] {
            player.choose(game, Screen::Playing);
            player.rig.wait(1.0);
            assert_eq!(player.rig.play().seat().unwrap().setup.scenario.mode, mode);
            player.pause();
            if mode == Mode::Range {
                player.choose("Range controls", Screen::Range);
                player.go(&[Right]);
                player.rig.shows("< sweep >");
                player.go(&[Back]);
            }
            player.choose("Title", Screen::Title);
        }
        for index in 1..=12 {
            player.choose("Challenges", Screen::Challenges);
            player.choose(&format!("{index:>2}  "), Screen::Briefing);
            player.go(&[Back]);
        }
    }
}

#[test]
fn a_won_challenge_is_marked_and_leads_to_the_next() {
    for mut player in Player::each() {
        player.choose("Challenges", Screen::Challenges);
        player.choose("Falling", Screen::Briefing);
        player.go(&[Confirm]);
        player.thrust(true);
        player.rig.wait(0.7);
        player.thrust(false);
        player.rig.wait_for(Screen::GameOver);
        player.choose("Next challenge", Screen::Briefing);
        player.rig.shows("Rendezvous");
        assert!(
            player
                .rig
                .app
                .world()
                .resource::<Scores>()
                .challenges
                .contains("falling")
        );
    }
}

#[test]
fn two_players_take_turns_and_each_gets_a_score() {
    let [mut player, _] = Player::each();
    player.choose("Two players", Screen::TwoPlayers);
    player.choose("Classic", Screen::Playing);
    for turn in 1..8 {
        player.crash(Screen::Handover);
        player.rig.shows(&format!("Player {}", turn % 2 + 1));
        player.go(&[Confirm]);
    }
    player.crash(Screen::Debrief);
    // Neither a retry nor the fire key may skip the initials.
    player.rig.keys(&[KeyCode::KeyR, KeyCode::Space]);
    player.rig.shows("Player 1: number");
    player.go(&[Confirm, Confirm]);
    player.rig.shows("number 1 on the table");
    player.rig.shows("number 2 on the table");
    assert_eq!(
        player
            .rig
            .app
            .world()
            .resource::<Scores>()
            .board(Board::Classic)
            .count(),
        2
    );
}

#[test]
fn a_game_with_cheats_a_sun_or_less_speed_is_marked_and_kept_off_the_table() {
    for (setting, mark) in [
        ("Cheats", "cheats"),
        ("Sun", "changed rules"),
        ("Game speed", "slowed"),
    ] {
        let [mut player, _] = Player::each();
        player.choose("Settings", Screen::Settings);
        player.find(setting);
        player.go(&[Left, Back]);
        player.choose("Classic", Screen::Playing);
        player.rig.keys(&[KeyCode::F8]);
        player.crash(Screen::Debrief);
        player.go(&[Confirm]);
        player.rig.shows(&format!("off the table: {mark}"));
        assert!(
            player.rig.frame().status.score > 0
                && *player.rig.app.world().resource::<Scores>() == Scores::default()
        );
    }
}

#[test]
fn a_rebinding_shows_its_conflict_takes_effect_and_is_saved() {
    for mut player in Player::each() {
        player.choose("Settings", Screen::Settings);
        player.choose("Keys and buttons", Screen::Bindings);
        player.go(&[Down, Down, Down, Confirm]);
        player.press(KeyCode::KeyQ, GamepadButton::West);
        player.rig.shows("is both Fire and Decoy");
        player.go(&[Confirm]);
        player.press(KeyCode::KeyX, GamepadButton::RightTrigger);
        assert!(!player.rig.text().contains("CONFLICT"));

        player.rig = Rig::open(Opening::Game(Plan::Solo(Mode::Classic)), player.rig.saves);
        assert_ne!(
            *player.rig.app.world().resource::<Settings>(),
            Settings::default()
        );
        player.press(KeyCode::Space, GamepadButton::South);
        player.press(KeyCode::KeyX, GamepadButton::RightTrigger);
        player.rig.wait(0.2);
        assert_eq!(
            player
                .rig
                .frame()
                .bodies
                .iter()
                .filter(|body| body.thing.owner().is_some())
                .count(),
            1
        );
    }
}

#[test]
fn the_game_starts_with_damaged_scores_and_says_so() {
    let saves = tempfile::tempdir().unwrap();
    std::fs::write(saves.path().join("scores.toml"), "version = 1\nentri").unwrap();
    let rig = Rig::open(Opening::Title, saves);
    rig.shows("scores.toml is damaged, and has been kept as scores.toml.damaged-1");
    rig.shows("Deflection");
}

#[test]
fn the_daily_games_seed_is_the_utc_date() {
    let rig = Rig::open(Opening::Game(Plan::Daily), tempfile::tempdir().unwrap());
    let date = std::process::Command::new("date")
        .args(["-u", "+%Y%m%d"])
        .output()
        .unwrap()
        .stdout;
    let (seed, today) = (
        rig.play().seat().unwrap().setup.scenario.seed,
        String::from_utf8(date)
            .unwrap()
            .trim()
            .parse::<u64>()
            .unwrap(),
    );
    // Midnight may have come between the two.
    assert!(
        seed == today
            || Rig::open(Opening::Game(Plan::Daily), rig.saves)
                .play()
                .seat()
                .unwrap()
                .setup
                .scenario
                .seed
                == today
    );
}

#[test]
fn a_game_that_is_left_keeps_its_score_and_game_over_leads_to_its_own_table() {
    let [mut player, _] = Player::each();
    player.choose("Hunter", Screen::Playing);
    player.crash(Screen::Debrief);
    player.go(&[Confirm, Confirm]);
    player.choose("Scores", Screen::Scores);
    player.rig.shows("< Hunter >");
    player.go(&[Back]);
    player.choose("Play again", Screen::Playing);
    player.thrust(true);
    while player.rig.frame().status.score == 0 {
        player.rig.keys(&[KeyCode::Space, KeyCode::ArrowLeft]);
        player.rig.wait(0.2);
    }
    player.pause();
    player.choose("Title", Screen::Title);
    assert_eq!(
        player
            .rig
            .app
            .world()
            .resource::<Scores>()
            .board(Board::Hunter)
            .count(),
        2
    );
}
