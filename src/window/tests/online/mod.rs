//! Two windows that play each other on loopback. The link runs in real time, so these wait for
//! what they expect.

mod coming_back;
mod runs;

use deflection_game::{Mode, replay::Replay, rules::RuleSheet};
use deflection_input::{Device, Nav};
use deflection_net::{Hosting, Invited, Peer, Relay, Role, SeatKey, Terms};
use deflection_platform::Stopwatch;
use deflection_play::{Online, Results, ShownFrame};
use deflection_store::Store;

use super::{player::Player, *};

/// Only a test that is failing waits this long.
const TIME_OUT: Duration = Duration::from_secs(300);

struct Pair {
    host: Player,
    guest: Player,
}

impl Player {
    fn online(&mut self) -> Mut<'_, Online> {
        self.rig.app.world_mut().non_send_mut()
    }

    /// Enters a line by typing, or on the keyboard on screen.
    pub(super) fn enter(&mut self, line: &str, button: &str) {
        for letter in line.chars() {
            match self.has_pointer() {
                true => self.click(&letter.to_string()),
                false => {
                    self.rig
                        .key(KeyCode::F20, Some(letter), ButtonState::Pressed);
                    self.settle();
                }
            }
        }
        self.shortcut(Nav::Confirm, button);
    }
}

/// Opens a player's game again in a lobby on loopback, whose code is K7.
pub(super) fn hosting(mode: Mode, rules: &str, player: Player) -> Player {
    let sheet = RuleSheet::of(mode).with_file(Source::new("", rules.as_bytes()));
    in_lobby(&offer(Terms::new(mode, sheet.unwrap())), player)
}

fn offer(terms: Terms) -> Hosting {
    Hosting::new("127.0.0.1:0".parse().unwrap(), "K7".parse().unwrap(), terms)
}

/// The opening of a link that names a relay on this machine, and perhaps a game.
pub(super) fn link(code: Option<&str>) -> Opening {
    Opening::asking(Invited {
        code: code.map(|code| code.parse().unwrap()),
        relay: Relay::At("http://127.0.0.1:9".into()),
    })
}

fn in_lobby(hosting: &Hosting, player: Player) -> Player {
    let online = Online::of(Peer::host(hosting).unwrap());
    let mut player = player.reopen(Opening::Lobby(online.into()));
    while !player.online().peer.as_ref().unwrap().is_ready() {
        player.settle();
    }
    player.settle();
    player
}

impl Pair {
    /// A host in its lobby, and a guest who has entered its address and this code.
    fn knocking(mode: Mode, rules: &str, guest: Player, code: &str) -> Self {
        let host = hosting(mode, rules, Player::new(Device::Mouse, 520.0, 400.0));
        Self::meeting(host, guest, code)
    }

    /// The same, with a host who is there already.
    fn meeting(mut host: Player, mut guest: Player, code: &str) -> Self {
        let address = host
            .online()
            .peer
            .as_ref()
            .unwrap()
            .address()
            .unwrap()
            .to_string();
        host.rig.shows(&format!("Address {address} Code K7"));
        guest.choose("Together", Screen::Together);
        guest.choose("Join online", Screen::Address);
        guest.enter(&address, "Next");
        guest.enter(code, "Join");
        Self { host, guest }
    }

    fn playing(mode: Mode, rules: &str) -> Self {
        let mut pair = Self::knocking(mode, rules, Player::on_keyboard(), "k7");
        pair.until(|it| it.guest.rig.game().is_online() && it.guest.rig.frame().tick > 0);
        pair
    }

    #[track_caller]
    fn until(&mut self, is_there: impl Fn(&Self) -> bool) {
        let waited = Stopwatch::start();
        while waited.elapsed() < TIME_OUT {
            if is_there(self) {
                return [&mut self.host, &mut self.guest]
                    .into_iter()
                    .for_each(Player::settle);
            }
            self.host.rig.frames(1, 0.1);
            self.guest.rig.frames(1, 0.1);
        }
        panic!(
            "it never came: {} / {}",
            self.host.rig.text(),
            self.guest.rig.text()
        );
    }

    fn are_on(&self, screen: Screen) -> bool {
        [self.host.rig.screen(), self.guest.rig.screen()] == [screen; 2]
    }
}

fn replay(player: &Player) -> Replay {
    let mut store = Store::new(Some(player.rig.saves.path().into()));
    let replay = store
        .load_replay(&store.replay_names()[0], Replay::read)
        .unwrap();
    assert_eq!(replay.rerun(&replay.setup("").unwrap()).difference, None);
    replay
}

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
    pair.until(|it| {
        it.guest.rig.text().contains("CO-OP ORBIT · NORMAL")
            && it.host.rig.text().contains("EVERYONE IS HERE")
    });
    assert!(pair.are_on(Screen::Lobby));
    pair.host.move_to("Start with 2 players");
    pair.host.go(&[Nav::Confirm]);
    pair.until(|it| it.are_on(Screen::Playing));
}

#[test]
fn a_finger_can_join_and_is_told_of_a_wrong_code() {
    let mut pair = Pair::knocking(
        Mode::Versus,
        "",
        Player::new(Device::Touch, 800.0, 360.0),
        "K8",
    );
    pair.until(|it| it.guest.rig.text().contains("WRONG CODE"));
    pair.guest.back(Screen::Code);
    pair.guest.click("←");
    pair.guest.enter("7", "Join");
    pair.until(|it| it.are_on(Screen::Playing));
}

