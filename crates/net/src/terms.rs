//! The game that a host offers, and how it travels.

use deflection_game::{
    Difficulty, MAX_FILE_BYTES, Mode, Setup, Source,
    rules::RuleSheet,
    run::{Run, RunShip, Stage},
};
use deflection_wire::{MAX_WELCOME_BYTES, printable, secret};
use serde::{Deserialize, Serialize};

use crate::{
    Error,
    compression::{deflate, inflate},
    room::Match,
};

/// How the id of every online game begins, so that a host cannot name a run that a guest plays alone.
const ONLINE: &str = "online-";

/// The game that a host offers. It stays the same for each rematch.
#[derive(Debug, Clone)]
pub struct Terms {
    /// The mode, which must be one that [can be played online](Mode::can_be_played_online).
    pub mode: Mode,
    /// The rules, at their difficulty.
    pub sheet: RuleSheet,
    /// In Versus, the computer pilots who take the seats that people leave free.
    pub computers: Vec<Difficulty>,
    /// The tick after which the game stops, over or not.
    pub last_tick: Option<u32>,
    /// In the campaign, a new run's level.
    pub level: u32,
    /// In the campaign, the feats whose mods and doctrines a new run does without.
    pub closed: Vec<String>,
    /// The run that the first game goes on with, if it is not a new one.
    pub saved: Option<SavedTerms>,
    /// A random number that tells these terms from any other host's.
    pub id: u64,
}

/// A saved run, as a host offers it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedTerms {
    /// The id that it began with.
    pub id: String,
    /// How it stands.
    pub run: Run,
}

/// [`Terms`] as they travel, with the rules as TOML.
#[derive(Serialize, Deserialize)]
struct SentTerms {
    mode: Mode,
    difficulty: Difficulty,
    rules: String,
    computers: Vec<Difficulty>,
    last_tick: Option<u32>,
    level: u32,
    closed: Vec<String>,
    saved: Option<SavedTerms>,
    id: u64,
}

impl Terms {
    /// A game of this mode by these rules, for people alone, and with no end but its own.
    pub fn new(mode: Mode, sheet: RuleSheet) -> Self {
        Self {
            mode,
            sheet,
            computers: Vec::new(),
            last_tick: None,
            level: 0,
            closed: Vec::new(),
            saved: None,
            id: secret()
                .into_iter()
                .fold(0, |id, byte| id << 8 | u64::from(byte)),
        }
    }

    /// The saved run that the game with this number goes on with.
    pub(crate) fn saved_for(&self, game: u32) -> Option<&SavedTerms> {
        self.saved.as_ref().filter(|_| game == 1)
    }

    /// What every machine knows a game by. A saved run keeps the id that it began with.
    pub(crate) fn id_of(&self, game: &Match) -> String {
        let new = || format!("{ONLINE}{:016x}-{}", self.id, game.number);
        (self.saved_for(game.number)).map_or_else(new, |saved| saved.id.clone())
    }

    /// The setup of the game with this number, for people who have chosen these ships.
    pub(crate) fn setup(&self, game: u32, seed: u64, models: &[u8]) -> Result<Setup, Error> {
        let sheet = self.sheet.clone();
        if self.mode != Mode::Campaign {
            return Ok(Setup::with_seats(
                self.mode,
                sheet,
                seed,
                models.len(),
                &self.computers,
            ));
        }
        let all = sheet.rules().ship_models();
        let ship = |model: &u8| RunShip {
            model: all
                .get(usize::from(*model))
                .map_or("", |(key, _)| key)
                .to_owned(),
            ..RunShip::default()
        };
        let new = || Run {
            stage: Stage::Start,
            level: self.level,
            closed: self.closed.clone(),
            ships: models.iter().map(ship).collect(),
            ..Run::default()
        };
        let run = (self.saved_for(game)).map_or_else(new, |saved| saved.run.clone());
        let rules = sheet.to_toml();
        let rules = Source::new("its rules", rules.as_bytes());
        Setup::campaign(&run, seed, sheet.difficulty(), Some(rules)).map_err(|cause| refuse(&cause))
    }

    pub(crate) fn pack(&self) -> Vec<u8> {
        let sent = SentTerms {
            mode: self.mode,
            difficulty: self.sheet.difficulty(),
            rules: self.sheet.to_toml(),
            computers: self.computers.clone(),
            last_tick: self.last_tick,
            level: self.level,
            closed: self.closed.clone(),
            saved: self.saved.clone(),
            id: self.id,
        };
        deflate(&serde_json::to_vec(&sent).expect("it is strings and numbers"))
    }

