//! Hosting and joining, as far as the start of a game.

use super::*;

#[test]
fn a_host_from_the_menus_listens_only_in_the_lobby_and_starts_when_it_chooses() {
    let mut host = Player::new(Device::Gamepad, 360.0, 800.0);
    host.choose("Together", Screen::Together);
    host.choose("Host online", Screen::TogetherGames);
    host.choose("Co-op orbit", Screen::Host);
    host.step("Meet", Nav::Left);
    host.rig.shows("Here only");
    // Another program may have the usual port.
    for _ in 0..20 {
        assert!(host.online().peer.is_none());
        host.move_to("Open the lobby");
        host.go(&[Nav::Confirm]);
        if host.rig.screen() == Screen::Lobby {
            break;
        }
        host.step("Port", Nav::Right);
    }
    let invitation = host.online().peer.as_ref().unwrap().invitation().clone();
    let (addresses, code) = (invitation.addresses, invitation.code);
    assert!(addresses.len() == 1 && addresses[0].ip().is_loopback());
    let guest =
        Online::of(Peer::join(Role::GuestAt(addresses[0]), &code, SeatKey::made_up()).unwrap());
    let guest = Player::on_keyboard().reopen(Opening::Lobby(guest.into()));
    let mut pair = Pair { host, guest };
    pair.until(|pair| {
        pair.guest.rig.text().contains("CO-OP ORBIT · NORMAL")
            && pair.host.rig.text().contains("EVERYONE IS HERE")
    });
    assert!(pair.are_on(Screen::Lobby));
    pair.host.move_to("Start with 2 players");
    pair.host.go(&[Nav::Confirm]);
    pair.until(|pair| pair.are_on(Screen::Playing));
}

#[test]
fn a_finger_can_join_and_is_told_of_a_wrong_code() {
    let mut pair = Pair::knocking(
        Mode::Versus,
        "",
        Player::new(Device::Touch, 800.0, 360.0),
        "K8",
    );
    pair.until(|pair| pair.guest.rig.text().contains("WRONG CODE"));
    pair.guest.back(Screen::Code);
    pair.guest.click("←");
    pair.guest.enter("7", "Join");
    pair.until(|pair| pair.are_on(Screen::Playing));
}

#[test]
fn the_relay_is_named_before_anything_calls_it() {
    let mut host = Player::on_keyboard();
    host.choose("Together", Screen::Together);
    host.choose("Join over the internet", Screen::InternetCode);
    host.rig.shows("This calls iroh's public relays");
    host.back(Screen::Together);
    host.choose("Host online", Screen::TogetherGames);
    host.choose("Co-op orbit", Screen::Host);
    host.step("Meet", Nav::Right);
    host.rig.shows("A relay sees the players' addresses");
    assert!(host.online().peer.is_none());
}

#[test]
fn a_link_asks_before_it_calls_and_its_relay_stands_in_for_the_setting() {
    let mut guest = Player::on_keyboard().reopen(link(Some("K7WP3MXA94HC")));
    guest
        .rig
        .shows("This calls the relay at http://127.0.0.1:9");
    guest.choose("Not now", Screen::Title);
    assert!(guest.online().peer.is_none());
    let mut guest = guest.reopen(link(None));
    guest.choose("Use it", Screen::Together);
    guest.choose("Join over the internet", Screen::InternetCode);
    guest
        .rig
        .shows("This calls the relay at http://127.0.0.1:9");
    assert!(guest.online().peer.is_none());
}

#[test]
fn two_at_one_keyboard_join_together_and_each_flies_their_own_ship() {
    let terms = Terms::new(Mode::Classic, RuleSheet::of(Mode::Classic));
    let host = in_lobby(
        &Hosting {
            people: 3,
            ..offer(terms)
        },
        Player::on_keyboard(),
    );
    let mut pair = Pair::meeting(host, Player::on_keyboard(), "K7");
    pair.until(|pair| pair.guest.rig.text().contains("PLAYERS AT THIS MACHINE"));
    pair.guest.choose("Players at this machine", Screen::Join);
    pair.guest.rig.keys(&[KeyCode::Space, KeyCode::Slash]);
    pair.until(|pair| {
        pair.host
            .rig
            .text()
            .contains("WAITING FOR PLAYER 2 TO BE READY")
    });
    pair.guest.rig.keys(&[KeyCode::Enter]);
    pair.until(|pair| pair.are_on(Screen::Playing) && pair.guest.rig.frame().tick > 0);
    let thrusts = |it: &Pair| {
        [0, 1, 2].map(|player| {
            it.host
                .rig
                .frame()
                .ship(player)
                .is_some_and(|ship| ship.thrust > 0.0)
        })
    };
    pair.guest.thrust(true);
    pair.until(|pair| thrusts(pair) == [false, false, true]);
    pair.guest
        .rig
        .key(KeyCode::KeyW, None, ButtonState::Pressed);
    pair.until(|pair| thrusts(pair) == [false, true, true]);
}

#[test]
fn versus_has_a_capital_in_the_list_of_games() {
    let mut host = Player::on_keyboard();
    host.choose("Together", Screen::Together);
    host.choose("Host online", Screen::TogetherGames);
    // The rig's own frames turn every word to capitals.
    host.rig.app.update();
    let words = &host.rig.canvas().words;
    assert!(words.iter().any(|(text, _)| text == "Versus"), "{words:?}");
}
