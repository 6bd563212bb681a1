//! The inputs of every tick of a game, and how they travel to a guest who lacks some.

use deflection_game::MAX_SECONDS;
use deflection_wire::{MAX_PACKET_BYTES, decode, encode};

use crate::{
    compression::{deflate, inflate},
    input::Sent,
};

/// The most runs in a packet, and more bytes than one takes before it is packed.
const MOST_RUNS: usize = 512;
const RUN_BYTES: usize = 32;
/// No game is longer.
const MOST_TICKS: u32 = MAX_SECONDS as u32 * 60;

/// Runs of ticks that had the same inputs, each with the tick after its last.
#[derive(Default)]
pub(crate) struct History(Vec<(u32, Sent)>);

impl History {
    /// How many ticks it has.
    pub fn ticks(&self) -> u32 {
        self.0.last().map_or(0, |(end, _)| *end)
    }

    fn run_of(&self, tick: u32) -> usize {
        self.0.partition_point(|(end, _)| *end <= tick)
    }

    /// The inputs of a tick that it has.
    pub fn get(&self, tick: u32) -> &Sent {
        &self.0[self.run_of(tick)].1
    }

    /// Goes on with these inputs until it has this many ticks.
    pub fn fill_to(&mut self, ticks: u32, sent: Sent) {
        if ticks > self.ticks() {
            self.0.pop_if(|(_, last)| *last == sent);
            self.0.push((ticks, sent));
        }
    }

    /// Keeps only this many ticks.
    pub fn truncate(&mut self, ticks: u32) {
        let run = self.run_of(ticks);
        if let Some(&(_, sent)) = self.0.get(run) {
            self.0.truncate(run);
            self.fill_to(ticks, sent);
        }
    }

    /// As many of the ticks `from..to` as fit in a packet, and the tick after those.
    pub fn pack(&self, from: u32, to: u32) -> (Vec<u8>, u32) {
        let mut start = from;
        let runs = self.0[self.run_of(from)..].iter().take(MOST_RUNS);
        let mut runs = Vec::from_iter(runs.map_while(|&(end, sent)| {
            let length = end
                .min(to)
                .checked_sub(start)
                .filter(|length| *length > 0)?;
            start += length;
            Some((length, sent))
        }));
        loop {
            let packed = deflate(&encode(&runs));
            if packed.len() <= MAX_PACKET_BYTES - 24 {
                return (
                    packed,
                    from + runs.iter().map(|(length, _)| length).sum::<u32>(),
                );
            }
            runs.truncate(runs.len() * 3 / 5);
        }
    }

    /// Adds the ticks of a packet that follow its own. A packet that would leave a gap adds nothing.
    pub fn unpack(&mut self, from: u32, packed: &[u8]) {
        let bytes = inflate(packed, MOST_RUNS * RUN_BYTES).ok();
        let runs: Option<Vec<(u32, Sent)>> = bytes.and_then(|bytes| decode(&bytes));
        let mut end = from;
        for (length, sent) in runs.filter(|_| from <= self.ticks()).into_iter().flatten() {
            end = end.saturating_add(length).min(MOST_TICKS);
            self.fill_to(end, sent);
        }
    }
}

#[cfg(test)]
mod tests {
    use deflection_game::Controls;
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::Input;

    #[test]
    fn it_holds_what_a_plain_list_would_and_arrives_whole_whatever_is_lost_or_repeated() {
        let mut dice = StdRng::seed_from_u64(0);
        let (mut history, mut list, mut sent) = (History::default(), Vec::new(), Sent::default());
        for _ in 0..20_000 {
            if dice.random_bool(0.7) {
                let controls = Controls::new(dice.random_range(-1.0..1.0), dice.random());
                sent[dice.random_range(0..4)] = Some(Input::new(controls, None));
            }
            list.push(sent);
            history.fill_to(list.len() as u32, sent);
            if dice.random_bool(0.02) {
                list.truncate(list.len().saturating_sub(dice.random_range(0..30)));
                history.truncate(list.len() as u32);
            }
        }
        let (mut copy, settled) = (History::default(), list.len() as u32 - 7);
        while copy.ticks() < settled {
            let from = (copy.ticks() + 100).saturating_sub(dice.random_range(0..200));
            let (packed, _) = history.pack(from.min(settled), settled);
            assert!(packed.len() < MAX_PACKET_BYTES);
            copy.unpack(from.min(settled), &packed);
        }
        assert_eq!(copy.ticks(), settled);
        assert!((0..settled).all(|tick| *copy.get(tick) == list[tick as usize]));
    }
}
