//! Watching a replay. It plays the recorded track, so it needs no simulation. Meanwhile its
//! inputs are played again, so that the player can take over.

use std::{io, sync::Arc, time::Duration};

use deflection_draw::{Overlays, ShownSetup};
use deflection_game::{Event, Setup, replay::Replay};
use deflection_physics::TICK_RATE;
use deflection_platform::IS_BROWSER;
use deflection_play::{
    FIRST_PLAYER, Facts, Reach, Rerun, ShownFrame, TickClock, show_current_frame,
};
use deflection_ui::Timeline;

use crate::{fixed_keys::TRY, navigation::OfferClip, prelude::*};

const SAVE: Shortcut = Shortcut::Either(KeyCode::KeyV, GamepadButton::LeftTrigger);
const NEXT_SHIP: Shortcut = Shortcut::Either(KeyCode::Tab, GamepadButton::North);
const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
/// Ticks in one seek. While paused, a seek is a single tick.
const SEEK: u64 = 5 * TICK_RATE as u64;
/// The timeline marks no more lost ships than this.
const MOST_MARKS: usize = 200;
/// The share of a frame that playing the inputs again takes, and the least and the most time. It
/// takes the most while the player is waiting for it.
const RERUN_SHARE: f32 = 0.3;
const RERUN_TIMES: [Duration; 2] = [Duration::from_millis(3), Duration::from_millis(80)];

