//! The imports that most of this crate's files share.

pub(crate) use bevy::prelude::*;
pub(crate) use deflection_canvas::{Canvas, palette};
pub(crate) use deflection_draw::ShownMode;
pub(crate) use deflection_game::{Difficulty, Mode};
pub(crate) use deflection_input::Nav;
pub(crate) use deflection_platform::Phase;
pub(crate) use deflection_play::{CurrentGame, GameKind, Online};
pub(crate) use deflection_store::{Action, Settings, SettingsEditor, Store};
pub(crate) use deflection_ui::{Focus, Shortcut, TextStyle, Ui};

pub(crate) use crate::navigation::{AddScreen, Backdrop, Navigator, Screen};
