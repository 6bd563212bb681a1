//! Assembles the window's app.

mod display;
mod engine;
mod first_window;
mod frame_times;
mod icon;
mod idle;
mod monitors;
mod size_limits;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use deflection_draw::Overlays;
use deflection_game::replay::Replay;
use deflection_net::Invited;
use deflection_play::{EventFile, GameKind, LastSave, Online, Overrides, StartGame};
use deflection_screens::WatchReplay;
use deflection_store::Effects;

use crate::failure::Failure;

/// A frame plays no more time than this, so a stall is followed by no burst of ticks.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// What the window shows first.
#[derive(Default)]
pub enum Opening {
    #[default]
    Title,
    Game(GameKind),
    Replay(Box<Replay>),
    /// The lobby of a game that is hosted or joined, or the question of whether to follow a link to one.
    Lobby(Box<Online>),
}

impl Opening {
    /// The question of whether to do what a link asks.
    pub fn asking(invited: Invited) -> Self {
        let mut online = Box::<Online>::default();
        online.invited = Some(invited);
        Self::Lobby(online)
    }
}

/// All that the command line or a link asks of the window.
#[derive(Default)]
pub struct Options {
    pub opening: Opening,
    pub overrides: Overrides,
    pub events: EventFile,
    pub gizmos: bool,
    /// The effects to use in place of the setting.
    pub effects: Option<Effects>,
    /// The folder to use in place of the platform's own.
    pub config_dir: Option<PathBuf>,
    /// For how long to time the frames, and then quit.
    pub time_frames: Option<Duration>,
}

/// The whole app, ready to run.
pub fn build(options: Options) -> App {
    deflection_platform::install_panic_hook();
    let mut app = App::new();
    app.add_plugins((
        deflection_platform::quit_on_signals,
        deflection_platform::engine,
        engine::plugins(),
        display::plugin(options.effects),
        deflection_canvas::renderer,
        first_window::plugin,
        icon::plugin,
        deflection_sound::speaker,
    ));
    if let Some(length) = options.time_frames {
        app.add_plugins(frame_times::plugin(length));
    }
    #[cfg(not(target_family = "wasm"))]
    app.add_systems(Last, log_screen);
    app.insert_resource(deflection_input::KeyNames::of_this_keyboard());
    add_game(&mut app, options);
    engine::use_one_thread(&mut app);
    app.world().resource::<LastSave>().run_at_exit();
    app
}

/// Logs each screen when it is ready for a choice, so that tests of the real binary can wait for it.
#[cfg(not(target_family = "wasm"))]
fn log_screen(
    screen: Res<State<deflection_screens::Screen>>,
    input: Res<deflection_ui::UiInput>,
    mut was_ready: Local<bool>,
) {
    if std::mem::replace(&mut *was_ready, input.is_ready) != input.is_ready {
        let verb = if input.is_ready {
            "showing"
        } else {
            "changing from"
        };
        debug!(target: "screen", "{verb} {:?}", screen.get());
    }
}

/// Opens the window, and returns when it is closed.
pub fn run(options: Options) -> Result<(), Failure> {
    let mut app = build(options);
    let last_save = app.world().resource::<LastSave>().clone();
    LastSave::set_status_when_cleared(app.world_mut());
    let exit = app.run();
    last_save.run();
    let problem = if !deflection_platform::ended_cleanly(&exit) {
        "the game did not end cleanly"
    } else if last_save.has_failed() {
        "not everything was saved"
    } else {
        return Ok(());
    };
    Err(Failure::Failed(format!("{problem}; see above")))
}

/// Adds the plugins that need neither a screen nor a speaker. The tests' app has only these.
fn add_game(app: &mut App, options: Options) {
    app.insert_resource(options.overrides)
        .insert_resource(options.events)
        .insert_resource(Overlays {
            gizmos: options.gizmos,
            ..default()
        })
        .add_plugins((
            deflection_platform::plugin,
            deflection_store::plugin(options.config_dir),
            deflection_canvas::plugin,
            deflection_input::plugin,
            deflection_play::plugin,
            deflection_ui::plugin,
            deflection_draw::plugin,
            deflection_sound::plugin,
            deflection_screens::plugin,
            idle::plugin,
            monitors::plugin,
        ));

    let world = app.world_mut();
    world
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(LONGEST_FRAME);
    match options.opening {
        Opening::Title => drop(world.write_message(StartGame(GameKind::Demo))),
        Opening::Lobby(online) => {
            world.insert_non_send(*online);
            world.write_message(StartGame(GameKind::Demo));
        }
        Opening::Game(kind) => drop(world.write_message(StartGame(kind))),
        Opening::Replay(replay) => drop(world.write_message(WatchReplay(replay.into()))),
    }
}
