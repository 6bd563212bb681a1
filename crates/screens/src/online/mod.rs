//! Online play: hosting, joining, the lobby, and what is said over a game and after it.

mod entry;
mod lobby;
mod overlay;

use crate::{fixed_keys::RETRY, prelude::*};

const TROUBLE: TextStyle = TextStyle::WARNING.sized(13.0);

pub(super) fn plugin(app: &mut App) {
    let pause = |is_pausing| move |mut online: NonSendMut<Online>| online.is_pausing = is_pausing;
    app.add_plugins((entry::plugin, lobby::plugin, overlay::plugin))
        .add_systems(OnEnter(Screen::Pause), pause(true));
    for screen in [Screen::Playing, Screen::Route, Screen::Refit] {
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
    let news = match &online.invitation {
        Some((addresses, code)) if ready.is_empty() && unready.is_empty() => {
            let address = addresses.first().map_or(String::new(), ToString::to_string);
            format!("Everyone has left. Others can join at {address} with the code {code}")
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
