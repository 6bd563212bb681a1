//! The keyboard's layout.

use bevy::input::keyboard::KeyCode;

/// The letter that each key types, as far as the system will say. Only an X server is asked.
pub fn keyboard_letters() -> Vec<(KeyCode, char)> {
    #[cfg(target_os = "linux")]
    if let Some(letters) = x11_letters() {
        return letters;
    }
    Vec::new()
}

#[cfg(target_os = "linux")]
fn x11_letters() -> Option<Vec<(KeyCode, char)>> {
    use {KeyCode::*, x11rb::protocol::xproto::ConnectionExt};
    // Each row of letters, with the X key code of its first key.
    let rows: [(u8, &[KeyCode]); 3] = [
        (
            24,
            &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP],
        ),
        (
            38,
            &[
                KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon,
            ],
        ),
        (
            52,
            &[
                KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
            ],
        ),
    ];
    let (server, _) = x11rb::connect(None).ok()?;
    let mut letters = Vec::new();
    for (first, keys) in rows {
        let mapping = server
            .get_keyboard_mapping(first, keys.len() as u8)
            .ok()?
            .reply()
            .ok()?;
        // A key's first symbol is its plain one, and a Latin symbol's number is its character's.
        let plain = mapping
            .keysyms
            .iter()
            .step_by(usize::from(mapping.keysyms_per_keycode).max(1));
        letters.extend(
            keys.iter()
                .zip(plain)
                .filter_map(|(key, symbol)| Some((*key, u8::try_from(*symbol).ok()?.into()))),
        );
    }
    Some(letters)
}
