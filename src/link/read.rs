//! What a link asks for.

use std::str::FromStr;

use deflection_game::{Difficulty, Mode, Setup, Source};
use deflection_play::{GameKind, Overrides};

use super::{LARGEST_SCENARIO, find_challenge};

/// What a link asks for.
#[derive(Debug, Default)]
pub struct Link {
    /// The game to start. With none, the title opens.
    pub game: Option<GameKind>,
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
        };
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
        Ok(Self {
            game,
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
        read(&short).map_err(|why| format!("{key}={short}: {}", why.to_string()))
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

#[cfg(test)]
mod tests {
    use deflection_play::RunStart;
    use proptest::prelude::*;

    use super::*;
    use crate::link::to_scenario;

    fn game(query: &str) -> GameKind {
        Link::read(query).unwrap().game.unwrap()
    }

    #[test]
    fn keys_act_as_the_flags_do_and_strangers_are_ignored() {
        let link =
            Link::read("Mode=Orbit&seed=18446744073709551615&difficulty=hard&gizmos=1&from=chat&")
                .unwrap();
        assert!(matches!(link.game, Some(GameKind::Solo(Mode::Orbit))) && link.gizmos);
        assert_eq!(link.overrides.seed, Some(u64::MAX));
        assert_eq!(link.overrides.difficulty, Some(Difficulty::Hard));
        assert!(Link::read("&").unwrap().game.is_none());
        for name in ["over-the-edge", "Over+the+edge", "2"] {
            assert!(matches!(
                game(&format!("challenge={name}")),
                GameKind::Challenge(1)
            ));
        }
    }

    #[test]
    fn a_scenario_arrives_whole_and_takes_the_links_seed() {
        let text = "# 100% é & = + #\nseed = 3\nasteroid = [{ position = [10, 20] }]";
        for (more, seed) in [("", 3), ("&seed=9", 9)] {
            let GameKind::Scenario(setup) = game(&format!("{}{more}", &to_scenario(text)[1..]))
            else {
                panic!("no scenario");
            };
            assert_eq!(
                (setup.scenario.seed, setup.scenario.asteroids.len()),
                (seed, 1)
            );
        }
    }

    #[test]
    fn todays_link_is_the_daily_game_and_an_old_one_has_that_days_seed() {
        let today = &deflection_platform::timestamp()[..10];
        assert!(matches!(game(&format!("daily={today}")), GameKind::Daily));
        let run = game(&format!("daily={today}&mode=campaign"));
        assert!(matches!(run, GameKind::Campaign(RunStart::Daily)));
        let sunny = deflection_store::Settings {
            sun: true,
            ..Default::default()
        };
        for mode in ["classic", "campaign"] {
            let old = Link::read(&format!("daily=2020-02-29&difficulty=easy&mode={mode}")).unwrap();
            let (setup, unranked) = old.game.unwrap().set_up(&old.overrides, &sunny).unwrap();
            assert_eq!(
                (setup.scenario.seed, setup.sheet.difficulty(), unranked),
                (20_200_229, Difficulty::Normal, None)
            );
            assert_eq!(
                old.overrides.seed, None,
                "later games have seeds of their own"
            );
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let long = format!("scenario={}", "%23".repeat(LARGEST_SCENARIO + 1));
        for (query, cause) in [
            ("mode=orbitt", "mode=orbitt"),
            ("seed=-1", "whole number"),
            ("difficulty=brutal", "difficulty=brutal"),
            ("challenge=0", "from 1 to"),
            ("gizmos=maybe", "1 or 0"),
            ("daily=2021-02-29", "a date"),
            ("seed=1&seed=2", "seed twice"),
            ("mode=orbit&challenge=1", "more than one game"),
            ("mode=orbit&daily=2020-01-01", "more than one game"),
            ("scenario=seconds+%3D+'x'", "seconds"),
            (&long, "more than 8192"),
        ] {
            let refusal = Link::read(query).unwrap_err();
            assert!(refusal.contains(cause), "{query:.40}: {refusal}");
        }
    }

    proptest! {
        #[test]
        fn any_value_is_read_or_refused_briefly(
            key in "mode|seed|difficulty|challenge|gizmos|daily|scenario",
            value in ".{0,12}|[0-9é-]{10}|.{200,300}",
        ) {
            let refusal = Link::read(&format!("{key}={value}")).err().unwrap_or_default();
            prop_assert!(refusal.chars().count() < 600, "{refusal}");
        }
    }
}
