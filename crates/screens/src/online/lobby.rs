//! The wait for a game: who is here, and how others get in.

use deflection_canvas::{Align, font::capitalised};
use deflection_draw::draw_seat;
use deflection_game::run::sector_in_words;
use deflection_input::{Device, Party};
use deflection_net::{Invitation, Peer, Relay, Seat, Terms};
use deflection_platform::IS_BROWSER;
use deflection_play::Facts;
use deflection_store::SavedCampaign;
use deflection_ui::Drawing;

use super::{offer_invitation, offer_removals, offer_ships, seats_for, tell_trouble};
use crate::{campaign::model_name, prelude::*};

/// A seat's line.
const LINE: Vec2 = Vec2::new(540.0, 32.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Lobby, Backdrop::PAGE, lobby);
}

fn lobby(
    mut ui: Ui,
    mut navigator: Navigator,
    mut online: NonSendMut<Online>,
    mut store: ResMut<Store>,
    mut party: ResMut<Party>,
    campaign: Res<SavedCampaign>,
) {
    let Some(peer) = &online.peer else {
        return;
    };
    match (&online.ending, peer.terms().filter(|_| peer.is_ready())) {
        (Some(trouble), terms) => {
            let heading = match terms {
                Some(_) => "Disconnected",
                None if peer.is_host() => "Could not host",
                None => "Could not join",
            };
            ui.title(TextStyle::HEADING, heading);
            tell_trouble(&mut ui, &trouble.to_string());
        }
        (None, None) => {
            let heading = if peer.is_host() {
                "Opening the lobby"
            } else {
                "Joining"
            };
            ui.title(TextStyle::HEADING, heading);
            ui.title(
                TextStyle::PLAIN,
                &format!("Calling {}", peer.invitation().place()),
            );
        }
        (None, Some(terms)) => {
            ui.title(TextStyle::HEADING, &heading(peer, terms));
            if peer.is_host() {
                invite(&mut ui, peer.invitation());
            }
            ui.drawing(seats(peer, terms));
            rows(&mut ui, &mut navigator, &mut online, &mut store, &campaign);
        }
    }
    let goes_back = ui.back();
    if (online.ending.is_some() && ui.button("Back", "")) || goes_back {
        (*online, *party) = default();
        navigator.back_or(Screen::Title);
    }
}

fn heading(peer: &Peer, terms: &Terms) -> String {
    if Facts::of(terms.mode).has_rounds {
        return capitalised(terms.mode.name());
    }
    let sector = peer
        .saved_run()
        .map(|saved| sector_in_words(saved.run.sector).to_lowercase());
    let level = (Facts::of(terms.mode).has_sectors && terms.level > 0)
        .then(|| format!("level {}", terms.level));
    let more = String::from_iter(
        level
            .into_iter()
            .chain(sector)
            .map(|part| format!(" · {part}")),
    );
    format!("Co-op {} · {}{more}", terms.mode, terms.sheet.difficulty())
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
        Some(relay) if IS_BROWSER || matches!(relay, Relay::At(_)) => {
            format!("Send friends the invitation. They meet you at {relay}.")
        }
        Some(relay) => format!(
            "Send friends the invitation, or they can choose Together, then Join over the internet. They meet you at {relay}."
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

fn rows(
    ui: &mut Ui,
    navigator: &mut Navigator,
    online: &mut Online,
    store: &mut Store,
    campaign: &SavedCampaign,
) {
    let is_choosing = online.is_choosing(campaign);
    let Some(peer) = &mut online.peer else {
        return;
    };
    let seats = peer.seats();
    let here = seats.iter().flatten().count();
    let is_unready = |seat: &Seat| !peer.is_own(seat) && !seat.member.is_ready;
    let unready = (seats.iter()).position(|seat| seat.as_ref().is_some_and(is_unready));
    let words = match seats.len() - here {
        _ if !peer.is_host() && is_choosing => "Choose a ship".to_owned(),
        _ if !peer.is_host() => "Waiting for the game to start".to_owned(),
        0 if let Some(player) = unready => format!("Waiting for player {} to be ready", player + 1),
        0 => "Everyone is here".to_owned(),
        1 => "Waiting for one more".to_owned(),
        more => format!("Waiting for {more} more"),
    };
    ui.title(TextStyle::NOTE, &words);
    let has_guests = seats.iter().flatten().any(|seat| !peer.is_own(seat));
    let note = "It waits for anyone who is still choosing a ship.";
    if peer.is_host() && has_guests && ui.button(&format!("Start with {here} players"), note) {
        peer.start();
        online.has_chosen = true;
    } else if !peer.is_host()
        && is_choosing
        && ui.button("Ready", "The game waits for you to choose.")
    {
        online.has_chosen = true;
    }
    if peer.is_host() {
        offer_invitation(ui, peer.invitation(), store);
    }
    // A host keeps one seat for a guest.
    let has_room = seats_for(peer).len() > 1 + usize::from(peer.is_host() && !has_guests);
    offer_ships(ui, online, campaign);
    if has_room && *ui.prompts.device != Device::Touch {
        let note = "A friend beside you can play too, on half of the keyboard or on a pad.";
        navigator.offer(ui, Screen::Join, "Players at this machine", note);
    }
    if let Some(peer) = online.peer.as_mut().filter(|peer| peer.is_host()) {
        offer_removals(ui, peer);
    }
}

/// The name of the ship in a seat, in the campaign.
fn ship(peer: &Peer, terms: &Terms, player: usize, seat: Option<Seat>) -> Option<String> {
    let rules = terms.sheet.rules();
    Some(match peer.saved_run() {
        Some(saved) => model_name(rules, saved.run.ships.get(player)?),
        None => rules
            .ship_models()
            .get(usize::from(seat?.wish.model))?
            .1
            .name
            .clone(),
    })
}

fn seats(peer: &Peer, terms: &Terms) -> Drawing {
    let seats = peer.seats();
    let size = Vec2::new(LINE.x, LINE.y * seats.len() as f32 + 16.0);
    Drawing::new(size, |canvas| {
        for (player, &seat) in seats.iter().enumerate() {
            let y = size.y / 2.0 - 8.0 - LINE.y * (player as f32 + 0.5);
            let left = Vec2::new(-size.x / 2.0, y);
            let pen = palette::player(player).dim(seat.map_or(0.35, |_| 1.0));
            let whose = seat
                .filter(|seat| peer.is_own(seat))
                .map(|_| "you".to_owned());
            let more = whose.into_iter().chain(ship(peer, terms, player, seat));
            let more = String::from_iter(more.map(|part| format!(" · {part}")));
            draw_seat(
                canvas,
                left,
                player,
                &format!("Player {}{more}", player + 1),
                pen,
            );
            let state = match seat.map(|seat| (seat.slot, seat.member)) {
                None => "Free".to_owned(),
                Some((0, _)) => "Host".to_owned(),
                Some((_, member)) if member.is_late => "Not answering".to_owned(),
                Some((_, member)) if !member.is_ready => "Not ready".to_owned(),
                Some((_, member)) if member.is_direct => {
                    format!("Direct · ping {} ms", member.ping)
                }
                Some((_, member)) => format!("Relayed · ping {} ms", member.ping),
            };
            let right = left + Vec2::X * LINE.x;
            canvas.text(right, Align::Right, 11.0, palette::QUIET, &state);
        }
    })
}
