//! Whole peers, with simulated time.

mod crews;
mod junk;
mod play;
mod returning;
mod seats;

use deflection_game::{Button, Command, Controls, Game, Mode};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{Error, Input, fake_network::FakeNetwork};

fn distant(mode: Mode, people: usize) -> (FakeNetwork, StdRng) {
    let mut network = FakeNetwork::playing(mode, people);
    network.delay = [3, 6];
    (network, StdRng::seed_from_u64(people as u64))
}

impl FakeNetwork {
    /// Plays random keys for this long.
    fn mash(&mut self, seconds: f32, dice: &mut StdRng) {
        for _ in 0..(seconds * 60.0) as u32 {
            self.tick(|_| {
                let controls = Controls::new(dice.random_range(-1.0..1.0), dice.random());
                Input::new(controls.with(Button::Fire, dice.random_bool(0.1)), None)
            });
        }
    }

    /// Checks that these peers have settled the same ticks, and gives how many all have.
    #[track_caller]
    fn agreed(&self, ends: &[usize]) -> usize {
        let least = ends
            .iter()
            .map(|&it| self.ends[it].settled.len())
            .min()
            .unwrap();
        for &end in ends {
            assert_eq!(self.ends[end].ending, None);
            assert!(self.ends[end].settled[..least] == self.ends[ends[0]].settled[..least]);
        }
        least
    }

    /// The players who fly from this peer.
    fn players(&self, end: usize) -> Vec<usize> {
        self.ends[end].started.as_ref().unwrap().players.clone()
    }

    /// The game that this peer has settled.
    fn game(&self, end: usize) -> Game {
        let mut game = Game::new(&self.ends[end].started.as_ref().unwrap().setup);
        (self.ends[end].settled.iter()).for_each(|inputs| game.step(inputs));
        game
    }

    /// Who has left, as this peer has settled it.
    fn leavers(&self, end: usize) -> Vec<u8> {
        let commands = self.ends[end].settled.iter().flat_map(|it| &it.commands);
        let leaver = |command: &Command| match command {
            Command::Leave { player } => Some(*player),
            _ => None,
        };
        commands.filter_map(leaver).collect()
    }
}
