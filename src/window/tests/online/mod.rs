//! Two windows that play each other on loopback. The link runs in real time, so these wait for
//! what they expect.

mod coming_back;
mod meeting;
mod playing;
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
            if self.has_pointer() {
                self.click(&letter.to_string())
            } else {
                self.rig
                    .key(KeyCode::F20, Some(letter), ButtonState::Pressed);
                self.settle();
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
        pair.until(|pair| pair.guest.rig.game().is_online() && pair.guest.rig.frame().tick > 0);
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

    /// Has the guest thrust, and waits until the host sees the second player's ship do so.
    #[track_caller]
    fn see_the_guest_thrust(&mut self) {
        self.guest.thrust(true);
        self.until(|pair| (pair.host.rig.frame().ship(1)).is_some_and(|ship| ship.thrust > 0.0));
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
