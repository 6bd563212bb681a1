//! Rebinding keys and buttons.

use bevy::prelude::*;

use super::{
    Screen, add,
    menu::{HEADING, Ui},
    settings::Tuner,
};
use crate::{
    draw::{Align, draw_icon, palette},
    input::{Action, Bindings, Control, Nav, button_name},
    store::Settings,
};

const COLUMNS: [(&str, f32); 3] = [("Key", -90.0), ("Other key", 100.0), ("Gamepad", 290.0)];
const BUTTON_COLUMN: usize = 2;
/// The row after the actions, which puts everything back.
const RESET: usize = Action::ALL.len();
/// It waits this many seconds for a press, since any press might be the one that is meant.
const PATIENCE: f32 = 4.0;

pub fn plugin(app: &mut App) {
    add(app, Screen::Bindings, bindings);
}

#[derive(Default)]
struct Cursor {
    row: usize,
    column: usize,
    /// The seconds left to press the new control in.
    listening: Option<f32>,
}

fn bindings(mut ui: Ui, mut tuner: Tuner, time: Res<Time>, mut cursor: Local<Cursor>) {
    if ui.screens.is_fresh {
        *cursor = Cursor {
            column: if ui.prompts.on_gamepad() {
                BUTTON_COLUMN
            } else {
                0
            },
            ..default()
        };
    }
    let mut bindings = tuner.settings.bindings.clone();
    if let Some(left) = cursor.listening {
        let fits = |control: &Control| match control {
            Control::Key(key) => {
                cursor.column != BUTTON_COLUMN && !matches!(key, KeyCode::Unidentified(_))
            }
            Control::Button(_) => cursor.column == BUTTON_COLUMN,
            Control::Stick(_) => false,
        };
        let pressed = ui
            .press()
            .filter(|press| !press.is_repeat)
            .map(|press| press.control);
        let cancels = pressed == Some(Control::Key(KeyCode::Escape));
        let new = pressed.filter(fits).filter(|_| !cancels);
        if let Some(control) = new {
            bindings.bind(Action::ALL[cursor.row], cursor.column, control);
        }
        cursor.listening =
            Some(left - time.delta_secs()).filter(|left| *left > 0.0 && !cancels && new.is_none());
    } else {
        match ui.nav() {
            Some(Nav::Up) => cursor.row = (cursor.row + RESET) % (RESET + 1),
            Some(Nav::Down) => cursor.row = (cursor.row + 1) % (RESET + 1),
            Some(Nav::Left) => cursor.column = cursor.column.saturating_sub(1),
            Some(Nav::Right) => cursor.column = (cursor.column + 1).min(BUTTON_COLUMN),
            Some(Nav::Confirm) if cursor.row == RESET => bindings = Bindings::default(),
            Some(Nav::Confirm) => cursor.listening = Some(PATIENCE),
            Some(Nav::Back) => ui.screens.close(),
            None => {}
        }
    }
    draw(&mut ui, &bindings, &cursor);
    tuner.keep(Settings {
        bindings,
        ..tuner.settings.clone()
    });
}

fn draw(ui: &mut Ui, bindings: &Bindings, cursor: &Cursor) {
    let height = |row: usize| HEADING - 110.0 - 38.0 * row as f32;
    ui.heading("Keys and buttons");
    ui.hints(&[(Nav::Confirm, "change"), (Nav::Back, "back")], "");
    for (name, x) in COLUMNS {
        ui.canvas.text(
            Vec2::new(x, HEADING - 70.0),
            Align::Centre,
            11.0,
            palette::QUIET,
            name,
        );
    }
    let mut conflict = None;
    for (row, action) in Action::ALL.into_iter().enumerate() {
        let binding = bindings.of(action);
        ui.canvas.text(
            Vec2::new(-380.0, height(row)),
            Align::Left,
            15.0,
            palette::TEXT,
            &format!("{action:?}"),
        );
        let key = |slot: usize| {
            binding
                .keys
                .get(slot)
                .map(|key| (Control::Key(*key), ui.prompts.names.name(*key)))
        };
        let cells = [
            key(0),
            key(1),
            Some((Control::Button(binding.button), button_name(binding.button))),
        ];
        for (column, cell) in cells.into_iter().enumerate() {
            let rival = cell
                .as_ref()
                .and_then(|(control, _)| bindings.actions(*control).find(|other| *other != action));
            let name = cell.map_or("-".to_owned(), |(_, name)| name);
            let is_chosen = (row, column) == (cursor.row, cursor.column);
            let (text, pen) = match (rival, cursor.listening.filter(|_| is_chosen)) {
                (_, Some(left)) => (format!("Press {}", left.ceil()), palette::CHOSEN),
                (Some(rival), _) => {
                    conflict.get_or_insert(format!(
                        "Conflict: {name} is both {action:?} and {rival:?}"
                    ));
                    (format!("! {name:.9}"), palette::DANGER)
                }
                _ => (
                    format!("{name:.11}"),
                    if is_chosen {
                        palette::CHOSEN
                    } else {
                        palette::TEXT.dim(0.8)
                    },
                ),
            };
            let at = Vec2::new(COLUMNS[column].1, height(row));
            ui.canvas.text(at, Align::Centre, 14.0, pen, &text);
            if is_chosen {
                ui.canvas.rectangle(
                    Rect::from_center_size(at, Vec2::new(176.0, 32.0)),
                    palette::CHOSEN.thin(),
                );
            }
        }
    }
    let pen = if cursor.row == RESET {
        palette::CHOSEN
    } else {
        palette::TEXT.dim(0.8)
    };
    let y = height(RESET) - 16.0;
    let width = ui
        .canvas
        .text(Vec2::Y * y, Align::Centre, 15.0, pen, "Reset all");
    if cursor.row == RESET {
        draw_icon(
            &mut ui.canvas,
            "ship",
            Vec2::new(-width / 2.0 - 26.0, y),
            Vec2::X * 8.0,
            pen,
        );
    }
    ui.canvas.centred(
        -260.0,
        12.0,
        palette::DANGER.thin(),
        &conflict.unwrap_or_default(),
    );
}
