//! Medals and records of challenges.

use deflection_input::Nav::*;

use super::{player::Player, *};

/// Wins "Falling" with a burn of this many seconds.
fn win(player: &mut Player, burn: f64) {
    let rig = &mut player.rig;
    for (key, seconds) in [(KeyCode::ArrowLeft, 0.7), (KeyCode::ArrowUp, burn)] {
        rig.key(key, None, ButtonState::Pressed);
        rig.wait(seconds);
        rig.key(key, None, ButtonState::Released);
    }
    rig.wait_for(Screen::GameOver);
    rig.wait(1.0);
    player.settle();
}

#[test]
fn a_better_win_earns_a_better_medal_which_is_saved_and_listed() {
    for mut player in Player::each() {
        player.choose("Challenges", Screen::Challenges);
        player.choose("Falling", Screen::Briefing);
        player.scroll_to("Gold: 2.8 s of thrust");
        player.shortcut(Confirm, "Begin");
        for (burn, words) in [
            (3.0, "** Silver 3.0 s of thrust"),
            (2.5, "*** Gold 2.5 s of thrust · new best"),
            (3.0, "your best is 2.5"),
        ] {
            win(&mut player, burn);
            player.rig.shows(words);
            player.choose("Play again", Screen::Playing);
        }
        let mut player = player.reopen(Opening::Title);
        player.choose("Challenges", Screen::Challenges);
        player.scroll_to("*** Gold    2.5 s thrust");
    }
}

#[test]
fn a_challenge_that_was_won_in_the_first_release_has_bronze() {
    let saves = tempfile::tempdir().unwrap();
    std::fs::copy(
        "tests/fixtures/v1/scores.toml",
        saves.path().join("scores.toml"),
    )
    .unwrap();
    let mut rig = Rig::open(Opening::Title, saves);
    rig.keys(&[KeyCode::ArrowDown; 3]);
    rig.keys(&[KeyCode::Enter]);
    assert_eq!(rig.text().matches("BRONZE").count(), 2);
    rig.shows("Bait              *   Bronze");
}
