//! Time and input.

use bevy::window::WindowFocused;
use deflection_game::{Appearance, Kind};
use deflection_play::ShownFrame;

use super::*;

const SHIP: &str = "ship = { position = [600, 400], heading = 0 }\nrules.ship.gun.limit = 99";

fn shots(rig: &Rig) -> usize {
    rig.frame()
        .bodies
        .iter()
        .filter(|body| body.appearance == Appearance::missile_of(Kind::SHIP))
        .count()
}

#[test]
fn a_tap_between_two_ticks_and_a_press_across_three_are_each_one_shot() {
    let mut rig = Rig::scenario(SHIP);
    rig.tap(KeyCode::Space);
    rig.frames(2, 0.004);
    assert_eq!((rig.frame().tick, shots(&rig)), (0, 0));
    rig.frames(20, 0.004);
    assert_eq!(shots(&rig), 1);

    rig.key(KeyCode::Space, None, ButtonState::Pressed);
    rig.frames(5, 0.05);
    assert_eq!(shots(&rig), 2);
}

#[test]
fn auto_fire_keeps_firing_while_the_key_is_held() {
    let mut rig = Rig::scenario(SHIP);
    rig.app.world_mut().resource_mut::<Settings>().auto_fire = true;
    rig.key(KeyCode::Space, None, ButtonState::Pressed);
    rig.frames(11, 0.05);
    assert_eq!(shots(&rig), 4);
}

#[test]
fn the_same_keys_give_the_same_game_at_20_60_and_240_frames_a_second_and_at_any_size() {
    let ends = [20, 60, 240].map(|rate| {
        let mut rig = Rig::scenario("waves = true\nship.position = [600, 400]");
        // Half a tick's head start keeps rounding from moving a tick across a key's change.
        rig.frames(1, 1.0 / 120.0);
        for (key, state) in [
            (KeyCode::KeyW, true),
            (KeyCode::KeyA, true),
            (KeyCode::Space, true),
            (KeyCode::KeyW, false),
        ] {
            rig.key(
                key,
                None,
                if state {
                    ButtonState::Pressed
                } else {
                    ButtonState::Released
                },
            );
            rig.frames(rate, 1.0 / f64::from(rate));
            rig.resize(rate as f32 * 5.0, 900.0);
        }
        rig.frame().clone()
    });
    assert_eq!(ends[0].tick, 240);
    assert!(ends[0] == ends[1] && ends[0] == ends[2]);
}

#[test]
fn no_time_passes_in_a_pause_and_a_stall_is_followed_by_no_burst() {
    let mut rig = Rig::scenario("");
    rig.wait(1.0);
    rig.keys(&[KeyCode::KeyP]);
    let (before, shown) = (
        rig.frame().clone(),
        rig.app.world().resource::<ShownFrame>().seconds(),
    );
    rig.wait(5.0);
    assert_eq!(
        (
            rig.screen(),
            rig.frame(),
            rig.app.world().resource::<ShownFrame>().seconds()
        ),
        (Screen::Pause, &before, shown)
    );
    rig.keys(&[KeyCode::KeyP]);
    rig.frames(1, 5.0);
    assert!((1..=7).contains(&(rig.frame().tick - before.tick)));
}

#[test]
fn losing_focus_with_thrust_held_pauses_and_lets_go() {
    let mut rig = Rig::scenario(SHIP);
    rig.key(KeyCode::ArrowUp, None, ButtonState::Pressed);
    for focused in [false, true, false] {
        assert_eq!(rig.screen(), Screen::Playing);
        rig.app.world_mut().write_message(WindowFocused {
            window: Entity::PLACEHOLDER,
            focused,
        });
        rig.wait(0.3);
    }
    assert_eq!(
        (rig.screen(), rig.frame().ship(0).unwrap().thrust),
        (Screen::Pause, 1.0)
    );
    rig.keys(&[KeyCode::Enter]);
    rig.wait(0.2);
    assert_eq!(
        (rig.screen(), rig.frame().ship(0).unwrap().thrust),
        (Screen::Playing, 0.0)
    );
}

#[test]
fn a_gamepad_turns_and_thrusts_by_degrees_and_unplugging_it_pauses_and_lets_go() {
    let mut rig = Rig::scenario(SHIP);
    rig.stick(GamepadAxis::LeftStickX, -0.6);
    rig.button(GamepadButton::RightTrigger2, 0.5);
    rig.button(GamepadButton::South, 1.0);
    rig.wait(0.5);
    let ship = rig.frame().ship(0).unwrap();
    assert!(
        (0.3..0.6).contains(&ship.thrust)
            && (40.0..80.0).contains(&ship.heading.unwrap().to_degrees()),
        "{ship:?}"
    );
    assert_eq!(shots(&rig), 1);

    rig.app
        .world_mut()
        .write_message(GamepadConnectionEvent::new(
            rig.gamepad,
            GamepadConnection::Disconnected,
        ));
    rig.wait(0.3);
    assert_eq!(rig.screen(), Screen::Pause);
    let heading = rig.frame().ship(0).unwrap().heading;
    rig.keys(&[KeyCode::Enter]);
    rig.wait(0.2);
    assert_eq!(
        rig.frame().ship(0).map(|ship| (ship.thrust, ship.heading)),
        Some((0.0, heading))
    );
}

#[test]
fn a_french_keyboard_has_the_same_keys_under_its_own_letters() {
    let mut rig = Rig::scenario(&format!("mode = 'hunter'\n{SHIP}"));
    rig.shows("Q decoy");
    rig.key(KeyCode::KeyW, Some('z'), ButtonState::Pressed);
    rig.key(KeyCode::KeyQ, Some('a'), ButtonState::Pressed);
    rig.wait(0.2);
    assert_eq!(
        (
            rig.frame().ship(0).unwrap().thrust,
            rig.frame().players[0].status.decoys
        ),
        (1.0, 2)
    );
    rig.shows("A decoy");
}

#[test]
fn the_ranges_keys_choose_an_aimer_and_slow_freeze_and_step_time() {
    let mut rig = Rig::scenario(&format!("mode = 'range'\n{SHIP}"));
    let mut ticks_after = |keys: &[KeyCode]| {
        let before = rig.frame().tick;
        rig.keys(keys);
        rig.frames(8, 0.1001);
        rig.frame().tick - before
    };
    use KeyCode::*;
    assert_eq!(
        [&[KeyT][..], &[KeyF], &[KeyB, KeyB], &[Digit8, KeyV]].map(&mut ticks_after),
        [12, 0, 2, 1]
    );
    rig.shows("deadeye: 0 of 0 hit");
    rig.shows("arcade and 6 more");
}

#[test]
fn the_engine_is_heard_while_it_burns_and_not_while_the_picture_stands_still() {
    let mut rig = Rig::scenario(&format!("mode = 'range'\n{SHIP}"));
    rig.key(KeyCode::ArrowUp, None, ButtonState::Pressed);
    let heard = [&[][..], &[KeyCode::KeyF]].map(|keys| {
        rig.keys(keys);
        rig.wait(0.5);
        let mixer = rig.app.world().resource::<deflection_sound::SharedMixer>();
        let mut samples = [0.0; 1000];
        (0..200).for_each(|_| mixer.fill(&mut samples, 44_100));
        samples.iter().any(|sample| *sample != 0.0)
    });
    assert_eq!(heard, [true, false]);
}
