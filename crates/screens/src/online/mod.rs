//! Online play: hosting, joining, the lobby, and what is said over a game and after it.

mod entry;
mod lobby;
mod overlay;

use bevy::prelude::*;
use deflection_net::Error;
use deflection_play::Online;
use deflection_ui::{TextStyle, Ui};

use crate::{fixed_keys::RETRY, navigation::Screen};

const TROUBLE: TextStyle = TextStyle::WARNING.sized(13.0);

pub(super) fn plugin(app: &mut App) {
    let pause = |is_pausing| move |mut online: NonSendMut<Online>| online.is_pausing = is_pausing;
    app.add_plugins((entry::plugin, lobby::plugin, overlay::plugin))
        .add_systems(OnEnter(Screen::Pause), pause(true));
    for screen in [Screen::Playing, Screen::Route, Screen::Refit] {
        app.add_systems(OnEnter(screen), pause(false));
    }
}

fn show_trouble(ui: &mut Ui, trouble: &Error) {
    ui.title(TROUBLE, &trouble.to_string());
}

/// "Player 2", "players 2 and 3", and so on.
fn names(players: &[usize]) -> String {
    let numbers: Vec<_> = players
        .iter()
        .map(|player| (player + 1).to_string())
        .collect();
    match &numbers[..] {
        [only] => format!("player {only}"),
        [rest @ .., last] => format!("players {} and {last}", rest.join(", ")),
        [] => "the others".to_owned(),
    }
}

/// The row and the key that ask for another game, and who else has asked.
pub(super) fn offer_rematch(ui: &mut Ui, online: &mut Online, label: &str) {
    if let Some(ending) = &online.ending {
        return show_trouble(ui, ending);
    }
    let Some(peer) = &mut online.peer else {
        return;
    };
    let (seats, own) = (peer.seats(), peer.own_seat());
    let others = |is_ready: bool| -> Vec<usize> {
        let is_so = |seat: &usize| seats[*seat].is_some_and(|member| member.is_ready == is_ready);
        (0..seats.len())
            .filter(|seat| *seat != own)
            .filter(is_so)
            .collect()
    };
    let (ready, unready) = (others(true), others(false));
    let own_seat = seats.get(own).copied().flatten();
    let has_asked = own_seat.is_some_and(|member| member.is_ready);
    let news = match (has_asked, &online.invitation) {
        (_, Some((addresses, code))) if ready.is_empty() && unready.is_empty() => {
            let address = addresses.first().map_or(String::new(), ToString::to_string);
            format!("Everyone has left. Others can join at {address} with the code {code}")
        }
        (true, _) => format!("Waiting for {}", names(&unready)),
        (false, _) if ready.is_empty() => "Another game needs a yes from everyone".to_owned(),
        (false, _) => format!("Ready to play again: {}", names(&ready)),
    };
    ui.title(TextStyle::PROMPT, &news);
    let wants_again = ui.shortcut(RETRY, label);
    let row = if has_asked {
        format!("{label}: asked")
    } else {
        label.to_owned()
    };
    if ui.button(&row, "") || wants_again {
        peer.ask_for_rematch();
    }
}
