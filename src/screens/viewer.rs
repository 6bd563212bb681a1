//! Watching a replay. It plays the track, so it needs no simulation.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_game::replay::Replay;
use deflection_physics::TICK_RATE;

use super::{Screen, Screens, add, menu::Ui};
use crate::{
    draw::{Align, palette},
    input::{Action, Nav},
    play::{Clock, Plan, Play, Stage},
    store::Settings,
    window::Step,
};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL: usize = 3;
/// Ticks in one seek. While paused, a seek is a single tick.
const SEEK: u64 = 5 * TICK_RATE as u64;
const BAR: f32 = 760.0;

pub fn plugin(app: &mut App) {
    app.add_message::<Watch>()
        .add_systems(Update, open.in_set(Step::Play));
    add(app, Screen::Viewer, view);
}

/// Opens the viewer on this replay.
#[derive(Message)]
pub struct Watch(pub Arc<Replay>);

#[derive(Resource)]
struct Viewing {
    replay: Arc<Replay>,
    tick: u64,
    speed: usize,
    is_paused: bool,
    clock: Clock,
}

fn open(mut commands: Commands, mut watches: MessageReader<Watch>, mut screens: ResMut<Screens>) {
    if let Some(Watch(replay)) = watches.read().last() {
        commands.insert_resource(Viewing {
            replay: replay.clone(),
            tick: 0,
            speed: USUAL,
            is_paused: false,
            clock: default(),
        });
        screens.open(Screen::Viewer);
    }
}

fn view(
    mut ui: Ui,
    (time, settings): (Res<Time>, Res<Settings>),
    mut stage: ResMut<Stage>,
    viewing: ResMut<Viewing>,
    play: NonSend<Play>,
) {
    let Viewing {
        replay,
        tick,
        speed,
        is_paused,
        clock,
    } = viewing.into_inner();
    let (track, before) = (&replay.track, *tick);
    let seek = if *is_paused { 1 } else { SEEK };
    match ui.nav() {
        Some(Nav::Confirm) if *tick == track.ticks => (*tick, *is_paused) = (0, false),
        Some(Nav::Confirm) => *is_paused ^= true,
        Some(Nav::Left) => *tick = tick.saturating_sub(seek),
        Some(Nav::Right) => *tick = (*tick + seek).min(track.ticks),
        Some(Nav::Up) => *speed = (*speed + 1).min(SPEEDS.len() - 1),
        Some(Nav::Down) => *speed = speed.saturating_sub(1),
        Some(Nav::Back) => {
            return match play.seat() {
                Some(seat) => {
                    stage.cut_to(seat.frame().clone());
                    ui.screens.close();
                }
                None => ui.start(Plan::Attract),
            };
        }
        None => {}
    }
    if ui.screens.is_fresh || *tick != before {
        stage.cut_to(track.frame(*tick).into());
    }
    if !*is_paused && *tick < track.ticks {
        for _ in
            0..u64::from(clock.advance(time.delta_secs() * SPEEDS[*speed])).min(track.ticks - *tick)
        {
            *tick += 1;
            stage.show(track.frame(*tick).into(), track.events(*tick));
        }
        stage.lag = clock.lag();
    }

    let (start, share) = (Vec2::new(-BAR / 2.0, -292.0), |tick: u64| {
        tick as f32 / track.ticks.max(1) as f32
    });
    ui.canvas.gauge(start, BAR, share(*tick), palette::PATH);
    for loss in track.losses().take(200) {
        ui.canvas.text(
            start + Vec2::X * BAR * share(loss).min(1.0),
            Align::Centre,
            11.0,
            palette::DANGER,
            "×",
        );
    }
    let minutes = |tick: u64| format!("{}:{:02}", tick / 3600, tick / 60 % 60);
    let state = if *is_paused {
        "Paused".to_owned()
    } else {
        format!("× {}", SPEEDS[*speed])
    };
    let label = format!("Replay   {} / {}", minutes(*tick), minutes(track.ticks));
    ui.canvas.text(
        start + Vec2::Y * 22.0,
        Align::Left,
        11.0,
        palette::TEXT.thin(),
        &label,
    );
    ui.canvas.text(
        start + Vec2::new(BAR, 22.0),
        Align::Right,
        11.0,
        palette::TEXT.thin(),
        &state,
    );
    let toggle = if *is_paused || *tick == track.ticks {
        "play"
    } else {
        "pause"
    };
    let gizmos = format!("{} gizmos", ui.prompts.action(Action::Gizmos, &settings));
    let seeking = if *is_paused { "step" } else { "seek" };
    ui.hints(
        &[
            (Nav::Confirm, toggle),
            (Nav::Left, seeking),
            (Nav::Up, "speed"),
            (Nav::Back, "back"),
        ],
        &gizmos,
    );
}
