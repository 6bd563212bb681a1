//! The keyboard's layout.

use bevy::input::keyboard::KeyCode;

/// The letter that each key types, as far as the system will say. Only an X server is asked.
pub fn keyboard_letters() -> Vec<(KeyCode, char)> {
    #[cfg(target_os = "linux")]
    if let Some(letters) = x11_letters(None) {
        return letters;
    }
    Vec::new()
}

/// The letters of the active layout, or of the first Latin one if that is in another script.
#[cfg(target_os = "linux")]
fn x11_letters(display: Option<&str>) -> Option<Vec<(KeyCode, char)>> {
    use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart};

    let (server, _) = x11rb::connect(display).ok()?;
    server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let keyboard = ID::USE_CORE_KBD.into();
    let active = server.xkb_get_state(keyboard).ok()?.reply().ok()?.group;
    // The zeros are the ranges of the parts that are not asked for.
    #[rustfmt::skip]
    let request = server.xkb_get_map(
        keyboard, MapPart::KEY_SYMS, 0_u16.into(), 0, 0, 0, 0, 0, 0, 0, 0, 0_u16.into(), 0, 0, 0, 0, 0, 0,
    );
    let reply = request.ok()?.reply().ok()?;
    let symbols = reply.map.syms_rtrn?;

    let letter = |code: u8, layout: u8| {
        let key = symbols.get(usize::from(code.checked_sub(reply.first_key_sym)?))?;
        // A key that is the same in every layout lists only one.
        let layout = layout.checked_rem(key.group_info & 0x0f)?;
        // A layout's first symbol is its plain one, and a Latin symbol's number is its character's.
        let symbol = key.syms.get(usize::from(layout) * usize::from(key.width))?;
        u8::try_from(*symbol).ok().map(char::from)
    };
    let letters = |layout| -> Vec<_> {
        let keys = crate::typing_keys::TYPING_KEYS.iter();
        keys.filter_map(|(key, code)| Some((*key, letter(*code, layout)?)))
            .collect()
    };
    [active.into(), 0, 1, 2, 3]
        .into_iter()
        .map(letters)
        .find(|letters| letters.iter().any(|(_, letter)| *letter == 'a'))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    use x11rb::protocol::xkb::{ConnectionExt, Group, ID};

    use super::*;

    /// What the keys at Q and Y of a US keyboard type, with these layouts and this one active.
    fn q_and_y(display: &str, layouts: &str, active: Group) -> Option<String> {
        let mut set_layouts = Command::new("setxkbmap");
        set_layouts.args(["-display", display, "-layout", layouts]);
        set_layouts.status().ok()?;
        let (server, _) = x11rb::connect(Some(display)).ok()?;
        server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
        let (keyboard, none) = (ID::USE_CORE_KBD.into(), 0_u16.into());
        let lock = server.xkb_latch_lock_state(keyboard, none, none, true, active, none, false, 0);
        lock.ok()?.check().ok()?;
        let letters = x11_letters(Some(display))?.into_iter();
        let wanted = letters.filter(|(key, _)| [KeyCode::KeyQ, KeyCode::KeyY].contains(key));
        Some(wanted.map(|(_, letter)| letter).collect())
    }

    #[test]
    fn an_x_server_gives_the_active_layout_or_else_the_latin_one() {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 64x64x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb; `cargo ci` installs it");
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let display = format!(":{}", lines.next().unwrap().unwrap());
        let found = [
            ("us,fr,de", Group::M1),
            ("us,fr,de", Group::M2),
            ("us,fr,de", Group::M3),
            ("ru,de", Group::M1),
        ]
        .map(|(layouts, active)| q_and_y(&display, layouts, active).unwrap_or_default());
        server.kill().unwrap();
        server.wait().unwrap();
        assert_eq!(found, ["qy", "ay", "qz", "qz"]);
    }
}