#[test]
fn a_match_is_played_saved_alike_by_both_and_played_again_when_both_have_asked() {
    let mut pair = Pair::playing(
        Mode::Versus,
        "versus = { wins = 1, ring = { after = 1, closing = 3 } }",
    );
    pair.guest.rig.shows("Player 2 · you");
    pair.guest.rig.shows("Ping");
    pair.guest.thrust(true);
    pair.until(|it| {
        it.host
            .rig
            .frame()
            .ship(1)
            .is_some_and(|ship| ship.thrust > 0.0)
    });
    assert_eq!(pair.host.rig.frame().ship(0).unwrap().thrust, 0.0);
    let mut guests_score = 0;
    while !pair.are_on(Screen::MatchOver) {
        let tick = pair.guest.rig.frame().tick;
        pair.until(|it| it.guest.rig.frame().tick > tick + 20 || it.are_on(Screen::MatchOver));
        let shown = pair
            .guest
            .rig
            .app
            .world()
            .resource::<ShownFrame>()
            .frame
            .score();
        assert!(shown >= std::mem::replace(&mut guests_score, shown));
    }
    assert_eq!(replay(&pair.host).end, replay(&pair.guest).end);

    pair.guest.rig.keys(&[KeyCode::KeyR]);
    pair.until(|it| it.host.rig.text().contains("READY TO PLAY AGAIN: PLAYER 2"));
    pair.until(|it| it.guest.rig.text().contains("WAITING FOR PLAYER 1"));
    pair.host.click("Rematch");
    pair.until(|it| it.are_on(Screen::Playing) && it.guest.rig.frame().tick > 0);
    assert_eq!(
        pair.guest.rig.game().active().unwrap().setup.scenario.seed,
        1
    );
}

#[test]
fn one_pauses_for_both_and_when_the_host_leaves_the_guests_game_is_saved() {
    let mut pair = Pair::playing(Mode::Hunter, "");
    pair.host.pause();
    pair.until(|it| it.guest.rig.text().contains("PAUSED BY PLAYER 1"));
    let tick = pair.guest.rig.frame().tick;
    pair.guest.rig.wait(2.0);
    assert!(pair.guest.rig.frame().tick <= tick + 30);
    pair.host.choose("Leave", Screen::Title);
    pair.until(|it| it.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.shows("The host has left");
    assert!(replay(&pair.guest).end.tick >= tick && pair.host.online().peer.is_none());
}

#[test]
fn a_guest_who_leaves_is_announced_and_the_host_plays_on() {
    let mut pair = Pair::playing(Mode::Classic, "");
    pair.guest.pause();
    pair.guest.choose("Leave", Screen::Title);
    pair.until(|it| it.host.rig.text().contains("PLAYER 2 HAS LEFT"));
    let tick = pair.host.rig.frame().tick;
    pair.until(|it| it.host.rig.frame().tick > tick + 60);
}

#[test]
fn the_host_is_told_whom_it_waits_for_and_can_remove_them() {
    let mut pair = Pair::playing(Mode::Classic, "");
    // The guest's window stands still meanwhile.
    while !pair.host.rig.text().contains("WAITING FOR PLAYER 2 (5") {
        pair.host.rig.frames(1, 0.1);
    }
    pair.host.pause();
    pair.host.rig.shows("Go on without player 2");
    pair.host.click("Remove player 2");
    pair.host.click("Remove player 2?");
    pair.until(|it| it.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.shows("The host has removed you");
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
fn the_debrief_of_an_online_game_offers_no_game_of_ones_own() {
    let rules =
        "ship = { reserve = 0, radius = 40 }\nwave = { asteroids = [30], speed = [200, 300] }";
    let mut pair = Pair::playing(Mode::Classic, rules);
    pair.until(|it| it.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.wait(2.0);
    pair.guest.choose("What hit the last ship", Screen::Debrief);
    pair.guest.rig.keys(&[KeyCode::KeyR, KeyCode::KeyT]);
    assert_eq!(pair.guest.rig.screen(), Screen::Debrief);
}

#[test]
fn a_desync_is_shown_and_its_replay_is_marked_and_unranked() {
    let mut pair = Pair::playing(Mode::Classic, "");
    pair.guest.online().peer.as_mut().unwrap().force_desync();
    pair.until(|it| it.are_on(Screen::GameOver));
    for player in [&pair.host, &pair.guest] {
        player.rig.shows("games differ at tick");
        let store = Store::new(Some(player.rig.saves.path().into()));
        assert!(store.replay_names()[0].ends_with("-desync.replay"));
        assert_eq!(
            player.rig.app.world().resource::<Results>().0[0].place,
            None
        );
    }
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
    pair.until(|it| it.guest.rig.text().contains("PLAYERS AT THIS MACHINE"));
    pair.guest.choose("Players at this machine", Screen::Join);
    pair.guest.rig.keys(&[KeyCode::Space, KeyCode::Slash]);
    pair.until(|it| {
        it.host
            .rig
            .text()
            .contains("WAITING FOR PLAYER 2 TO BE READY")
    });
    pair.guest.rig.keys(&[KeyCode::Enter]);
    pair.until(|it| it.are_on(Screen::Playing) && it.guest.rig.frame().tick > 0);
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
    pair.until(|it| thrusts(it) == [false, false, true]);
    pair.guest
        .rig
        .key(KeyCode::KeyW, None, ButtonState::Pressed);
    pair.until(|it| thrusts(it) == [false, true, true]);
}
