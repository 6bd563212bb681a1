//! The window rests when nothing changes or nobody is looking.

use bevy::{
    window::{WindowFocused, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};

use super::*;

/// A window with a camera and the focus.
fn watched(mut rig: Rig) -> Rig {
    rig.app.world_mut().spawn(Camera::default());
    focus(&mut rig, true);
    rig
}

fn focus(rig: &mut Rig, focused: bool) {
    let window = Entity::PLACEHOLDER;
    rig.app
        .world_mut()
        .write_message(WindowFocused { window, focused });
    rig.frames(1, 0.0);
}

/// The longest wait for a frame, if the window is resting. Its own events always end the wait.
fn rest(rig: &Rig) -> Option<Duration> {
    match rig.app.world().resource::<WinitSettings>().focused_mode {
        UpdateMode::Continuous => None,
        UpdateMode::Reactive {
            wait,
            react_to_window_events,
            ..
        } => {
            assert!(react_to_window_events && wait <= Duration::from_millis(500));
            Some(wait)
        }
    }
}

/// How many of the frames of the next three seconds are rendered.
fn rendered(rig: &mut Rig) -> usize {
    let is_rendered = |_: &u32| {
        rig.frames(1, 0.1);
        let world = rig.app.world_mut();
        world.query::<&Camera>().single(world).unwrap().is_active
    };
    (0..30).filter(is_rendered).count()
}

#[test]
fn a_paused_game_rests_and_a_press_is_drawn_in_the_frame_that_it_comes_in() {
    let mut rig = watched(Rig::scenario("ship = { position = [99, 99] }"));
    assert_eq!((rendered(&mut rig), rest(&rig)), (30, None));
    rig.keys(&[KeyCode::Escape]);
    rig.wait(1.0);
    assert!(rendered(&mut rig) <= 2);
    // A gamepad is plugged in, and has to be asked.
    assert!(rest(&rig).unwrap() < Duration::from_millis(40));

    rig.button(GamepadButton::DPadDown, 1.0);
    rig.button(GamepadButton::DPadDown, 0.0);
    rig.frames(1, 0.0);
    let world = rig.app.world_mut();
    assert!(world.query::<&Camera>().single(world).unwrap().is_active);
    assert_eq!(rest(&rig), None);
}

#[test]
fn the_demo_stands_still_while_the_window_is_unfocused_or_hidden() {
    fn hide(rig: &mut Rig, occluded: bool) {
        let window = Entity::PLACEHOLDER;
        rig.app
            .world_mut()
            .write_message(WindowOccluded { window, occluded });
    }
    let ways: [fn(&mut Rig, bool); 2] = [hide, |rig, is_away| focus(rig, !is_away)];
    for leave in ways {
        let mut rig = watched(Rig::title());
        assert_eq!(rendered(&mut rig), 30);
        leave(&mut rig, true);
        rig.wait(1.5);
        let tick = rig.frame().tick;
        assert!(rendered(&mut rig) <= 2 && rest(&rig).is_some());
        assert_eq!(rig.frame().tick, tick);
        leave(&mut rig, false);
        assert_eq!((rendered(&mut rig), rest(&rig)), (30, None));
        assert!(rig.frame().tick > tick);
    }
}
