//! One machine's part in online play, from the lobby to the last rematch.

mod hosting;

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use deflection_game::{Game, Inputs, MAX_PLAYERS, Setup, Stamped};

pub use self::hosting::Hosting;
use crate::{
    Code, Error, Input, Member, Terms, Traffic,
    line::Line,
    link::Link,
    rollback::Rollback,
    room::{Match, Room, Stage, Status},
};

/// What two programs must share to play together. The number after the release changes with the
/// packets, or with how a game comes out.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/1");

/// How long a game stays still after a pause, so that everyone can find their keys.
const RESUME_DELAY: Duration = Duration::from_secs(1);
/// How long a guest waits for a game that is not paused and does not move. It is longer than the
/// host waits for a guest.
const HOST_PATIENCE: Duration = Duration::from_secs(25);

/// Something that a peer's owner must act on or tell.
#[derive(Debug)]
pub enum News {
    /// This guest is in, and has the terms.
    Admitted,
    /// A game starts. The owner makes a [`Game`] of its own, for [`Peer::take_settled`] to feed.
    Started {
        /// The same for everyone.
        setup: Box<Setup>,
        /// The player that this peer flies.
        player: usize,
    },
    /// Online play is over for this peer. Settled ticks can still be taken.
    Ended(Error),
}

/// One machine's part in online play. Call [`Peer::update`] often, and [`Peer::advance`] sixty
/// times a second. Dropping it says goodbye.
pub struct Peer {
    pub(crate) line: Line,
    /// Only the host has one.
    host: Option<hosting::Host>,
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
    number: u32,
    rollback: Rollback,
    /// When a tick was last settled, or the game was last paused.
    moved_at: Duration,
    paused_at: Option<Duration>,
    /// When the owner had all the ticks that it wants, and how many those were.
    finished: Option<(Duration, u32)>,
}

impl Play {
    fn stage(&self) -> Stage {
        Stage {
            game: self.number,
            start: self.rollback.lineup.start,
        }
    }
}

