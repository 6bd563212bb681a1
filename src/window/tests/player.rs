//! Works the menus with one device, and checks that each page fits the window.

use super::*;
use crate::{
    draw::{can_write, palette},
    input::Nav::{self, *},
};

/// A player with one device only.
pub(super) struct Player {
    pub rig: Rig,
    on_gamepad: bool,
}

impl Player {
    pub fn each() -> [Self; 2] {
        [false, true].map(|on_gamepad| {
            let mut rig = Rig::title();
            if on_gamepad {
                rig.resize(720.0, 1280.0);
            }
            Self { rig, on_gamepad }
        })
    }

    pub fn press(&mut self, key: KeyCode, button: GamepadButton) {
        if self.on_gamepad {
            self.rig.button(button, 1.0);
            self.rig.button(button, 0.0);
            self.rig.frames(3, 0.0);
        } else {
            self.rig.keys(&[key]);
        }
        let page = Rect::from_center_half_size(Vec2::ZERO, self.rig.canvas().half);
        for (words, area) in &self.rig.canvas().words {
            assert!(
                page.contains(area.min) && page.contains(area.max) && words.chars().all(can_write),
                "{words:?}"
            );
        }
    }

    pub fn go(&mut self, navs: &[Nav]) {
        use {GamepadButton as Pad, KeyCode::*};
        for nav in navs {
            let (key, button) = match nav {
                Up => (ArrowUp, Pad::DPadUp),
                Down => (ArrowDown, Pad::DPadDown),
                Left => (ArrowLeft, Pad::DPadLeft),
                Right => (ArrowRight, Pad::DPadRight),
                Confirm => (Enter, Pad::South),
                Back => (Escape, Pad::East),
            };
            self.press(key, button);
        }
    }

    pub fn pause(&mut self) {
        self.press(KeyCode::Escape, GamepadButton::Start);
    }

    /// Moves down the menu until the cursor is on the row with these words.
    #[track_caller]
    pub fn find(&mut self, words: &str) {
        let is_on_it = |rig: &Rig| {
            let chosen = rig
                .canvas()
                .lines
                .iter()
                .filter(|line| line.pen == palette::CHOSEN);
            let rows = rig
                .canvas()
                .words
                .iter()
                .filter(|(text, _)| text.contains(&words.to_uppercase()));
            rows.map(|(_, area)| area.inflate(1.0))
                .any(|area| chosen.clone().any(|line| area.contains(line.ends[0])))
        };
        self.go(&[Up]);
        assert!(
            (0..20).any(|_| (self.go(&[Down]), is_on_it(&self.rig)).1),
            "no {words:?} in {}",
            self.rig.text()
        );
    }

    #[track_caller]
    pub fn choose(&mut self, words: &str, leads_to: Screen) {
        self.find(words);
        self.go(&[Confirm]);
        assert_eq!(self.rig.screen(), leads_to);
    }

    /// Flies at full thrust until the ships run out or the turn passes.
    pub fn crash(&mut self, until: Screen) {
        self.thrust(true);
        self.press(KeyCode::ArrowLeft, GamepadButton::DPadLeft);
        self.rig.wait_for(until);
        self.thrust(false);
        self.rig.wait(1.0);
    }

    pub fn thrust(&mut self, is_on: bool) {
        match self.on_gamepad {
            true => self.rig.button(GamepadButton::RightTrigger2, is_on.into()),
            false => self.rig.key(
                KeyCode::ArrowUp,
                None,
                if is_on {
                    ButtonState::Pressed
                } else {
                    ButtonState::Released
                },
            ),
        }
    }
}
