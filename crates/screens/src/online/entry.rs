//! What comes before the lobby: a host's choices, and a guest's address and code.

use std::net::{Ipv4Addr, SocketAddr};

use deflection_game::MAX_PLAYERS;
use deflection_net::{Code, DEFAULT_PORT, Hosting, Peer, Relay, Role, Terms, resolve};
use deflection_play::{Overrides, Together};
use deflection_ui::{LineEntry, cycle};

use super::TROUBLE;
use crate::{prelude::*, together::TogetherChoices};

const ADDRESS: &[u8] = b"1234567890.:ABCDEFGHIJKLMNOPQRSTUVWXYZ-[]";
const CODE: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890";
/// Longer than any IPv6 address with its port.
const LONGEST_ADDRESS: usize = 64;
const NOTICE: TextStyle = TextStyle::QUIET.sized(10.0);

pub(super) fn plugin(app: &mut App) {
    let forget = |mut entries: ResMut<Entries>| entries.trouble.clear();
    app.init_resource::<Entries>()
        .add_screen(Screen::Host, Backdrop::PAGE, host)
        .add_screen(Screen::Address, Backdrop::PAGE, address)
        .add_screen(Screen::Code, Backdrop::PAGE, code)
        .add_screen(Screen::InternetCode, Backdrop::PAGE, internet_code);
    for screen in [
        Screen::Host,
        Screen::Address,
        Screen::Code,
        Screen::InternetCode,
    ] {
        app.add_systems(OnEnter(screen), forget);
    }
}

/// Who can join a host.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Network,
    Machine,
    Internet,
}

/// What has been entered. It lasts until the window closes.
#[derive(Resource)]
struct Entries {
    reach: Reach,
    port: u16,
    address: LineEntry,
    code: LineEntry,
    host: Option<SocketAddr>,
    /// Why the last try failed.
    trouble: String,
}

impl Default for Entries {
    fn default() -> Self {
        Self {
            reach: Reach::Network,
            port: DEFAULT_PORT,
            address: LineEntry::new(ADDRESS, LONGEST_ADDRESS),
            code: LineEntry::new(CODE, Code::LONGEST),
            host: None,
            trouble: String::new(),
        }
    }
}

