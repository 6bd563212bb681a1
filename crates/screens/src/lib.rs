//! The screens. Each is a state of [`Screen`], and a system that declares its rows and reacts to
//! them.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod arrivals;
mod bindings;
mod campaign;
mod challenges;
#[cfg(not(target_family = "wasm"))]
pub mod clips;
mod debrief;
mod demo;
mod fixed_keys;
mod game_over;
mod games;
mod global;
mod help;
mod initials;
mod lesson;
mod match_over;
mod navigation;
mod online;
mod pause;
mod playing;
mod practice;
mod prelude;
mod range;
mod replays;
mod scores;
mod settings;
mod sharing;
mod stage;
mod title;
mod together;
mod viewer;
mod workbench;

use bevy::prelude::*;

pub use self::{navigation::Screen, sharing::link_to_scenario, viewer::WatchReplay};

/// Adds every screen.
pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_plugins((
        (
            navigation::plugin,
            global::plugin,
            stage::plugin,
            arrivals::plugin,
        ),
        (
            title::plugin,
            demo::plugin,
            campaign::plugin,
            games::plugin,
            challenges::plugin,
            help::plugin,
            scores::plugin,
            replays::plugin,
        ),
        together::plugin,
        (settings::plugin, bindings::plugin),
        (
            playing::plugin,
            pause::plugin,
            range::plugin,
            workbench::plugin,
            lesson::plugin,
            practice::plugin,
        ),
        (
            debrief::plugin,
            initials::plugin,
            game_over::plugin,
            match_over::plugin,
            viewer::plugin,
            online::plugin,
        ),
    ));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(clips::plugin);
}
