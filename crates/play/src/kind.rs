//! What can be played, and how each is set up.

use deflection_game::{
    LoadError, Source,
    assets::{CHALLENGES, SUN},
    rules::RuleSheet,
};
use deflection_net::Started;
use deflection_store::Board;

use crate::{Facts, Overrides, RunStart, Takeover, Together, overrides::changed_rules, prelude::*};

const DEMO: Source = Source::new("demo", include_bytes!("../../../assets/demo.toml"));

/// What can be played.
#[derive(Debug, Default, Clone)]
pub enum GameKind {
    /// The scenario that plays beside the title.
    #[default]
    Demo,
    /// A whole game for one player, at the command line's difficulty or else at normal. A campaign
    /// of this kind is `--mode campaign`, which becomes a `Campaign` as it starts.
    Solo(Mode),
    /// A whole game for one player, at a difficulty that was chosen in the menu.
    Chosen(Mode, Difficulty),
    /// Two players take turns at the same game.
    TakingTurns(Mode, Difficulty),
    /// Several ships in one arena, at this machine.
    Together(Together),
    /// Several ships in one arena, of which this machine flies some.
    Online(Box<Started>),
    /// Classic, the same for everyone on one UTC date, which is its seed.
    Daily(u64),
    /// A run of the campaign.
    Campaign(RunStart),
    /// The challenge with this place in the list.
    Challenge(usize),
    /// A scenario file.
    Scenario(Box<Setup>),
    /// The first minute, which teaches by play.
    Lesson,
    /// Another try at a moment of an earlier game. The current game is set aside until it stops.
    Practice(Arc<Takeover>),
}

impl GameKind {
    /// The setup, and why its scores would be unranked.
    pub fn set_up(
        &self,
        overrides: &Overrides,
        settings: &Settings,
    ) -> Result<(Setup, Option<Unranked>), LoadError> {
        let seed = || overrides.seed();
        let judge = |setup: Setup| {
            let unranked = changed_rules(&setup);
            (setup, unranked)
        };
        let (mode, difficulty, seed) = match self {
            Self::Scenario(setup) => return Ok(((**setup).clone(), None)),
            Self::Together(together) => return together.set_up(overrides).map(judge),
            Self::Online(game) => return Ok(judge(game.setup.clone())),
            Self::Challenge(index) => return Ok((Setup::load(CHALLENGES[*index], None)?, None)),
            Self::Campaign(start) => return start.set_up(overrides),
            Self::Demo => return Ok((Setup::load(DEMO, None)?, None)),
            Self::Lesson => return Ok((Setup::lesson(), None)),
            Self::Practice(takeover) => return Ok((takeover.setup.clone(), None)),
            Self::Daily(seed) => (Mode::Classic, Difficulty::Normal, *seed),
            Self::Solo(mode) => (*mode, overrides.difficulty.unwrap_or_default(), seed()),
            Self::Chosen(mode, difficulty) | Self::TakingTurns(mode, difficulty) => {
                (*mode, *difficulty, seed())
            }
        };
        let mut sheet = RuleSheet::at(mode, difficulty);
        if settings.sun && Facts::of(mode).takes_sun && self.day().is_none() {
            sheet = sheet.with_file(SUN)?;
        }
        let sheet = overrides.apply(sheet)?;
        Ok(judge(Setup::whole_game(mode, sheet, seed, 1)))
    }

    /// The daily game of this mode on the date with this seed, if the mode has one.
    pub fn daily(mode: Mode, seed: u64) -> Option<Self> {
        match mode {
            Mode::Classic => Some(Self::Daily(seed)),
            Mode::Campaign => Some(Self::Campaign(RunStart::Daily(seed))),
            _ => None,
        }
    }

    /// Its date, as its seed, if it is a daily game or a daily run.
    pub fn day(&self) -> Option<u64> {
        match self {
            Self::Daily(seed) => Some(*seed),
            Self::Campaign(start) => start.day(),
            _ => None,
        }
    }

    /// What "Play again" starts.
    pub fn again(&self) -> Self {
        match self {
            Self::Campaign(start) => Self::Campaign(start.again()),
            kind => kind.clone(),
        }
    }

    /// How many players take turns at it.
    pub fn turn_takers(&self) -> usize {
        match self {
            Self::TakingTurns(..) => 2,
            _ => 1,
        }
    }

    /// Where its scores go.
    pub fn board(&self) -> Option<Board> {
        let of = |mode| Facts::of(mode).board;
        match self {
            Self::Daily(_) => Some(Board::Daily),
            Self::Campaign(start) if start.day().is_some() => Some(Board::DailyRun),
            Self::Campaign(_) => Some(Board::Campaign),
            Self::Solo(mode) | Self::Chosen(mode, _) | Self::TakingTurns(mode, _) => of(*mode),
            Self::Together(together) => of(together.mode),
            Self::Online(game) => of(game.setup.scenario.mode),
            Self::Demo
            | Self::Challenge(_)
            | Self::Scenario(_)
            | Self::Lesson
            | Self::Practice(_) => None,
        }
    }

    /// Whether it has a replay, a journal and a place in the event stream.
    pub fn is_recorded(&self) -> bool {
        !matches!(self, Self::Demo | Self::Lesson | Self::Practice(_))
    }
}
