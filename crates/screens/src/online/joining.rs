//! A guest's way to a lobby: an address and a code, a code alone, or a link.

use std::net::SocketAddr;

use deflection_net::{Code, Invited, Peer, Role, resolve};
use deflection_play::seat_key;
use deflection_ui::LineEntry;

use super::entry::{Entry, NOTICE};
use crate::prelude::*;

const ADDRESS: &[u8] = b"1234567890.:ABCDEFGHIJKLMNOPQRSTUVWXYZ-[]";
const CODE: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890";
/// Longer than any IPv6 address with its port.
const LONGEST_ADDRESS: usize = 64;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Typed {
        address: LineEntry::new(ADDRESS, LONGEST_ADDRESS),
        code: LineEntry::new(CODE, Code::LONGEST),
        host: None,
    })
    .add_screen(Screen::Address, Backdrop::PAGE, address)
    .add_screen(Screen::Code, Backdrop::PAGE, code)
    .add_screen(Screen::InternetCode, Backdrop::PAGE, internet_code)
    .add_screen(Screen::Invitation, Backdrop::PAGE, invitation);
}

/// What has been entered. It lasts until the window closes.
#[derive(Resource)]
struct Typed {
    address: LineEntry,
    code: LineEntry,
    host: Option<SocketAddr>,
}

fn join(entry: &mut Entry, role: Result<Role, String>, code: &str) {
    let opened = role.and_then(|role| {
        Peer::join(role, &code.parse()?, seat_key(&mut entry.store))
            .map_err(|error| error.to_string())
    });
    entry.go_on(opened);
}

fn address(mut ui: Ui, mut entry: Entry, mut typed: ResMut<Typed>) {
    ui.title(TextStyle::HEADING, "The host's address");
    entry.advise(
        &mut ui,
        TextStyle::QUIET,
        "It is on the host's screen, such as 192.168.1.20:7777",
    );
    match ui.line_entry(&mut typed.address, "Next") {
        Some(Nav::Confirm) => match resolve(&typed.address.text()) {
            Ok(host) => {
                typed.host = Some(host);
                entry.navigator.open(Screen::Code);
            }
            Err(error) => entry.state.trouble = error.to_string(),
        },
        Some(_) => entry.navigator.back(),
        None => {}
    }
}

fn code(mut ui: Ui, mut entry: Entry, mut typed: ResMut<Typed>) {
    ui.title(TextStyle::HEADING, "The code");
    entry.advise(
        &mut ui,
        TextStyle::QUIET,
        "It is on the host's screen, under the address",
    );
    match (ui.line_entry(&mut typed.code, "Join"), typed.host) {
        (Some(Nav::Confirm), Some(host)) => {
            join(&mut entry, Ok(Role::GuestAt(host)), &typed.code.text())
        }
        (Some(_), _) => entry.navigator.back(),
        (None, _) => {}
    }
}

fn internet_code(mut ui: Ui, mut entry: Entry, mut typed: ResMut<Typed>) {
    ui.title(TextStyle::HEADING, "The host's code");
    entry.advise(&mut ui, NOTICE, &entry.notice());
    match ui.line_entry(&mut typed.code, "Join") {
        Some(Nav::Confirm) => {
            let role = entry.relay().map(Role::GuestThrough);
            join(&mut entry, role, &typed.code.text());
        }
        Some(_) => entry.navigator.back(),
        None => {}
    }
}

/// Asks before a link calls anyone. After a failure, Back from the lobby leads here again.
fn invitation(mut ui: Ui, mut entry: Entry, mut asked: Local<Option<Invited>>) {
    *asked = entry.online.invited.clone().or(asked.take());
    let Some(Invited { code, relay }) = asked.clone() else {
        return entry.navigator.go_to(Screen::Title);
    };
    let (heading, yes, note) = match &code {
        Some(code) => (
            "Join a friend's game?",
            "Join",
            format!("Its code is {code}."),
        ),
        None => (
            "Use this relay?",
            "Use it",
            "It is for the games that you host or join, until you close this.".to_owned(),
        ),
    };
    ui.title(TextStyle::HEADING, heading);
    entry.advise(&mut ui, TextStyle::NOTE, &relay.notice());
    let (agrees, goes_back) = (ui.button(yes, &note), ui.nav() == Some(Nav::Back));
    if ui.button("Not now", "Nobody is called.") || goes_back {
        entry.online.invited = None;
        entry.navigator.go_to(Screen::Title);
    } else if agrees {
        (entry.online.invited, entry.state.relay) = (None, Some(relay.clone()));
        match code {
            Some(code) => join(&mut entry, Ok(Role::GuestThrough(relay)), code.letters()),
            None => entry.navigator.open_from(Screen::Title, Screen::Together),
        }
    }
}