    /// Reads what a host sent. The rules go through the reader of rules files, and its limits.
    pub(crate) fn unpack(packed: &[u8]) -> Result<Self, Error> {
        if packed.len() > MAX_WELCOME_BYTES {
            return Err(refuse(&"its rules are too long to send"));
        }
        let json = inflate(packed, MAX_FILE_BYTES).map_err(|cause| refuse(&cause))?;
        let sent: SentTerms = serde_json::from_slice(&json).map_err(|cause| refuse(&cause))?;
        if !sent.mode.can_be_played_online() {
            return Err(refuse(&format!("the {} is for one player", sent.mode)));
        }
        let sheet = RuleSheet::at(sent.mode, sent.difficulty)
            .with_file(Source::new("its rules", sent.rules.as_bytes()))
            .map_err(|cause| refuse(&cause))?;
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        let is_sound =
            |id: &str| id.starts_with(ONLINE) && id.len() <= 40 && id.chars().all(is_plain);
        if (sent.saved.iter()).any(|saved| sent.mode != Mode::Campaign || !is_sound(&saved.id)) {
            return Err(refuse(&"its saved run is not one of online play"));
        }
        let terms = Self {
            mode: sent.mode,
            sheet,
            computers: sent.computers,
            last_tick: sent.last_tick,
            level: sent.level,
            closed: sent.closed,
            saved: sent.saved,
            id: sent.id,
        };
        terms.setup(1, 0, &[0, 0]).map(|_| terms)
    }
}

/// The error for terms that cannot be played. It is made printable, since the host may have written
/// some of it.
fn refuse(cause: &dyn ToString) -> Error {
    Error::Terms(printable(&cause.to_string(), 300))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(mode: &str, rules: &str) -> Vec<u8> {
        let json = serde_json::json!({
            "mode": mode, "difficulty": "normal", "rules": rules, "computers": [], "last_tick": null,
            "level": 0, "closed": [], "id": 0
        });
        deflate(json.to_string().as_bytes())
    }

    #[test]
    fn every_games_rules_arrive_whole() {
        for mode in Mode::ALL
            .iter()
            .copied()
            .filter(|&mode| mode.can_be_played_online())
        {
            for &difficulty in Difficulty::ALL {
                let terms = Terms {
                    computers: vec![Difficulty::Hard],
                    last_tick: Some(60),
                    ..Terms::new(mode, RuleSheet::at(mode, difficulty))
                };
                let packed = terms.pack();
                assert!(packed.len() < MAX_WELCOME_BYTES / 5, "{}", packed.len());
                assert_eq!(Terms::unpack(&packed).unwrap().pack(), packed);
            }
        }
    }

    #[test]
    fn a_hosts_rules_meet_the_limits_of_a_file() {
        assert!(Terms::unpack(&sent("classic", "[ship]\nthrust = 100.0")).is_ok());
        let refusal = Terms::unpack(&sent("classic", "[ship]\nthrust = -1e30")).unwrap_err();
        assert!(refusal.to_string().contains("ship.thrust"), "{refusal}");
        assert!(Terms::unpack(&sent("range", "")).is_err());
    }

    #[test]
    fn a_saved_run_meets_the_limits_of_a_file_and_cannot_pass_for_a_solo_run() {
        let offer = |id: &str, level| {
            let ships = vec![RunShip::default(); 2];
            let (id, run) = (
                id.to_owned(),
                Run {
                    level,
                    ships,
                    ..Run::default()
                },
            );
            let usual = Terms::new(Mode::Campaign, RuleSheet::of(Mode::Campaign));
            Terms::unpack(
                &Terms {
                    saved: Some(SavedTerms { id, run }),
                    ..usual
                }
                .pack(),
            )
        };
        assert!(offer("online-1f-1", 3).is_ok());
        assert!(
            offer("online-1f-1", 99)
                .unwrap_err()
                .to_string()
                .contains("run.level")
        );
        assert!(offer("1767225600-77", 0).is_err() && offer("online-../a", 0).is_err());
    }

    #[test]
    fn a_refusal_is_one_plain_line_whatever_the_host_sent() {
        let bomb = deflate(&vec![b' '; 2 * MAX_FILE_BYTES]);
        for packed in [sent("\u{1b}[2J\n", ""), bomb, vec![1, 2, 3]] {
            let refusal = Terms::unpack(&packed).unwrap_err().to_string();
            assert!(!refusal.contains(char::is_control), "{refusal}");
        }
    }
}
