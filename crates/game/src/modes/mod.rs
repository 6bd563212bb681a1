//! The modes. Each is a rules file, and a plugin that lays out its waves. Enemies say for themselves
//! which modes they come in.

mod classic;
mod lesson;
mod orbit;
mod range;

use bevy::prelude::*;

pub(crate) use self::{
    lesson::{Lesson, Teacher},
    range::Marksman,
};
use crate::{Mode, scenario::Scenario};

pub(crate) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    match scenario.mode {
        _ if scenario.is_lesson => app.add_plugins(lesson::plugin),
        Mode::Range => app.add_plugins(range::plugin),
        _ if !scenario.waves => app,
        Mode::Classic | Mode::Hunter => app.add_plugins(classic::plugin),
        Mode::Orbit => app.add_plugins(orbit::plugin),
        // Each has a plugin of its own, which comes after the enemies'.
        Mode::Campaign | Mode::Versus => app,
    };
}
