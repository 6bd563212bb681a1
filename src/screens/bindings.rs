//! Rebinding keys and buttons.

use bevy::prelude::*;

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    canvas::palette,
    input::{Device, KeyNames, Press, button_name},
    store::{Action, Bindings, Control, SettingsEditor},
    ui::{Cell, Cells, Focus, KeyMode, Shortcut, TextStyle, Ui},
};

const COLUMNS: [&str; 3] = ["Key", "Other key", "Gamepad"];
const BUTTON_COLUMN: usize = 2;
/// The seconds that it waits for a press. A gamepad has no other way to cancel.
const WAIT: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_systems(OnEnter(Screen::Bindings), enter)
        .add_screen(Screen::Bindings, Backdrop::PAGE, (listen, table).chain());
}

/// The cell that is waiting for a press, if any is.
#[derive(Resource, Default)]
struct Rebinding(Option<Waiting>);

#[derive(Clone, Copy)]
struct Waiting {
    action: Action,
    column: usize,
    seconds_left: f32,
}

impl Waiting {
    /// The control of this press, if the cell can hold it.
    fn accept(&self, press: Press) -> Option<Control> {
        press.control.filter(|control| match control {
            Control::Key(KeyCode::Escape | KeyCode::Unidentified(_)) => false,
            Control::Key(_) => self.column != BUTTON_COLUMN,
            Control::Button(_) => self.column == BUTTON_COLUMN,
        })
    }
}

fn enter(device: Res<Device>, mut focus: ResMut<Focus>, mut rebinding: ResMut<Rebinding>) {
    rebinding.0 = None;
    if *device == Device::Gamepad {
        focus.column = BUTTON_COLUMN;
    }
}

/// Binds the next press to the cell that is waiting for one.
fn listen(ui: Ui, time: Res<Time>, mut rebinding: ResMut<Rebinding>, mut settings: SettingsEditor) {
    let Some(waiting) = &mut rebinding.0 else {
        return;
    };
    waiting.seconds_left -= time.delta_secs();
    let control = ui.press().and_then(|press| waiting.accept(press));
    if let Some(control) = control {
        settings.edit(|settings| {
            settings
                .bindings
                .bind(waiting.action, waiting.column, control)
        });
    }
    let is_cancelled = ui.press().and_then(|press| press.key()) == Some(KeyCode::Escape);
    if control.is_some() || is_cancelled || waiting.seconds_left <= 0.0 {
        rebinding.0 = None;
    }
}

fn table(
    mut ui: Ui,
    mut navigator: Navigator,
    mut rebinding: ResMut<Rebinding>,
    mut settings: SettingsEditor,
) {
    let row = |label: String, cells, size| Cells {
        label: Some(label),
        cells,
        cell_width: 150.0,
        size,
    };
    ui.heading("Keys and buttons");
    ui.table_row(row(
        String::new(),
        COLUMNS.map(|name| Cell::new(name, palette::QUIET)).into(),
        11.0,
    ));

    let mut conflict = None;
    for action in Action::ALL {
        let mut cells = cells(
            action,
            &settings.get().bindings,
            &ui.prompts.names,
            &mut conflict,
        );
        if let Some(waiting) = rebinding.0.filter(|waiting| waiting.action == action) {
            cells[waiting.column] = Cell::selectable("?", true);
        }
        if let Some(column) = ui.buttons(row(format!("{action:?}"), cells, 14.0)) {
            rebinding.0 = Some(Waiting {
                action,
                column,
                seconds_left: WAIT,
            });
        }
    }
    if ui.button("Reset all", "") {
        settings.edit(|settings| settings.bindings = default());
        rebinding.0 = None;
    }

    let Some(Waiting {
        action,
        column,
        seconds_left,
    }) = rebinding.0
    else {
        let style = TextStyle::new(12.0, palette::DANGER.thin());
        ui.caption(style, &conflict.unwrap_or_default(), true);
        if ui.back() {
            navigator.back();
        }
        return;
    };
    ui.set_key_mode(KeyMode::Typing);
    let control = if column == BUTTON_COLUMN {
        "button"
    } else {
        "key"
    };
    let prompt = format!(
        "Press a {control} for {action:?} ({} s)",
        seconds_left.ceil()
    );
    ui.caption(
        TextStyle::new(12.0, palette::HIGHLIGHT.thin()),
        &prompt,
        true,
    );
    if ui.shortcut(Shortcut::Key(KeyCode::Escape), "Cancel") {
        rebinding.0 = None;
    }
}

/// An action's three cells. The first control that another action also has is put in `conflict`.
fn cells(
    action: Action,
    bindings: &Bindings,
    names: &KeyNames,
    conflict: &mut Option<String>,
) -> Vec<Cell> {
    let binding = bindings.of(action);
    let key = |slot: usize| {
        binding
            .keys
            .get(slot)
            .map(|key| (Control::Key(*key), names.name(*key)))
    };
    let button = (Control::Button(binding.button), button_name(binding.button));
    let cell = |bound: Option<(Control, String)>| {
        let Some((control, name)) = bound else {
            return Cell::new("-", palette::IDLE);
        };
        let Some(other) = bindings.actions(control).find(|other| *other != action) else {
            return Cell::new(name, palette::IDLE);
        };
        conflict.get_or_insert(format!("Conflict: {name} is both {action:?} and {other:?}"));
        Cell::new(format!("! {name}"), palette::DANGER)
    };
    [key(0), key(1), Some(button)].map(cell).into()
}
