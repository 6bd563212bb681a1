//! The campaign.
use crate::run::Offer;
use bevy::prelude::*;
pub(crate) fn plugin(_: &mut App) {}
#[derive(Resource)]
pub(crate) struct Offers(pub Vec<Offer>);
