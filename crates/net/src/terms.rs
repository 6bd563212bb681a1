//! The game that a host offers, and how it travels.

use std::io::{Read, Write};

use deflection_game::{Difficulty, MAX_FILE_BYTES, Mode, Setup, Source, rules::RuleSheet};
use deflection_wire::{MAX_WELCOME_BYTES, printable};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};

use crate::Error;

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
}

#[derive(Serialize, Deserialize)]
struct Sent {
    mode: Mode,
    difficulty: Difficulty,
    rules: String,
    computers: Vec<Difficulty>,
    last_tick: Option<u32>,
}

impl Terms {
    /// The setup of one game on these terms.
    pub(crate) fn setup(&self, seed: u64, people: usize) -> Setup {
        Setup::with_seats(self.mode, self.sheet.clone(), seed, people, &self.computers)
    }

    pub(crate) fn pack(&self) -> Vec<u8> {
        let sent = Sent {
            mode: self.mode,
            difficulty: self.sheet.difficulty(),
            rules: self.sheet.to_toml(),
            computers: self.computers.clone(),
            last_tick: self.last_tick,
        };
        deflate(&serde_json::to_vec(&sent).expect("it is strings and numbers"))
    }

    /// Reads what a host sent. The rules go through the reader of rules files, and its limits.
    pub(crate) fn unpack(packed: &[u8]) -> Result<Self, Error> {
        // The words may be the host's, and they go to a terminal.
        let refuse = |cause: &dyn ToString| Error::Terms(printable(&cause.to_string(), 300));
        if packed.len() > MAX_WELCOME_BYTES {
            return Err(refuse(&"its rules are too long to send"));
        }
        let mut json = Vec::new();
        (DeflateDecoder::new(packed).take(MAX_FILE_BYTES as u64))
            .read_to_end(&mut json)
            .map_err(|cause| refuse(&cause))?;
        let sent: Sent = serde_json::from_slice(&json).map_err(|cause| refuse(&cause))?;
        if !sent.mode.can_be_played_online() {
            return Err(refuse(&format!("the {} is for one player", sent.mode)));
        }
        let sheet = RuleSheet::at(sent.mode, sent.difficulty)
            .with_file(Source::new("its rules", sent.rules.as_bytes()))
            .map_err(|cause| refuse(&cause))?;
        Ok(Self {
            mode: sent.mode,
            sheet,
            computers: sent.computers,
            last_tick: sent.last_tick,
        })
    }
}

pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    (packer.write_all(bytes))
        .and_then(|()| packer.finish())
        .expect("it writes to memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(mode: &str, rules: &str) -> Vec<u8> {
        let json = serde_json::json!({
            "mode": mode, "difficulty": "normal", "rules": rules, "computers": [], "last_tick": null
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
                    mode,
                    sheet: RuleSheet::at(mode, difficulty),
                    computers: vec![Difficulty::Hard],
                    last_tick: Some(60),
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
    fn a_refusal_is_one_plain_line_whatever_the_host_sent() {
        let bomb = deflate(&vec![b' '; 2 * MAX_FILE_BYTES]);
        for packed in [sent("\u{1b}[2J\n", ""), bomb, vec![1, 2, 3]] {
            let refusal = Terms::unpack(&packed).unwrap_err().to_string();
            assert!(!refusal.contains(char::is_control), "{refusal}");
        }
    }
}
