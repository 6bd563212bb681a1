//! The keys that type.

use bevy::input::keyboard::KeyCode;

/// The keys whose letters differ between layouts, row by row, each with its X key code.
#[rustfmt::skip]
pub const TYPING_KEYS: [(KeyCode, u8); 37] = {
    use KeyCode::*;
    [
        (KeyQ, 24), (KeyW, 25), (KeyE, 26), (KeyR, 27), (KeyT, 28), (KeyY, 29), (KeyU, 30),
        (KeyI, 31), (KeyO, 32), (KeyP, 33), (BracketLeft, 34), (BracketRight, 35),
        (KeyA, 38), (KeyS, 39), (KeyD, 40), (KeyF, 41), (KeyG, 42), (KeyH, 43), (KeyJ, 44),
        (KeyK, 45), (KeyL, 46), (Semicolon, 47), (Quote, 48),
        (KeyZ, 52), (KeyX, 53), (KeyC, 54), (KeyV, 55), (KeyB, 56), (KeyN, 57), (KeyM, 58),
        (Comma, 59), (Period, 60), (Slash, 61),
        (Minus, 20), (Equal, 21), (Backquote, 49), (Backslash, 51),
    ]
};
