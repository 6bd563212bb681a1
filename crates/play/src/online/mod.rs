//! Online play in the window.
//!
//! The [`CurrentGame`] gets only settled ticks, so its score, its debrief and its replay are never
//! taken back. The picture comes from the peer's predicted game, which answers the keys at once.

mod run;
mod wishes;

use deflection_net::{Code, Error, Invitation, Invited, News, Peer, Role, SeatKey};
use deflection_platform::{own_address, print_error};

pub use self::wishes::saved_hosting;
pub(super) use self::{run::run, wishes::wish};
use crate::{GameKind, StartGame, TickClock, prelude::*};

/// This machine's part in online play, if it has one. It stays on the main thread.
#[derive(Default)]
pub struct Online {
    pub peer: Option<Peer>,
    /// What a link asks for, until the player has answered.
    pub invited: Option<Invited>,
    /// The ship that each person here has chosen for a new run, by its place among the models.
    pub models: [u8; deflection_game::MAX_PLAYERS],
    /// Whether the people here have said that they are ready.
    pub has_chosen: bool,
    /// Whether they are still taking their seats, which holds the first game back.
    pub is_seating: bool,
    /// Why the connection has ended, once it has.
    pub ending: Option<Error>,
    /// Whether this player holds the game paused.
    pub is_pausing: bool,
    /// The code that the terminal has last been told.
    printed: Option<Code>,
    has_played: bool,
    /// Whether the predicted game moved when it was last asked to.
    is_moving: bool,
    clock: TickClock,
}

impl Online {
    /// The state of a window that has just opened this peer.
    pub fn of(peer: Peer) -> Self {
        Self {
            peer: Some(peer),
            ..default()
        }
    }

    /// Hears the others. A host says on the terminal how to join, once guests can and whenever its code changes.
    pub fn update(&mut self) -> Vec<News> {
        let Some(peer) = &mut self.peer else {
            return Vec::new();
        };
        let (news, invitation) = (peer.update(), peer.invitation());
        if peer.is_host() && peer.is_ready() && self.printed.as_ref() != Some(&invitation.code) {
            self.printed = Some(invitation.code.clone());
            for command in invitation.commands() {
                print_error(format_args!("To join: {command}"));
            }
            if let Some(link) = Self::link(invitation) {
                print_error(link);
            }
        }
        news
    }

    /// How to join from a browser, if one can.
    pub fn link(invitation: &Invitation) -> Option<String> {
        let fragment = invitation.fragment()?;
        Some(match own_address() {
            Some(page) => format!("In a browser: {page}{fragment}"),
            None => format!("In a browser, after the address of the game's page: {fragment}"),
        })
    }

    /// Whether this is a guest who has lost a game that may still be going on.
    pub fn can_join_again(&self) -> bool {
        matches!(
            self.ending,
            Some(Error::HostSilent | Error::Dropped | Error::Stalled)
        )
    }

    /// Where this machine was last a guest in a game that it did not see to the end, and the code.
    pub fn last_joined(store: &Store) -> Option<(Role, Code)> {
        let (role, code): (Role, String) = serde_json::from_slice(&store.joined()?).ok()?;
        matches!(role, Role::GuestAt(_) | Role::GuestThrough(_))
            .then_some((role, code.parse().ok()?))
    }

    /// Where this guest has called, and with what code.
    fn way_in(&self) -> Option<(Role, Code)> {
        let invitation = self
            .peer
            .as_ref()
            .filter(|peer| !peer.is_host())?
            .invitation();
        let address = invitation.addresses.first().copied().map(Role::GuestAt);
        let role = invitation
            .relay
            .clone()
            .map(Role::GuestThrough)
            .or(address)?;
        Some((role, invitation.code.clone()))
    }

    /// Calls the same host afresh; or in a window that has called nobody, the last one.
    pub fn join_again(&mut self, store: &mut Store) {
        let Some((role, code)) = self.way_in().or_else(|| Self::last_joined(store)) else {
            return;
        };
        self.peer = None;
        match Peer::join(role, &code, seat_key(store)) {
            Ok(peer) => *self = Self::of(peer),
            Err(why) => store.warnings.push(why.to_string()),
        }
    }

    /// Whether a game is under way, which others would have to wait for if the window rested.
    pub fn is_playing(&self) -> bool {
        self.peer.as_ref().is_some_and(Peer::is_playing)
    }
}

/// The secret by which a host knows this machine again.
pub fn seat_key(store: &mut Store) -> SeatKey {
    SeatKey(store.seat_key(SeatKey::made_up().0))
}

/// Hears the others, and starts the games that the host starts.
pub(super) fn listen(
    mut online: NonSendMut<Online>,
    store: Res<Store>,
    mut starts: ParamSet<(MessageReader<StartGame>, MessageWriter<StartGame>)>,
) {
    let is_elsewhere =
        |start: &&StartGame| !matches!(start.0, GameKind::Online(_) | GameKind::Practice(_));
    let has_left = starts.p0().read().filter(is_elsewhere).count() > 0;
    if has_left && online.has_played {
        if !online.is_playing() && !online.can_join_again() {
            store.note_joined(None);
        }
        *online = default();
    }
    for news in online.update() {
        match news {
            News::Ready => {}
            News::Started(game) => {
                (online.has_played, online.is_pausing) = (true, false);
                let way = online.way_in().map(|(role, code)| (role, code.to_string()));
                store.note_joined(way.and_then(|way| serde_json::to_vec(&way).ok()));
                starts.p1().write(StartGame(GameKind::Online(game)));
            }
            News::Ended(why) => {
                online.ending = Some(why);
                if !online.can_join_again() && online.way_in() == Online::last_joined(&store) {
                    store.note_joined(None);
                }
            }
        }
    }
}
