//! One machine's part in online play, from the lobby to the last rematch.

mod exchange;
mod hosting;
mod lineups;
mod lobby;
mod waiting;

use std::{net::SocketAddr, time::Duration};

use deflection_game::{Game, Inputs, MAX_PLAYERS, Setup, Stamped, replay::PLAY_VERSION};
use deflection_wire::{Plan, Role};

pub use self::{hosting::Hosting, waiting::Wait};
use crate::{
    Code, Error, Input, Invitation, SeatKey, Terms, Traffic,
    line::Line,
    rollback::Rollback,
    room::{Room, SessionId, Status},
    talk::Talk,
};

/// What two programs must share to play together: the release's number, which stands for the
/// packets, and the version of the rules of play.
pub fn version() -> String {
    format!("{}/{PLAY_VERSION}", env!("CARGO_PKG_VERSION"))
}

/// How long a game stays still after a pause, so that everyone can find their keys.
const RESUME_DELAY: Duration = Duration::from_secs(1);

/// Something that a peer's owner must act on or tell.
#[derive(Debug)]
pub enum News {
    /// Guests can find this host, or this guest is in and has the terms.
    Ready,
    /// A game starts, or this guest is back in one. The owner makes a [`Game`] of its own, at its first
    /// tick, for [`Peer::take_settled`] to feed.
    Started(Box<Started>),
    /// Online play is over for this peer. Settled ticks can still be taken.
    Ended(Error),
}

/// A game, and this machine's part in it.
#[derive(Debug, Clone)]
pub struct Started {
    /// The setup, which is the same for every peer.
    pub setup: Setup,
    /// What every peer knows it by. No other game has it, unless that goes on with the same run.
    pub id: String,
    /// The players at this machine. There is at least one.
    pub players: Vec<usize>,
}

/// One machine's part in online play. Call [`Peer::update`] often, and [`Peer::advance`] sixty
/// times a second. Dropping it says goodbye.
pub struct Peer {
    pub(crate) line: Line,
    /// What the host decides by. A guest has none.
    host: Option<hosting::Host>,
    invitation: Invitation,
    is_ready: bool,
    /// Whether it is not yet ready for its first game.
    is_holding: bool,
    terms: Option<Terms>,
    room: Room,
    slot: u8,
    now: Duration,
    status: Status,
    play: Option<Play>,
    news: Vec<News>,
    has_ended: bool,
}

/// The game that this peer plays, or played last.
struct Play {
    /// See [`Status::session_id`].
    session_id: SessionId,
    rollback: Rollback,
    /// Whether it came back to a game under way, and has yet to join a session.
    is_late: bool,
    /// When a tick was last settled, or the game was last paused.
    moved_at: Duration,
    paused_at: Option<Duration>,
    /// When the owner had all the ticks that it wants, and how many those were.
    finished: Option<(Duration, u32)>,
}

impl Peer {
    /// Starts to call a host, in a guest's role. [`News::Ready`] or [`News::Ended`] follows.
    pub fn join(role: Role, code: &Code, key: SeatKey) -> Result<Self, Error> {
        let invitation = Invitation::new(code, &role, None);
        let plan = Plan {
            role,
            code: code.clone(),
            version: version(),
        };
        Ok(Self::on(Line::open(Talk::guest(key), plan)?, invitation))
    }

    pub(crate) fn on(line: Line, invitation: Invitation) -> Self {
        Self {
            line,
            invitation,
            is_ready: false,
            is_holding: false,
            host: None,
            terms: None,
            room: Room::default(),
            slot: 0,
            now: Duration::ZERO,
            status: Status::default(),
            play: None,
            news: Vec::new(),
            has_ended: false,
        }
    }

    /// Hears what has come, answers it, and says what the owner must know.
    pub fn update(&mut self) -> Vec<News> {
        self.listen();
        self.speak();
        std::mem::take(&mut self.news)
    }

