//! Takes input from the queue, and gives each key or button to the widget that it is meant for.

use deflection_input::{InputEvent, InputQueue, PointerEvent};
use deflection_store::Settings;

use crate::{
    Focus,
    layout::Layout,
    leftovers::Leftovers,
    page::{Act, WidgetId},
    pointer::Pointer,
    prelude::*,
    shortcuts,
};

/// How far up and down scroll a page that has no row to focus, in the canvas's units.
const SCROLL_STEP: f32 = 60.0;

/// This frame's input.
#[derive(Resource, Default)]
pub struct UiInput {
    /// The presses that no widget took.
    pub presses: Vec<Press>,
    /// Whether the page takes every key as itself, so that none is a command.
    pub is_typing: bool,
    /// Whether the last press came only from something being held.
    pub(super) is_repeat: bool,
    pub(super) acted: Option<(WidgetId, Act)>,
}

/// The player moved through a menu or pressed something in it.
#[derive(Message)]
pub struct MenuUsed;

pub(super) fn take_input(
    mut queue: ResMut<InputQueue>,
    layout: Res<Layout>,
    settings: Res<Settings>,
    device: Res<Device>,
    mut input: ResMut<UiInput>,
    mut focus: ResMut<Focus>,
    mut pointer: ResMut<Pointer>,
    mut used: MessageWriter<MenuUsed>,
    mut leftovers: ResMut<Leftovers>,
    time: Res<Time>,
    real_time: Res<Time<Real>>,
) {
    *input = UiInput {
        is_typing: layout.keys == KeyMode::Typing,
        ..default()
    };
    let is_game = layout.keys == KeyMode::Game;
    let (now, real_now) = (time.elapsed_secs(), real_time.elapsed_secs());
    if layout.is_on_screen {
        leftovers.begin_frame(is_game, now, real_now);
    }
    while layout.is_on_screen
        && let Some(event) = queue.pop_front()
    {
        // What follows a press or a click may be meant for the screen that it leads to.
        let (is_last, is_heard) = match event {
            InputEvent::Press(press)
                if leftovers.takes(&press, &settings.bindings, is_game, now) =>
            {
                continue;
            }
            InputEvent::Pointer(PointerEvent::Down(at))
                if leftovers.is_double_click(at, real_now)
                    || *device == Device::Touch && !is_game && leftovers.is_sudden(now) =>
            {
                continue;
            }
            InputEvent::Press(press) => {
                route_press(press, &layout, &settings.bindings, &mut focus, &mut input);
                (!is_game || input.acted.is_some(), press.nav.is_some())
            }
            InputEvent::Pointer(event) => {
                let acted = pointer.handle(event, &layout, &mut focus);
                input.acted = acted.or(input.acted);
                let is_click = acted.is_some() && matches!(event, PointerEvent::Up(_));
                if is_click && let PointerEvent::Up(at) = event {
                    leftovers.clicked(at);
                }
                (is_click, is_click)
            }
        };
        if is_heard && !is_game {
            used.write(MenuUsed);
        }
        if is_last && (is_heard || input.acted.is_some()) {
            leftovers.stop_flying();
        }
        if is_last {
            break;
        }
    }
}

/// Offers a press to the shortcuts, then to the row in focus, and then to the screen.
fn route_press(
    press: Press,
    layout: &Layout,
    bindings: &Bindings,
    focus: &mut Focus,
    input: &mut UiInput,
) {
    let shortcut = shortcuts::worked_by(&press, layout, bindings).map(|at| &layout.rows[at]);
    input.is_repeat = press.is_repeat;
    match (layout.keys, shortcut.and_then(|row| row.id), press.nav) {
        (KeyMode::Menu | KeyMode::Game, Some(id), _) => input.acted = Some((id, Act::Press(0))),
        (KeyMode::Menu, None, Some(Nav::Up)) => move_focus(-1, layout, focus),
        (KeyMode::Menu, None, Some(Nav::Down)) => move_focus(1, layout, focus),
        (KeyMode::Menu, None, Some(nav)) if work_focused_row(nav, layout, focus, input) => {}
        _ => input.presses.push(press),
    }
}

/// Moves down by one row or up by one, going round. With no row to focus, it scrolls.
fn move_focus(by: isize, layout: &Layout, focus: &mut Focus) {
    focus.is_by_pointer = false;
    match layout.focusable().count() {
        0 => focus.scroll += SCROLL_STEP * by as f32,
        count => focus.row = (focus.row as isize + by).rem_euclid(count as isize) as usize,
    }
}

/// Says whether the row in focus had a use for the press.
fn work_focused_row(nav: Nav, layout: &Layout, focus: &mut Focus, input: &mut UiInput) -> bool {
    let Some(row) = layout.focused(focus) else {
        return false;
    };
    let by = if nav == Nav::Left { -1 } else { 1 };
    let act = match (nav, &row.widget) {
        (Nav::Confirm, _) => Some(Act::Press(focus.column)),
        (Nav::Left | Nav::Right, Widget::Value { .. }) => Some(Act::Step(by)),
        (Nav::Left | Nav::Right, Widget::Cells(row)) => {
            let last = row.cells.len().saturating_sub(1);
            focus.column = focus.column.saturating_add_signed(by.into()).min(last);
            None
        }
        _ => return false,
    };
    focus.is_by_pointer = false;
    input.acted = row.id.zip(act);
    true
}
