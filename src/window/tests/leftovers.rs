//! Input that was meant for one screen does not work the next.

use deflection_input::{Device, Nav::*};

use super::{player::Player, *};

const DOOMED: &str = "reserve = 0\nrules.ship.gun.limit = 0\nship = { position = [600, 300], heading = 0 }\nasteroid = [{ position = [600, 500], velocity = [0, -100] }]";

#[test]
fn tapping_a_key_that_flies_through_the_last_death_leaves_the_debrief_on_screen() {
    type Tap = fn(&mut Rig);
    fn button(rig: &mut Rig, button: GamepadButton) {
        rig.button(button, 1.0);
        rig.button(button, 0.0);
    }
    let taps: [Tap; 3] = [
        |rig| rig.tap(KeyCode::Space),
        |rig| button(rig, GamepadButton::South),
        |rig| button(rig, GamepadButton::East),
    ];
    for (tap, every) in taps.into_iter().flat_map(|tap| [(tap, 0.2), (tap, 1.2)]) {
        let mut rig = Rig::scenario(DOOMED);
        for _ in 0..(9.0 / every) as u32 {
            tap(&mut rig);
            rig.wait(every);
        }
        assert_eq!(rig.screen(), Screen::Debrief, "every {every} s");
        // Once it has been left alone, it works the menus again.
        rig.wait(1.6);
        tap(&mut rig);
        rig.frames(3, 0.0);
        assert_eq!(rig.screen(), Screen::GameOver);
    }
}

#[test]
fn a_key_that_does_not_fly_leaves_the_debrief_at_once() {
    let mut rig = Rig::scenario(DOOMED);
    rig.wait_for(Screen::Debrief);
    rig.keys(&[KeyCode::Space]);
    assert_eq!(rig.screen(), Screen::Debrief);
    rig.keys(&[KeyCode::Enter]);
    assert_eq!(rig.screen(), Screen::GameOver);
}

#[test]
fn tapping_fire_does_not_start_the_other_players_turn() {
    let mut player = Player::on_keyboard();
    player.choose("Two players", Screen::TwoPlayers);
    player.rig.shows("Take turns");
    player.choose("Classic", Screen::Playing);
    player.thrust(true);
    while player.rig.screen() == Screen::Playing {
        player.rig.tap(KeyCode::Space);
        player.rig.wait(0.3);
    }
    for _ in 0..10 {
        player.rig.tap(KeyCode::Space);
        player.rig.wait(0.3);
    }
    assert_eq!(player.rig.screen(), Screen::Handover);
    let first = player.rig.game().games[0].frame().score();
    player.go(&[Confirm]);
    player
        .rig
        .shows(&format!("Player 1: {first:02} → Player 2: 00"));
}

#[test]
fn a_double_click_works_one_screen_only() {
    for device in [Device::Mouse, Device::Touch] {
        // In a narrow window the title's rows are in the middle, as the pause menu's are.
        let mut player = Player::new(device, 500.0, 500.0);
        player.choose("Classic", Screen::Playing);
        player.pause();
        player.rig.app.insert_resource(ReadingTime::default());
        player.rig.wait(1.0);
        let row = player.scroll_to("Main menu").center();
        player.drag(row, row);
        player.rig.wait(0.2);
        player.drag(row, row);
        assert_eq!(player.rig.screen(), Screen::Title);
        // There was a row under it, which a later click does press.
        player.rig.wait(0.5);
        player.drag(row, row);
        assert_ne!(player.rig.screen(), Screen::Title);
    }
}

#[test]
fn a_double_click_on_done_enters_one_players_initials_only() {
    let mut player = Player::new(Device::Mouse, 1280.0, 720.0);
    player.lose_a_game_for_two();
    player.click("Results");
    player.rig.app.insert_resource(ReadingTime::default());
    for next in ["Player 2: high score", "Game over"] {
        player.rig.wait(1.0);
        let done = player.scroll_to("Done").center();
        player.drag(done, done);
        player.drag(done, done);
        player.rig.shows(next);
    }
}
