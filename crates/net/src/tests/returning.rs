//! Guests who come back to a game under way.

use deflection_game::Event;

use super::*;

/// The players who have left, with `false`, and come back, with `true`, in the game that a peer has settled.
fn moves(wired: &FakeNetwork, end: usize) -> Vec<(usize, bool)> {
    let events = wired.game(end).take_events().into_iter();
    Vec::from_iter(events.filter_map(|stamped| match stamped.event {
        Event::Left { player } => Some((player, false)),
        Event::Rejoined { player } => Some((player, true)),
        _ => None,
    }))
}

/// A game of three that has gone on without its second player.
fn without_the_second(mode: Mode) -> (FakeNetwork, StdRng) {
    let (mut wired, mut dice) = distant(mode, 3);
    wired.mash(3.0, &mut dice);
    wired.ends[1].is_plugged = false;
    wired.mash(2.0, &mut dice);
    wired.ends[0].peer.go_on();
    wired.mash(6.0, &mut dice);
    (wired, dice)
}

#[test]
fn a_dropped_guest_catches_up_while_the_others_play_and_has_its_own_player_again() {
    for mode in [Mode::Classic, Mode::Versus, Mode::Campaign] {
        let (mut wired, mut dice) = without_the_second(mode);
        let (before, back) = (wired.agreed(&[0, 2]), wired.join_as(1));
        wired.mash(6.0, &mut dice);
        assert!(wired.agreed(&[0, 2, back]) > before + 200, "{mode}");
        assert_eq!(wired.players(back), [1]);
        assert_eq!(moves(&wired, back), [(1, false), (1, true)]);
        assert_eq!(wired.ends[back].peer.catching_up(), None);
        assert_ne!(
            wired.ends[2].settled.last().unwrap().player(1),
            Controls::default()
        );
    }
}

#[test]
fn nobody_else_can_take_that_player_and_neither_can_one_who_was_removed() {
    let (mut wired, _) = without_the_second(Mode::Classic);
    wired.ends[0].peer.remove(2);
    let callers = [wired.join(), wired.join_as(2)];
    wired.wait(5.0);
    assert!(
        callers
            .iter()
            .all(|end| wired.ends[*end].ending == Some(Error::Begun))
    );
}

#[test]
fn a_second_window_on_a_guests_machine_does_not_put_the_first_out() {
    let (mut wired, _) = distant(Mode::Classic, 2);
    let second = wired.join_as(1);
    wired.wait(5.0);
    assert_eq!(wired.ends[second].ending, Some(Error::Full));
    assert!(wired.agreed(&[0, 1]) > 250);
}

#[test]
fn one_who_is_back_while_the_game_still_waits_has_never_left_even_in_a_duel() {
    for played in [0.0, 8.0] {
        let (mut wired, mut dice) = distant(Mode::Versus, 2);
        wired.mash(played, &mut dice);
        wired.ends[1].is_plugged = false;
        wired.mash(0.5, &mut dice);
        let (before, back) = (wired.agreed(&[0]), wired.join_as(1));
        wired.mash(10.0, &mut dice);
        assert!(wired.agreed(&[0, back]) > before + 200);
        assert_eq!(moves(&wired, 0), []);
    }
}

#[test]
fn the_host_may_go_on_while_one_catches_up_who_then_joins_later() {
    let (mut wired, mut dice) = distant(Mode::Classic, 2);
    wired.mash(10.0, &mut dice);
    wired.ends[1].is_plugged = false;
    wired.wait(4.0);
    let back = wired.join_as(1);
    while wired.ends[back].started.is_none() {
        wired.wait(0.02);
    }
    wired.ends[back].is_running = false;
    wired.wait(1.0);
    wired.ends[0].peer.go_on();
    wired.wait(2.0);
    assert_eq!(moves(&wired, 0), [(1, false)]);
    wired.ends[back].is_running = true;
    wired.wait(4.0);
    wired.agreed(&[0, back]);
    assert_eq!(moves(&wired, back), [(1, false), (1, true)]);
}

#[test]
fn a_host_whose_own_window_stood_still_drops_nobody_for_it() {
    let (mut wired, mut dice) = distant(Mode::Classic, 3);
    wired.ends[0].is_running = false;
    wired.wait(65.0);
    assert!(wired.ends[1].peer.wait().unwrap().is_for_host);
    wired.ends[0].is_running = true;
    wired.mash(2.0, &mut dice);
    wired.agreed(&[0, 1, 2]);
    assert!(wired.leavers(0).is_empty());
}

#[test]
fn one_who_comes_back_during_a_pause_is_not_dropped_by_going_on() {
    let (mut wired, mut dice) = distant(Mode::Classic, 2);
    wired.mash(3.0, &mut dice);
    wired.ends[1].is_plugged = false;
    wired.mash(4.0, &mut dice);
    wired.ends[0].peer.set_pausing(true);
    wired.wait(1.0);
    let back = wired.join_as(1);
    wired.wait(5.0);
    assert!(!wired.ends[0].peer.players()[1].unwrap().member.is_late);
    wired.ends[0].peer.go_on();
    wired.ends[0].peer.set_pausing(false);
    wired.mash(5.0, &mut dice);
    assert!(wired.ends[back].ending.is_none() && moves(&wired, back).is_empty());
}
