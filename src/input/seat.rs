//! Decides which gamepad is the player's, and lets only that one be heard.

use std::{collections::BTreeMap, time::Duration};

use bevy::{
    input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent, RawGamepadEvent},
    prelude::*,
    window::WindowFocused,
};

use super::{Device, InputEvent, InputQueue, Interrupted, Press, pad::Pad};
use crate::store::{Settings, Tilt};

/// Another pad can take a seat once the seat has been out of use for this long. That is far longer
/// than the gap between the two reports of a pad that the system shows twice.
const HANDOVER: Duration = Duration::from_secs(1);

/// A player's place at the controls. Its entity holds all that is that player's own.
#[derive(Component, Default)]
pub(super) struct Seat {
    pad: Option<Entity>,
    /// When its pad was last pressed, or its ship last flown.
    pub last_used: Duration,
}

impl Seat {
    /// Says whether this pad's press counts, which makes it the seat's pad.
    fn accepts(&mut self, pad: Entity, now: Duration) -> bool {
        let accepts = self.pad.is_none_or(|own| own == pad) || now >= self.last_used + HANDOVER;
        if accepts {
            (self.pad, self.last_used) = (Some(pad), now);
        }
        accepts
    }
}

/// Every pad that has reported anything.
#[derive(Resource, Default)]
pub(super) struct Pads {
    all: BTreeMap<Entity, Pad>,
    /// Unlike keys, pads are reported to a window that has no focus.
    is_unfocused: bool,
}

impl Pads {
    /// The pad that a seat is listening to.
    pub fn of(&self, seat: &Seat) -> Option<Entity> {
        seat.pad.filter(|_| !self.is_unfocused)
    }

    /// How far an axis of a seat's pad has been moved this way, from 0 to 1.
    pub fn amount(&self, seat: &Seat, tilt: Tilt) -> f32 {
        let pad = self.of(seat).and_then(|pad| self.all.get(&pad));
        pad.map_or(0.0, |pad| pad.axes.amount(tilt))
    }

    /// Whether an axis of a seat's pad is held like a button.
    pub fn is_pushed(&self, seat: &Seat, tilt: Tilt) -> bool {
        let pad = self.of(seat).and_then(|pad| self.all.get(&pad));
        pad.is_some_and(|pad| pad.is_pushed(tilt))
    }
}

/// The dead zone, from 0 to 1.
pub(super) fn dead_zone(settings: &Settings) -> f32 {
    settings.dead_zone.min(*Settings::DEAD_ZONES.end()) as f32 / 100.0
}

pub(super) fn read_pads(
    mut reports: MessageReader<RawGamepadEvent>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut focus: MessageReader<WindowFocused>,
    (time, settings): (Res<Time<Real>>, Res<Settings>),
    mut pads: ResMut<Pads>,
    mut seat: Single<&mut Seat>,
    mut queue: ResMut<InputQueue>,
    mut device: ResMut<Device>,
) {
    let (now, dead_zone) = (time.elapsed(), dead_zone(&settings));
    if let Some(change) = focus.read().last() {
        pads.is_unfocused = !change.focused;
    }

    let mut presses: Vec<(Entity, Press)> = Vec::new();
    for report in reports.read() {
        if let RawGamepadEvent::Axis(moved) = report {
            let pad = pads.all.entry(moved.gamepad).or_default();
            pad.axes.report(moved.axis, moved.value, now);
            presses.extend(pad.tilts(dead_zone).iter().map(|it| (moved.gamepad, *it)));
        }
    }
    for (entity, pad) in &mut pads.all {
        pad.axes.settle(now);
        presses.extend(pad.step(dead_zone, now).map(|press| (*entity, press)));
    }
    for change in buttons.read() {
        let pad = pads.all.entry(change.entity).or_default();
        let press = pad.button(change.button, change.state.is_pressed(), now);
        presses.extend(press.map(|press| (change.entity, press)));
    }
    if pads.is_unfocused {
        return;
    }

    // The seat's own pad goes first, so that its twin never takes the seat from it.
    presses.sort_by_key(|(pad, _)| seat.pad != Some(*pad));
    presses.retain(|(pad, _)| seat.accepts(*pad, now));
    for (_, press) in presses {
        queue.push_back(InputEvent::Press(press));
        device.set_if_neq(Device::Gamepad);
    }
    // Repeats must not pile up behind a slow frame.
    if queue.is_empty()
        && let Some(pad) = seat.pad.and_then(|pad| pads.all.get_mut(&pad))
    {
        queue.extend(pad.repeat(now).map(InputEvent::Press));
    }
}

/// Forgets a pad that is unplugged. Only the loss of the player's own interrupts the game.
pub(super) fn unplug(
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut pads: ResMut<Pads>,
    mut seat: Single<&mut Seat>,
    mut device: ResMut<Device>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    for change in connections.read().filter(|change| change.disconnected()) {
        pads.all.remove(&change.gamepad);
        if seat.pad.take_if(|pad| *pad == change.gamepad).is_some() {
            interruptions.write(Interrupted);
            if *device == Device::Gamepad {
                *device = Device::Keyboard;
            }
        }
    }
}
