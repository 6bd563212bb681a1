//! Saving a moment as a GIF, from the debrief, the viewer or the command line.

mod studio;

use std::{io, ops::RangeInclusive, sync::Arc};

use bevy::ecs::system::SystemParam;
use deflection_draw::{Overlays, ShownSetup};
use deflection_game::replay::Replay;
use deflection_physics::{DT, TICK_RATE};
use deflection_platform::{Shared, in_background, timestamp};
use deflection_play::{Facts, HISTORY, Moment};

use self::studio::Studio;
use crate::{
    debrief::{self, Debrief},
    navigation::OfferClip,
    prelude::*,
    viewer::Viewer,
};

const SAVE: Shortcut = Shortcut::Either(KeyCode::KeyC, GamepadButton::RightTrigger);
/// The most ticks in a clip.
pub const LONGEST: u64 = 60 * TICK_RATE as u64;
/// The viewer saves so many ticks before the one on screen, and after it.
const AROUND: [u64; 2] = [5 * TICK_RATE as u64, TICK_RATE as u64];
/// The ticks that are played unseen first, so that trails and explosions are there from the start.
const LEAD_IN: u64 = 2 * TICK_RATE as u64;
/// The ticks in each of a replay's frames, and the hundredths of a second that those take.
const FRAME: (u64, u16) = (3, 5);
/// The hundredths of a second for which the cause of a loss is shown, at least.
const HOLD: u16 = 250;
/// The hundredths for which a debrief rests before and after the hit, and the explosion's ticks.
const PAUSE: u16 = 100;
const EXPLOSION: u64 = 20 * FRAME.0;

pub(super) fn plugin(app: &mut App) {
    let offers = (
        offer_replay.run_if(in_state(Screen::Viewer)),
        offer_debrief.run_if(resource_exists::<Debrief>),
    );
    app.init_resource::<Saving>().add_systems(
        Update,
        (offers.in_set(OfferClip), report).in_set(Phase::Screen),
    );
}

/// A part of a replay as a GIF. `ticks` must lie within it.
pub fn of_replay(
    replay: &Replay,
    ticks: RangeInclusive<u64>,
    gizmos: bool,
    settings: Settings,
) -> io::Result<Vec<u8>> {
    let (track, from) = (&replay.track, ticks.start().saturating_sub(LEAD_IN));
    let mut studio = Studio::new(replay.mode, Backdrop::REPLAY, gizmos, settings);
    studio.shown().cut_to(track.frame(from).into());
    let setup = replay.setup("the replay").ok().map(Arc::new);
    studio.app.insert_resource(ShownSetup(setup));
    studio.draw(0.0);
    studio.caption(name(replay), String::new());
    let mut loss = last_loss(replay, &ticks, studio.mode());
    let last_frame = ticks.end() - (ticks.end() - ticks.start()) % FRAME.0;
    // The last frame stays until what destroyed a ship has had time to be read.
    let rest = loss.as_ref().map_or(0, |(when, _)| {
        let frames = last_frame.saturating_sub(*when) / FRAME.0;
        HOLD.saturating_sub(frames as u16 * FRAME.1)
    });
    for tick in from..=last_frame {
        if let Some((_, cause)) = loss.take_if(|(when, _)| tick == last_frame.min(*when)) {
            studio.caption(format!("Destroyed by {cause}"), String::new());
        }
        if tick > from {
            (studio.shown()).advance(track.frame(tick).into(), track.events(tick));
        }
        studio.draw(DT);
        if tick == last_frame {
            studio.keep(rest.max(FRAME.1));
        } else if tick >= *ticks.start() && (tick - ticks.start()).is_multiple_of(FRAME.0) {
            studio.keep(FRAME.1);
        }
    }
    studio.film.to_gif()
}

/// Which game a replay is of.
fn name(replay: &Replay) -> String {
    match replay.mode {
        mode if Facts::of(mode).is_study => format!("The {mode}"),
        mode => format!("{mode} on {}", replay.difficulty),
    }
}

/// When the last ship is lost in these ticks, and what destroyed it.
fn last_loss(
    replay: &Replay,
    ticks: &RangeInclusive<u64>,
    mode: ShownMode,
) -> Option<(u64, String)> {
    let track = &replay.track;
    let moment = |tick| Moment {
        frame: track.frame(tick).into(),
        events: track.events(tick).to_vec(),
    };
    let tick = track.losses().filter(|tick| ticks.contains(tick)).max()?;
    let moments: Vec<_> = (tick.saturating_sub(HISTORY as u64)..=tick)
        .map(moment)
        .collect();
    Some((tick, debrief::cause(&moments, mode)?))
}

