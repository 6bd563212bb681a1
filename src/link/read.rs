//! What a link asks for.

use std::str::FromStr;

use deflection_game::{Difficulty, Mode, Setup, Source, assets::CHALLENGES, files::clipped};
use deflection_net::{Invited, Relay};
use deflection_play::{GameKind, Overrides};

/// What a link asks for.
#[derive(Debug, Default)]
#[cfg_attr(
    not(target_family = "wasm"),
    allow(dead_code, reason = "a desktop only joins by a link")
)]
pub struct Link {
    /// The game to start. With none, the title opens.
    pub game: Option<GameKind>,
    /// The online game or the relay to ask about.
    pub invited: Option<Invited>,
    pub overrides: Overrides,
    pub gizmos: bool,
}

impl Link {
    /// Reads a query, with no `?`. Other keys than ours are ignored, since sites add their own.
    pub fn read(query: &str) -> Result<Self, String> {
        let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
        let given = |key: &str| {
            let mut values = pairs
                .iter()
                .filter(|(name, _)| name.eq_ignore_ascii_case(key));
            match (values.next(), values.next()) {
                (_, Some(_)) => Err(format!("it has {key} twice")),
                (value, None) => Ok(value.map(|(_, value)| &**value)),
            }
        };
        let mode = value("mode", given("mode")?, |text| text.parse::<Mode>())?;
        let overrides = Overrides {
            seed: value("seed", given("seed")?, |text| {
                u64::from_str(text)
                    .map_err(|_| format!("it must be a whole number from 0 to {}", u64::MAX))
            })?,
            difficulty: value("difficulty", given("difficulty")?, Difficulty::from_str)?,
            rules: None,
            level: value(
                "level",
                given("level")?.filter(|_| mode == Some(Mode::Campaign)),
                u32::from_str,
            )?,
            closed: given("closed")?
                .map(|feats| feats.split_terminator(',').map(str::to_owned).collect()),
            is_for_one_game: true,
        };
        // Other sites' links may have a key of either name.
        if mode == Some(Mode::Campaign) {
            overrides.check_run(mode)?;
        }
        let gizmos = value("gizmos", given("gizmos")?, |text| match text {
            "" | "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err("it must be 1 or 0"),
        })?;
        let challenge = value("challenge", given("challenge")?, find_challenge)?;
        let day = value("daily", given("daily")?, seed_of_day)?;

        let game = match (mode, challenge, given("scenario")?, day) {
            (mode, None, None, None) => mode.map(GameKind::Solo),
            (None, Some(index), None, None) => Some(GameKind::Challenge(index)),
            (None, None, Some(text), None) => Some(scenario(text, &overrides)?),
            (mode, None, None, Some(seed))
                if let Some(daily) = GameKind::daily(mode.unwrap_or_default(), seed) =>
            {
                Some(daily)
            }
            _ => return Err("it asks for more than one game".to_owned()),
        };
        let code = value("join", given("join")?, str::parse)?;
        let relay = given("relay")?.map(str::parse).transpose();
        let relay = relay.map_err(|why| format!("relay: {why}"))?;
        if code.is_some() && game.is_some() {
            return Err("it asks for more than one game".to_owned());
        }
        let is_online = game.is_none() && (code.is_some() || relay.is_some());
        let relay = relay.unwrap_or(Relay::Public);
        Ok(Self {
            game,
            invited: is_online.then_some(Invited { code, relay }),
            overrides,
            gizmos: gizmos == Some(true),
        })
    }
}

/// Reads a key's value, if it has one. A refusal repeats only the start of it.
fn value<T, E: ToString>(
    key: &str,
    text: Option<&str>,
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, String> {
    let read = |text: &str| {
        let short: String = text.trim().to_lowercase().chars().take(40).collect();
        read(&short).map_err(|why| clipped(&format!("{key}={short}: {}", why.to_string())))
    };
    text.map(read).transpose()
}

fn scenario(text: &str, overrides: &Overrides) -> Result<GameKind, String> {
    if text.len() > LARGEST_SCENARIO {
        return Err(format!(
            "its scenario has more than {LARGEST_SCENARIO} bytes"
        ));
    }
    let source = Source::new("its scenario", text.as_bytes());
    let mut setup =
        Setup::load_at(source, None, overrides.difficulty).map_err(|error| error.to_string())?;
    setup.scenario.seed = overrides.seed.unwrap_or(setup.scenario.seed);
    Ok(GameKind::Scenario(setup.into()))
}

fn seed_of_day(date: &str) -> Result<u64, &'static str> {
    let is_date = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).is_ok();
    let seed = date.replace('-', "").parse().ok().filter(|_| is_date);
    seed.ok_or("it must be a date, such as 2026-12-25")
}

/// The most bytes of a scenario that a link carries.
pub const LARGEST_SCENARIO: usize = 8 << 10;

/// A challenge's place in the list, from its name or its number.
pub fn find_challenge(name: &str) -> Result<usize, String> {
    let spelt = name.trim().to_lowercase().replace([' ', '_'], "-");
    let is_meant =
        |index: &usize| CHALLENGES[*index].name == spelt || (index + 1).to_string() == spelt;
    (0..CHALLENGES.len()).find(is_meant).ok_or_else(|| {
        let (count, first) = (CHALLENGES.len(), CHALLENGES[0].name);
        format!(
            "no challenge has that name; give one such as {first}, or a number from 1 to {count}"
        )
    })
}