impl Peer {
    /// Starts to knock at a host. [`News::Admitted`] or [`News::Ended`] follows.
    pub fn join(host: SocketAddr, code: &Code) -> Result<Self, Error> {
        // A game on this machine alone opens nothing to the network.
        let own = match (host, host.ip().is_loopback()) {
            (SocketAddr::V4(_), true) => Ipv4Addr::LOCALHOST.into(),
            (SocketAddr::V4(_), false) => Ipv4Addr::UNSPECIFIED.into(),
            (SocketAddr::V6(_), true) => Ipv6Addr::LOCALHOST.into(),
            (SocketAddr::V6(_), false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let link = Link::guest(host, code, VERSION);
        Line::open(link, SocketAddr::new(own, 0)).map(Self::on)
    }

    pub(crate) fn on(line: Line) -> Self {
        Self {
            line,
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

    /// Plays one tick of the predicted game, unless it is paused or must wait for the others.
    pub fn advance(&mut self, input: Input) {
        let is_held = self.has_ended || !self.room.is_playing() || self.is_paused();
        if let Some(play) = self.play.as_mut().filter(|_| !is_held) {
            // After its own end, a peer only keeps the others going.
            let input = play.finished.map_or(input, |_| Input::default());
            play.rollback.advance(input);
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

    /// Asks for another game. It starts when all who are still here have asked.
    pub fn ask_for_rematch(&mut self) {
        self.status.ready_for = self.room.next_game();
    }

    /// Whether a game is under way in the room.
    pub fn is_playing(&self) -> bool {
        self.room.is_playing() && !self.has_ended
    }

    /// Whether someone holds the game, or has only just let go.
    pub fn is_paused(&self) -> bool {
        let paused_at = self.play.as_ref().and_then(|play| play.paused_at);
        paused_at.is_some_and(|at| self.now < at + RESUME_DELAY)
    }

    /// How long the game has stood still without being paused.
    pub fn waited(&self) -> Duration {
        let play = self.play.as_ref().filter(|_| self.is_playing());
        play.map_or(Duration::ZERO, |play| {
            self.now.saturating_sub(play.moved_at)
        })
    }

    /// The game on offer. A guest has none until it is admitted.
    pub fn terms(&self) -> Option<&Terms> {
        self.terms.as_ref()
    }

    /// The seats of the room, the host's first.
    pub fn seats(&self) -> &[Option<Member>] {
        &self.room.members[..self.room.size.into()]
    }

    /// This peer's place in [`Peer::seats`].
    pub fn own_seat(&self) -> usize {
        self.slot.into()
    }

    /// The people of the current or last game, by player. One who has gone is `None`.
    pub fn players(&self) -> Vec<Option<Member>> {
        let Some(Play { rollback, .. }) = &self.play else {
            return Vec::new();
        };
        let members = rollback.roster.iter().zip(rollback.lineup.left_at);
        members
            .map(|(&slot, left)| self.room.members[usize::from(slot)].filter(|_| left.is_none()))
            .collect()
    }

    /// The round trip to the host in milliseconds, or for the host its longest to a guest.
    pub fn ping(&self) -> u16 {
        let is_own = |&slot: &usize| self.slot == 0 || slot == self.own_seat();
        let members = (0..MAX_PLAYERS)
            .filter(is_own)
            .filter_map(|slot| self.room.members[slot]);
        members.map(|member| member.ping).max().unwrap_or(0)
    }

    /// Where its socket is bound.
    pub fn address(&self) -> Option<SocketAddr> {
        self.line.address()
    }

    /// What has crossed its socket.
    pub fn traffic(&self) -> Traffic {
        self.line.traffic()
    }

    /// Makes this peer's game differ from the others' from its next tick on, as a fault in the
    /// simulation would. It is there to test what a desync does.
    pub fn spoil(&mut self) {
        if let Some(play) = &mut self.play {
            play.rollback.spoiled_at = Some(play.rollback.tick());
        }
    }

    fn listen(&mut self) {
        if self.has_ended {
            return;
        }
        let mut link = self.line.link();
        let statuses = link.statuses();
        let shared = &mut link.shared;
        (self.now, self.slot) = (shared.now, shared.slot);
        self.room = shared.room.clone().unwrap_or_default();
        let has_room = shared.room.is_some();
        let packed = (self.terms.is_none() && has_room).then(|| shared.terms.clone());
        // A parcel can overtake the news of its lineup, and then waits for that.
        let known = self.room.game.as_ref().map(Match::stage);
        let inbox: Vec<_> = shared
            .inbox
            .extract_if(.., |(of, _)| Some(*of) <= known)
            .collect();
        let ending = shared.ending.clone();
        drop(link);

        // A guest is ready from the update after its admission, so its owner can open a window first.
        if self.terms.is_some() && self.play.is_none() && !self.room.is_playing() {
            self.ask_for_rematch();
        }
        let outcome = (packed
            .flatten()
            .map_or(Ok(()), |packed| self.accept(&packed)))
        .and_then(|()| self.direct(&statuses))
        .and_then(|()| self.follow());
        if let Some(play) = &mut self.play {
            let stage = play.stage();
            let current = inbox.into_iter().filter(|(of, _)| *of == stage);
            play.rollback.receive(current.map(|(_, parcel)| parcel));
        }
        self.settle();
        if let Some(why) = ending.or(outcome.err()) {
            self.line.link().close(why.clone());
            self.has_ended = true;
            self.news.push(News::Ended(why));
        }
    }

    fn accept(&mut self, packed: &[u8]) -> Result<(), Error> {
        self.terms = Some(Terms::unpack(packed)?);
        self.news.push(News::Admitted);
        Ok(())
    }

    /// Plays what the room says is being played.
    fn follow(&mut self) -> Result<(), Error> {
        let Some(game) = self.room.game.clone().filter(|game| !game.is_over) else {
            return Ok(());
        };
        if self.status.ready_for == game.number && self.status.stage.game != game.number {
            self.begin(&game);
        }
        let Some(play) = self.play.as_mut().filter(|play| play.number == game.number) else {
            return Ok(());
        };
        if play.stage() != game.stage() {
            if !play.rollback.change_lineup(&game.lineup) {
                return Err(Error::Dropped);
            }
            play.moved_at = self.now;
        }
        let is_anothers = |slot| slot != usize::from(self.slot);
        let others = (self.room.members.iter().enumerate()).filter(|&(slot, _)| is_anothers(slot));
        if self.status.is_pausing || others.flat_map(|(_, it)| it).any(|it| it.is_pausing) {
            (play.paused_at, play.moved_at) = (Some(self.now), self.now + RESUME_DELAY);
        }
        if self.host.is_none() && self.waited() > HOST_PATIENCE {
            return Err(Error::Stalled);
        }
        Ok(())
    }

    fn begin(&mut self, game: &Match) {
        let player = game.roster.iter().position(|&slot| slot == self.slot);
        let (Some(terms), Some(player)) = (&self.terms, player) else {
            return;
        };
        let setup = Box::new(terms.setup(game.seed, game.roster.len()));
        self.play = Some(Play {
            number: game.number,
            rollback: Rollback::new(&setup, game.roster.clone(), self.slot),
            moved_at: self.now,
            paused_at: None,
            finished: None,
        });
        self.news.push(News::Started { setup, player });
    }

    fn settle(&mut self) {
        let (Some(play), Some(game)) = (&mut self.play, &mut self.room.game) else {
            return;
        };
        if play.stage() != game.stage() {
            return;
        }
        let before = play.rollback.settled;
        if self.host.is_some() {
            play.rollback.settle(u32::MAX);
            game.settled = play.rollback.settled;
        } else {
            play.rollback.settle(game.settled);
        }
        if play.rollback.settled > before {
            play.moved_at = play.moved_at.max(self.now);
        }
        if play.finished.is_some() {
            play.rollback.taken = play.rollback.settled;
            play.rollback.take_early_events();
        }
    }

    fn speak(&mut self) {
        let mut parcels = Vec::new();
        if let Some(play) = &mut self.play {
            let check = play.rollback.checks.front().copied();
            // The end of a game is checked too.
            let is_checked = |(_, ticks)| check.is_some_and(|check| check.tick >= ticks);
            self.status.is_done = play.finished.is_some_and(is_checked);
            (self.status.stage, self.status.check) = (play.stage(), check);
            parcels = play.rollback.session.take_outgoing();
        }
        let mut link = self.line.link();
        link.shared.status = self.status;
        if self.room.is_playing() {
            link.shared.outbox.extend(parcels);
        }
        if let (Some(_), Some(room)) = (&self.host, &mut link.shared.room) {
            room.game.clone_from(&self.room.game);
        }
        drop(link);
        self.line.flush();
    }
}