/// The debrief of these moments as a GIF.
pub fn of_debrief(
    moments: Vec<Moment>,
    mode: ShownMode,
    gizmos: bool,
    settings: Settings,
) -> io::Result<Vec<u8>> {
    let mut studio = Studio::new(mode.mode, Backdrop::DEBRIEF, gizmos, settings);
    let debrief = Debrief::begin(moments, mode, &mut studio.shown());
    let debrief = debrief.ok_or(io::Error::other("no ship was lost"))?;
    studio.caption(
        format!("Destroyed by {}", debrief.explanation.cause()),
        debrief.explanation.how.clone(),
    );
    let advance = debrief::advance.run_if(resource_exists::<Debrief>);
    (studio.app.insert_resource(debrief))
        .add_plugins(debrief::annotations)
        .add_systems(Update, advance.in_set(Phase::Screen));
    loop {
        studio.draw(f32::from(FRAME.1) / 100.0);
        if studio.app.world().resource::<Debrief>().is_at_end() {
            break;
        }
        studio.keep(FRAME.1);
    }
    studio.draw(0.2);
    studio.keep(PAUSE);
    let debrief = studio.app.world_mut().remove_resource::<Debrief>();
    if let Some(hit) = debrief.and_then(|mut debrief| debrief.moments.pop()) {
        explode(&mut studio, hit);
    }
    studio.film.to_gif()
}

/// Films the explosion at this moment. No later one is known, so all else stands still.
fn explode(studio: &mut Studio, hit: Moment) {
    let Moment { frame, mut events } = hit;
    for ticks in (0..=EXPLOSION).step_by(FRAME.0 as usize) {
        let mut later = (*frame).clone();
        later.tick += ticks;
        (studio.shown()).advance(later.into(), &std::mem::take(&mut events));
        studio.draw(FRAME.0 as f32 * DT);
        studio.keep(if ticks == EXPLOSION { PAUSE } else { FRAME.1 });
    }
}

/// While a GIF is being made, the place for the store that has saved it.
#[derive(Resource, Default)]
struct Saving(Option<Shared<Option<Store>>>);

/// The button that saves a GIF, and what that needs.
#[derive(SystemParam)]
struct ClipButton<'w> {
    ui: Ui<'w>,
    saving: ResMut<'w, Saving>,
    overlays: Res<'w, Overlays>,
    settings: Res<'w, Settings>,
    store: Res<'w, Store>,
}

impl ClipButton<'_> {
    /// Offers the button, and says whether to start making a GIF.
    fn offer(&mut self) -> bool {
        let is_idle = self.saving.0.is_none();
        // The label keeps its length, so that the buttons stay under the pointer.
        let label = if is_idle { "Save GIF" } else { "Saving.." };
        self.ui.shortcut(SAVE, label) && is_idle
    }

    /// Makes a GIF and saves it in the background. `make` is told whether the gizmos are on.
    fn start(&mut self, make: impl FnOnce(bool, Settings) -> io::Result<Vec<u8>> + Send + 'static) {
        let done = self.saving.0.insert(default()).clone();
        let (gizmos, settings) = (self.overlays.gizmos, self.settings.clone());
        let mut store = self.store.another();
        let stem = format!("deflection-{}", timestamp().replace(':', ""));
        in_background(move || {
            store.export(&stem, "gif", make(gizmos, settings));
            *done.lock() = Some(store);
        });
    }
}

fn report(mut saving: ResMut<Saving>, mut store: ResMut<Store>) {
    if let Some(done) = saving.0.as_ref().and_then(|done| done.lock().take()) {
        store.confirmations.extend(done.confirmations);
        store.warnings.extend(done.warnings);
        saving.0 = None;
    }
}

fn offer_replay(mut button: ClipButton, viewer: Res<Viewer>) {
    if button.offer() {
        let (replay, [before, after]) = (Arc::clone(&viewer.replay), AROUND);
        let end = (viewer.tick + after)
            .max(before + after)
            .min(replay.track.ticks());
        let ticks = end.saturating_sub(before + after)..=end;
        button.start(move |gizmos, settings| of_replay(&replay, ticks, gizmos, settings));
    }
}

fn offer_debrief(mut button: ClipButton, debrief: Res<Debrief>, mode: Res<ShownMode>) {
    if button.offer() {
        let (moments, mode) = (debrief.moments.clone(), *mode);
        button.start(move |gizmos, settings| of_debrief(moments, mode, gizmos, settings));
    }
}
