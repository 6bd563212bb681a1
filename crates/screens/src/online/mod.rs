//! Online play: hosting, joining, the lobby, and what is said over a game and after it.

mod entry;
mod lobby;
mod overlay;

use deflection_net::Peer;

use crate::{fixed_keys::RETRY, prelude::*};

const TROUBLE: TextStyle = TextStyle::WARNING.sized(13.0);

pub(super) fn plugin(app: &mut App) {
    let pause = |is_pausing| move |mut online: NonSendMut<Online>| online.is_pausing = is_pausing;
    app.add_plugins((entry::plugin, lobby::plugin, overlay::plugin))
        .add_systems(OnEnter(Screen::Pause), pause(true));
    for screen in [Screen::Playing, Screen::Mods, Screen::Route, Screen::Refit] {
        app.add_systems(OnEnter(screen), pause(false));
    }
}

/// "Player 2", "players 2 and 3", and so on.
fn names(players: &[usize]) -> String {
    let number = |player: &usize| (player + 1).to_string();
    let numbers: Vec<_> = players.iter().map(number).collect();
    match &numbers[..] {
        [only] => format!("player {only}"),
        [rest @ .., last] => format!("players {} and {last}", rest.join(", ")),
        [] => "the others".to_owned(),
    }
}

/// The host's rows that go on without the guests who do not answer, and that remove each guest.
pub(super) fn offer_removals(ui: &mut Ui, peer: &mut Peer) {
    if !peer.is_host() {
        return;
    }
    // In a game, people go by their ships' numbers.
    let (members, is_playing) = (peer.players(), peer.is_playing());
    let members = if is_playing {
        members
    } else {
        peer.seats().to_vec()
    };
    let guests = Vec::from_iter((1..members.len()).filter(|number| members[*number].is_some()));
    let is_late = |number: &usize| members[*number].is_some_and(|member| member.is_late);
    let late = Vec::from_iter(guests.iter().copied().filter(is_late));
    let label = format!("Go on without {}", names(&late));
    if is_playing && !late.is_empty() && ui.button(&label, "They have stopped answering.") {
        peer.go_on();
    }
    for number in guests {
        let label = format!("Remove {}", names(&[number]));
        let note = "The code changes, so that they cannot come back.";
        if ui.button_that_asks(&label, Some(&format!("{label}?")), note) {
            peer.remove(
                peer.seat_of(number)
                    .filter(|_| is_playing)
                    .unwrap_or(number),
            );
        }
    }
}

/// The row and the key that ask for another game, and who else has asked.
pub(super) fn offer_rematch(ui: &mut Ui, online: &mut Online, label: &str) {
    if let Some(ending) = &online.ending {
        return ui.title(TROUBLE, &ending.to_string());
    }
    let Some(peer) = &mut online.peer else {
        return;
    };
    let (seats, own) = (peer.seats(), peer.own_seat());
    let others = |is_ready: bool| -> Vec<usize> {
        let is_so = |seat: &usize| seats[*seat].is_some_and(|member| member.is_ready == is_ready);
        let others = (0..seats.len()).filter(|seat| *seat != own);
        others.filter(is_so).collect()
    };
    let (ready, unready) = (others(true), others(false));
    let own_seat = seats.get(own).copied().flatten();
    let has_asked = own_seat.is_some_and(|member| member.is_ready);
    let news = match peer.invitation() {
        invitation if ready.is_empty() && unready.is_empty() => {
            let (place, code) = (invitation.place(), &invitation.code);
            format!("Everyone has left. Others can join at {place} with the code {code}")
        }
        _ if has_asked => format!("Waiting for {}", names(&unready)),
        _ if ready.is_empty() => "Another game needs a yes from everyone".to_owned(),
        _ => format!("Ready to play again: {}", names(&ready)),
    };
    ui.title(TextStyle::PROMPT, &news);
    let wants_again = ui.shortcut(RETRY, label);
    let suffix = if has_asked { ": asked" } else { "" };
    if ui.button(&format!("{label}{suffix}"), "") || wants_again {
        peer.ask_for_rematch();
    }
}
