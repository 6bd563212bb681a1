//! Which events and bodies make which sounds.

use bevy::prelude::*;
use deflection_game::{Event, Kind, Side, Size, Thing, frame::Frame};
use deflection_physics::Torus;

use super::{Audible, SharedMixer, Sound};
use crate::{
    play::{ShownEvent, ShownFrame},
    schedule::Phase,
    store::Settings,
};

/// The seconds between heartbeats as a wave begins and at their quickest, and how long that takes.
const BEAT: [f32; 2] = [1.0, 0.25];
const QUICKENING: f32 = 50.0;
/// A torpedo's ping comes this often for each unit of its distance, within these bounds.
const PING_PER_UNIT: f32 = 1.0 / 450.0;
const PING: [f32; 2] = [0.11, 1.2];

/// An engine or a siren stops when the picture has stood still for this many seconds.
const SILENT_AFTER: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play_cues.in_set(Phase::Show));
}

/// Times on the game's clock.
#[derive(Default)]
struct Rhythm {
    wave_began: f64,
    last_beat: f64,
    beat_is_high: bool,
    last_ping: f64,
    /// The time of the last picture, and for how many real seconds it has been the same.
    still: (f64, f32),
}

fn play_cues(
    mixer: Res<SharedMixer>,
    shown: Res<ShownFrame>,
    audible: Res<Audible>,
    (settings, time): (Res<Settings>, Res<Time>),
    mut rhythm: Local<Rhythm>,
) {
    let (frame, now, mut mixer) = (&*shown.frame, shown.seconds(), mixer.lock());
    let is_heard = audible.0;
    let pan = |position: Vec2| 0.8 * (2.0 * position.x / frame.arena.x.max(1.0) - 1.0);
    mixer.volumes = settings.volume;
    if shown.is_cut {
        *rhythm = Rhythm {
            wave_began: now,
            last_beat: now,
            ..default()
        };
    }

    let still_for = if rhythm.still.0 == now {
        rhythm.still.1 + time.delta_secs()
    } else {
        0.0
    };
    rhythm.still = (now, still_for);
    let held: [(Sound, &[Thing]); 3] = [
        (Sound::Thrust, &[Thing::Ship]),
        (Sound::LargeSaucer, &[Thing::LargeSaucer]),
        (Sound::SmallSaucer, &[Thing::SmallSaucer, Thing::Ace]),
    ];
    for (sound, things) in held {
        // The range's saucer stays for ever, and would drone.
        let is_loud = is_heard
            && still_for < SILENT_AFTER
            && (sound == Sound::Thrust || frame.range.is_none());
        let body = frame
            .bodies
            .iter()
            .find(|body| is_loud && things.contains(&body.thing));
        let level = body.map_or(0.0, |body| {
            if sound == Sound::Thrust {
                body.thrust.sqrt()
            } else {
                1.0
            }
        });
        mixer.hold(sound, level, body.map_or(0.0, |body| pan(body.position)));
    }
    if !is_heard {
        return;
    }

    let mut played = Vec::new();
    for seen in &shown.events {
        if let Event::Wave { .. } = seen.event {
            rhythm.wave_began = now;
        }
        // Twenty of one sound at one instant are no more than a louder one.
        if let Some(sound) = sound_of(seen).filter(|sound| !played.contains(sound)) {
            let place = match seen.event {
                Event::Incoming { position, .. } | Event::Spawned { position, .. } => {
                    Some(position)
                }
                _ => seen.body.as_ref().map(|body| body.position),
            };
            mixer.play(sound, place.map_or(0.0, pan));
            played.push(sound);
        }
    }

    let beat = BEAT[0].lerp(
        BEAT[1],
        ((now - rhythm.wave_began) as f32 / QUICKENING).min(1.0),
    );
    if frame.status.wave > 0 && frame.ship().is_some() && now - rhythm.last_beat >= beat.into() {
        (rhythm.last_beat, rhythm.beat_is_high) = (now, !rhythm.beat_is_high);
        mixer.play(
            if rhythm.beat_is_high {
                Sound::HighBeat
            } else {
                Sound::LowBeat
            },
            0.0,
        );
    }
    if let Some((distance, position)) = nearest_torpedo(frame)
        && now - rhythm.last_ping >= (distance * PING_PER_UNIT).clamp(PING[0], PING[1]).into()
    {
        rhythm.last_ping = now;
        mixer.play(Sound::Ping, pan(position));
    }
}

fn sound_of(seen: &ShownEvent) -> Option<Sound> {
    let thing = seen.body.as_ref().map(|body| body.thing);
    Some(match (&seen.event, thing) {
        (
            Event::Spawned {
                kind: Kind::Missile,
                owner: Some(Side::Ship),
                ..
            },
            _,
        ) => Sound::Fire,
        (Event::Spawned { kind, .. }, _) => match kind {
            Kind::Missile => Sound::EnemyFire,
            Kind::Torpedo => Sound::Launch,
            Kind::Decoy => Sound::Decoy,
            Kind::Ship => Sound::Appear,
            _ => return None,
        },
        (
            Event::Destroyed {
                kind: Kind::Missile,
                ..
            },
            _,
        ) => return None,
        (
            Event::Destroyed {
                kind: Kind::Ship | Kind::Carrier,
                ..
            },
            _,
        ) => Sound::LargeExplosion,
        (Event::Destroyed { .. }, Some(Thing::Asteroid(Size::Large))) => Sound::LargeExplosion,
        (
            Event::Destroyed { .. },
            Some(Thing::Asteroid(Size::Small) | Thing::Torpedo(_) | Thing::Decoy),
        ) => Sound::SmallExplosion,
        (Event::Destroyed { .. }, _) => Sound::MediumExplosion,
        (
            Event::Removed {
                kind: Kind::Ship, ..
            },
            _,
        ) => Sound::Hyperspace,
        (Event::Signalled { launch: true, .. }, _) => Sound::LaunchSignal,
        (Event::Signalled { .. }, _) => Sound::Signal,
        (Event::Incoming { .. }, _) => Sound::Incoming,
        (Event::ExtraShip { .. } | Event::Won, _) => Sound::ExtraShip,
        _ => return None,
    })
}

fn nearest_torpedo(frame: &Frame) -> Option<(f32, Vec2)> {
    let (ship, torus) = (frame.ship()?, Torus::new(frame.arena));
    (frame.bodies.iter())
        .filter(|body| body.thing.kind() == Kind::Torpedo && !body.thing.is_friendly())
        .map(|body| (torus.distance(ship.position, body.position), body.position))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}
