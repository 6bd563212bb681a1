//! What each kind of number may be. Every function here is for `#[serde(deserialize_with)]`.
//!
//! The limits keep every quantity in the simulation finite, and every tick's work bounded.

use std::ops::RangeInclusive;

use bevy::math::{DVec2, Vec2};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use serde::{Deserialize, Deserializer, de::Error};
use toml::Value;

use crate::files::names::{Named, find, parse};
use crate::{Kind, MAX_PLAYERS};

/// The longest time that a file may name: a day.
pub const MAX_SECONDS: f64 = 86_400.0;
/// The highest speed that a file may name.
pub const MAX_SPEED: f64 = 10_000.0;
/// Every step of every prediction allows for each moon.
pub const MAX_MOONS: usize = 16;
/// The newest version of the scenario and rules formats.
pub const VERSION: u32 = 1;

/// Defines a reader for each kind, from a function of the TOML value.
macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $read:expr;)+) => {$(
        $(#[$doc])*
        pub fn $name<'de, D: Deserializer<'de>, T: From<$type>>(from: D) -> Result<T, D::Error> {
            let read: fn(&Value) -> Result<$type, String> = $read;
            read(&Value::deserialize(from)?).map(T::from).map_err(D::Error::custom)
        }
    )+};
}

limits! {
    radius: f32 = |value| real(value, 0.0..=4096.0);
    distance: f32 = |value| real(value, 0.0..=32_768.0);
    speed: f32 = |value| real(value, 0.0..=MAX_SPEED);
    /// A speed at which something must get somewhere.
    moving: f32 = |value| real(value, 0.01..=MAX_SPEED);
    acceleration: f32 = |value| real(value, 0.0..=100_000.0);
    /// Half a turn in a tick is the most that has a direction.
    turn_rate: f32 = |value| real(value, 0.0..=10_800.0);
    angle: f32 = |value| real(value, 0.0..=180.0);
    /// An angle short of a right angle, so that what veers by it still makes headway.
    veer: f32 = |value| real(value, 0.0..=85.0);
    drag: f32 = |value| real(value, 0.0..=1000.0);
    gm: f32 = |value| real(value, 0.0..=1e12);
    share: f32 = |value| real(value, 0.0..=1.0);
    factor: f32 = |value| real(value, 1.0..=100.0);
    seconds: f32 = |value| real(value, 0.0..=MAX_SECONDS);
    /// A time for which something must last.
    life: f32 = |value| real(value, 0.001..=MAX_SECONDS);
    /// A time over which every asteroid's path may be predicted in one tick.
    lookahead: f32 = |value| real(value, 0.0..=10.0);
    reaction: f32 = |value| real(value, 0.0..=2.0);
    /// A moment in a scenario, which needs more digits than an `f32` has.
    moment: f64 = |value| number(value, 0.0..=MAX_SECONDS);
    heading: f32 = |value| finite(value).map(|degrees| degrees.rem_euclid(360.0) as f32);

    count: u32 = |value| whole(value, 0..=1_000_000);
    /// A number of bodies that the rules put in play at once.
    crowd: u32 = |value| whole(value, 0..=1000);
    /// A count from 1, such as a wave's number.
    ordinal: u32 = |value| whole(value, 1..=1_000_000);
    points: u32 = |value| whole(value, 0..=1_000_000_000);
    score: u64 = |value| whole(value, 0..=1_000_000_000_000_000);
    version: u32 = |value| match whole(value, 1..=1_000_000)? {
        newer if newer > VERSION => Err(format!(
            "format {newer} is from a newer release; this one reads up to {VERSION}"
        )),
        known => Ok(known),
    };

    arena: Vec2 = |value| pair(value, |side| real(side, 256.0..=32_768.0)).map(Vec2::from);
    shares: Vec2 = |value| pair(value, |share| real(share, 0.0..=1.0)).map(Vec2::from);
    position: DVec2 = |value| pair(value, finite).map(DVec2::from);
    velocity: Vec2 = |value| match DVec2::from(pair(value, finite)?) {
        velocity if velocity.length() <= MAX_SPEED => Ok(velocity.as_vec2()),
        _ => Err(format!("must be a speed of at most {MAX_SPEED}, not {value}")),
    };
    speed_span: [f32; 2] = |value| span(value, 0.0..=MAX_SPEED);
    moving_span: [f32; 2] = |value| span(value, 0.01..=MAX_SPEED);
    seconds_span: [f32; 2] = |value| span(value, 0.0..=MAX_SECONDS);
    /// How many come in each wave.
    crowds: Vec<u32> = |value| list(value, |count| whole(count, 1..=1000));
    share_list: Vec<f32> = |value| list(value, |share| real(share, 0.0..=1.0));
    seconds_list: Vec<f32> = |value| list(value, |seconds| real(seconds, 0.0..=MAX_SECONDS));
    laws: Vec<Named<Law>> = |value| list(value, |law| {
        parse(name(law)?).map(Named).map_err(|problem| format!("must be a law: {problem}"))
    });
    arenas: Vec<crate::ArenaKind> = |value| list(value, |arena| {
        name(arena)?.parse().map_err(|problem| format!("must be an arena: {problem}"))
    });
    moon_count: u32 = |value| whole(value, 0..=MAX_MOONS as u64);
    squads: Vec<u32> = |value| list(value, |count| whole(count, 1..=8));
    aimers: Vec<Named<Aimer>> = |value| list(value, |aimer| {
        parse(name(aimer)?).map(Named).map_err(|problem| format!("must be an aimer: {problem}"))
    });
    kind: Kind = |value| {
        let known: Vec<_> = Kind::IN_SCENARIOS.iter().map(Kind::name).collect();
        find("kind", name(value)?, &known).map(|index| Kind::IN_SCENARIOS[index])
    };
    player: usize = |value| whole(value, 0..=MAX_PLAYERS as u64 - 1);
    spacing: f32 = |value| real(value, 0.01..=32_768.0);
    path_points: u32 = |value| whole(value, 2..=1000);
    /// What something is multiplied by.
    scale: f32 = |value| real(value, 0.01..=100.0);
    /// How long a component's shot lasts, and the time between two. They bound how many are in flight.
    brief: f32 = |value| real(value, 0.001..=60.0);
    reload: f32 = |value| real(value, 0.05..=MAX_SECONDS);
    distance_span: [f32; 2] = |value| span(value, 0.0..=32_768.0);
    /// How many of something a sector is laid out with.
    pile: u32 = |value| whole(value, 0..=100);
    mass: f32 = |value| real(value, 0.0..=1000.0);
    pellets: u32 = |value| whole(value, 1..=16);
    /// How many there are in each act.
    act_counts: Vec<u32> = |value| list(value, |count| whole(count, 0..=100));
    /// How much damage something can take.
    hull: u32 = |value| whole(value, 1..=10_000);
    hulls: Vec<u32> = |value| list(value, |hull| whole(hull, 1..=1000));
    sector: u32 = |value| whole(value, 1..=crate::sector::LAST_SECTOR.into());
    lane: u32 = |value| whole(value, 0..=2);
    /// What a mod or a doctrine multiplies something by.
    boost: f32 = |value| real(value, 0.1..=10.0);
    lasting: f32 = |value| real(value, 0.0..=60.0);
    threat: u32 = |value| whole(value, 0..=3);
    /// A share by which something varies, short of all of it.
    variety: f32 = |value| real(value, 0.0..=0.9);
}

