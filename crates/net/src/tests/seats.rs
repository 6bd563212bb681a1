//! Who gets a seat, who keeps it through a silence, and who loses it.

use std::time::Duration;

use deflection_wire::decode;

use super::*;
use crate::rollback::guard::{Body, GgrsMessage};

/// Whether one end has inputs waiting to be sent to another.
fn has_input(network: &FakeNetwork, from: usize, to: usize) -> bool {
    let talk = network.ends[from].peer.line.talk();
    let parcels = (talk.shared.outbox.iter()).filter(|parcel| usize::from(parcel.slot) == to);
    let mut messages = parcels.filter_map(|parcel| decode::<GgrsMessage>(&parcel.bytes));
    messages.any(|message| matches!(message.body, Body::Input { .. }))
}

#[test]
fn a_full_game_and_one_that_has_begun_each_refuse_with_their_reason() {
    let refusal = |mut network: FakeNetwork| {
        let guest = network.join();
        network.wait(1.0);
        network.ends[guest].ending.clone()
    };
    assert_eq!(refusal(FakeNetwork::hosting(Mode::Versus, 2)), None);
    assert_eq!(
        refusal(FakeNetwork::playing(Mode::Versus, 2)),
        Some(Error::Full)
    );

    let mut begun = FakeNetwork::hosting(Mode::Classic, 3);
    begun.join();
    begun.wait(0.5);
    assert!(!begun.ends[0].peer.is_playing());
    begun.ends[0].peer.start();
    begun.wait(0.5);
    assert_eq!(refusal(begun), Some(Error::Begun));
}

#[test]
fn all_wait_for_a_silent_player_by_name_with_a_countdown_and_then_play_on_together() {
    for silent in [0, 2] {
        let (mut network, mut dice) = distant(Mode::Classic, 3);
        network.mash(1.0, &mut dice);
        network.ends[silent].is_plugged = false;
        network.mash(20.0, &mut dice);
        let wait = network.ends[1].peer.wait().unwrap();
        assert_eq!(wait.players, [silent]);
        assert!(wait.left.abs_diff(Duration::from_secs(40)).as_secs_f32() < 1.0);
        network.mash(38.0, &mut dice);
        network.ends[silent].is_plugged = true;
        // `ggrs` sends its inputs again by the real clock.
        while !(0..3).all(|end| {
            end == silent || has_input(&network, end, silent) && has_input(&network, silent, end)
        }) {
            network.run_owners(|_| Input::default());
        }
        let before = network.agreed(&[0, 1, 2]);
        network.mash(4.0, &mut dice);
        assert!(network.agreed(&[0, 1, 2]) > before + 180 && network.leavers(0).is_empty());
        assert_eq!(network.ends[1].peer.wait(), None);
    }
}

#[test]
fn the_host_may_go_on_sooner_and_drops_only_the_silent() {
    let (mut network, mut dice) = distant(Mode::Classic, 4);
    network.ends[0].peer.go_on();
    network.ends[2].is_plugged = false;
    network.mash(2.0, &mut dice);
    network.ends[1].peer.go_on();
    assert_eq!(network.ends[0].peer.wait().unwrap().players, [2]);
    network.ends[0].peer.go_on();
    let before = network.agreed(&[0, 1, 3]);
    network.mash(5.0, &mut dice);
    assert!(network.agreed(&[0, 1, 3]) > before + 90);
    assert_eq!(network.leavers(1), [2]);
}

#[test]
fn a_host_who_is_cut_off_does_not_win_a_match_by_it() {
    let (mut network, _) = distant(Mode::Versus, 3);
    network.ends[0].is_plugged = false;
    network.wait(62.0);
    assert_eq!(network.ends[0].ending, Some(Error::GuestsSilent));
    assert_eq!(network.ends[1].ending, Some(Error::HostSilent));
    assert!(network.leavers(0).len() < 2);
}

#[test]
fn a_guest_who_is_removed_is_told_so_and_the_code_changes() {
    let (mut network, _) = distant(Mode::Classic, 3);
    let code = network.ends[0].peer.invitation().code.clone();
    network.ends[2].peer.remove(1);
    network.wait(1.0);
    network.agreed(&[0, 1, 2]);
    network.ends[0].peer.remove(1);
    network.wait(2.0);
    assert_eq!(network.ends[1].ending, Some(Error::Removed));
    assert_eq!(network.leavers(2), [1]);
    assert_ne!(network.ends[0].peer.invitation().code, code);
}

#[test]
fn in_the_lobby_a_silent_guest_gives_way_to_a_new_one() {
    let mut network = FakeNetwork::hosting(Mode::Classic, 3);
    let silent = network.join();
    network.wait(0.5);
    network.ends[silent].is_plugged = false;
    network.wait(4.0);
    let guests = [network.join(), network.join()];
    network.wait(2.0);
    assert!(network.agreed(&[0, guests[0], guests[1]]) > 30);
}
