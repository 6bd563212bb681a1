//! Assembles the window's app.

mod display;
mod engine;
mod first_window;
mod idle;
mod size_limits;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::prelude::*;
use deflection_game::replay::Replay;

use crate::{
    canvas,
    cli::WindowArgs,
    draw::{self, Overlays},
    failure::Failure,
    input, platform,
    play::{self, EventFile, GameKind, LastSave, Online, Overrides, StartGame},
    schedule,
    screens::{self, WatchReplay},
    sound, store, ui,
};

/// A frame plays no more time than this, so a stall is followed by no burst of ticks.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// What the window shows first.
pub enum Opening {
    Title,
    Game(GameKind),
    Replay(Box<Replay>),
    /// The lobby of a game that is being hosted, or has been joined.
    Lobby(Box<Online>),
}

/// Opens the window, and returns when it is closed.
pub fn run(
    args: WindowArgs,
    opening: Opening,
    overrides: Overrides,
    events: EventFile,
) -> Result<(), Failure> {
    platform::explain_missing_devices();
    let mut app = App::new();
    app.add_plugins((
        platform::quit_on_signals,
        engine::plugins(),
        display::plugin(args.effects),
        canvas::renderer,
        first_window::plugin,
        sound::speaker,
    ));
    app.insert_resource(input::KeyNames::of_this_keyboard());
    add_game(&mut app, args, opening, overrides, events);
    let last_save = app.world().resource::<LastSave>().clone();
    last_save.run_at_exit();
    let exit = app.run();
    last_save.run();
    let problem = match (platform::ended_cleanly(&exit), last_save.has_failed()) {
        (true, false) => return Ok(()),
        (true, true) => "not everything was saved",
        (false, _) => "the game did not end cleanly",
    };
    Err(Failure::Failed(format!("{problem}; see above")))
}

/// All that needs neither a screen nor a speaker, so that tests can drive it.
fn add_game(
    app: &mut App,
    args: WindowArgs,
    opening: Opening,
    overrides: Overrides,
    events: EventFile,
) {
    app.insert_resource(overrides)
        .insert_resource(events)
        .insert_resource(Overlays {
            gizmos: args.gizmos,
            ..default()
        })
        .add_plugins((
            schedule::plugin,
            store::plugin(args.config_dir),
            canvas::plugin,
            input::plugin,
            play::plugin,
            ui::plugin,
            draw::plugin,
            sound::plugin,
            screens::plugin,
            idle::plugin,
        ));

    let world = app.world_mut();
    world
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(LONGEST_FRAME);
    match opening {
        Opening::Title => drop(world.write_message(StartGame(GameKind::Demo))),
        Opening::Lobby(online) => {
            world.insert_non_send(*online);
            world.write_message(StartGame(GameKind::Demo));
        }
        Opening::Game(kind) => drop(world.write_message(StartGame(kind))),
        Opening::Replay(replay) => drop(world.write_message(WatchReplay(replay.into()))),
    }
}
