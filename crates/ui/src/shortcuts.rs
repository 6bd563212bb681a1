//! Decides which shortcut a press works, so that each is shown with a key that really works it.

use deflection_input::Prompts;
use deflection_store::Control;

use crate::{Shortcut, layout::Layout, prelude::*};

/// The index of the row that this press works, if it is a shortcut's.
pub(super) fn worked_by(press: &Press, layout: &Layout, bindings: &Bindings) -> Option<usize> {
    let is_bound =
        (press.control).is_some_and(|control| bindings.actions(control).next().is_some());
    // Of two shortcuts that share a key the last wins, since that is the way out of the screen.
    layout.rows.iter().rposition(|row| {
        let Widget::Shortcut { shortcut, .. } = row.widget else {
            return false;
        };
        match (shortcut, layout.keys) {
            // No binding takes a key from a menu.
            (Shortcut::Action(action), KeyMode::Menu) if press.is_kept_by_menus_from(action) => {
                false
            }
            (Shortcut::Either(..), KeyMode::Game) if is_bound => false,
            _ => shortcut.matches(press, bindings),
        }
    })
}

/// Gives each shortcut the name of a control that works it, or none if all of its are taken.
pub(super) fn name_keys(layout: &mut Layout, prompts: &Prompts, bindings: &Bindings) {
    for index in 0..layout.rows.len() {
        let Widget::Shortcut { shortcut, .. } = layout.rows[index].widget else {
            continue;
        };
        let first_that_works = |controls: Vec<Control>| {
            let works = |control: &Control| {
                worked_by(&Press::of(*control, false, None), layout, bindings) == Some(index)
            };
            let found = controls.into_iter().find(works);
            found.map_or_else(String::new, |control| prompts.names.control(control))
        };
        let name = match shortcut {
            Shortcut::Nav(nav) => prompts.nav(nav),
            Shortcut::Key(key) => prompts.names.name(key),
            Shortcut::Action(action) => first_that_works(prompts.controls(action, bindings)),
            Shortcut::Either(key, button) => first_that_works(vec![prompts.either(key, button)]),
        };
        if let Widget::Shortcut { key, .. } = &mut layout.rows[index].widget {
            *key = name;
        }
    }
}