pub(super) fn plugin(app: &mut App) {
    let buttons = (controls.before(OfferClip), save_or_leave.after(OfferClip));
    let systems = (buttons.chain(), advance, take_over).chain();
    app.add_message::<WatchReplay>()
        .insert_non_send(None::<Rerun>)
        .add_systems(OnEnter(Screen::Viewer), show_again)
        .add_systems(Update, open.in_set(Phase::Play))
        .add_systems(Update, show_setup.in_set(Phase::Layout))
        .add_systems(OnExit(Screen::Viewer), show_current_frame)
        .add_screen(Screen::Viewer, Backdrop::REPLAY, systems);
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
pub(super) struct Viewer {
    pub replay: Arc<Replay>,
    /// The replay's setup, unless this release cannot read its rules.
    setup: Option<Arc<Setup>>,
    pub tick: u64,
    /// A tick to jump to.
    seek: Option<u64>,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// Whether the player has asked to take over at this tick, and is still waiting.
    wants_takeover: bool,
    /// The player whose ship would be taken over.
    player: usize,
    /// The tick at which the game was won or lost, if it was.
    decided: Option<u64>,
    clock: TickClock,
}

fn open(
    mut commands: Commands,
    mut requests: MessageReader<WatchReplay>,
    mut navigator: Navigator,
    mut rerun: NonSendMut<Option<Rerun>>,
    screen: Res<State<Screen>>,
    mut store: ResMut<Store>,
) {
    if let Some(WatchReplay(replay)) = requests.read().last() {
        store.warnings.extend(replay.shortfall());
        *rerun = Rerun::new(replay.clone());
        let is_decided = |tick: &u64| {
            let mut events = replay.track.events(*tick).iter();
            events
                .any(|stamped| matches!(stamped.event, Event::GameOver | Event::Won | Event::Lost))
        };
        commands.insert_resource(Viewer {
            replay: replay.clone(),
            setup: replay.setup("the replay").ok().map(Arc::new),
            tick: 0,
            seek: Some(0),
            speed: NORMAL_SPEED,
            is_paused: false,
            wants_takeover: false,
            player: FIRST_PLAYER,
            decided: (0..=replay.track.ticks()).find(is_decided),
            clock: default(),
        });
        // A dropped file can bring one at any time.
        match **screen {
            Screen::Viewer => {}
            Screen::Playing => {
                navigator.open(Screen::Pause);
                navigator.open_from(Screen::Pause, Screen::Viewer);
            }
            _ => navigator.open(Screen::Viewer),
        }
    }
}

/// After practice, the replay is where it was left.
fn show_again(mut viewer: ResMut<Viewer>) {
    viewer.seek = Some(viewer.tick);
}

/// The game on show is the replay's here, and the current game's on every other screen.
fn show_setup(
    screen: Res<State<Screen>>,
    viewer: Option<Res<Viewer>>,
    game: NonSend<CurrentGame>,
    mut mode: ResMut<ShownMode>,
    mut setup: ResMut<ShownSetup>,
) {
    let replay = viewer.filter(|_| **screen == Screen::Viewer);
    (mode.mode, setup.0) = match (replay, game.active()) {
        (Some(viewer), _) => (viewer.replay.mode, viewer.setup.clone()),
        (None, Some(game)) => (game.setup.scenario.mode, Some(game.setup.clone())),
        (None, None) => default(),
    };
}

fn controls(
    mut ui: Ui,
    mut viewer: ResMut<Viewer>,
    mut overlays: ResMut<Overlays>,
    shown: Res<ShownFrame>,
) {
    ui.make_room_above();
    let (tick, end) = (viewer.tick, viewer.replay.track.ticks());
    if let Some(share) = ui.timeline(timeline(&viewer)) {
        viewer.seek = Some((f64::from(share) * end as f64).round() as u64);
    }
    let mut pressed = |nav, label| ui.shortcut(Shortcut::Nav(nav), label);
    // Each label keeps its length, so that the buttons stay under the pointer.
    let is_still = viewer.is_paused || tick == end;
    if pressed(Nav::Confirm, if is_still { "Play " } else { "Pause" }) {
        viewer.is_paused = !viewer.is_paused && tick < end;
        viewer.seek = (tick == end).then_some(0);
    }
    let (seek, [back, forward]) = if viewer.is_paused {
        (1, ["-1 tick", "+1 tick"])
    } else {
        (SEEK, ["-5 secs", "+5 secs"])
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
    // Any other use of the controls gives up waiting.
    viewer.wants_takeover &= viewer.is_paused && viewer.seek.is_none();
    if ui.shortcut(TRY, "Take over") {
        (viewer.wants_takeover, viewer.is_paused) = (true, true);
    }
    let players = shown.frame.players.len();
    if players > 1 && viewer.replay.can_rerun() {
        let is_pressed = ui.shortcut(NEXT_SHIP, &format!("As player {}", viewer.player + 1));
        viewer.player = (viewer.player + usize::from(is_pressed)) % players;
    }
    super::playing::offer_gizmos(&mut ui, &mut overlays);
}

fn save_or_leave(
    mut ui: Ui,
    mut navigator: Navigator,
    mut viewer: ResMut<Viewer>,
    game: NonSend<CurrentGame>,
    mut store: ResMut<Store>,
) {
    let label = if IS_BROWSER {
        "Download"
    } else {
        "Save replay"
    };
    if ui.shortcut(SAVE, label) {
        let replay = &viewer.replay;
        let score = replay.track.frame(replay.track.ticks()).score();
        let stem = format!("deflection-{}-{score}", replay.mode);
        store.export(&stem, "replay", replay.to_bytes().map_err(io::Error::other));
    }
    if ui.back() {
        viewer.wants_takeover = false;
        match game.active() {
            Some(_) => navigator.back(),
            // The command line opened the replay, so there is no screen to go back to.
            None => navigator.leave_game(),
        }
    }
}

/// A tick as minutes and seconds.
fn time(tick: u64) -> String {
    let seconds = tick / TICK_RATE as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Plays some more of the inputs, and starts practice when the player wants it and it is ready.
fn take_over(
    mut ui: Ui,
    mut navigator: Navigator,
    mut viewer: ResMut<Viewer>,
    mut rerun: NonSendMut<Option<Rerun>>,
    real: Res<Time<Real>>,
    shown: Res<ShownFrame>,
) {
    let ([least, most], tick) = (RERUN_TIMES, viewer.tick);
    let reach = (*rerun).as_mut().map_or(Reach::Differs(0), |rerun| {
        if viewer.wants_takeover && rerun.reach(tick) != Reach::Ready {
            rerun.advance(tick, most)
        } else {
            let spare = real.delta().mul_f32(RERUN_SHARE).clamp(least, most);
            rerun.advance(u64::MAX, spare)
        }
        rerun.reach(tick)
    });
    let is_out = (shown.frame.players.get(viewer.player)).is_none_or(|player| player.status.out);
    let is_over = is_out || viewer.decided.is_some_and(|decided| tick >= decided);
    let status = match reach {
        _ if !viewer.replay.can_rerun() => {
            "No taking over: this was recorded by a release with other rules of play".to_owned()
        }
        Reach::Differs(from) => format!(
            "No taking over from {} on: the game no longer plays as this was recorded",
            time(from)
        ),
        _ if !viewer.wants_takeover => return,
        _ if is_out && shown.frame.ships().next().is_some() => {
            format!(
                "Player {} is out. Go back a little, or choose another",
                viewer.player + 1
            )
        }
        _ if is_over => "There is nothing left to fly. Go back a little to take over".to_owned(),
        Reach::OnTheWay(share) => format!(
            "Getting ready to take over: {:.0}%",
            (100.0 * share).floor()
        ),
        Reach::Ready => {
            viewer.wants_takeover = false;
            if let Some(takeover) = (*rerun)
                .as_ref()
                .and_then(|rerun| rerun.take_over(tick, viewer.player))
            {
                navigator.practise(takeover);
            }
            return;
        }
    };
    ui.remark(TextStyle::PROMPT, &status);
}

fn timeline(viewer: &Viewer) -> Timeline {
    let track = &viewer.replay.track;
    let share = |tick: u64| tick as f32 / track.ticks().max(1) as f32;
    let difficulty = viewer.replay.difficulty;
    let name = if difficulty == Difficulty::Normal || Facts::of(viewer.replay.mode).is_study {
        "Replay".to_owned()
    } else {
        format!("Replay on {difficulty}")
    };
    let speed = if viewer.is_paused {
        "Paused".to_owned()
    } else {
        format!("× {}", SPEEDS[viewer.speed])
    };
    Timeline {
        share: share(viewer.tick),
        marks: track.losses().take(MOST_MARKS).map(share).collect(),
        labels: [
            format!("{name}   {} / {}", time(viewer.tick), time(track.ticks())),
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
    let seconds = time.delta_secs() * SPEEDS[viewer.speed];
    let due = viewer.clock.advance(seconds);
    for _ in 0..u64::from(due).min(track.ticks() - viewer.tick) {
        viewer.tick += 1;
        shown.advance(track.frame(viewer.tick).into(), track.events(viewer.tick));
    }
    shown.lag = viewer.clock.lag();
}