/// A seed. TOML's whole numbers stop at 2⁶³ − 1, so a larger one may be given in quotes.
pub fn seed<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "must be a whole number from 0 to 18446744073709551615"
    )]
    enum Seed {
        Number(u64),
        Decimal(f64),
        Quoted(String),
    }
    /// Beyond this a decimal does not hold every whole number.
    const EXACT: f64 = (1_u64 << 53) as f64;
    let seed = match Seed::deserialize(from)? {
        Seed::Number(seed) => Some(seed),
        Seed::Decimal(seed) => {
            (seed.fract() == 0.0 && (0.0..EXACT).contains(&seed)).then_some(seed as u64)
        }
        Seed::Quoted(digits) => digits.trim().parse().ok(),
    };
    seed.ok_or_else(|| D::Error::custom(format!("must be a whole number from 0 to {}", u64::MAX)))
}

fn name(value: &Value) -> Result<&str, String> {
    let name = value.as_str();
    name.ok_or_else(|| format!("must be a name in quotes, not {value}"))
}

fn as_number(value: &Value) -> Option<f64> {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
}

fn finite(value: &Value) -> Result<f64, String> {
    let number = as_number(value).filter(|number| number.is_finite());
    number.ok_or_else(|| format!("must be a finite number, not {value}"))
}

fn number(value: &Value, allowed: RangeInclusive<f64>) -> Result<f64, String> {
    let (low, high) = (allowed.start(), allowed.end());
    let number = as_number(value).filter(|number| allowed.contains(number));
    number.ok_or_else(|| format!("must be a number from {low} to {high}, not {value}"))
}

fn real(value: &Value, allowed: RangeInclusive<f64>) -> Result<f32, String> {
    number(value, allowed).map(|number| number as f32)
}

fn whole<T: TryFrom<u64>>(value: &Value, allowed: RangeInclusive<u64>) -> Result<T, String> {
    let (low, high) = (allowed.start(), allowed.end());
    as_number(value)
        .filter(|number| number.fract() == 0.0 && *number >= 0.0)
        .map(|number| number as u64)
        .filter(|number| allowed.contains(number))
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| format!("must be a whole number from {low} to {high}, not {value}"))
}

fn pair<T>(value: &Value, each: impl Fn(&Value) -> Result<T, String>) -> Result<[T; 2], String> {
    let each = |value| each(value).map_err(|problem| format!("each {problem}"));
    match value.as_array().map(Vec::as_slice) {
        Some([first, second]) => Ok([each(first)?, each(second)?]),
        _ => Err(format!("must be two numbers in brackets, not {value}")),
    }
}

fn span(value: &Value, allowed: RangeInclusive<f64>) -> Result<[f32; 2], String> {
    match pair(value, |end| real(end, allowed.clone()))? {
        [low, high] if low <= high => Ok([low, high]),
        _ => Err(format!("must give the lower number first, not {value}")),
    }
}

fn list<T>(value: &Value, each: impl Fn(&Value) -> Result<T, String>) -> Result<Vec<T>, String> {
    let items = value.as_array().filter(|items| !items.is_empty());
    let items = items.ok_or_else(|| format!("must be a list of one or more, not {value}"))?;
    let each = |item| each(item).map_err(|problem| format!("each {problem}"));
    items.iter().map(each).collect()
}