impl Entries {
    fn open(
        &self,
        game: &Together,
        overrides: &Overrides,
        relay: Option<Relay>,
    ) -> Result<Peer, String> {
        let terms = Terms {
            mode: game.mode,
            sheet: game.sheet(overrides).map_err(|error| error.to_string())?,
            computers: game.computers.clone(),
            last_tick: None,
        };
        let ip = if self.reach == Reach::Machine {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let port = if relay.is_some() { 0 } else { self.port };
        let hosting = Hosting {
            people: game.people,
            starts_when_full: false,
            seed: overrides.seed(),
            relay,
            ..Hosting::new((ip, port).into(), Code::made_up(), terms)
        };
        Peer::host(&hosting).map_err(|error| error.to_string())
    }

    fn join(&self, role: Role) -> Result<Peer, String> {
        Peer::join(role, &self.code.text().parse()?).map_err(|error| error.to_string())
    }

    /// Says why the last try failed, or else gives this advice.
    fn advise(&self, ui: &mut Ui, advice: &str) {
        if self.trouble.is_empty() {
            ui.title(TextStyle::QUIET, advice);
        } else {
            ui.title(TROUBLE, &self.trouble);
        }
    }

    /// Goes to the lobby, or says why not.
    fn go_on(
        &mut self,
        opened: Result<Peer, String>,
        online: &mut Online,
        navigator: &mut Navigator,
    ) {
        match opened {
            Ok(opened) => {
                *online = Online::of(opened);
                navigator.open(Screen::Lobby);
            }
            Err(trouble) => self.trouble = trouble,
        }
    }
}

fn host(
    mut ui: Ui,
    mut navigator: Navigator,
    mut entries: ResMut<Entries>,
    mut plan: ResMut<TogetherChoices>,
    overrides: Res<Overrides>,
    settings: Res<Settings>,
    mut online: NonSendMut<Online>,
) {
    let game = &mut plan.game;
    ui.title(TextStyle::HEADING, &format!("Host {}", game.mode));
    ui.title(TROUBLE, &entries.trouble);
    let relay = (entries.reach == Reach::Internet).then(|| Relay::of_setting(&settings.relay));
    if ui.button("Open the lobby", "You get a code to give to your friends.") {
        let opened =
            (relay.clone().transpose()).and_then(|relay| entries.open(game, &overrides, relay));
        entries.go_on(opened, &mut online, &mut navigator);
    }
    let note = "You included. You can start with fewer.";
    if let Some(by) = ui.stepper("People", game.people, note) {
        game.people = (game.people.saturating_add_signed(by.into())).clamp(2, MAX_PLAYERS);
    }
    let (reach, note) = match entries.reach {
        Reach::Network => (
            "On this network",
            "Friends need this machine's address too. Nothing is sent to anyone else.",
        ),
        Reach::Machine => ("Here only", "Only another window on this machine can join."),
        Reach::Internet => ("Over the internet", "Friends anywhere need only the code."),
    };
    if let Some(by) = ui.stepper("Meet", reach, note) {
        let all = [Reach::Network, Reach::Internet, Reach::Machine];
        entries.reach = cycle(&all, entries.reach, by);
    }
    let note = "The UDP port on which this machine listens.";
    if let Some(relay) = relay {
        ui.text(NOTICE, &notice(&relay));
    } else if let Some(by) = ui.stepper("Port", entries.port, note) {
        entries.port = entries.port.saturating_add_signed(by.into()).max(1024);
    }
    navigator.offer_back(&mut ui);
}

fn address(mut ui: Ui, mut navigator: Navigator, mut entries: ResMut<Entries>) {
    ui.title(TextStyle::HEADING, "The host's address");
    entries.advise(
        &mut ui,
        "It is on the host's screen, such as 192.168.1.20:7777",
    );
    match ui.line_entry(&mut entries.address, "Next") {
        Some(Nav::Confirm) => match resolve(&entries.address.text()) {
            Ok(host) => {
                entries.host = Some(host);
                navigator.open(Screen::Code);
            }
            Err(error) => entries.trouble = error.to_string(),
        },
        Some(_) => navigator.back(),
        None => {}
    }
}

fn code(
    mut ui: Ui,
    mut navigator: Navigator,
    mut entries: ResMut<Entries>,
    mut online: NonSendMut<Online>,
) {
    ui.title(TextStyle::HEADING, "The code");
    entries.advise(&mut ui, "It is on the host's screen, under the address");
    match (ui.line_entry(&mut entries.code, "Join"), entries.host) {
        (Some(Nav::Confirm), Some(host)) => {
            let opened = entries.join(Role::GuestAt(host));
            entries.go_on(opened, &mut online, &mut navigator);
        }
        (Some(_), _) => navigator.back(),
        (None, _) => {}
    }
}

fn internet_code(
    mut ui: Ui,
    mut navigator: Navigator,
    mut entries: ResMut<Entries>,
    settings: Res<Settings>,
    mut online: NonSendMut<Online>,
) {
    let relay = Relay::of_setting(&settings.relay);
    ui.title(TextStyle::HEADING, "The host's code");
    match entries.trouble.as_str() {
        "" => ui.title(NOTICE, &notice(&relay)),
        trouble => ui.title(TROUBLE, trouble),
    }
    match ui.line_entry(&mut entries.code, "Join") {
        Some(Nav::Confirm) => {
            let opened = relay.and_then(|relay| entries.join(Role::GuestThrough(relay)));
            entries.go_on(opened, &mut online, &mut navigator);
        }
        Some(_) => navigator.back(),
        None => {}
    }
}

/// Names the relay before it is called, or says what is wrong with the setting.
fn notice(relay: &Result<Relay, String>) -> String {
    relay.as_ref().map_or_else(String::clone, Relay::notice)
}
