//! Assembles the window's app.

mod display;
mod idle;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
};
use deflection_game::replay::Replay;

use crate::{
    canvas,
    cli::WindowArgs,
    draw::{self, Overlays},
    failure::Failure,
    input, platform,
    play::{self, EventFile, GameKind, Overrides, StartGame},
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
}

/// Opens the window, and returns when it is closed.
pub fn run(
    args: WindowArgs,
    opening: Opening,
    overrides: Overrides,
    events: EventFile,
) -> Result<(), Failure> {
    platform::explain_missing_devices();
    let window = Window {
        title: "Deflection".to_owned(),
        name: Some("deflection".to_owned()),
        resolution: (1280, 720).into(),
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        // It would put a frame between a key and its effect, and there is little to overlap.
        .disable::<PipelinedRenderingPlugin>();

    let mut app = App::new();
    app.add_plugins((
        engine,
        display::plugin(args.effects),
        canvas::renderer,
        sound::speaker,
    ));
    app.insert_resource(input::KeyNames::of_this_keyboard());
    add_game(&mut app, args, opening, overrides, events);
    match platform::ended_cleanly(&app.run()) {
        true => Ok(()),
        false => Err(Failure::Failed(
            "the game did not end cleanly; see above".to_owned(),
        )),
    }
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
        Opening::Game(kind) => drop(world.write_message(StartGame(kind))),
        Opening::Replay(replay) => drop(world.write_message(WatchReplay(replay.into()))),
    }
}
