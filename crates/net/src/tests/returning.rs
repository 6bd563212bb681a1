//! Guests who come back to a game under way.

use deflection_game::Event;

use super::*;

/// The players who have left, with `false`, and come back, with `true`, in the game that a peer has settled.
fn moves(network: &FakeNetwork, end: usize) -> Vec<(usize, bool)> {
    let events = network.game(end).take_events().into_iter();
    Vec::from_iter(events.filter_map(|stamped| match stamped.event {
        Event::Left { player } => Some((player, false)),
        Event::Rejoined { player } => Some((player, true)),
        _ => None,
    }))
}

/// A game of three that has gone on without its second player.
fn without_the_second(mode: Mode) -> (FakeNetwork, StdRng) {
    let (mut network, mut dice) = distant(mode, 3);
    network.mash(3.0, &mut dice);
    network.ends[1].is_plugged = false;
    network.mash(2.0, &mut dice);
    network.ends[0].peer.go_on();
    network.mash(6.0, &mut dice);
    (network, dice)
}

#[test]
fn a_dropped_guest_catches_up_while_the_others_play_and_has_its_own_player_again() {
    for mode in [Mode::Classic, Mode::Versus, Mode::Campaign] {
        let (mut network, mut dice) = without_the_second(mode);
        let (before, back) = (network.agreed(&[0, 2]), network.join_as(1));
        network.mash(6.0, &mut dice);
        assert!(network.agreed(&[0, 2, back]) > before + 200, "{mode}");
        assert_eq!(network.players(back), [1]);
        assert_eq!(moves(&network, back), [(1, false), (1, true)]);
        assert_eq!(network.ends[back].peer.catching_up(), None);
        assert_ne!(
            network.ends[2].settled.last().unwrap().player(1),
            Controls::default()
        );
    }
}

#[test]
fn nobody_else_can_take_that_player_and_neither_can_one_who_was_removed() {
    let (mut network, _) = without_the_second(Mode::Classic);
    network.ends[0].peer.remove(2);
    let callers = [network.join(), network.join_as(2)];
    network.wait(5.0);
    assert!(
        callers
            .iter()
            .all(|end| network.ends[*end].ending == Some(Error::Begun))
    );
}

#[test]
fn a_second_window_on_a_guests_machine_does_not_put_the_first_out() {
    let (mut network, _) = distant(Mode::Classic, 2);
    let second = network.join_as(1);
    network.wait(5.0);
    assert_eq!(network.ends[second].ending, Some(Error::Full));
    assert!(network.agreed(&[0, 1]) > 250);
}

#[test]
fn one_who_is_back_while_the_game_still_waits_has_never_left_even_in_a_duel() {
    for played in [0.0, 8.0] {
        let (mut network, mut dice) = distant(Mode::Versus, 2);
        network.mash(played, &mut dice);
        network.ends[1].is_plugged = false;
        network.mash(0.5, &mut dice);
        let (before, back) = (network.agreed(&[0]), network.join_as(1));
        network.mash(10.0, &mut dice);
        assert!(network.agreed(&[0, back]) > before + 200);
        assert_eq!(moves(&network, 0), []);
    }
}

#[test]
fn the_host_may_go_on_while_one_catches_up_who_then_joins_later() {
    let (mut network, mut dice) = distant(Mode::Classic, 2);
    network.mash(10.0, &mut dice);
    network.ends[1].is_plugged = false;
    network.wait(4.0);
    let back = network.join_as(1);
    while network.ends[back].started.is_none() {
        network.wait(0.02);
    }
    network.ends[back].is_running = false;
    network.wait(1.0);
    network.ends[0].peer.go_on();
    network.wait(2.0);
    assert_eq!(moves(&network, 0), [(1, false)]);
    network.ends[back].is_running = true;
    network.wait(4.0);
    network.agreed(&[0, back]);
    assert_eq!(moves(&network, back), [(1, false), (1, true)]);
}

#[test]
fn a_host_whose_own_window_stood_still_drops_nobody_for_it() {
    let (mut network, mut dice) = distant(Mode::Classic, 3);
    network.ends[0].is_running = false;
    network.wait(65.0);
    assert!(network.ends[1].peer.wait().unwrap().is_for_host);
    network.ends[0].is_running = true;
    network.mash(2.0, &mut dice);
    network.agreed(&[0, 1, 2]);
    assert!(network.leavers(0).is_empty());
}

#[test]
fn one_who_comes_back_during_a_pause_is_not_dropped_by_going_on() {
    let (mut network, mut dice) = distant(Mode::Classic, 2);
    network.mash(3.0, &mut dice);
    network.ends[1].is_plugged = false;
    network.mash(4.0, &mut dice);
    network.ends[0].peer.set_pausing(true);
    network.wait(1.0);
    let back = network.join_as(1);
    network.wait(5.0);
    assert!(!network.ends[0].peer.players()[1].unwrap().member.is_late);
    network.ends[0].peer.go_on();
    network.ends[0].peer.set_pausing(false);
    network.mash(5.0, &mut dice);
    assert!(network.ends[back].ending.is_none() && moves(&network, back).is_empty());
}
