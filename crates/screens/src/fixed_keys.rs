//! The keys and buttons that cannot be rebound, and how a binding clashes with them.

use deflection_draw::RANGE_KEYS;
use deflection_game::Cheat;
use deflection_input::Press;
use deflection_store::{Bindings, Control};

use crate::prelude::*;

pub(super) const TIMINGS: KeyCode = KeyCode::F3;
pub(super) const FULL_SCREEN: KeyCode = KeyCode::F11;
const RETRY_KEYS: (KeyCode, GamepadButton) = (KeyCode::KeyR, GamepadButton::North);
/// Plays the same game again.
pub(super) const RETRY: Shortcut = Shortcut::Either(RETRY_KEYS.0, RETRY_KEYS.1);

pub(super) const CHEATS: [(KeyCode, Cheat); 4] = [
    (KeyCode::F5, Cheat::EndlessShips),
    (KeyCode::F6, Cheat::NoAsteroids),
    (KeyCode::F7, Cheat::CallVisitor),
    (KeyCode::F8, Cheat::SkipWave),
];

/// The key and the button that start practice, or start it again.
const TRY_KEYS: (KeyCode, GamepadButton) = (KeyCode::KeyT, GamepadButton::West);

pub(super) const TRY: Shortcut = Shortcut::Either(TRY_KEYS.0, TRY_KEYS.1);

/// Whether it is Ctrl, Alt or Cmd. With W or Q, one of those closes a browser's tab or a Mac's window, and
/// the game cannot prevent that.
pub(super) fn is_modifier(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(
        key,
        ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight
    )
}

/// What else this control does, if that clashes with its being bound to this action.
pub(super) fn clash(action: Action, control: Control) -> Option<&'static str> {
    // The other actions are not used while a menu is open.
    let works_in_menus = matches!(action, Action::Pause | Action::Gizmos);
    let is_menus = Press::of(control, false, None).is_kept_by_menus_from(action);
    Some(match control {
        Control::Key(KeyCode::Escape) if action != Action::Pause => "Pause",
        Control::Key(key) if is_modifier(key) => {
            "part of the shortcuts that close a tab or a window"
        }
        Control::Key(TIMINGS) => "the timings",
        Control::Key(FULL_SCREEN) => "full screen",
        Control::Key(key) if CHEATS.iter().any(|(cheat_key, _)| *cheat_key == key) => "a cheat",
        Control::Key(key)
            if action != Action::Deflect && RANGE_KEYS.all().any(|used| used == key) =>
        {
            "a key of the range"
        }
        Control::Key(key) if key == RETRY_KEYS.0 => "Play again",
        Control::Button(button) if button == RETRY_KEYS.1 && works_in_menus => "Play again",
        Control::Button(button) if button == TRY_KEYS.1 && works_in_menus => "Try that again",
        _ if is_menus && works_in_menus => "part of the menus",
        _ => return None,
    })
}

/// A text that offers function keys, without the offers of those that an action has taken. An offer
/// begins with the key's name, and ends at a comma, a full stop or a raised dot.
pub(super) fn still_true(text: &str, bindings: &Bindings) -> String {
    let keys = [TIMINGS, FULL_SCREEN].into_iter();
    let taken: Vec<_> = (keys.chain(CHEATS.map(|(key, _)| key)))
        .filter(|key| !bindings.is_free(*key))
        .map(|key| format!("{key:?} "))
        .collect();
    let offers = text.split_inclusive([',', '.', '·']);
    let is_taken = |offer: &str| taken.iter().any(|key| offer.trim_start().starts_with(key));
    let kept: String = offers.filter(|offer| !is_taken(offer)).collect();
    kept.trim_matches([' ', '·']).to_owned()
}
