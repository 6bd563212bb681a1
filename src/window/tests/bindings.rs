//! Binding axes, clashes with the fixed keys, and the prompts that name keys.

use deflection_draw::RANGE_KEYS;
use deflection_game::Mode;
use deflection_input::{Device, Nav::*};
use deflection_store::{Action, Control, Tilt};

use super::{pads::SHIP, player::Player, *};

fn bind(rig: &mut Rig, action: Action, key: KeyCode) {
    let mut settings = rig.app.world_mut().resource_mut::<Settings>();
    settings.bindings.bind(action, 0, Control::Key(key));
    rig.frames(3, 0.0);
}

fn at_the_table(device: Device) -> Player {
    let mut player = Player::new(device, 1280.0, 720.0);
    player.choose("Settings", Screen::Settings);
    player.choose("Keys and buttons", Screen::Bindings);
    player
}

#[test]
fn the_prompt_asks_for_a_key_and_the_countdown_has_a_line_of_its_own() {
    let mut player = at_the_table(Device::Keyboard);
    player.go(&[Confirm]);
    let words = &player.rig.canvas().words;
    assert!(words.iter().any(|(text, _)| text == "PRESS A KEY FOR LEFT"));
    player.rig.wait(1.5);
    let [prompt, countdown] =
        ["Press a key", "Cancels in 3 s"].map(|words| player.sees(words).unwrap());
    assert!(countdown.max.y < prompt.min.y);
}

#[test]
fn an_axis_can_be_bound_and_cleared_and_each_pull_is_one_shot() {
    let pull = [-0.95, 0.0, 1.0, 0.9, 1.0, 0.0, -1.0];
    let mut player = at_the_table(Device::Gamepad);
    player.go(&[Down, Down, Down, Right]);
    for bound in [Tilt::LeftZ, Tilt::None, Tilt::LeftZ] {
        player.go(&[Confirm]);
        player.rig.shows("Move a stick or a trigger for Fire");
        player.rig.sweep(GamepadAxis::LeftZ, &pull);
        assert_eq!(player.rig.settings().bindings.of(Action::Fire).axis, bound);
    }
    player.go(&[Up, Up, Up, Confirm]);
    player.rig.sweep(GamepadAxis::RightStickY, &[0.1, 1.0]);
    player.rig.shows("R stick ↑");

    let classic = Opening::Game(GameKind::Solo(Mode::Classic));
    let mut rig = player.reopen(classic).rig;
    rig.sweep(GamepadAxis::LeftZ, &pull.repeat(2));
    rig.stick(GamepadAxis::LeftStickX, -1.0);
    assert_eq!((rig.flight().0, rig.shots()), (0, 2));
    rig.sweep(GamepadAxis::RightStickY, &[0.1, 1.0]);
    assert_eq!(rig.flight().0, 1);
    assert!(!rig.text().contains("STICK TURN"));
}

#[test]
fn a_clash_with_any_fixed_key_is_shown_and_the_usual_bindings_have_none() {
    use KeyCode::*;
    let mut player = at_the_table(Device::Keyboard);
    assert!(!player.rig.text().contains('!'));
    for key in RANGE_KEYS.all().chain([F3, F5, F6, F7, F8, F11, KeyR]) {
        bind(&mut player.rig, Action::Fire, key);
        player.rig.shows("is both Fire and");
    }
    bind(&mut player.rig, Action::Fire, Space);
    bind(&mut player.rig, Action::Pause, Enter);
    player
        .rig
        .shows("Enter is both Pause and part of the menus");
}

#[test]
fn the_range_does_not_offer_a_key_that_fires() {
    let mut rig = Rig::scenario(&format!("mode = 'range'\n{SHIP}"));
    let offer = |rig: &mut Rig| {
        rig.keys(&[KeyCode::Enter, KeyCode::ArrowDown]);
        let text = rig.text();
        rig.keys(&[KeyCode::Escape]);
        text
    };
    assert!(offer(&mut rig).contains("IN FLIGHT: Z X"));
    bind(&mut rig, Action::Fire, KeyCode::KeyZ);
    assert!(offer(&mut rig).contains("IN FLIGHT: X"));
    let speed = |rig: &Rig| rig.frame().range.as_ref().unwrap().speed;
    let before = speed(&rig);
    rig.keys(&[KeyCode::KeyZ]);
    rig.wait(0.1);
    assert!(speed(&rig) == before && rig.shots() > 0);
}

#[test]
fn a_function_key_that_is_bound_is_no_longer_offered() {
    let mut player = Player::on_keyboard();
    bind(&mut player.rig, Action::Fire, KeyCode::F11);
    bind(&mut player.rig, Action::Decoy, KeyCode::F6);
    player.choose("Settings", Screen::Settings);
    player.step("Full screen", Right);
    assert!(!player.rig.text().contains("F11"));
    player.step("Cheats", Right);
    player.rig.shows("F5 endless ships, F7");
    player.back(Screen::Title);
    player.choose("How to play", Screen::Help);
    player.rig.shows("F3 timings");
    assert!(!player.rig.text().contains("F11 FULL"));
}

#[test]
fn a_prompt_names_only_a_key_that_works() {
    let mut rig = Rig::scenario(&format!("mode = 'hunter'\n{SHIP}"));
    bind(&mut rig, Action::Pause, KeyCode::KeyQ);
    rig.shows("(none) decoy");

    bind(&mut rig, Action::Pause, KeyCode::KeyR);
    rig.keys(&[KeyCode::KeyR]);
    rig.shows("R Resume");
    assert!(!rig.text().contains(" R RESTART"), "{}", rig.text());

    // The menu keeps its own keys.
    bind(&mut rig, Action::Pause, KeyCode::ArrowDown);
    rig.shows("P Resume");
    rig.keys(&[KeyCode::ArrowDown]);
    assert_eq!(rig.screen(), Screen::Pause);
}

#[test]
fn one_press_on_a_french_keyboard_renames_the_other_keys_and_shift_renames_none() {
    let mut rig = Rig::scenario(&format!("mode = 'range'\n{SHIP}"));
    rig.key(KeyCode::KeyQ, Some('a'), ButtonState::Pressed);
    rig.frames(2, 0.0);
    rig.key(KeyCode::ShiftLeft, None, ButtonState::Pressed);
    rig.key(KeyCode::KeyM, Some('?'), ButtonState::Pressed);
    rig.frames(2, 0.0);
    rig.keys(&[KeyCode::Enter, KeyCode::ArrowDown]);
    rig.shows("In flight: W X");
    rig.keys(&[KeyCode::ArrowDown]);
    rig.shows("In flight: N ,");
}
