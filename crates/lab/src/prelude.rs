//! What nearly every file of this crate uses.

pub(crate) use bevy::prelude::*;
pub(crate) use deflection_game::{
    Difficulty, Event, Game, Inputs, Kind, LoadError, Mode, Setup, Source, rules::RuleSheet,
    scenario::Pilot,
};
pub(crate) use rand::RngExt;
pub(crate) use serde::Serialize;

pub(crate) use crate::{
    Error,
    output::Folder,
    plot::{Plot, Series, SeriesStyle},
    statistics::{median, per_cent},
    table::{head, row, table},
    trials::{self, TrialRng},
};
