//! The imports that most of this crate's files share.

pub(crate) use bevy::prelude::*;
pub(crate) use deflection_canvas::{Canvas, palette};
pub(crate) use deflection_input::{Device, Nav, Press};
pub(crate) use deflection_store::Bindings;

pub(crate) use crate::page::{KeyMode, Region, Row, Widget};
