//! The widget layer: focus, scrolling and dragging.

use deflection_input::{Device, Nav::*};

use super::{player::Player, *};

fn in_settings(device: Device) -> Player {
    let mut player = Player::new(device, 800.0, 360.0);
    player.choose("Settings", Screen::Settings);
    player
}

/// The left end of a slider's track, and a point well beyond its right end.
fn track(player: &mut Player, label: &str) -> (Vec2, Vec2) {
    (
        player.beside(label, "<") + Vec2::X * 22.0,
        player.beside(label, ">"),
    )
}

#[test]
fn the_focus_follows_a_moving_mouse_but_not_one_that_the_window_opened_under() {
    let mut player = Player::new(Device::Mouse, 1280.0, 720.0);
    let at = player.scroll_to("Records").center();
    let position = player.rig.pixels(at);
    player.rig.window_event(CursorMoved {
        window: Entity::PLACEHOLDER,
        position,
        delta: None,
    });
    player.settle();
    assert!(player.is_on("Campaign"));
    player.rig.move_mouse(at);
    player.settle();
    assert!(player.is_on("Records"));
    player.rig.keys(&[KeyCode::ArrowDown]);
    assert!(player.is_on("Settings"));
}

#[test]
fn going_back_finds_the_focus_where_it_was_and_opening_again_starts_at_the_top() {
    let mut player = in_settings(Device::Keyboard);
    player.go(&[Up]);
    assert!(player.is_on("Cheats"));
    player.go(&[Back]);
    assert!(player.is_on("Settings"));
    player.go(&[Confirm]);
    assert!(player.is_on("Keys and buttons"));
}

#[test]
fn presses_within_one_frame_each_reach_the_screen_that_the_last_led_to() {
    use KeyCode::*;
    let mut rig = Rig::title();
    for key in [
        ArrowUp, ArrowUp, Enter, ArrowDown, Enter, Escape, ArrowDown, ArrowDown, Enter, Space,
    ] {
        rig.tap(key);
    }
    rig.frames(20, 0.0);
    rig.wait(0.2);
    assert!(rig.settings().auto_fire && rig.screen() == Screen::Playing);
    assert!(
        rig.frame()
            .bodies
            .iter()
            .any(|body| body.kind == Kind::MISSILE)
    );
}

#[test]
fn a_stick_moves_through_a_menu_and_repeats_while_it_is_held() {
    let mut player = Player::new(Device::Gamepad, 1280.0, 720.0);
    player.rig.stick(GamepadAxis::LeftStickY, -1.0);
    player.rig.frames(3, 0.05);
    assert!(player.is_on("Arcade"));
    player.rig.frames(7, 0.05);
    assert!(player.is_on("Together"));
}

#[test]
fn a_press_that_leaves_its_button_or_is_cancelled_presses_nothing() {
    for device in [Device::Mouse, Device::Touch] {
        let mut player = Player::new(device, 1280.0, 1280.0);
        let at = player.scroll_to("Campaign").center();
        player.drag(at, at + Vec2::X * 400.0);
        player.rig.finger(0, TouchPhase::Started, at);
        player.rig.finger(0, TouchPhase::Canceled, at);
        player.settle();
        assert_eq!(player.rig.screen(), Screen::Title);
    }
}

#[test]
fn a_finger_that_rests_on_a_row_neither_chooses_it_nor_blocks_another() {
    let mut player = Player::new(Device::Touch, 1280.0, 720.0);
    let [first, second] = ["Campaign", "Records"].map(|row| player.scroll_to(row).center());
    player.rig.finger(0, TouchPhase::Started, first);
    player.rig.finger(1, TouchPhase::Started, second);
    player.rig.finger(1, TouchPhase::Ended, second);
    player.rig.finger(0, TouchPhase::Ended, first);
    player.settle();
    assert_eq!(player.rig.screen(), Screen::Records);
}

#[test]
fn a_slider_follows_a_drag_along_it_and_stops_at_its_ends() {
    for device in [Device::Mouse, Device::Touch] {
        let mut player = in_settings(device);
        let (start, beyond) = track(&mut player, "Volume");
        player.click_at(start);
        assert_eq!(player.rig.settings().volume.master, 0);
        player.drag(start, beyond);
        assert_eq!(player.rig.settings().volume.master, 100);
        player.click("Volume");
        assert_eq!(player.rig.settings().volume.master, 100);
    }
}

#[test]
fn a_finger_that_drags_up_from_a_slider_or_a_toggle_scrolls_and_changes_neither() {
    let mut player = in_settings(Device::Touch);
    let on_slider = track(&mut player, "Volume").0;
    player.drag(on_slider, on_slider + Vec2::Y * 400.0);
    assert!(player.sees("Volume").is_none());
    let on_toggle = player.scroll_to("Sun").center();
    player.drag(on_toggle, on_toggle - Vec2::Y * 600.0);
    assert!(player.sees("Volume").is_some());
    assert_eq!(*player.rig.settings(), Settings::default());
}

#[test]
fn the_scroll_bar_can_be_dragged_and_the_focus_stays_in_view() {
    let mut player = in_settings(Device::Mouse);
    let on_bar = player.beside("Volume", ">") + Vec2::X * 32.0;
    player.drag(on_bar, on_bar - Vec2::Y * 400.0);
    assert!(player.sees("Cheats").is_some() && player.sees("Keys and buttons").is_none());
    player.rig.keys(&[KeyCode::Enter]);
    assert_eq!(player.rig.screen(), Screen::Settings);
}

#[test]
fn rows_for_a_finger_on_a_phone_are_large_enough_to_read_and_to_hit() {
    let mut player = in_settings(Device::Touch);
    let [upper, lower] = ["Volume", "Shots and engines"].map(|row| player.scroll_to(row));
    let scale = player.rig.canvas().scale;
    assert!(upper.height() * scale >= 11.0 && (upper.min.y - lower.min.y) * scale >= 36.0);
}

#[test]
fn the_menus_fit_a_window_of_any_shape() {
    for (width, height) in [
        (1280.0, 39.0),
        (39.0, 1280.0),
        (1.0, 1.0),
        (320.0, 240.0),
        (3840.0, 1080.0),
    ] {
        let mut player = Player::new(Device::Keyboard, width, height);
        player.choose("Settings", Screen::Settings);
        player.choose("Keys and buttons", Screen::Bindings);
        player.choose("Reset all", Screen::Bindings);
    }
}
