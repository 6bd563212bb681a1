//! Assembles the window's app.

mod display;
mod guard;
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
    cli::WindowArgs,
    draw::{self, Overlays},
    failure::Failure,
    input,
    play::{self, EventFile, House, Plan, Start},
    screens::{self, Watch},
    sound,
    store::{Scores, Settings, Store},
};

/// A frame plays no more time than this, so a stall is followed by no burst of ticks.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// The code that Bevy exits with on Ctrl-C, which is a way to quit like any other.
const INTERRUPTED: u8 = 130;

/// What the window shows first.
pub enum Opening {
    Title,
    Game(Plan),
    Replay(Box<Replay>),
}

/// The stages of a frame, in `Update`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// Devices are read.
    Input,
    /// The screen in front acts on the presses, and draws itself.
    Screen,
    /// Games start, run and end.
    Play,
    /// The stage is drawn and heard.
    Show,
}

pub fn run(
    args: WindowArgs,
    opening: Opening,
    house: House,
    events: EventFile,
) -> Result<(), Failure> {
    guard::explain_missing_devices();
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
        draw::renderer,
        sound::speaker,
    ));
    app.insert_resource(input::KeyNames::of_this_keyboard());
    add_game(&mut app, args, opening, house, events);
    match app.run() {
        AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Failed(
            "the game did not end cleanly; see above".to_owned(),
        )),
    }
}

/// All that needs neither a screen nor a speaker, so that tests can drive it.
fn add_game(app: &mut App, args: WindowArgs, opening: Opening, house: House, events: EventFile) {
    let mut store = Store::new(args.config_dir);
    app.insert_resource(store.load::<Settings>())
        .insert_resource(store.load::<Scores>())
        .insert_resource(store)
        .insert_resource(house)
        .insert_resource(events)
        .insert_resource(Overlays {
            gizmos: args.gizmos,
            ..default()
        })
        .configure_sets(
            Update,
            (Step::Input, Step::Screen, Step::Play, Step::Show).chain(),
        )
        .add_plugins((
            input::plugin,
            screens::plugin,
            play::plugin,
            draw::plugin,
            sound::plugin,
        ));

    let world = app.world_mut();
    world
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(LONGEST_FRAME);
    match opening {
        Opening::Title => drop(world.write_message(Start(Plan::Attract))),
        Opening::Game(plan) => drop(world.write_message(Start(plan))),
        Opening::Replay(replay) => drop(world.write_message(Watch(replay.into()))),
    }
}
