//! Rebinding keys, buttons and axes.

use deflection_input::{Device, KeyNames, Press};
use deflection_store::{Bindings, Control, Tilt};
use deflection_ui::{Cell, Cells, KeyMode};

use crate::{fixed_keys, prelude::*};

const COLUMNS: [&str; 4] = ["Key", "Other key", "Button", "Axis"];
const BUTTON_COLUMN: usize = 2;
const AXIS_COLUMN: usize = 3;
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
            Control::Key(_) => self.column < BUTTON_COLUMN,
            Control::Button(_) => self.column == BUTTON_COLUMN,
            Control::Axis(_) => self.column == AXIS_COLUMN,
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
        let Waiting { action, column, .. } = *waiting;
        let is_repeated = settings.get().bindings.of(action).tilt() == Some(control);
        let control = if is_repeated {
            Control::Axis(Tilt::None)
        } else {
            control
        };
        settings.edit(|settings| settings.bindings.bind(action, column, control));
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
    ui.heading("Keys and buttons");
    let headings = COLUMNS.map(|name| Cell::new(name, palette::QUIET));
    ui.table_row(Cells::new(headings, 140.0, 11.0).labelled(""));

    let mut conflict = None;
    for action in Action::ALL {
        let bindings = &settings.get().bindings;
        let mut cells = cells(action, bindings, &ui.prompts.names, &mut conflict);
        if let Some(waiting) = rebinding.0.filter(|waiting| waiting.action == action) {
            cells[waiting.column] = Cell::selectable("?", true);
        }
        let row = Cells::new(cells, 140.0, 14.0).labelled(format!("{action:?}"));
        if let Some(column) = ui.buttons(row) {
            rebinding.0 = Some(Waiting {
                action,
                column,
                seconds_left: WAIT,
            });
        }
    }
    if ui.button_that_asks("Reset all", Some("Really reset all?"), "") {
        settings.edit(|settings| settings.bindings = default());
        rebinding.0 = None;
    }

    let Some(waiting) = rebinding.0 else {
        ui.caption(TextStyle::WARNING, &conflict.unwrap_or_default(), true);
        navigator.offer_back(&mut ui);
        return;
    };
    ui.set_key_mode(KeyMode::Typing);
    let action = waiting.action;
    let prompt = match waiting.column {
        BUTTON_COLUMN => format!("Press a button for {action:?}"),
        AXIS_COLUMN => {
            format!("Move a stick or a trigger for {action:?}. The same again clears it")
        }
        _ => format!("Press a key for {action:?}"),
    };
    ui.caption(TextStyle::PROMPT, &prompt, true);
    let countdown = format!("Cancels in {} s", waiting.seconds_left.ceil());
    ui.caption(TextStyle::QUIET, &countdown, true);
    if ui.shortcut(Shortcut::Key(KeyCode::Escape), "Cancel") {
        rebinding.0 = None;
    }
}

/// An action's four cells. The first control that has another use too is put in `conflict`.
fn cells(
    action: Action,
    bindings: &Bindings,
    names: &KeyNames,
    conflict: &mut Option<String>,
) -> Vec<Cell> {
    let binding = bindings.of(action);
    let key = |slot: usize| binding.keys.get(slot).copied().map(Control::Key);
    let button = Some(Control::Button(binding.button));

    let cell = |bound: Option<Control>| {
        let Some(control) = bound else {
            return Cell::new("-", palette::IDLE);
        };
        let name = names.control(control);
        let other_action = bindings.actions(control).find(|other| *other != action);
        let other = other_action
            .map(|other| format!("{other:?}"))
            .or(fixed_keys::clash(action, control).map(str::to_owned));
        let Some(other) = other else {
            return Cell::new(name, palette::IDLE);
        };
        conflict.get_or_insert(format!("Conflict: {name} is both {action:?} and {other}"));
        Cell::new(format!("! {name}"), palette::DANGER)
    };
    [key(0), key(1), button, binding.tilt()].map(cell).into()
}
