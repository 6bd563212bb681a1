//! Decides which gamepads are heard: those of a [`Party`], or else only a lone player's own.

use std::{collections::BTreeMap, time::Duration};

use bevy::{
    input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent, RawGamepadEvent},
    prelude::*,
    window::WindowFocused,
};
use deflection_store::{Settings, Tilt};

use crate::{
    Controller, Device, InputEvent, InputQueue, Interrupted, Party, Press, pad::Pad, party::Heard,
};

/// Another pad can take a seat once the seat has been out of use for this long. That is far longer
/// than the gap between the two reports of a pad that the system shows twice.
const HANDOVER: Duration = Duration::from_secs(1);

/// A lone player's place at the controls.
#[derive(Resource, Default)]
pub(super) struct Seat {
    pub pad: Option<Entity>,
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
    /// Returns the pad, unless the window has lost the focus and so ignores all pads.
    pub fn heard(&self, pad: Option<Entity>) -> Option<Entity> {
        pad.filter(|_| !self.is_unfocused)
    }

    /// How far an axis of a pad has been moved this way, from 0 to 1.
    pub fn amount(&self, pad: Option<Entity>, tilt: Tilt) -> f32 {
        let pad = self.heard(pad).and_then(|pad| self.all.get(&pad));
        pad.map_or(0.0, |pad| pad.axes.amount(tilt))
    }

    /// Whether an axis of a pad rests at one of its ends, which leafwing cannot allow for.
    pub fn rests_at_an_end(&self, pad: Option<Entity>, axis: GamepadAxis) -> bool {
        let pad = pad.and_then(|pad| self.all.get(&pad));
        pad.is_some_and(|pad| pad.axes.rests_at_an_end(axis))
    }

    /// Whether an axis of a pad is held like a button.
    pub fn is_pushed(&self, pad: Option<Entity>, tilt: Tilt) -> bool {
        let pad = self.heard(pad).and_then(|pad| self.all.get(&pad));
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
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut pads: ResMut<Pads>,
    mut seat: ResMut<Seat>,
    mut party: ResMut<Party>,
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
            let tilts = pad.tilts(dead_zone).into_iter();
            presses.extend(tilts.map(|press| (moved.gamepad, press)));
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
    let is_member = |party: &Party, pad| party.player_with(Controller::Pad(pad)).is_some();
    presses.sort_by_key(|(pad, _)| (!is_member(&party, *pad), seat.pad != Some(*pad)));
    for (pad, mut press) in presses {
        match party.hear_pad(pad, &press, now) {
            Heard::From(player) => (press.player, seat.pad) = (Some(player), Some(pad)),
            Heard::Outside if seat.accepts(pad, now) => {}
            Heard::Outside | Heard::Spent => continue,
        }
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

/// Forgets a pad that is unplugged. Only the loss of a player's own interrupts the game.
pub(super) fn unplug(
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut pads: ResMut<Pads>,
    mut seat: ResMut<Seat>,
    mut party: ResMut<Party>,
    mut device: ResMut<Device>,
    mut interruptions: MessageWriter<Interrupted>,
) {
    for change in connections.read() {
        let is_members = party.set_plugged(change.gamepad, change.connected());
        if change.connected() {
            continue;
        }
        pads.all.remove(&change.gamepad);
        let is_seats = seat.pad.take_if(|pad| *pad == change.gamepad).is_some();
        if is_members || (is_seats && party.members().is_empty()) {
            interruptions.write(Interrupted);
            if *device == Device::Gamepad {
                *device = Device::Keyboard;
            }
        }
    }
}
