//! What comes before the lobby: a host's choices, and a guest's address and code.

use std::net::{Ipv4Addr, SocketAddr};

use deflection_game::MAX_PLAYERS;
use deflection_net::{Code, DEFAULT_PORT, Hosting, Terms, resolve};
use deflection_play::{Overrides, Together};
use deflection_ui::LineEntry;

use super::TROUBLE;
use crate::{prelude::*, together::TogetherChoices};

const ADDRESS: &[u8] = b"1234567890.:ABCDEFGHIJKLMNOPQRSTUVWXYZ-[]";
const CODE: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890";
/// Longer than any IPv6 address with its port.
const LONGEST_ADDRESS: usize = 64;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut entries: ResMut<Entries>| entries.trouble.clear();
    app.init_resource::<Entries>()
        .add_screen(Screen::Host, Backdrop::PAGE, host)
        .add_screen(Screen::Address, Backdrop::PAGE, address)
        .add_screen(Screen::Code, Backdrop::PAGE, code);
    for screen in [Screen::Host, Screen::Address, Screen::Code] {
        app.add_systems(OnEnter(screen), forget);
    }
}

/// What has been entered. It lasts until the window closes.
#[derive(Resource)]
struct Entries {
    is_local: bool,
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
            is_local: false,
            port: DEFAULT_PORT,
            address: LineEntry::new(ADDRESS, LONGEST_ADDRESS),
            code: LineEntry::new(CODE, Code::LONGEST),
            host: None,
            trouble: String::new(),
        }
    }
}

impl Entries {
    fn open(&self, game: &Together, overrides: &Overrides) -> Result<Online, String> {
        let terms = Terms {
            mode: game.mode,
            sheet: game.sheet(overrides).map_err(|error| error.to_string())?,
            computers: game.computers.clone(),
            last_tick: None,
        };
        let ip = if self.is_local {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let hosting = Hosting {
            people: game.people,
            starts_when_full: false,
            seed: overrides.seed(),
            ..Hosting::new((ip, self.port).into(), Code::made_up(), terms)
        };
        Online::host(&hosting).map_err(|error| error.to_string())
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
        opened: Result<Online, String>,
        online: &mut Online,
        navigator: &mut Navigator,
    ) {
        match opened {
            Ok(opened) => {
                *online = opened;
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
    mut online: NonSendMut<Online>,
) {
    let game = &mut plan.game;
    ui.title(TextStyle::HEADING, &format!("Host {}", game.mode));
    ui.title(TROUBLE, &entries.trouble);
    let note = "You get an address and a code to give out.";
    if ui.button("Open the lobby", note) {
        let opened = entries.open(game, &overrides);
        entries.go_on(opened, &mut online, &mut navigator);
    }
    let note = "You included. You can start with fewer.";
    if let Some(by) = ui.stepper("People", game.people, note) {
        game.people = (game.people.saturating_add_signed(by.into())).clamp(2, MAX_PLAYERS);
    }
    let (reach, note) = if entries.is_local {
        ("Here only", "Only another window on this machine can join.")
    } else {
        let note = "Anyone who can reach this machine, and has the code.";
        ("Network", note)
    };
    entries.is_local ^= ui.stepper("Open to", reach, note).is_some();
    let note = "For friends beyond your router, forward this UDP port to this machine.";
    if let Some(by) = ui.stepper("Port", entries.port, note) {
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
            let join = |code: Code| Online::join(host, &code).map_err(|error| error.to_string());
            let opened = entries.code.text().parse().and_then(join);
            entries.go_on(opened, &mut online, &mut navigator);
        }
        (Some(_), _) => navigator.back(),
        (None, _) => {}
    }
}
