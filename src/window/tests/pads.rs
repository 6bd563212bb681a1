//! Several gamepads, and the odd ways in which real ones report.

use GamepadAxis::*;
use GamepadButton::{DPadDown, DPadRight, East, RightTrigger2, South};
use bevy::window::WindowFocused;
use deflection_input::{Device, Nav};

use super::{player::Player, *};

pub(super) const SHIP: &str =
    "ship = { position = [600, 400], heading = 0 }\nrules.ship.gun.limit = 99";

impl Rig {
    /// Plugs in a pad whose left stick first reports this value, and makes it the one in hand.
    pub(super) fn plug_in(&mut self, stick: f32) -> Entity {
        self.gamepad = self.app.world_mut().spawn_empty().id();
        self.plug_in_again(self.gamepad);
        self.stick(LeftStickX, stick);
        self.stick(LeftStickY, stick);
        self.gamepad
    }

    /// Plugs in a pad that the system knows, and makes it the one in hand.
    pub(super) fn plug_in_again(&mut self, pad: Entity) -> Entity {
        self.gamepad = pad;
        self.connection(GamepadConnection::Connected {
            name: "pad".into(),
            vendor_id: None,
            product_id: None,
        });
        pad
    }

    pub(super) fn connection(&mut self, connection: GamepadConnection) {
        let change = GamepadConnectionEvent::new(self.gamepad, connection);
        self.app.world_mut().write_message(change);
    }

    pub(super) fn push(&mut self, button: GamepadButton) {
        self.button(button, 1.0);
        self.button(button, 0.0);
    }

    /// Takes an axis through these values, a frame for each.
    pub(super) fn sweep(&mut self, axis: GamepadAxis, values: &[f32]) {
        for value in values {
            self.stick(axis, *value);
            self.frames(1, 0.02);
        }
    }

    fn focus(&mut self, focused: bool) {
        let window = Entity::PLACEHOLDER;
        let change = WindowFocused { window, focused };
        self.app.world_mut().write_message(change);
        self.frames(3, 0.0);
    }

    pub(super) fn shots(&self) -> usize {
        let bodies = self.frame().bodies.iter();
        bodies.filter(|body| body.kind == Kind::MISSILE).count()
    }

    /// The way that the ship turns in the next moment, with 1 for left, and its thrust.
    pub(super) fn flight(&mut self) -> (i8, f32) {
        let heading = |rig: &Self| Vec2::from_angle(rig.frame().ship(0).unwrap().heading.unwrap());
        self.frames(2, 0.02);
        let before = heading(self);
        self.frames(2, 0.02);
        let turn = before.perp_dot(heading(self));
        let way = i8::from(turn > 1e-4) - i8::from(turn < -1e-4);
        (way, self.frame().ship(0).unwrap().thrust)
    }
}

fn at_games() -> Player {
    at_title().at_games()
}

fn at_title() -> Player {
    Player::new(Device::Gamepad, 1280.0, 720.0)
}

#[test]
fn of_two_pads_only_the_one_that_was_pressed_flies_fires_or_pauses() {
    for own in [0, 1] {
        let mut rig = Rig::scenario(SHIP);
        let pads = [rig.gamepad, rig.plug_in(0.0)];
        rig.gamepad = pads[own];
        rig.push(South);
        rig.wait(2.0);
        let shots = rig.shots();

        rig.gamepad = pads[1 - own];
        rig.push(South);
        rig.button(RightTrigger2, 1.0);
        rig.stick(LeftStickX, 1.0);
        assert_eq!((rig.flight(), rig.shots()), ((0, 0.0), shots));

        rig.gamepad = pads[own];
        rig.push(South);
        rig.button(RightTrigger2, 1.0);
        rig.stick(LeftStickX, -1.0);
        assert_eq!((rig.flight(), rig.shots()), ((1, 1.0), shots + 1));

        for (pad, screen) in [(1 - own, Screen::Playing), (own, Screen::Pause)] {
            rig.gamepad = pads[pad];
            rig.connection(GamepadConnection::Disconnected);
            rig.wait(0.3);
            assert_eq!(rig.screen(), screen);
        }
    }
}

#[test]
fn a_pad_that_is_seen_twice_presses_once_and_in_a_menu_another_can_take_over() {
    let mut player = at_games();
    player.rig.wait(2.0);
    let twins = [player.rig.gamepad, player.rig.plug_in(0.0)];
    for (order, frames_apart, row) in [([0, 1], 0, "Hunter"), ([1, 0], 1, "Orbit")] {
        for twin in order {
            player.rig.gamepad = twins[twin];
            player.rig.push(DPadDown);
            player.rig.frames(frames_apart, 0.02);
        }
        player.rig.wait(2.0);
        assert!(player.is_on(row), "{row}");
    }
    player.rig.plug_in(0.0);
    player.go(&[Nav::Confirm]);
    player.rig.stick(LeftStickX, 1.0);
    assert_eq!(player.rig.flight().0, -1);
}

