//! What nearly every file of this crate uses.

pub(crate) use bevy::prelude::*;
pub(crate) use deflection_canvas::{Align, Canvas, Pen, Rank, palette};
pub(crate) use deflection_catalogue::Look;
pub(crate) use deflection_game::{
    Event, Kind,
    frame::{BodyView, Frame, PlayerView},
    world::Team,
};
pub(crate) use deflection_physics::Torus;
pub(crate) use deflection_play::ShownFrame;
pub(crate) use deflection_store::Settings;

pub(crate) use crate::{
    arena::{ArenaCanvas, Painter},
    shapes,
    shown_game::Scene,
    view::{Hud, View},
};
