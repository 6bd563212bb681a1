//! Which events and bodies make which sounds.

use bevy::prelude::*;
use deflection_catalogue::Look;
use deflection_game::{
    Appearance, Deed, Event, Kind,
    frame::{BodyView, Frame, SectorPhase},
    world::Team,
};
use deflection_physics::Torus;

use deflection_play::{ShownEvent, ShownFrame};
use deflection_store::Settings;

use crate::{danger::danger, mixer::SharedMixer, music::Mood, states::States, voice::Sound};

/// The seconds of a wave after which the pulse has quickened all that it will.
const QUICKENING: f32 = 50.0;
/// A body's ping comes this often for each unit of its distance, within these bounds.
const PING_PER_UNIT: f32 = 1.0 / 450.0;
const PING: [f32; 2] = [0.11, 1.2];

/// The level of a siren in a sector, where enemies stay for minutes.
const SECTOR_SIREN: f32 = 0.35;

/// An engine, a siren or the music stops when the picture has stood still for this many seconds.
const SILENT_AFTER: f32 = 0.2;

/// The semitones by which each kill of a chain is higher than its second: a pentatonic scale.
const CHAIN_NOTES: [i8; 11] = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24];

/// What has been heard lately. Times are on the game's clock.
#[derive(Default)]
pub(super) struct Rhythm {
    wave_began: f64,
    last_ping: f64,
    /// The last shot to be dodged or grazed. One that is both is heard once.
    last_passed: Option<u64>,
    /// The time of the last picture, and for how many real seconds it has been the same.
    still: (f64, f32),
    states: States,
}

pub(super) fn play_cues(
    mixer: Res<SharedMixer>,
    shown: Res<ShownFrame>,
    audible: Res<Audible>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut rhythm: Local<Rhythm>,
) {
    let (frame, now, mut mixer) = (&*shown.frame, shown.seconds(), mixer.lock());
    let is_heard = audible.0;
    // In a sector the camera follows a lone ship, and so does the ear.
    let ear = (frame.ship(0)).filter(|_| frame.sector.is_some() && !shown.has_several_players());
    let pan = |position: Vec2| {
        let from_ear = ear.map(|ship| Torus::new(frame.arena).delta(ship.position, position).x);
        1.6 * from_ear.unwrap_or(position.x - frame.arena.x / 2.0) / frame.arena.x.max(1.0)
    };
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
    let is_moving = is_heard && still_for < SILENT_AFTER;
    for body in frame.bodies.iter().filter(|_| is_moving) {
        let sounds = &Look::of(body).sounds;
        if let Some(engine) = Sound::named(&sounds.engine) {
            let level = body.thrust.clamp(0.0, 1.0).sqrt();
            mixer.hold(fitted(engine, frame, body), level, pan(body.position));
        }
        // The range's gun stays for ever, and would drone.
        if let Some(siren) = Sound::named(&sounds.held).filter(|_| frame.range.is_none()) {
            let level = frame.sector.map_or(1.0, |_| SECTOR_SIREN);
            mixer.hold(siren, level, pan(body.position));
        }
    }
    let has_foes = frame.bodies.iter().any(|body| body.team != Team::Players);
    let wave = frame.sector.map_or(frame.wave, |sector| sector.number);
    let has_music = frame.range.is_none() && (wave > 0 || has_foes);
    let boss = (frame.sector)
        .filter(|sector| sector.kind.is_boss() && sector.phase == SectorPhase::Working);
    mixer.mood = (is_moving && has_music).then(|| Mood {
        danger: danger(frame),
        haste: ((now - rhythm.wave_began) as f32 / QUICKENING).clamp(0.0, 1.0),
        wave,
        has_pulse: wave > 0 && frame.ships().next().is_some(),
        boss: boss.map(|boss| (boss.done as f32 / boss.needed.max(1) as f32).min(1.0)),
    });
    let begun = rhythm.states.begun(frame);
    if !is_heard {
        return;
    }

    begun.into_iter().for_each(|sound| mixer.play(sound, 0.0));
    let mut played = Vec::new();
    for seen in &shown.events {
        if let Event::Wave { .. } | Event::Sector { .. } | Event::Round { .. } = seen.event {
            rhythm.wave_began = now;
        }
        if let Event::Outwitted { id, how, .. } = seen.event
            && how != Deed::Bait
            && rhythm.last_passed.replace(id) == Some(id)
        {
            continue;
        }
        // Twenty of one sound at one instant are no more than a louder one.
        if let Some(sound) = sound_of(seen, frame).filter(|sound| !played.contains(sound)) {
            let place = match seen.event {
                Event::Incoming { position, .. }
                | Event::Outwitted { position, .. }
                | Event::Salvaged { position, .. }
                | Event::Spawned { position, .. } => Some(position),
                _ => seen.body.as_ref().map(|body| body.position),
            };
            mixer.play(sound, place.map_or(0.0, pan));
            played.push(sound);
        }
    }

    if let Some(chain @ 2..) = shown.events.iter().map(|seen| seen.chain as usize).max() {
        mixer.play_higher(
            Sound::CHAIN,
            0.0,
            CHAIN_NOTES[(chain - 2).min(CHAIN_NOTES.len() - 1)],
        );
    }
    if let Some((distance, position, ping)) = nearest_ping(frame)
        && now - rhythm.last_ping >= (distance * PING_PER_UNIT).clamp(PING[0], PING[1]).into()
    {
        rhythm.last_ping = now;
        mixer.play(ping, pan(position));
    }
}