    /// Plays one tick of the predicted game, unless it is paused or must wait for the others. It
    /// takes an input for each player at this machine, and any that are missing are idle.
    pub fn advance(&mut self, inputs: &[Input]) {
        let is_held = self.has_ended || !self.room.is_playing() || self.is_paused();
        if let Some(play) = self.play.as_mut().filter(|_| !is_held) {
            // After its own end, a peer only keeps the others going.
            play.rollback.advance(play.finished.map_or(inputs, |_| &[]));
            self.settle();
            self.speak();
        }
    }

    /// The inputs of the next tick that can never change. Every peer gets the same ones.
    pub fn take_settled(&mut self) -> Option<Inputs> {
        let last_tick = self.terms.as_ref()?.last_tick;
        let play = self.play.as_mut().filter(|play| play.finished.is_none())?;
        if Some(play.rollback.taken) == last_tick {
            self.finish();
            return None;
        }
        play.rollback.take_settled()
    }

    /// The events of the predicted game that are [told early](crate::is_told_early), each once.
    pub fn take_early_events(&mut self) -> Vec<Stamped> {
        let rollback = self.play.as_mut().map(|play| &mut play.rollback);
        rollback.map_or_else(Vec::new, Rollback::take_early_events)
    }

    /// The game as this player should see it now. Read it, and do not step it.
    pub fn predicted(&mut self) -> Option<&mut Game> {
        self.play.as_mut().map(|play| &mut play.rollback.game)
    }

    /// Says that the owner wants no more ticks of this game. It goes on for the others until
    /// [`Peer::is_playing`] is false.
    pub fn finish(&mut self) {
        if let Some(play) = &mut self.play {
            play.finished.get_or_insert((self.now, play.rollback.taken));
        }
    }

    /// Whether the owner has had all the ticks that it will get of this game.
    pub fn has_finished(&self) -> bool {
        (self.play.as_ref()).is_some_and(|play| play.finished.is_some())
    }

    /// Holds the game for everyone, or lets go of it.
    pub fn set_pausing(&mut self, is_pausing: bool) {
        self.status.is_pausing = is_pausing;
    }

    /// Whether a game is under way in the room.
    pub fn is_playing(&self) -> bool {
        self.room.is_playing() && !self.has_ended
    }

    /// While it catches up with a game that it has come back to, the share of that which its owner has had.
    pub fn catching_up(&self) -> Option<f32> {
        let (play, game) = self.play.as_ref().zip(self.room.game.as_ref())?;
        let share = play.rollback.taken as f32 / game.settled.max(1) as f32;
        (play.is_late && self.is_playing()).then_some(share.min(1.0))
    }

    /// Whether someone holds the game, or has only just let go.
    pub fn is_paused(&self) -> bool {
        let paused_at = self.play.as_ref().and_then(|play| play.paused_at);
        paused_at.is_some_and(|at| self.now < at + RESUME_DELAY)
    }

    /// Whether it has had [`News::Ready`].
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    /// What another guest would need.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// The game on offer. A guest has none until it is admitted.
    pub fn terms(&self) -> Option<&Terms> {
        self.terms.as_ref()
    }

    /// The round trip to the host in milliseconds, or for the host its longest to a guest.
    pub fn ping(&self) -> u16 {
        let is_own = |&slot: &usize| self.slot == 0 || slot == usize::from(self.slot);
        let members = (0..MAX_PLAYERS)
            .filter(is_own)
            .filter_map(|slot| self.room.members[slot]);
        members.map(|member| member.ping).max().unwrap_or(0)
    }

    /// Where its socket is bound.
    pub fn address(&self) -> Option<SocketAddr> {
        self.line.address()
    }

    /// What has crossed its connections.
    pub fn traffic(&self) -> Traffic {
        self.line.talk().shared.traffic
    }

    /// Makes this peer's game differ from the others' from its next tick on, as a fault in the
    /// simulation would. It is there to test what a desync does.
    pub fn force_desync(&mut self) {
        if let Some(play) = &mut self.play {
            play.rollback.desync_at = Some(play.rollback.tick());
        }
    }
}
