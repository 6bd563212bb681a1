//! The wait for a game: who is here, and how others get in.

use deflection_canvas::Align;
use deflection_draw::draw_seat;
use deflection_net::Peer;
use deflection_play::Facts;
use deflection_ui::Drawing;

use super::TROUBLE;
use crate::prelude::*;

/// A seat's line.
const LINE: Vec2 = Vec2::new(460.0, 32.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Lobby, Backdrop::PAGE, lobby);
}

fn lobby(mut ui: Ui, mut navigator: Navigator, mut online: NonSendMut<Online>) {
    let Online {
        peer: Some(peer),
        invitation: Some((addresses, code)),
        ending,
        ..
    } = &mut *online
    else {
        return;
    };
    let address = addresses.first().map_or(String::new(), ToString::to_string);
    match (&ending, peer.terms()) {
        (Some(trouble), _) => {
            let heading = peer.terms().map_or("Could not join", |_| "Disconnected");
            ui.title(TextStyle::HEADING, heading);
            ui.title(TROUBLE, &trouble.to_string());
        }
        (None, None) => {
            ui.title(TextStyle::HEADING, "Joining");
            ui.title(TextStyle::PLAIN, &format!("Calling {address}"));
        }
        (None, Some(terms)) => {
            let game = match terms.mode {
                mode if Facts::of(mode).has_rounds => mode.to_string(),
                mode => format!("Co-op {mode} · {}", terms.sheet.difficulty()),
            };
            ui.title(TextStyle::HEADING, &game);
            let size = if ui.is_short() { 14.0 } else { 20.0 };
            let large = TextStyle::new(size, palette::HIGHLIGHT.wide(2.2));
            ui.title(large, &format!("Address {address}"));
            ui.title(large, &format!("Code {code}"));
            if !ui.is_short() && peer.is_host() {
                let others = addresses.iter().skip(1).take(3);
                let others: Vec<_> = others.map(ToString::to_string).collect();
                if !others.is_empty() {
                    ui.title(TextStyle::QUIET, &format!("Also at {}", others.join(", ")));
                }
                if addresses.iter().any(|address| !address.ip().is_loopback()) {
                    let advice = "Friends beyond your router need its public address, and this UDP port forwarded.";
                    ui.title(TextStyle::QUIET.sized(10.0), advice);
                }
            }
            ui.drawing(seats(peer));
            wait(&mut ui, peer);
        }
    }
    let goes_back = ui.back();
    if (ending.is_some() && ui.button("Back", "")) || goes_back {
        *online = default();
        navigator.back_or(Screen::Title);
    }
}

fn wait(ui: &mut Ui, peer: &mut Peer) {
    let (here, size) = (peer.seats().iter().flatten().count(), peer.seats().len());
    let words = match size - here {
        _ if !peer.is_host() => "Waiting for the game to start".to_owned(),
        0 => "Everyone is here".to_owned(),
        1 => "Waiting for one more".to_owned(),
        more => format!("Waiting for {more} more"),
    };
    ui.title(TextStyle::NOTE, &words);
    if peer.is_host() && here >= 2 && ui.button(&format!("Start with {here} players"), "") {
        peer.start();
    }
}

fn seats(peer: &Peer) -> Drawing {
    let size = Vec2::new(LINE.x, LINE.y * peer.seats().len() as f32 + 16.0);
    Drawing::new(size, |canvas| {
        for (seat, member) in peer.seats().iter().enumerate() {
            let y = size.y / 2.0 - 8.0 - LINE.y * (seat as f32 + 0.5);
            let left = Vec2::new(-size.x / 2.0, y);
            let pen = palette::player(seat).dim(member.map_or(0.35, |_| 1.0));

            let is_own = seat == peer.own_seat();
            let whose = if is_own { " · you" } else { "" };
            let name = format!("Player {}{whose}", seat + 1);
            draw_seat(canvas, left, seat, &name, pen);
            let state = match member {
                None => "Free".to_owned(),
                Some(_) if seat == 0 => "Host".to_owned(),
                Some(member) => format!("Ping {} ms", member.ping),
            };
            let right = left + Vec2::X * LINE.x;
            canvas.text(right, Align::Right, 11.0, palette::QUIET, &state);
        }
    })
}
