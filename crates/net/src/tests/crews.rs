//! Several people at one machine, the ships that they choose, and those that they have in a saved run.

use deflection_game::{
    rules::RuleSheet,
    run::{Run, RunShip},
};

use super::*;
use crate::{SavedTerms, Terms, Wish, fake_network::SECOND};

impl FakeNetwork {
    fn join_with(&mut self, wishes: &[Wish]) -> usize {
        let end = self.join();
        self.ends[end].peer.set_crew(wishes);
        self.wait(0.5);
        end
    }
}

#[test]
fn two_at_one_machine_each_fly_their_own_ship_and_fill_two_seats() {
    let mut network = FakeNetwork::hosting(Mode::Classic, 4);
    let pair = network.join_with(&[Wish::default(); 2]);
    // This machine would like two seats too, but one is left.
    let last = network.join_with(&[Wish::default(); 2]);
    network.delay = [3, 6];
    for _ in 0..180 {
        let fires = |who| Controls::default().with(Button::Fire, who == pair + SECOND);
        network.tick(|who| Input::new(fires(who), None));
    }
    assert!(network.agreed(&[0, pair, last]) > 150);
    assert_eq!(
        [0, pair, last].map(|end| network.players(end)),
        [&[0][..], &[1, 2], &[3]]
    );
    let fires = |player| {
        network.ends[last]
            .settled
            .iter()
            .any(|it| it.player(player).buttons != 0)
    };
    assert_eq!([0, 1, 2, 3].map(fires), [false, false, true, false]);
}

#[test]
fn a_run_waits_for_one_who_is_choosing_and_gives_each_the_ship_that_they_chose() {
    let mut network = FakeNetwork::hosting(Mode::Campaign, 2);
    let guest = network.join();
    network.ends[guest].peer.set_holding(true);
    network.wait(2.0);
    assert!(!network.ends[0].peer.is_playing());
    network.ends[guest].peer.set_crew(&[Wish {
        model: 2,
        player: None,
    }]);
    network.ends[guest].peer.set_holding(false);
    network.wait(2.0);
    let [hosts, guests] = [0, guest].map(|end| network.ends[end].started.clone().unwrap());
    assert!(hosts.setup == guests.setup && hosts.id == guests.id);
    let (models, run) = (
        hosts.setup.rules().ship_models(),
        hosts.setup.scenario.run.as_ref().unwrap(),
    );
    assert_eq!(
        [&run.ships[0].model, &run.ships[1].model],
        [models[0].0, models[2].0]
    );
}

#[test]
fn in_a_saved_run_each_has_their_own_ship_whoever_hosts_and_an_absent_friends_is_kept() {
    let run = Run {
        sector: 4,
        ships: vec![RunShip::default(); 3],
        ..Run::default()
    };
    let terms = Terms {
        saved: Some(SavedTerms {
            id: "online-7-1".into(),
            run,
        }),
        ..Terms::new(Mode::Campaign, RuleSheet::of(Mode::Campaign))
    };
    let mut network = FakeNetwork::offering(terms, 2);
    let own = |player| {
        [Wish {
            model: 0,
            player: Some(player),
        }]
    };
    network.ends[0].peer.set_crew(&own(2));
    let guest = network.join_with(&own(1));
    network.ends[0].peer.start();
    network.wait(2.0);
    assert!(network.agreed(&[0, guest]) > 60);
    assert_eq!([network.players(0), network.players(guest)], [[2], [1]]);
    assert_eq!(
        network.ends[guest].started.as_ref().unwrap().id,
        "online-7-1"
    );
    let frame = network.game(guest).frame();
    assert!(frame.players[0].has_left && frame.ship(0).is_none() && frame.ship(2).is_some());
    assert_eq!(
        frame.run.map(|run| (run.sector, run.ships.len())),
        Some((4, 3))
    );
}
