//! Reads format 1, in which there was one player, and a body was one of a fixed list of things.

use serde::Deserialize;

use super::{
    InputLog, Replay, VERSION,
    records::{BodyRecord, OutcomeRecord, PlayerRecord, ShotRecord, StatusRecord},
    track::{Track, TrackOf},
};
use crate::{Appearance, Kind, Mode, Size, Stamped, Steered, files::names::parse, world::Team};

#[derive(Deserialize)]
pub(super) struct File {
    mode: Mode,
    seed: u64,
    rules: String,
    scenario: Option<String>,
    inputs: InputLog,
    end: Stamped,
    track: TrackOf<Body, Status>,
}

#[derive(Deserialize)]
struct Body {
    id: u64,
    thing: Thing,
    radius: f32,
    heading: Option<f32>,
    law: Option<String>,
    shot: Option<ShotRecord>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Thing {
    Ship,
    Asteroid(Size),
    LargeSaucer,
    SmallSaucer,
    Ace,
    Missile(Kind),
    Torpedo(Kind),
    Decoy,
    Raider,
    Carrier,
    Planet,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    score: u64,
    reserve: u32,
    endless: bool,
    wave: u32,
    over: bool,
    stores: Stores,
    outcome: Option<OutcomeRecord>,
}

#[derive(Default, Deserialize)]
struct Stores {
    decoys: u32,
    torpedoes: u32,
}

impl From<File> for Replay {
    fn from(file: File) -> Self {
        Self {
            version: VERSION,
            play_version: 1,
            mode: file.mode,
            difficulty: crate::Difficulty::Normal,
            seed: file.seed,
            players: 1,
            rules: file.rules,
            scenario: file.scenario,
            inputs: file.inputs,
            end: file.end,
            track: Track(file.track.convert(body, status)),
        }
    }
}

fn body(old: Body) -> BodyRecord {
    let sized = |size, kind| (kind, Appearance::sized(size, kind));
    let plain = |kind: Kind| (kind, kind.into());
    let (kind, appearance) = match old.thing {
        Thing::Ship => plain(Kind::SHIP),
        Thing::Asteroid(size) => sized(size, Kind::ASTEROID),
        Thing::LargeSaucer => sized(Size::Large, Kind::SAUCER),
        Thing::SmallSaucer => sized(Size::Small, Kind::SAUCER),
        Thing::Ace => (Kind::SAUCER, Appearance::new("ace")),
        Thing::Missile(shooter) => (Kind::MISSILE, Appearance::missile_of(shooter)),
        Thing::Torpedo(Kind::SHIP) => (Kind::TORPEDO, Appearance::new("ship-torpedo")),
        Thing::Torpedo(_) => plain(Kind::TORPEDO),
        Thing::Decoy => plain(Kind::DECOY),
        Thing::Raider => plain(Kind::RAIDER),
        Thing::Carrier => plain(Kind::CARRIER),
        Thing::Planet => plain(Kind::PLANET),
    };
    let team = match old.thing {
        Thing::Ship | Thing::Decoy | Thing::Missile(Kind::SHIP) | Thing::Torpedo(Kind::SHIP) => {
            Team::Players
        }
        Thing::Asteroid(_) | Thing::Planet => Team::Neutral,
        _ => Team::Enemies,
    };
    // `predictive` is both a law and a planner, and only a raider's torpedo had a planner.
    let steered = |name: String| match old.thing {
        Thing::Torpedo(Kind::RAIDER) => parse(&name).ok().map(Steered::Planner),
        _ => parse(&name).ok().map(Steered::Law),
    };
    BodyRecord {
        condition: Default::default(),
        id: old.id,
        kind,
        appearance,
        team,
        player: (team == Team::Players).then_some(0),
        radius: old.radius,
        rock_seed: None,
        has_heading: old.heading.is_some(),
        steered: old.law.and_then(steered),
        shot: old.shot,
        is_guess: false,
    }
}

fn status(old: Status) -> StatusRecord {
    StatusRecord {
        wave: old.wave,
        outcome: old.outcome,
        campaign: None,
        versus: None,
        players: vec![PlayerRecord {
            deflect: None,
            score: old.score,
            reserve: old.reserve,
            endless: old.endless,
            out: old.over,
            decoys: old.stores.decoys,
            torpedoes: old.stores.torpedoes,
        }],
    }
}
