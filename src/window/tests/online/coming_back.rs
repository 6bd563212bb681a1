//! A guest who loses a game, and gets back into it.

use deflection_store::Board;

use super::*;

#[test]
fn a_guest_who_was_dropped_joins_again_has_their_ships_and_gets_one_score_for_the_game() {
    let mut pair = Pair::playing(Mode::Classic, "");
    while pair.guest.rig.frame().score() == 0 {
        let tick = pair.guest.rig.frame().tick;
        pair.guest.rig.keys(&[KeyCode::ArrowLeft, KeyCode::Space]);
        pair.until(|pair| pair.guest.rig.frame().tick > tick + 10);
    }
    while !pair.host.rig.text().contains("WAITING FOR PLAYER 2") {
        pair.host.rig.frames(1, 0.1);
    }
    pair.host.online().peer.as_mut().unwrap().go_on();
    pair.until(|pair| {
        pair.guest.rig.screen() == Screen::Initials && pair.host.rig.frame().players[1].has_left
    });
    pair.guest.rig.wait(2.0);
    pair.guest.shortcut(Nav::Confirm, "Done");
    pair.guest.rig.wait(2.0);
    pair.guest.rig.shows("stopped waiting for you");
    pair.guest.choose("Join again", Screen::Lobby);
    pair.until(|pair| pair.host.rig.text().contains("PLAYER 2 IS BACK"));
    pair.until(|pair| pair.are_on(Screen::Playing) && pair.guest.rig.shown().ship(1).is_some());
    pair.see_the_guest_thrust();

    pair.guest.pause();
    pair.guest.choose("Leave", Screen::Title);
    let table = deflection_store::Table {
        board: Board::Classic,
        difficulty: default(),
        players: 2,
    };
    assert_eq!(pair.guest.rig.scores().board(table).count(), 1);
    replay(&pair.guest);
}

#[test]
fn a_window_that_is_opened_again_joins_its_last_game_with_no_typing() {
    let Pair { host, guest } = Pair::playing(Mode::Classic, "");
    let mut guest = guest.reopen(Opening::Title);
    guest.choose("Together", Screen::Together);
    guest.choose("Join the last game again", Screen::Lobby);
    let mut pair = Pair { host, guest };
    pair.until(|pair| pair.are_on(Screen::Playing) && pair.guest.rig.shown().ship(1).is_some());
    pair.host.pause();
    pair.host.choose("Leave", Screen::Title);
    pair.until(|pair| pair.guest.rig.text().contains("GAME STOPPED"));
    assert_eq!(
        Store::new(Some(pair.guest.rig.saves.path().into())).joined(),
        None
    );
}

#[test]
fn the_last_game_is_looked_up_each_time_that_the_page_opens() {
    let Pair { host: _host, guest } = Pair::playing(Mode::Classic, "");
    let mut guest = guest.reopen(Opening::Title);
    guest.choose("Together", Screen::Together);
    Store::new(Some(guest.rig.saves.path().into())).note_joined(None);
    guest.rig.wait(0.5);
    guest.rig.shows("Join the last game again");
    guest.back(Screen::Title);
    guest.choose("Together", Screen::Together);
    assert!(guest.sees("Join the last game again").is_none());
}