#[test]
fn a_stuck_axis_neither_scrolls_nor_steers_even_on_the_players_own_pad() {
    for stuck in [-1.0, 0.7, 1.0] {
        let mut player = at_games();
        player.rig.plug_in(stuck);
        player.rig.stick(RightZ, stuck);
        player.rig.sweep(LeftStickY, &[stuck * 0.97, stuck]);
        player.rig.wait(1.0);
        assert!(player.is_on("Classic"));
        player.go(&[Nav::Confirm]);
        assert_eq!(player.rig.flight(), (0, 0.0));

        // It was only a stick that was held while the pad was plugged in.
        player.rig.stick(LeftStickX, 0.0);
        player.rig.wait(0.3);
        player.rig.stick(LeftStickX, -1.0);
        assert_eq!(player.rig.flight().0, 1);
    }
}

#[test]
fn a_wider_dead_zone_is_saved_and_stops_a_worn_stick_from_steering() {
    let mut player = at_title();
    let drift = |rig: &mut Rig| {
        rig.push(East);
        rig.stick(LeftStickX, 0.22);
        rig.flight().0
    };
    assert_eq!(drift(&mut Rig::scenario(SHIP)), -1);
    player.choose("Settings", Screen::Settings);
    player.step("Dead zone", Nav::Right);
    let classic = GameKind::Solo(deflection_game::Mode::Classic);
    let mut rig = player.reopen(Opening::Game(classic)).rig;
    assert_eq!((rig.settings().dead_zone, drift(&mut rig)), (25, 0));
}

#[test]
fn pads_do_nothing_while_the_window_has_no_focus() {
    let mut rig = Rig::scenario(SHIP);
    rig.push(South);
    rig.wait(0.1);
    // A window that never had the focus plays on.
    rig.focus(false);
    rig.push(South);
    rig.button(RightTrigger2, 1.0);
    rig.stick(LeftStickX, 1.0);
    assert_eq!((rig.flight(), rig.shots()), ((0, 0.0), 1));

    rig.focus(true);
    assert_eq!((rig.flight(), rig.shots()), ((-1, 1.0), 1));
    for (focused, screen) in [(false, Screen::Pause), (true, Screen::Playing)] {
        rig.focus(focused);
        // A button that was in use for play is ignored for a moment after it stops.
        rig.wait(2.0);
        rig.push(South);
        rig.wait(0.3);
        assert_eq!(rig.screen(), screen);
    }
}

#[test]
fn a_trigger_that_is_an_axis_thrusts_wherever_it_rests() {
    let from_the_end: (&[f32], _) = (&[-0.96, -0.4, 0.4, 1.0], -1.0);
    for (pull, rest) in [
        from_the_end,
        (&[0.04, 0.5, 1.0], 0.0),
        (&[1.0, -1.0, 1.0], -1.0),
    ] {
        let mut rig = Rig::scenario(SHIP);
        rig.sweep(RightZ, pull);
        assert_eq!(rig.flight(), (0, 1.0), "{pull:?}");
        rig.stick(RightZ, rest.lerp(1.0, 0.6));
        assert!((0.4..0.7).contains(&rig.flight().1), "{pull:?}");
        rig.stick(RightZ, rest);
        assert_eq!(rig.flight(), (0, 0.0), "{pull:?}");
    }
}

#[test]
fn a_stick_that_trembles_or_a_diagonal_is_one_step() {
    let trembling = [[0.0, -0.62], [0.0, -0.57]];
    let diagonal = [[0.69, -0.72], [0.72, -0.69]];
    let into_a_square_corner = [[0.97, -1.0], [1.0, -0.97]];
    for wavering in [trembling, diagonal, into_a_square_corner] {
        let mut player = at_title();
        for [x, y] in wavering.repeat(30) {
            player.rig.stick(LeftStickX, x);
            player.rig.sweep(LeftStickY, &[y]);
        }
        assert!(player.is_on("Arcade"), "{wavering:?}");
    }

    let mut player = at_title();
    player.choose("Settings", Screen::Settings);
    player.rig.button(DPadDown, 1.0);
    player.rig.button(DPadRight, 1.0);
    player.settle();
    assert!(player.is_on("Auto-fire") && !player.rig.settings().auto_fire);
}

#[test]
fn right_held_on_a_switch_toggles_it_once_and_held_on_a_slider_goes_on() {
    let holds: [fn(&mut Rig, bool); 3] = [
        |rig, _| rig.stick(LeftStickX, 1.0),
        |rig, _| rig.button(DPadRight, 1.0),
        |rig, repeat| {
            rig.app.world_mut().write_message(KeyboardInput {
                key_code: KeyCode::ArrowRight,
                logical_key: Key::ArrowRight,
                state: ButtonState::Pressed,
                text: None,
                repeat,
                window: Entity::PLACEHOLDER,
            });
        },
    ];
    for hold in holds {
        for rows_down in [1, 2] {
            let mut player = at_title();
            player.choose("Settings", Screen::Settings);
            player.go(&[Nav::Down].repeat(rows_down));
            for frame in 0..12 {
                hold(&mut player.rig, frame > 0);
                player.rig.frames(1, 0.11);
                assert!(frame < 2 || player.rig.settings().auto_fire == (rows_down == 1));
            }
            assert_eq!(player.rig.settings().dead_zone, [15, 55][rows_down - 1]);
        }
    }
}
