//! Online play: hosting, joining, the lobby, and what is said over a game and after it.

mod entry;
mod hosting;
mod joining;
mod last_game;
mod lobby;
mod overlay;
mod rematch;

use deflection_net::{Invitation, Peer, Seat};

pub(super) use self::{last_game::LastGame, rematch::Rematch};
use crate::{prelude::*, sharing::copy};

const TROUBLE: TextStyle = TextStyle::WARNING.sized(13.0);

pub(super) fn plugin(app: &mut App) {
    let pause = |is_pausing| move |mut online: NonSendMut<Online>| online.is_pausing = is_pausing;
    let seat = |is_seating| move |mut online: NonSendMut<Online>| online.is_seating = is_seating;
    app.add_plugins((
        entry::plugin,
        hosting::plugin,
        joining::plugin,
        last_game::plugin,
        lobby::plugin,
        overlay::plugin,
    ))
    .add_systems(OnEnter(Screen::Pause), pause(true))
    .add_systems(OnEnter(Screen::Join), seat(true))
    .add_systems(OnEnter(Screen::Lobby), seat(false));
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

/// The players whose seats pass this test.
fn those(seats: &[Option<Seat>], is_meant: impl Fn(Seat) -> bool) -> Vec<usize> {
    Vec::from_iter((0..seats.len()).filter(|player| seats[*player].is_some_and(&is_meant)))
}

/// The players that the people at this machine are in the next game, and then the seats that are free.
pub(super) fn seats_for(peer: &Peer) -> Vec<usize> {
    let seats = peer.seats();
    let free = (0..seats.len()).filter(|player| seats[*player].is_none());
    (those(&seats, |seat| peer.is_own(&seat))
        .into_iter()
        .chain(free))
    .collect()
}

/// The host's row that goes on without the guests who do not answer, while there are any.
pub(super) fn offer_to_go_on(ui: &mut Ui, peer: &mut Peer) {
    let late = those(&peer.players(), |seat| seat.member.is_late);
    if !late.is_empty() {
        ui.title(
            TROUBLE,
            &format!("There is no answer from {}.", names(&late)),
        );
        let label = format!("Go on without {}", names(&late));
        if ui.button(&label, "They can come back later, with the code.") {
            peer.go_on();
        }
    }
}

/// The host's rows that remove each guest.
pub(super) fn offer_removals(ui: &mut Ui, peer: &mut Peer) {
    let seats = if peer.is_playing() {
        peer.players()
    } else {
        peer.seats()
    };
    for slot in 1..deflection_game::MAX_PLAYERS as u8 {
        let players = those(&seats, |seat| seat.slot == slot);
        let label = format!("Remove {}", names(&players));
        let note = "The code changes, so that they cannot come back.";
        if !players.is_empty() && ui.button_that_asks(&label, Some(&format!("{label}?")), note) {
            peer.remove(slot);
        }
    }
}

/// The row that copies what a friend needs, to join.
pub(super) fn offer_invitation(ui: &mut Ui, invitation: &Invitation, store: &mut Store) {
    let link = Online::link(invitation);
    let way = if link.is_some() {
        "a link and a command that join"
    } else {
        "the command that joins"
    };
    if ui.button(
        "Copy the invitation",
        &format!("It has {way}, with the code {}.", invitation.code),
    ) {
        let commands = invitation
            .commands()
            .into_iter()
            .map(|command| format!("On a desktop: {command}"));
        copy(
            &Vec::from_iter(link.into_iter().chain(commands)).join("\n"),
            store,
        );
    }
}

/// A row for each person here, on which they choose a ship for a new run.
fn offer_ships(ui: &mut Ui, online: &mut Online, campaign: &deflection_store::SavedCampaign) {
    let (ships, mut models) = (online.open_ships(campaign), online.models);
    let Some(peer) = online.peer.as_ref().filter(|_| ships.len() > 1) else {
        return;
    };
    let own = those(&peer.seats(), |seat| peer.is_own(&seat));
    for (model, player) in models.iter_mut().zip(&own) {
        let label = if own.len() == 1 {
            "Your ship".to_owned()
        } else {
            format!("Player {}'s ship", player + 1)
        };
        let ship = ships[usize::from(*model) % ships.len()];
        if let Some(by) = ui.stepper(&label, &ship.name, &ship.about) {
            *model = (i16::from(*model) + i16::from(by)).rem_euclid(ships.len() as i16) as u8;
        }
    }
    online.models = models;
}

/// Says what has gone wrong.
fn tell_trouble(ui: &mut Ui, trouble: &str) {
    ui.title(TROUBLE, &deflection_canvas::font::capitalised(trouble));
}
