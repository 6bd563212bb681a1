//! The imports that most of this crate's files share.

pub(crate) use std::sync::Arc;

pub(crate) use bevy::prelude::*;
pub(crate) use deflection_game::{Difficulty, Event, Mode, Setup, Stamped, frame::Frame};
pub(crate) use deflection_physics::TICK_RATE;
pub(crate) use deflection_store::{SavedCampaign, Scores, Settings, Store, Unranked};
