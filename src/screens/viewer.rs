//! Watching a replay. It plays the recorded track, so it needs no simulation.

use std::sync::Arc;

use bevy::prelude::*;
use deflection_game::replay::Replay;
use deflection_physics::TICK_RATE;

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    draw::{Overlays, ShownMode},
    input::Nav,
    play::{CurrentGame, ShownFrame, TickClock, show_current_frame},
    schedule::Phase,
    store::Action,
    ui::{Shortcut, Timeline, Ui},
};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
/// Ticks in one seek. While paused, a seek is a single tick.
const SEEK: u64 = 5 * TICK_RATE as u64;
/// The timeline marks no more lost ships than this.
const MOST_MARKS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WatchReplay>()
        .add_systems(Update, open.in_set(Phase::Play))
        .add_systems(Update, show_mode.in_set(Phase::Layout))
        .add_systems(OnExit(Screen::Viewer), show_current_frame)
        .add_screen(
            Screen::Viewer,
            Backdrop::REPLAY,
            (controls, advance).chain(),
        );
}

/// Opens the viewer on this replay.
#[derive(Message)]
pub struct WatchReplay(pub Arc<Replay>);

impl From<Replay> for WatchReplay {
    fn from(replay: Replay) -> Self {
        Self(replay.into())
    }
}

#[derive(Resource)]
struct Viewer {
    replay: Arc<Replay>,
    tick: u64,
    /// A tick to jump to.
    seek: Option<u64>,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    clock: TickClock,
}

fn open(
    mut commands: Commands,
    mut requests: MessageReader<WatchReplay>,
    mut navigator: Navigator,
) {
    if let Some(WatchReplay(replay)) = requests.read().last() {
        commands.insert_resource(Viewer {
            replay: replay.clone(),
            tick: 0,
            seek: Some(0),
            speed: NORMAL_SPEED,
            is_paused: false,
            clock: default(),
        });
        navigator.open(Screen::Viewer);
    }
}

/// The mode on show is the replay's here, and the current game's on every other screen.
fn show_mode(
    screen: Res<State<Screen>>,
    viewer: Option<Res<Viewer>>,
    game: NonSend<CurrentGame>,
    mut shown: ResMut<ShownMode>,
) {
    let replay = viewer.filter(|_| **screen == Screen::Viewer);
    let current = game.player().map(|player| player.setup.scenario.mode);
    shown.0 = replay
        .map(|it| it.replay.mode)
        .or(current)
        .unwrap_or_default();
}

fn controls(
    mut ui: Ui,
    mut navigator: Navigator,
    mut viewer: ResMut<Viewer>,
    mut overlays: ResMut<Overlays>,
    game: NonSend<CurrentGame>,
) {
    let (tick, end) = (viewer.tick, viewer.replay.track.ticks());
    if let Some(share) = ui.timeline(timeline(&viewer)) {
        viewer.seek = Some((f64::from(share) * end as f64).round() as u64);
    }
    let mut pressed = |nav, label| ui.shortcut(Shortcut::Nav(nav), label);
    // Each label keeps its length, so that the buttons stay under the pointer.
    if pressed(
        Nav::Confirm,
        if viewer.is_paused || tick == end {
            "Play "
        } else {
            "Pause"
        },
    ) {
        viewer.is_paused = !viewer.is_paused && tick < end;
        viewer.seek = (tick == end).then_some(0);
    }
    let (seek, [back, forward]) = match viewer.is_paused {
        true => (1, ["-1 tick", "+1 tick"]),
        false => (SEEK, ["-5 secs", "+5 secs"]),
    };
    if pressed(Nav::Left, back) {
        viewer.seek = Some(tick.saturating_sub(seek));
    }
    if pressed(Nav::Right, forward) {
        viewer.seek = Some(tick + seek);
    }
    if pressed(Nav::Down, "Slower") {
        viewer.speed = viewer.speed.saturating_sub(1);
    }
    if pressed(Nav::Up, "Faster") {
        viewer.speed = (viewer.speed + 1).min(SPEEDS.len() - 1);
    }
    overlays.gizmos ^= ui.shortcut(Shortcut::Action(Action::Gizmos), "Gizmos");
    if ui.back() {
        match game.player() {
            Some(_) => navigator.back(),
            // The command line opened the replay, so there is no screen to go back to.
            None => navigator.leave_game(),
        }
    }
}

fn timeline(viewer: &Viewer) -> Timeline {
    let track = &viewer.replay.track;
    let share = |tick: u64| tick as f32 / track.ticks().max(1) as f32;
    let time = |tick: u64| {
        let seconds = tick / TICK_RATE as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    let speed = match viewer.is_paused {
        true => "Paused".to_owned(),
        false => format!("× {}", SPEEDS[viewer.speed]),
    };
    Timeline {
        share: share(viewer.tick),
        marks: track.losses().take(MOST_MARKS).map(share).collect(),
        labels: [
            format!("Replay   {} / {}", time(viewer.tick), time(track.ticks())),
            speed,
        ],
    }
}

fn advance(viewer: ResMut<Viewer>, time: Res<Time>, mut shown: ResMut<ShownFrame>) {
    let viewer = viewer.into_inner();
    let track = &viewer.replay.track;
    if let Some(tick) = viewer.seek.take() {
        viewer.tick = tick.min(track.ticks());
        shown.cut_to(track.frame(viewer.tick).into());
    }
    if viewer.is_paused || viewer.tick == track.ticks() {
        return;
    }
    let due = viewer
        .clock
        .advance(time.delta_secs() * SPEEDS[viewer.speed]);
    for _ in 0..u64::from(due).min(track.ticks() - viewer.tick) {
        viewer.tick += 1;
        shown.advance(track.frame(viewer.tick).into(), track.events(viewer.tick));
    }
    shown.lag = viewer.clock.lag();
}
