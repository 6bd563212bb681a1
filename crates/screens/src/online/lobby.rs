//! The wait for a game: who is here, and how others get in.

use deflection_canvas::Align;
use deflection_draw::draw_seat;
use deflection_net::{Invitation, Peer};
use deflection_play::Facts;
use deflection_ui::Drawing;

use super::{TROUBLE, offer_removals};
use crate::{prelude::*, sharing::copy};

/// A seat's line.
const LINE: Vec2 = Vec2::new(460.0, 32.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Lobby, Backdrop::PAGE, lobby);
}

fn lobby(
    mut ui: Ui,
    mut navigator: Navigator,
    mut online: NonSendMut<Online>,
    mut store: ResMut<Store>,
) {
    let Online {
        peer: Some(peer),
        ending,
        ..
    } = &mut *online
    else {
        return;
    };
    let invitation = peer.invitation().clone();
    match (&ending, peer.terms().filter(|_| peer.is_ready())) {
        (Some(trouble), terms) => {
            let heading = match terms {
                Some(_) => "Disconnected",
                None if peer.is_host() => "Could not host",
                None => "Could not join",
            };
            ui.title(TextStyle::HEADING, heading);
            ui.title(TROUBLE, &trouble.to_string());
        }
        (None, None) => {
            ui.title(
                TextStyle::HEADING,
                if peer.is_host() {
                    "Opening the lobby"
                } else {
                    "Joining"
                },
            );
            ui.title(TextStyle::PLAIN, &format!("Calling {}", invitation.place()));
        }
        (None, Some(terms)) => {
            let game = match terms.mode {
                mode if Facts::of(mode).has_rounds => mode.to_string(),
                mode => format!("Co-op {mode} · {}", terms.sheet.difficulty()),
            };
            ui.title(TextStyle::HEADING, &game);
            if peer.is_host() {
                invite(&mut ui, &invitation);
            }
            ui.drawing(seats(peer));
            wait(&mut ui, peer);
            if peer.is_host()
                && ui.button(
                    "Copy the invitation",
                    "It is the command that joins this game.",
                )
            {
                copy(&invitation.commands().join("\n"), &mut store);
            }
            offer_removals(&mut ui, peer);
        }
    }
    let goes_back = ui.back();
    if (ending.is_some() && ui.button("Back", "")) || goes_back {
        *online = default();
        navigator.back_or(Screen::Title);
    }
}

fn invite(ui: &mut Ui, invitation: &Invitation) {
    let size = if ui.is_short() { 14.0 } else { 20.0 };
    let large = TextStyle::new(size, palette::HIGHLIGHT.wide(2.2));
    if invitation.relay.is_none() {
        ui.title(large, &format!("Address {}", invitation.place()));
    }
    ui.title(large, &format!("Code {}", invitation.code));
    let others = invitation.addresses.iter().skip(1).take(3);
    let others = Vec::from_iter(others.map(ToString::to_string)).join(", ");
    let advice = match &invitation.relay {
        Some(relay) => format!(
            "Friends choose Together, then Join over the internet. They meet you at {relay}."
        ),
        None if others.is_empty() => "Friends choose Together, then Join online.".to_owned(),
        None => {
            format!("Friends choose Together, then Join online. This machine is also at {others}.")
        }
    };
    if !ui.is_short() {
        ui.title(TextStyle::QUIET.sized(10.0), &advice);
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
                Some(member) if member.is_late => "Not answering".to_owned(),
                Some(member) if member.is_direct => format!("Direct · ping {} ms", member.ping),
                Some(member) => format!("Relayed · ping {} ms", member.ping),
            };
            let right = left + Vec2::X * LINE.x;
            canvas.text(right, Align::Right, 11.0, palette::QUIET, &state);
        }
    })
}
