//! Which events and bodies make which sounds.

use bevy::prelude::*;
use deflection_game::{Appearance, Deed, Event, Kind, frame::Frame, world::Team};
use deflection_physics::Torus;

use super::{Audible, SharedMixer, Sound, danger::danger, music::Mood};
use crate::{
    appearances::Look,
    play::{ShownEvent, ShownFrame},
    schedule::Phase,
    store::Settings,
};

/// The seconds of a wave after which the pulse has quickened all that it will.
const QUICKENING: f32 = 50.0;
/// A body's ping comes this often for each unit of its distance, within these bounds.
const PING_PER_UNIT: f32 = 1.0 / 450.0;
const PING: [f32; 2] = [0.11, 1.2];

/// An engine, a siren or the music stops when the picture has stood still for this many seconds.
const SILENT_AFTER: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play_cues.in_set(Phase::Show));
}

/// What has been heard lately. Times are on the game's clock.
#[derive(Default)]
struct Rhythm {
    wave_began: f64,
    last_ping: f64,
    /// The last shot to be dodged or grazed. One that is both is heard once.
    last_passed: Option<u64>,
    /// The time of the last picture, and for how many real seconds it has been the same.
    still: (f64, f32),
}

fn play_cues(
    mixer: Res<SharedMixer>,
    shown: Res<ShownFrame>,
    audible: Res<Audible>,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    mut rhythm: Local<Rhythm>,
) {
    let (frame, now, mut mixer) = (&*shown.frame, shown.seconds(), mixer.lock());
    let is_heard = audible.0;
    let pan = |position: Vec2| 0.8 * (2.0 * position.x / frame.arena.x.max(1.0) - 1.0);
    mixer.volumes = settings.volume;
    if shown.is_cut {
        *rhythm = Rhythm {
            wave_began: now,
            ..default()
        };
    }

    let still_for = if rhythm.still.0 == now {
        rhythm.still.1 + time.delta_secs()
    } else {
        0.0
    };
    rhythm.still = (now, still_for);
    mixer.release();
    for body in frame
        .bodies
        .iter()
        .filter(|_| is_heard && still_for < SILENT_AFTER)
    {
        let sounds = &Look::of(body).sounds;
        if let Some(engine) = Sound::named(&sounds.engine) {
            mixer.hold(
                engine,
                body.thrust.clamp(0.0, 1.0).sqrt(),
                pan(body.position),
            );
        }
        // The range's gun stays for ever, and would drone.
        if let Some(siren) = Sound::named(&sounds.held).filter(|_| frame.range.is_none()) {
            mixer.hold(siren, 1.0, pan(body.position));
        }
    }
    let has_foes = frame.bodies.iter().any(|body| body.team != Team::Players);
    let has_music = frame.range.is_none() && (frame.wave > 0 || has_foes);
    mixer.mood = (is_heard && still_for < SILENT_AFTER && has_music).then(|| Mood {
        danger: danger(frame),
        haste: ((now - rhythm.wave_began) as f32 / QUICKENING).clamp(0.0, 1.0),
        wave: frame.wave,
        has_pulse: frame.wave > 0 && frame.ships().next().is_some(),
    });
    if !is_heard {
        return;
    }

    let mut played = Vec::new();
    for seen in &shown.events {
        if let Event::Wave { .. } = seen.event {
            rhythm.wave_began = now;
        }
        if let Event::Outwitted { id, how, .. } = seen.event
            && how != Deed::Bait
            && rhythm.last_passed.replace(id) == Some(id)
        {
            continue;
        }
        // Twenty of one sound at one instant are no more than a louder one.
        if let Some(sound) = sound_of(seen).filter(|sound| !played.contains(sound)) {
            let place = match seen.event {
                Event::Incoming { position, .. }
                | Event::Outwitted { position, .. }
                | Event::Spawned { position, .. } => Some(position),
                _ => seen.body.as_ref().map(|body| body.position),
            };
            mixer.play(sound, place.map_or(0.0, pan));
            played.push(sound);
        }
    }

    if let Some((distance, position, ping)) = nearest_ping(frame)
        && now - rhythm.last_ping >= (distance * PING_PER_UNIT).clamp(PING[0], PING[1]).into()
    {
        rhythm.last_ping = now;
        mixer.play(ping, pan(position));
    }
}

fn sound_of(seen: &ShownEvent) -> Option<Sound> {
    // A body that came and went within one tick is in no frame.
    let sounds = |kind: Kind, owner: Option<Kind>| match (&seen.body, owner) {
        (Some(body), _) => &Look::of(body).sounds,
        (None, Some(owner)) if kind == Kind::MISSILE => {
            &Look::find(Appearance::missile_of(owner), kind).sounds
        }
        (None, _) => &Look::of_kind(kind).sounds,
    };
    match seen.event {
        Event::Spawned { kind, owner, .. } => Sound::named(&sounds(kind, owner).appears),
        Event::Destroyed { kind, .. } => Sound::named(&sounds(kind, None).destroyed),
        Event::Removed { kind, .. } => Sound::named(&sounds(kind, None).leaves),
        Event::Signalled { launch: true, .. } => Some(Sound::LAUNCH_SIGNAL),
        Event::Signalled { .. } => Some(Sound::SIGNAL),
        Event::Outwitted { how, .. } => Some(match how {
            Deed::Dodge => Sound::DODGE,
            Deed::Graze => Sound::GRAZE,
            Deed::Bait => Sound::BAIT,
        }),
        Event::Damaged { .. } => {
            (seen.body.as_ref()?.kind == Kind::SHIP).then_some(Sound::SHIP_HIT)
        }
        Event::Incoming { .. } => Some(Sound::INCOMING),
        Event::ExtraShip { .. } | Event::Won => Some(Sound::EXTRA_SHIP),
        _ => None,
    }
}

/// Of the bodies that ping, the one nearest to any ship: its distance, position and sound.
fn nearest_ping(frame: &Frame) -> Option<(f32, Vec2, Sound)> {
    let torus = Torus::new(frame.arena);
    let pings = frame.ships().flat_map(|ship| {
        frame.bodies.iter().filter_map(move |body| {
            let sound = Sound::named(&Look::of(body).sounds.ping)?;
            Some((
                torus.distance(ship.position, body.position),
                body.position,
                sound,
            ))
        })
    });
    pings.min_by(|a, b| a.0.total_cmp(&b.0))
}
