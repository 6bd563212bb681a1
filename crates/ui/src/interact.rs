//! Takes input from the queue, and gives each key or button to the widget that it is meant for.

use deflection_input::{InputEvent, InputQueue, MouseAim, PointerEvent};
use deflection_store::{Action, Settings};

use crate::{
    Focus, Shortcut,
    layout::Layout,
    leftovers::Leftovers,
    page::{Act, WidgetId},
    pointer::Pointer,
    prelude::*,
    reading::{Reading, ReadingTime},
    shortcuts,
};

/// How far up and down scroll a page that has no row to focus, in the canvas's units.
const SCROLL_STEP: f32 = 60.0;

/// This frame's input.
#[derive(Resource, Default)]
pub struct UiInput {
    /// The presses that no widget took.
    pub presses: Vec<Press>,
    /// What the pointer did from a press in a live picture until its release.
    pub(super) drags: Vec<PointerEvent>,
    /// Whether the page takes every key as itself, so that none is a command.
    pub is_typing: bool,
    /// Whether the page has been on screen for long enough that something can be chosen.
    pub is_ready: bool,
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
    mouse: Res<MouseAim>,
    mut input: ResMut<UiInput>,
    mut focus: ResMut<Focus>,
    mut pointer: ResMut<Pointer>,
    mut used: MessageWriter<MenuUsed>,
    mut leftovers: ResMut<Leftovers>,
    mut reading: ResMut<Reading>,
    reading_time: Res<ReadingTime>,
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
        leftovers.begin_frame(is_game, now);
        input.is_ready = reading.is_done(real_now, &reading_time);
    }
    while layout.is_on_screen
        && let Some(event) = queue.pop_front()
    {
        // What follows a press or a click may be meant for the screen that it leads to.
        let (is_last, is_heard) = match event {
            InputEvent::Press(press)
                if leftovers.takes(&press, &settings.bindings, is_game, now)
                    || !input.is_ready && chooses(&press, &layout, &settings.bindings) =>
            {
                continue;
            }
            InputEvent::Pointer(PointerEvent::Down(_))
                if !input.is_ready
                    || (*device == Device::Touch || mouse.cursor.is_some())
                        && !is_game
                        && leftovers.is_sudden(now) =>
            {
                pointer.let_go();
                continue;
            }
            InputEvent::Press(press) => {
                route_press(press, &layout, &settings.bindings, &mut focus, &mut input);
                if !is_game && !press.is_repeat && press.nav.is_some_and(Nav::is_direction) {
                    reading.finish();
                }
                (!is_game || input.acted.is_some(), press.nav.is_some())
            }
            InputEvent::Pointer(event) if pointer.is_for_picture(event, &layout) => {
                input.drags.push(event);
                continue;
            }
            InputEvent::Pointer(event) => {
                let acted = pointer.handle(event, &layout, &mut focus);
                input.acted = acted.or(input.acted);
                let is_click = acted.is_some() && matches!(event, PointerEvent::Up(_));
                (is_click, is_click)
            }
        };
        if is_heard && !is_game {
            used.write(MenuUsed);
        }
        if is_last && (is_heard || input.acted.is_some()) {
            leftovers.stop_flying();
        }
        if input
            .acted
            .is_some_and(|(id, _)| is_choice(id, event, &layout))
        {
            reading.start_again();
            input.is_ready = false;
        }
        if is_last {
            break;
        }
    }
    reading.asking.take_if(|id| id.index != focus.row);
}

/// Whether a press would choose something, or leave the page.
fn chooses(press: &Press, layout: &Layout, bindings: &Bindings) -> bool {
    let shortcut = shortcuts::worked_by(press, layout, bindings).map(|at| &layout.rows[at]);
    match (layout.keys, shortcut) {
        (KeyMode::Menu | KeyMode::Game, Some(row)) => !can_repeat(row, layout),
        (KeyMode::Game, None) => false,
        _ => matches!(press.nav, Some(Nav::Confirm | Nav::Back)),
    }
}

/// Whether working this control is a choice, after which the page must be read again. A pointer's press
/// on a cell is a letter or a tab.
fn is_choice(id: WidgetId, event: InputEvent, layout: &Layout) -> bool {
    let is_pointer = matches!(event, InputEvent::Pointer(_));
    let row = layout.rows.iter().find(|row| row.id == Some(id));
    row.is_some_and(|row| {
        !(can_repeat(row, layout) || is_pointer && matches!(row.widget, Widget::Cells(_)))
    })
}

/// Whether a control may be worked at once, and again and again: it steps through something, or it pauses
/// the game.
fn can_repeat(row: &Row, layout: &Layout) -> bool {
    match row.widget {
        Widget::Value { .. } | Widget::Timeline(_) | Widget::Scale(_) => true,
        Widget::Shortcut { shortcut, .. } => match shortcut {
            Shortcut::Nav(nav) => nav.is_direction(),
            Shortcut::Action(action) => action == Action::Gizmos || layout.keys == KeyMode::Game,
            _ => false,
        },
        _ => false,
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
        (Nav::Left | Nav::Right, Widget::Value { .. } | Widget::Scale(_)) => Some(Act::Step(by)),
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
