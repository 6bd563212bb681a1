//! Steering by pointing, with the mouse, a stick and a thumb.

use std::f32::consts::TAU;

use bevy::input::gamepad::GamepadRumbleRequest;
use deflection_game::{Button, Mode};
use deflection_input::{Device, TouchControls};
use deflection_store::{Action, Steering};

use super::{player::Player, spectacle::set, *};

const TICK: f64 = 1.0 / 60.0;

impl Rig {
    fn point(&mut self, device: Device, way: Vec2) {
        match device {
            Device::Mouse => self.move_mouse(self.canvas().ships[0].center() + way * 200.0),
            Device::Gamepad => {
                // A stick passes through the middle on its way out.
                for way in [Vec2::splat(0.1), way] {
                    self.stick(GamepadAxis::LeftStickX, way.x);
                    self.stick(GamepadAxis::LeftStickY, way.y);
                }
            }
            _ => {
                let stick = self.app.world().resource::<TouchControls>().buttons()[0];
                self.finger(
                    1,
                    TouchPhase::Started,
                    stick.centre + way * 0.5 * stick.radius,
                );
            }
        }
    }

    fn degrees_from(&self, bearing: f32) -> f32 {
        let heading = self.frame().ship(0).unwrap().heading.unwrap();
        (f64::from(heading - bearing).to_degrees() + 180.0).rem_euclid(360.0) as f32 - 180.0
    }
}

#[test]
fn the_ship_turns_to_any_bearing_in_the_least_time_and_does_not_overshoot() {
    for device in [Device::Mouse, Device::Gamepad, Device::Touch] {
        for (turn_rate, frame) in [
            (230.0, TICK),
            (90.0, TICK),
            (600.0, TICK),
            (230.0, 3.0 * TICK),
        ] {
            let mut rig = Rig::scenario(&format!(
                "rules.ship.turn_rate = {turn_rate}\nship.position = [500, 300]"
            ));
            // Pointing is the default for a thumb.
            set(&mut rig, |settings| {
                settings.steering = if device == Device::Touch {
                    Steering::Auto
                } else {
                    Steering::Point
                }
            });
            rig.app.insert_resource(device);
            rig.frames(3, 0.0);
            for index in 1..=12 {
                let bearing = (index * index) as f32 * 0.618 % TAU;
                let (from, began) = (rig.degrees_from(bearing), rig.frame().tick);
                let least = (from.abs() / turn_rate * 60.0).ceil() as u64;
                rig.point(device, Vec2::from_angle(bearing));
                while rig.frame().tick < began + least + 20 {
                    rig.frames(1, frame);
                    let off = rig.degrees_from(bearing);
                    assert!(off * from.signum() > -0.5, "{device:?} overshot by {off}");
                    assert!(
                        off.abs() < 0.5 || rig.frame().tick < began + least + 2,
                        "{device:?} is {off} short"
                    );
                }
            }
        }
    }
}

#[test]
fn a_game_that_is_flown_with_the_mouse_has_a_replay_that_verifies() {
    let mut player = Player::on_keyboard().reopen(Opening::Game(GameKind::Solo(Mode::Classic)));
    let rig = &mut player.rig;
    set(rig, |settings| settings.steering = Steering::Point);
    let mut seen = Vec::new();
    for step in 0..240_u16 {
        rig.move_mouse(Vec2::from_angle(f32::from(step) / 30.0) * 300.0);
        for (button, at) in [(MouseButton::Left, 200), (MouseButton::Right, 210)] {
            let state = if step == at {
                ButtonState::Pressed
            } else {
                ButtonState::Released
            };
            let click = MouseButtonInput {
                window: Entity::PLACEHOLDER,
                button,
                state,
            };
            rig.app.world_mut().write_message(click);
            rig.window_event(click);
        }
        rig.frames(1, TICK);
        seen.push(rig.game().games[0].game().inputs().player(0));
    }
    assert!(
        seen.iter()
            .any(|controls| (1..127).contains(&controls.turn.abs()))
    );
    for button in [Button::Fire, Button::Thrust] {
        assert!(
            seen.iter().any(|controls| button.is_in(controls.buttons)),
            "{button:?}"
        );
    }
    player.pause();
    player.choose("Main menu", Screen::Title);
    let mut store = Store::new(Some(player.rig.saves.path().into()));
    let name = store.replay_names().remove(0);
    let replay = store
        .load_replay(&name, deflection_game::replay::Replay::read)
        .unwrap();
    assert_eq!(replay.rerun(&replay.setup(&name).unwrap()).difference, None);
}

#[test]
fn the_mouse_steers_only_when_asked_and_gives_way_to_a_turning_key_until_it_moves_again() {
    let mut rig = Rig::scenario("ship = { position = [683, 384], heading = 0 }");
    let turn = |rig: &mut Rig| {
        rig.frames(3, TICK);
        rig.game().games[0].game().inputs().player(0).turn
    };
    rig.move_mouse(Vec2::Y * 200.0);
    assert_eq!(turn(&mut rig), 0);
    set(&mut rig, |settings| settings.steering = Steering::Point);
    rig.move_mouse(Vec2::Y * 201.0);
    assert_eq!(turn(&mut rig), 127);
    rig.key(KeyCode::ArrowRight, None, ButtonState::Pressed);
    assert_eq!(turn(&mut rig), -127);
    rig.key(KeyCode::ArrowRight, None, ButtonState::Released);
    assert_eq!(turn(&mut rig), 0);
    rig.move_mouse(Vec2::Y * 200.0);
    assert_eq!(turn(&mut rig), 127);
}

#[test]
fn a_thumb_thrusts_only_at_the_rim_of_its_stick() {
    let mut rig = Rig::scenario("ship.position = [683, 384]");
    rig.app.insert_resource(Device::Touch);
    rig.frames(3, 0.0);
    let stick = rig.app.world().resource::<TouchControls>().buttons()[0];
    assert_eq!(stick.action, Action::Thrust);
    for (share, thrusts) in [(0.5, false), (0.9, true)] {
        rig.finger(
            1,
            TouchPhase::Started,
            stick.centre - Vec2::Y * share * stick.radius,
        );
        rig.frames(3, TICK);
        assert_eq!(rig.frame().ship(0).unwrap().thrust > 0.0, thrusts);
    }
}

#[test]
fn the_lesson_offers_the_mouse_and_that_is_remembered() {
    let mut player = Player::on_keyboard().reopen(Opening::Game(GameKind::Lesson));
    player.rig.shows("Steer with the mouse");
    player.rig.keys(&[KeyCode::KeyM]);
    player.rig.shows("Point the mouse");
    assert_eq!(
        player.reopen(Opening::Title).rig.settings().steering,
        Steering::Point
    );
}

#[test]
fn a_pad_rumbles_when_its_ship_is_hit_unless_that_is_off() {
    for is_on in [true, false] {
        let mut rig = Rig::scenario(
            "rules.ship.hull = 3\nship.position = [600, 300]\nasteroid = [{ position = [700, 300], velocity = [-100, 0] }]",
        );
        set(&mut rig, |settings| settings.rumble = is_on);
        rig.button(GamepadButton::DPadUp, 1.0);
        let mut rumbled = Vec::new();
        for _ in 0..60 {
            rig.frames(1, TICK);
            let mut requests = rig
                .app
                .world_mut()
                .resource_mut::<Messages<GamepadRumbleRequest>>();
            rumbled.extend(requests.drain().map(|request| request.gamepad()));
        }
        assert_eq!(rumbled, Vec::from_iter(is_on.then_some(rig.gamepad)));
    }
}