/// A body's sound, as the components of the player whose it is change it.
fn fitted(sound: Sound, frame: &Frame, body: &BodyView) -> Sound {
    let gear = body
        .player
        .and_then(|player| frame.players.get(player)?.gear.as_ref());
    gear.map_or(sound, |gear| sound.with(&gear.components))
}

fn sound_of(seen: &ShownEvent, frame: &Frame) -> Option<Sound> {
    // A body that came and went within one tick is in no frame.
    let sounds = |kind: Kind, owner: Option<Kind>| match (&seen.body, owner) {
        (Some(body), _) => &Look::of(body).sounds,
        (None, Some(owner)) if kind == Kind::MISSILE => {
            &Look::find(Appearance::missile_of(owner), kind).sounds
        }
        (None, _) => &Look::of_kind(kind).sounds,
    };
    match seen.event {
        Event::Spawned { kind, owner, .. } => {
            let sound = Sound::named(&sounds(kind, owner).appears)?;
            Some((seen.body.as_ref()).map_or(sound, |body| fitted(sound, frame, body)))
        }
        Event::Destroyed {
            kind: Kind::MISSILE,
            by_id: Some(id),
            ..
        } => {
            let target = frame.body(id).filter(|body| body.shielded)?;
            Look::of(target).has_armour().then_some(Sound::ARMOUR_HIT)
        }
        Event::Destroyed { kind, .. } => Sound::named(&sounds(kind, None).destroyed),
        Event::Removed { kind, .. } => Sound::named(&sounds(kind, None).leaves),
        Event::Signalled { launch: true, .. } => Some(Sound::LAUNCH_SIGNAL),
        Event::Signalled { .. } => Some(Sound::SIGNAL),
        Event::Outwitted { how, .. } => Some(match how {
            Deed::Dodge => Sound::DODGE,
            Deed::Graze => Sound::GRAZE,
            Deed::Bait => Sound::BAIT,
        }),
        Event::Damaged { .. } if seen.body.as_ref()?.kind == Kind::SHIP => Some(Sound::SHIP_HIT),
        Event::Damaged { .. } => Some(Sound::ENEMY_HIT),
        Event::Sector { kind, .. } if kind.is_boss() => Some(Sound::BOSS),
        Event::Sector { .. } | Event::Round { .. } => Some(Sound::SECTOR),
        Event::JobEnded { success: true } | Event::RoundOver { winner: Some(_) } => {
            Some(Sound::JOB_DONE)
        }
        Event::JobEnded { .. } | Event::RoundOver { .. } | Event::Left { .. } => {
            Some(Sound::JOB_FAILED)
        }
        Event::Salvaged { .. } => Some(Sound::SALVAGE),
        Event::Captured { .. } | Event::Combined { .. } => Some(Sound::CAPTURE),
        Event::Fitted { .. } | Event::Upgraded { .. } | Event::Rejoined { .. } => {
            Some(Sound::FITTED)
        }
        Event::Beam { .. } | Event::Arc { .. } => Some(Sound::BEAM),
        Event::Deflected { .. } => Some(Sound::DEFLECT),
        Event::Returned { .. } => Some(Sound::RETURNED),
        Event::Blast { .. } => Some(Sound::BLAST),
        Event::Phase { number: 2.., .. } => Some(Sound::BOSS),
        Event::Sighted { .. } => Some(Sound::SIGHTED),
        // Losing sight of a ship is no news when the last enemy has just been destroyed.
        Event::LostSight { .. } => {
            let mut all = frame.bodies.iter().chain(&frame.guesses);
            all.any(|body| body.team == Team::Enemies)
                .then_some(Sound::LOST_SIGHT)
        }
        Event::Incoming { .. } => Some(Sound::INCOMING),
        Event::ExtraShip { .. } | Event::Won | Event::MatchOver { .. } => Some(Sound::EXTRA_SHIP),
        _ => None,
    }
}

/// Of the bodies that ping, the one nearest to any ship: its distance, position and sound.
fn nearest_ping(frame: &Frame) -> Option<(f32, Vec2, Sound)> {
    let torus = Torus::new(frame.arena);
    let pings = frame.ships().flat_map(|ship| {
        frame.bodies.iter().filter_map(move |body| {
            let sound = Sound::named(&Look::of(body).sounds.ping)?;
            let distance = torus.distance(ship.position, body.position);
            Some((distance, body.position, sound))
        })
    });
    pings.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Whether the game that is shown is heard.
#[derive(Resource, Default)]
pub struct Audible(pub bool);
