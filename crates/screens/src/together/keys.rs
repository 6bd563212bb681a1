//! Changing the keys of two players who share a keyboard.

use deflection_input::{KeyNames, Press};
use deflection_store::{Bindings, Half};
use deflection_ui::{Cell, Cells, KeyMode};

use crate::{fixed_keys, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::SharedKeys, Backdrop::PAGE, table);
}

/// A key's name, as a word if its mark would be only a speck.
pub(super) fn key_name(key: KeyCode, names: &KeyNames) -> String {
    match &*names.name(key) {
        "," => "Comma".to_owned(),
        "." => "Full stop".to_owned(),
        name => name.to_owned(),
    }
}

/// Whether a key has a use during play, or on the joining screen, that a ship cannot share.
fn is_reserved(press: &Press, key: KeyCode, bindings: &Bindings) -> bool {
    use KeyCode::*;
    press.is(Action::Pause, bindings)
        || press.is(Action::Gizmos, bindings)
        || fixed_keys::is_modifier(key)
        || matches!(key, Enter | Tab | Backspace | Unidentified(_))
        || matches!(key, fixed_keys::TIMINGS | fixed_keys::FULL_SCREEN)
}

fn table(
    mut ui: Ui,
    mut navigator: Navigator,
    mut settings: SettingsEditor,
    mut waiting: Local<Option<(Half, Action)>>,
    mut refusal: Local<String>,
) {
    if let Some(press) = ui.press().filter(|press| press.control.is_some())
        && let Some((half, action)) = waiting.take()
    {
        match press.key().filter(|key| *key != KeyCode::Escape) {
            Some(key) if is_reserved(&press, key, &settings.get().bindings) => {
                *refusal = format!("{} has another use", ui.prompts.names.name(key));
            }
            Some(key) => settings.edit(|settings| settings.shared_keys.bind(half, action, key)),
            None => {}
        }
    }

    ui.heading("Sharing a keyboard");
    let headings = ["Left keys", "Right keys"].map(|name| Cell::new(name, palette::QUIET));
    ui.table_row(Cells::new(headings, 180.0, 11.0).labelled(""));
    for action in Action::OF_SHIP {
        let cells = Half::BOTH.map(|half| {
            if *waiting == Some((half, action)) {
                Cell::selectable("?", true)
            } else {
                let key = settings.get().shared_keys.of(half)[action as usize];
                Cell::new(key_name(key, &ui.prompts.names), palette::IDLE)
            }
        });
        let row = Cells::new(cells, 180.0, 14.0).labelled(format!("{action:?}"));
        if let Some(column) = ui.buttons(row) {
            *waiting = Some((Half::BOTH[column], action));
            refusal.clear();
        }
    }
    if ui.button_that_asks("Reset all", Some("Really reset all?"), "") {
        settings.edit(|settings| settings.shared_keys = default());
        *waiting = None;
    }
    let Some((_, action)) = *waiting else {
        ui.caption(TextStyle::WARNING, &refusal, true);
        if ui.back() {
            refusal.clear();
            navigator.back();
        }
        return;
    };
    ui.set_key_mode(KeyMode::Typing);
    let prompt = format!("Press a key for {action:?}");
    ui.caption(TextStyle::PROMPT, &prompt, true);
    if ui.shortcut(Shortcut::Key(KeyCode::Escape), "Cancel") {
        *waiting = None;
    }
}
