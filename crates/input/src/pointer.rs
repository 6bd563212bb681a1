//! The mouse and the newest finger that is not flying the ship, as one pointer.

use bevy::{
    input::{mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};
use deflection_canvas::Canvas;
use deflection_platform::Phase;

use deflection_store::{Settings, Steering};

use crate::{
    Device, InputEvent, InputQueue, MouseAim, NamesClicks, Party, PointerEvent, TouchControls,
    pointing::MOUSE_BUTTONS,
};

/// How far one notch of a wheel scrolls, in the canvas's units.
const NOTCH: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    let name_clicks =
        |aim: Res<MouseAim>, mut names: ResMut<NamesClicks>| names.0 = aim.cursor.is_some();
    app.init_resource::<NamesClicks>()
        .add_systems(Update, (read, name_clicks).chain().in_set(Phase::Input));
}

/// Reads `WindowEvent`s, since only they keep moves and clicks in the order that they came in.
fn read(
    mut events: MessageReader<WindowEvent>,
    canvas: Res<Canvas>,
    mut queue: ResMut<InputQueue>,
    mut device: ResMut<Device>,
    mut thumbs: ResMut<TouchControls>,
    mut aim: ResMut<MouseAim>,
    settings: Res<Settings>,
    party: Res<Party>,
    mut cursor: Local<Option<Vec2>>,
    mut finger: Local<Option<u64>>,
) {
    thumbs.begin_frame(*device == Device::Touch);
    thumbs.is_pointing = settings.steering.points(true);
    let mouse_flies = settings.steering == Steering::Point && party.members().is_empty();
    aim.cursor
        .take_if(|_| !mouse_flies || matches!(*device, Device::Touch | Device::Gamepad));
    for event in events.read() {
        if let WindowEvent::MouseButtonInput(click) = event
            && let Some((_, action)) = MOUSE_BUTTONS.iter().find(|own| own.0 == click.button)
        {
            aim.clicked[*action as usize] |= mouse_flies && click.state.is_pressed();
        }
        if let WindowEvent::TouchInput(touch) = event
            && thumbs.follow(touch.id, touch.phase, canvas.point_at(touch.position))
        {
            continue;
        }
        let (event, used) = match event {
            WindowEvent::CursorMoved(moved) => {
                *cursor = Some(moved.position);
                // A window that opens under a resting mouse is told where that is, too.
                if moved.delta.is_none_or(|delta| delta == Vec2::ZERO) {
                    continue;
                }
                let at = canvas.point_at(moved.position);
                aim.cursor = mouse_flies.then_some(at);
                (PointerEvent::Moved(at), Device::Mouse)
            }
            WindowEvent::CursorLeft(_) => (PointerEvent::Gone, *device),
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                let Some(at) = cursor.map(|pixels| canvas.point_at(pixels)) else {
                    continue;
                };
                if click.state.is_pressed() {
                    (PointerEvent::Down(at), Device::Mouse)
                } else {
                    (PointerEvent::Up(at), Device::Mouse)
                }
            }
            WindowEvent::MouseWheel(wheel) => {
                let unit = match wheel.unit {
                    MouseScrollUnit::Line => NOTCH,
                    MouseScrollUnit::Pixel => canvas.scale.recip(),
                };
                (PointerEvent::Scrolled(-wheel.y * unit), Device::Mouse)
            }
            WindowEvent::TouchInput(touch)
                if touch.phase == TouchPhase::Started || *finger == Some(touch.id) =>
            {
                let at = canvas.point_at(touch.position);
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                *finger = is_down.then_some(touch.id);
                // Rows grow for touch, so the device changes only once the finger has lifted.
                match touch.phase {
                    TouchPhase::Started => (PointerEvent::Down(at), *device),
                    TouchPhase::Moved => (PointerEvent::Moved(at), *device),
                    TouchPhase::Ended => (PointerEvent::Up(at), Device::Touch),
                    TouchPhase::Canceled => (PointerEvent::Gone, Device::Touch),
                }
            }
            _ => continue,
        };
        device.set_if_neq(used);
        queue.push_back(InputEvent::Pointer(event));
    }
}
