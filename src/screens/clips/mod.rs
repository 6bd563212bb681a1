//! Saving a moment as a GIF, from the debrief, the viewer or the command line.

mod studio;

use std::{io, ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use deflection_game::{Mode, replay::Replay};
use deflection_physics::{DT, TICK_RATE};

use self::studio::Studio;
use super::{
    Backdrop, OfferClip, Screen,
    debrief::{self, Debrief},
    viewer::Viewer,
};
use crate::{
    draw::{Overlays, ShownMode},
    platform::{Shared, in_background, timestamp},
    play::Moment,
    schedule::Phase,
    store::{Settings, Store},
    ui::{Shortcut, Ui},
};

const SAVE: Shortcut = Shortcut::Either(KeyCode::KeyC, GamepadButton::RightTrigger);
/// The most ticks in a clip.
pub const LONGEST: u64 = 60 * TICK_RATE as u64;
/// The viewer saves so many ticks before the one on screen, and after it.
const AROUND: [u64; 2] = [5 * TICK_RATE as u64, TICK_RATE as u64];
/// The ticks that are played unseen first, so that trails and explosions are there from the start.
const LEAD_IN: u64 = 2 * TICK_RATE as u64;
/// The ticks before a loss that it takes to explain it.
const HISTORY: u64 = 240;
/// The ticks in each of a replay's frames, and the hundredths of a second that those take.
const FRAME: (u64, u16) = (3, 5);
/// The hundredths of a second for which the debrief's last frame stays, to be read.
const HOLD: u16 = 250;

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
    studio.draw(0.0);
    studio.caption(caption(replay, &ticks, studio.mode()), String::new());
    for tick in from..=*ticks.end() {
        if tick > from {
            (studio.shown()).advance(track.frame(tick).into(), track.events(tick));
        }
        studio.draw(DT);
        if tick
            .checked_sub(*ticks.start())
            .is_some_and(|it| it.is_multiple_of(FRAME.0))
        {
            studio.keep(FRAME.1);
        }
    }
    studio.film.to_gif()
}

/// What destroyed the last ship that is lost in these ticks, or else which game it is.
fn caption(replay: &Replay, ticks: &RangeInclusive<u64>, mode: ShownMode) -> String {
    let track = &replay.track;
    let moment = |tick| Moment {
        frame: track.frame(tick).into(),
        events: track.events(tick).to_vec(),
    };
    let loss = track.losses().filter(|it| ticks.contains(it)).max();
    let moments = loss.map(|tick| {
        (tick.saturating_sub(HISTORY)..=tick)
            .map(moment)
            .collect::<Vec<_>>()
    });
    match moments.and_then(|it| debrief::cause(&it, mode)) {
        Some(cause) => format!("Destroyed by {cause}"),
        None if replay.mode == Mode::Range => "The range".to_owned(),
        None => format!("{} on {}", replay.mode, replay.difficulty),
    }
}

/// The debrief of these moments as a GIF.
pub fn of_debrief(
    moments: Vec<Moment>,
    mode: ShownMode,
    gizmos: bool,
    settings: Settings,
) -> io::Result<Vec<u8>> {
    let mut studio = Studio::new(mode.0, Backdrop::DEBRIEF, gizmos, settings);
    let debrief = Debrief::begin(moments, mode, &mut studio.shown());
    let debrief = debrief.ok_or(io::Error::other("no ship was lost"))?;
    studio.caption(
        debrief.explanation.what.clone(),
        debrief.explanation.how.clone(),
    );
    let advance = debrief::advance.in_set(Phase::Screen);
    (studio.app.insert_resource(debrief))
        .add_plugins(debrief::annotations)
        .add_systems(Update, advance);
    loop {
        studio.draw(f32::from(FRAME.1) / 100.0);
        if studio.app.world().resource::<Debrief>().is_at_end() {
            studio.draw(0.2);
            studio.keep(HOLD);
            return studio.film.to_gif();
        }
        studio.keep(FRAME.1);
    }
}

/// While a GIF is being made, the place for it.
#[derive(Resource, Default)]
struct Saving(Option<Shared<Option<Store>>>);

impl Saving {
    fn offer(&self, ui: &mut Ui) -> bool {
        // The label keeps its length, so that the buttons stay under the pointer.
        let label = if self.0.is_some() {
            "Saving.."
        } else {
            "Save GIF"
        };
        ui.shortcut(SAVE, label) && self.0.is_none()
    }

    /// Makes it and saves it in the background.
    fn start(
        &mut self,
        store: &Store,
        make: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        let (done, mut store) = (self.0.insert(default()).clone(), store.another());
        let stem = format!("deflection-{}", timestamp().replace(':', ""));
        in_background(move || {
            store.export(&stem, "gif", make());
            *done.lock() = Some(store);
        });
    }
}

fn report(mut saving: ResMut<Saving>, mut store: ResMut<Store>) {
    if let Some(done) = saving.0.as_ref().and_then(|it| it.lock().take()) {
        store.news.extend(done.news);
        store.notices.extend(done.notices);
        saving.0 = None;
    }
}

fn offer_replay(
    mut ui: Ui,
    mut saving: ResMut<Saving>,
    (viewer, overlays): (Res<Viewer>, Res<Overlays>),
    (settings, store): (Res<Settings>, Res<Store>),
) {
    if saving.offer(&mut ui) {
        let (replay, [before, after]) = (Arc::clone(&viewer.replay), AROUND);
        let end = (viewer.tick + after)
            .max(before + after)
            .min(replay.track.ticks());
        let ticks = end.saturating_sub(before + after)..=end;
        let (gizmos, settings) = (overlays.gizmos, settings.clone());
        saving.start(&store, move || of_replay(&replay, ticks, gizmos, settings));
    }
}

fn offer_debrief(
    mut ui: Ui,
    mut saving: ResMut<Saving>,
    (debrief, mode, overlays): (Res<Debrief>, Res<ShownMode>, Res<Overlays>),
    (settings, store): (Res<Settings>, Res<Store>),
) {
    if saving.offer(&mut ui) {
        let (moments, mode) = (debrief.moments.clone(), *mode);
        let (gizmos, settings) = (overlays.gizmos, settings.clone());
        saving.start(&store, move || of_debrief(moments, mode, gizmos, settings));
    }
}
