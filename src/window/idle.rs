//! Lets the window rest while nothing changes or nobody is looking.
//!
//! A key, a click or any other event of the window still starts a frame at once. Between them frames
//! come slowly, and those whose picture is the same as the last are not rendered.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{PresentMode, WindowEvent, WindowFocused, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use deflection_canvas::{Canvas, Line};
use deflection_input::InputQueue;
use deflection_platform::{IS_BROWSER, Phase};
use deflection_play::{CurrentGame, Online, Playback};
use deflection_store::Settings;

/// The window rests when there has been no cause to stay awake for this long, and for this many frames.
const LINGER: Duration = Duration::from_millis(500);
const LINGER_FRAMES: u32 = 6;
/// The time between frames at rest. The clock loses nothing in a frame of this length.
const AT_REST: Duration = super::LONGEST_FRAME;
/// The time between frames at rest with a gamepad, whose presses do not wake the window.
const WITH_GAMEPAD: Duration = Duration::from_millis(30);
/// The time between frames while nobody is looking. Signals are still noticed this often.
const AWAY: Duration = Duration::from_millis(400);
/// The time between frames of an online game that does not wait for the display.
const UNSYNCED: Duration = Duration::from_micros(16_000);
/// An unchanged picture is rendered this often, in case the system has lost it.
const REFRESH: Duration = Duration::from_secs(2);
/// A window that has never had the focus is taken to be watched for this long, as it may be where
/// no window manager gives any.
const UNCLAIMED: Duration = Duration::from_secs(30);

pub fn plugin(app: &mut App) {
    app.init_resource::<WinitSettings>()
        .init_resource::<Idle>()
        .add_systems(Update, notice.after(Phase::Input).before(Phase::Interact))
        .add_systems(Update, pace.in_set(Phase::Finish));
}

#[derive(Resource, Default)]
struct Idle {
    /// Whether the window has the focus, once it has had it.
    has_focus: Option<bool>,
    is_hidden: bool,
    /// The real time of the last cause to stay awake, and the frames since.
    woken_at: Duration,
    frames_awake: u32,
    /// What was last rendered, and when.
    picture: Vec<Line>,
    rendered_at: Duration,
    /// Whether the camera is off because the window rests, and so must be switched on again.
    has_stopped_camera: bool,
}

impl Idle {
    fn wake(&mut self, now: Duration) {
        (self.woken_at, self.frames_awake) = (now, 0);
    }
}

fn notice(
    mut idle: ResMut<Idle>,
    mut events: MessageReader<WindowEvent>,
    mut focus: MessageReader<WindowFocused>,
    mut occlusion: MessageReader<WindowOccluded>,
    queue: Res<InputQueue>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    // The mouse's own motion is reported wherever the pointer is.
    let is_ours = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_));
    let has_events = events.read().filter(is_ours).count() + focus.len() + occlusion.len() > 0;
    for change in focus.read() {
        if change.focused || idle.has_focus.is_some() {
            idle.has_focus = Some(change.focused);
        }
    }
    for change in occlusion.read() {
        idle.is_hidden = change.occluded;
    }
    if has_events || !queue.is_empty() || settings.is_changed() {
        idle.wake(time.elapsed());
    }
}

fn pace(
    mut idle: ResMut<Idle>,
    canvas: Res<Canvas>,
    playback: Res<Playback>,
    game: NonSend<CurrentGame>,
    online: NonSend<Online>,
    real: Res<Time<Real>>,
    mut time: ResMut<Time<Virtual>>,
    mut window: Single<&mut Window>,
    gamepads: Query<(), With<Gamepad>>,
    mut cameras: Query<&mut Camera>,
    mut winit: ResMut<WinitSettings>,
) {
    let now = real.elapsed();
    let is_unwatched = match idle.has_focus {
        // Losing the focus pauses a game, so one that is running has been resumed.
        Some(has_focus) => !has_focus && *playback != Playback::Live,
        None => !window.focused && now > UNCLAIMED && *playback == Playback::Background,
    };
    let is_away = idle.is_hidden || is_unwatched;
    let is_new = canvas.lines != idle.picture;
    let is_running = *playback == Playback::Live && !game.time.is_frozen;
    if online.is_playing() || !is_away && (is_new || is_running) {
        idle.wake(now);
    }
    idle.frames_awake = idle.frames_awake.saturating_add(1);
    let rests = now > idle.woken_at + LINGER && idle.frames_awake > LINGER_FRAMES;

    // The demo, a replay and a notice all wait for the player to come back.
    if rests && is_away {
        time.pause()
    } else {
        time.unpause()
    }
    // A window without the focus may be on another workspace. Under Wayland no frame of it is then asked
    // for, and if it waited for the display, so would everyone else.
    let is_unsynced = !IS_BROWSER && online.peer.is_some() && (idle.is_hidden || !window.focused);
    if is_unsynced != (window.present_mode == PresentMode::Mailbox) {
        window.present_mode = if is_unsynced {
            PresentMode::Mailbox
        } else {
            default()
        };
    }
    *winit = if rests || is_unsynced {
        let wait = if !rests {
            UNSYNCED
        } else if is_away {
            AWAY
        } else if gamepads.is_empty() {
            AT_REST
        } else {
            WITH_GAMEPAD
        };
        WinitSettings {
            focused_mode: UpdateMode::reactive_low_power(wait),
            unfocused_mode: UpdateMode::reactive_low_power(wait),
        }
    } else {
        WinitSettings::game()
    };

    let renders = !rests || !idle.is_hidden && (is_new || now > idle.rendered_at + REFRESH);
    if renders {
        idle.picture.clone_from(&canvas.lines);
        idle.rendered_at = now;
    }
    if idle.has_stopped_camera || !renders {
        cameras
            .iter_mut()
            .for_each(|mut camera| camera.is_active = renders);
    }
    idle.has_stopped_camera = !renders;
}
