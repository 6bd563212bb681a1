//! Decides who is admitted. A stranger costs the host no memory until it has shown that its address is its own
//! and has paid for a guess with some work.

use std::{collections::VecDeque, net::SocketAddr, time::Duration};

use super::packet::{Greeting, Knock, Refusal, Token, are_same, token};
use crate::code::secret;

/// A guess costs about 2 to this power hashes: a hundredth of a second or so.
const WORK_BITS: u32 = 17;
/// How long an address is not listened to after a wrong guess. A guest knocks ten times a second,
/// so even a right code from the same address waits less than a second.
const PENALTY: Duration = Duration::from_millis(800);
/// The most wrong guesses, and the most admissions, that are remembered.
const REMEMBERED: usize = 256;

pub(super) struct Door {
    code_key: [u8; 32],
    version: String,
    cookie_key: [u8; 32],
    wrong: VecDeque<WrongGuess>,
    /// The nonces of knocks that got in, so that a copy of one does not.
    used: Vec<Token>,
}

struct WrongGuess {
    from: SocketAddr,
    proof: Token,
    until: Duration,
}

/// What to do about a greeting.
pub(super) enum Verdict {
    Ignore,
    Answer(Greeting),
    /// The guest knows the code.
    Right(Knock),
}

impl Knock {
    /// Does the work of one guess.
    pub fn new(code_key: &[u8; 32], nonce: Token, cookie: Token) -> Self {
        let mut knock = Self {
            nonce,
            cookie,
            proof: token(code_key, &[b"proof", &nonce, &cookie]),
            work: 0,
        };
        while !knock.is_paid_for() {
            knock.work += 1;
        }
        knock
    }

    fn is_paid_for(&self) -> bool {
        let mut bytes = [0; 40];
        bytes[..16].copy_from_slice(&self.cookie);
        bytes[16..32].copy_from_slice(&self.proof);
        bytes[32..].copy_from_slice(&self.work.to_le_bytes());
        let [a, b, c, d, ..] = *blake3::hash(&bytes).as_bytes();
        u32::from_be_bytes([a, b, c, d]).leading_zeros() >= WORK_BITS
    }
}

impl Door {
    pub fn new(code_key: [u8; 32], version: String) -> Self {
        Self {
            code_key,
            version,
            cookie_key: secret(),
            wrong: VecDeque::new(),
            used: Vec::new(),
        }
    }

    pub fn code_key(&self) -> &[u8; 32] {
        &self.code_key
    }

    pub fn judge(&mut self, from: SocketAddr, greeting: Greeting, now: Duration) -> Verdict {
        match greeting {
            Greeting::Hello { nonce, version } if version != self.version => {
                let version = self.version.clone();
                Verdict::Answer(Greeting::OtherVersion { nonce, version })
            }
            Greeting::Hello { nonce, .. } => {
                let cookie = self.cookie(from, &nonce);
                Verdict::Answer(Greeting::Challenge { nonce, cookie })
            }
            Greeting::Knock(knock) => self.judge_knock(from, knock, now),
            _ => Verdict::Ignore,
        }
    }

    /// Notes that a knock got in.
    pub fn spend(&mut self, knock: &Knock) {
        self.used.push(knock.nonce);
        if self.used.len() > REMEMBERED {
            // No old knock has a cookie of the new key.
            self.cookie_key = secret();
            self.used.clear();
        }
    }

    fn cookie(&self, from: SocketAddr, nonce: &Token) -> Token {
        token(&self.cookie_key, &[nonce, from.to_string().as_bytes()])
    }

    fn judge_knock(&mut self, from: SocketAddr, knock: Knock, now: Duration) -> Verdict {
        let (nonce, cookie, proof) = (knock.nonce, knock.cookie, knock.proof);
        let is_heard = are_same(&cookie, &self.cookie(from, &nonce)) && knock.is_paid_for();
        if !is_heard || self.used.contains(&nonce) {
            return Verdict::Ignore;
        }
        match self.wrong.iter().find(|guess| guess.from == from) {
            Some(guess) if now < guess.until => return Verdict::Ignore,
            Some(guess) if guess.proof == proof => {
                let why = Refusal::WrongCode;
                return Verdict::Answer(Greeting::Refused { nonce, why });
            }
            _ => {}
        }
        if are_same(&proof, &token(&self.code_key, &[b"proof", &nonce, &cookie])) {
            return Verdict::Right(knock);
        }
        self.wrong.retain(|guess| guess.from != from);
        self.wrong.truncate(REMEMBERED - 1);
        let until = now + PENALTY;
        self.wrong.push_front(WrongGuess { from, proof, until });
        Verdict::Ignore
    }
}
