//! Moving the things in the scene: by dragging them, or with keys or a stick.

use deflection_input::PointerEvent;
use deflection_ui::KeyMode;

use super::{Bench, Tab};
use crate::prelude::*;

/// The arrow of a ship at rest is this long on the canvas. It grows by the flight of so many seconds.
const STUB: f32 = 40.0;
const ARROW: f32 = 0.5;
/// A press takes the nearest handle within this many of the canvas's units.
const REACH: f32 = 40.0;
/// How far a key moves a handle, in the arena's units.
const NUDGE: f32 = 8.0;
pub(super) const MOVE: Shortcut = Shortcut::Either(KeyCode::Tab, GamepadButton::North);

/// Something that can be moved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Handle {
    Aim,
    Ship,
    Velocity,
    Gun,
    Planet,
    Torpedo,
}

/// The handle that is being moved.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    /// The pointer holds it, at this offset in the arena's units.
    Pointer(Handle, Vec2),
    Keys(Handle),
}

impl Grip {
    pub fn handle(self) -> Handle {
        let (Self::Pointer(handle, _) | Self::Keys(handle)) = self;
        handle
    }
}

impl Bench {
    /// The canvas's units for one of the arena's.
    fn scale(&self) -> f32 {
        (self.stage.width() / self.scene.torus().size().x).max(0.01)
    }

    /// The way that the ship goes or, at rest, last went.
    pub(super) fn course(&self) -> Vec2 {
        self.scene
            .velocity
            .try_normalize()
            .unwrap_or(self.last_course)
    }

    /// Each handle that there is, and its place in the arena.
    pub(super) fn handles(&self) -> Vec<(Handle, Vec2)> {
        let scene = &self.scene;
        let tip = scene.ship + scene.velocity * ARROW + self.course() * STUB / self.scale();
        let all = [
            (Handle::Aim, self.aim.filter(|_| self.tab == Tab::Aim)),
            (Handle::Ship, Some(scene.ship)),
            (Handle::Velocity, Some(tip)),
            (Handle::Gun, Some(scene.gun)),
            (Handle::Planet, scene.planet.map(|planet| planet.at)),
            (Handle::Torpedo, scene.torpedo.map(|(at, _)| at)),
        ];
        all.into_iter()
            .filter_map(|(handle, at)| Some((handle, at?)))
            .collect()
    }

    fn put(&mut self, handle: Handle, at: Vec2) {
        let (stub, torus, scene) = (STUB / self.scale(), self.scene.torus(), &mut self.scene);
        let place = torus.wrap(at.round());
        match handle {
            Handle::Aim => self.aim = Some(place),
            Handle::Ship => scene.ship = place,
            Handle::Velocity => {
                let (way, length) = torus.delta(scene.ship, at).normalize_and_length();
                scene.velocity =
                    (way * ((length - stub) / ARROW).clamp(0.0, scene.top_speed())).round();
                self.last_course = way;
            }
            Handle::Gun => scene.gun = place,
            Handle::Planet => scene.planet.iter_mut().for_each(|planet| planet.at = place),
            Handle::Torpedo => scene.torpedo = Some(scene.torpedo_at(place)),
        }
        self.has_moved = true;
        self.has_fired = false;
    }

    /// Follows the pointer. Where it takes no handle, it places the player's own aim.
    pub(super) fn drag(&mut self, event: PointerEvent) {
        let (torus, scale) = (self.scene.torus(), self.scale());
        let in_arena = |at: Vec2| torus.centre() + (at - self.stage.center()) / scale;
        match (event, self.grip) {
            (PointerEvent::Down(at), _) => {
                let (is_inside, at) = (self.stage.contains(at), in_arena(at));
                let offsets = self
                    .handles()
                    .into_iter()
                    .map(|(handle, place)| (handle, torus.delta(at, place)));
                let nearest = offsets.min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
                let is_aiming = self.tab == Tab::Aim && is_inside;
                // A good aim is often close to the ship's arrow.
                let reach = if is_aiming { REACH / 2.5 } else { REACH };
                let taken = nearest.filter(|(_, offset)| offset.length() * scale < reach);
                self.grip = taken.map(|(handle, offset)| Grip::Pointer(handle, offset));
                if taken.is_none() && is_aiming {
                    self.grip = Some(Grip::Pointer(Handle::Aim, Vec2::ZERO));
                    self.put(Handle::Aim, at);
                }
            }
            (
                PointerEvent::Moved(at) | PointerEvent::Up(at),
                Some(Grip::Pointer(handle, offset)),
            ) => self.put(handle, in_arena(at) + offset),
            _ => {}
        }
        self.grip
            .take_if(|_| matches!(event, PointerEvent::Up(_) | PointerEvent::Gone));
    }

    /// While keys hold a handle, they move it, take the next or let go. Says whether they hold one.
    pub(super) fn nudge(&mut self, ui: &mut Ui) -> bool {
        let Some(Grip::Keys(handle)) = self.grip else {
            return false;
        };
        ui.set_key_mode(KeyMode::Typing);
        let handles = self.handles();
        let index = handles.iter().position(|own| own.0 == handle).unwrap_or(0);
        let way = match ui.nav() {
            Some(Nav::Left) => Vec2::NEG_X,
            Some(Nav::Right) => Vec2::X,
            Some(Nav::Up) => Vec2::Y,
            Some(Nav::Down) => Vec2::NEG_Y,
            _ => Vec2::ZERO,
        };
        if way != Vec2::ZERO {
            self.put(handle, handles[index].1 + way * NUDGE);
        }
        ui.hint("← ↑ → ↓ move it");
        if ui.shortcut(MOVE, "Take the next") || ui.is_pressed(MOVE) {
            self.grip = Some(Grip::Keys(handles[(index + 1) % handles.len()].0));
        }
        if ui.shortcut(Shortcut::CONFIRM, "Let go")
            || matches!(ui.nav(), Some(Nav::Confirm | Nav::Back))
        {
            self.grip = None;
        }
        true
    }
}
