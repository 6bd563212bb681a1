//! What only the host decides: when a game starts and is over, who has left it, and whether the
//! peers still agree.

use std::{net::SocketAddr, time::Duration};

use deflection_game::{MAX_PLAYERS, Mode};
use deflection_wire::{Plan, Relay, Role};

use super::{Peer, version};
use crate::{
    Code, Error, Invitation, Member, Terms,
    line::Line,
    room::{LONGEST_WAIT, Lineup, Match, Room, Status},
    talk::Talk,
};

/// How long the host waits at the end of a game, for the guests to reach it.
const LAST_WAIT: Duration = Duration::from_secs(10);

/// What a host offers, and where.
#[derive(Debug, Clone)]
pub struct Hosting {
    /// Where to listen. Port 0 takes any that is free.
    pub address: SocketAddr,
    /// The relay at which guests find it by the code alone. Without one, nothing is sent to anyone but them.
    pub relay: Option<Relay>,
    /// How long a game waits for a player, in whole seconds, up to [`LONGEST_WAIT`].
    pub wait: Duration,
    /// What guests must know.
    pub code: Code,
    /// How many people the room is for, from 2 to 4.
    pub people: usize,
    /// Whether the first game starts as soon as they are all there. Otherwise it waits for
    /// [`Peer::start`].
    pub starts_when_full: bool,
    /// The game on offer.
    pub terms: Terms,
    /// The first game's seed. Each rematch takes the next.
    pub seed: u64,
    /// The version that guests must have. It is [`version`], except in a test.
    pub version: String,
}

impl Hosting {
    /// An offer for two people, with seed 0, that starts when the second comes.
    pub fn new(address: SocketAddr, code: Code, terms: Terms) -> Self {
        Self {
            address,
            relay: None,
            wait: LONGEST_WAIT,
            code,
            people: 2,
            starts_when_full: true,
            terms,
            seed: 0,
            version: version(),
        }
    }
}

pub(super) struct Host {
    seed: u64,
    starts_when_full: bool,
    /// Whether the first game has been asked for.
    is_told_to_start: bool,
}

pub(super) type Statuses = [Option<Status>; MAX_PLAYERS];

impl Peer {
    /// Starts to listen. [`News::Ready`](crate::News::Ready) or [`News::Ended`](crate::News::Ended) follows.
    pub fn host(hosting: &Hosting) -> Result<Self, Error> {
        Self::host_on(hosting, Line::open)
    }

    pub(crate) fn host_on(
        hosting: &Hosting,
        open: impl FnOnce(Talk, Plan) -> Result<Line, Error>,
    ) -> Result<Self, Error> {
        let packed = hosting.terms.pack();
        // The host plays by the terms as its guests will read them.
        let terms = Terms::unpack(&packed)?;
        let mut room = Room {
            size: hosting.people.clamp(2, MAX_PLAYERS) as u8,
            wait: hosting.wait.min(LONGEST_WAIT).as_secs() as u8,
            ..Room::default()
        };
        room.members[0] = Some(Member::default());
        let role = Role::Host(hosting.address, hosting.relay.clone());
        let plan = Plan {
            role: role.clone(),
            code: hosting.code.clone(),
            version: hosting.version.clone(),
        };
        let line = open(Talk::host(room, packed), plan)?;
        let invitation = Invitation::new(&hosting.code, &role, line.address());
        let mut peer = Self::on(line, invitation);
        peer.terms = Some(terms);
        peer.host = Some(Host {
            seed: hosting.seed,
            starts_when_full: hosting.starts_when_full,
            is_told_to_start: false,
        });
        peer.listen();
        Ok(peer)
    }

    /// Whether this peer is the host.
    pub fn is_host(&self) -> bool {
        self.host.is_some()
    }

    /// For the host: starts with those who are here, if there are two.
    pub fn start(&mut self) {
        let has_company = self.seats().iter().flatten().count() >= 2;
        if let Some(host) = &mut self.host {
            host.is_told_to_start = has_company;
        }
    }

    pub(super) fn direct(&mut self, statuses: &Statuses) -> Result<(), Error> {
        if self.host.is_none() {
            return Ok(());
        }
        self.watch_laggards(statuses);
        if !self.room.is_playing() {
            self.start_if_ready(statuses);
            return Ok(());
        }
        self.compare_checks(statuses)?;
        self.end_if_done(statuses);
        if self.room.is_playing() {
            self.go_on_without_leavers(statuses)?;
        }
        Ok(())
    }

    fn start_if_ready(&mut self, statuses: &Statuses) {
        let Some(host) = &mut self.host else {
            return;
        };
        let number = self.room.next_game();
        let guests = (0..)
            .zip(statuses)
            .filter_map(|(slot, status)| status.map(|_| slot));
        let roster: Vec<u8> = std::iter::once(0).chain(guests).collect();
        host.is_told_to_start &= roster.len() >= 2;
        let is_full = roster.len() == usize::from(self.room.size);
        let is_wanted = number > 1 || host.is_told_to_start || (host.starts_when_full && is_full);
        let mut everyone = statuses.iter().flatten().chain([&self.status]);
        if is_wanted && roster.len() >= 2 && everyone.all(|status| status.ready_for == number) {
            self.room.game = Some(Match {
                number,
                seed: host.seed,
                roster,
                lineup: Lineup::default(),
                settled: 0,
                is_over: false,
            });
            host.seed = next_seed(host.seed);
            // Whoever knocks from now on is too late.
            if let Some(room) = &mut self.line.talk().shared.room {
                room.game.clone_from(&self.room.game);
            }
        }
    }

    fn compare_checks(&self, statuses: &Statuses) -> Result<(), Error> {
        let Some(play) = &self.play else {
            return Ok(());
        };
        let playing =
            (statuses.iter().flatten()).filter(|status| status.session_id.game == play.number);
        for theirs in playing.filter_map(|status| status.check) {
            let mut checks = play.rollback.checks.iter();
            if checks.any(|own| own.tick == theirs.tick && *own != theirs) {
                return Err(Error::Desync { tick: theirs.tick });
            }
        }
        Ok(())
    }

    fn end_if_done(&mut self, statuses: &Statuses) {
        let (Some(play), Some(game)) = (&self.play, &mut self.room.game) else {
            return;
        };
        let Some((finished_at, _)) = play.finished.filter(|_| play.number == game.number) else {
            return;
        };
        let guests = (game.roster.iter()).filter_map(|&slot| statuses[usize::from(slot)]);
        let is_done = |status: Status| status.session_id.game == game.number && status.is_done;
        let are_done = guests.chain([self.status]).all(is_done);
        game.is_over = are_done || self.now > finished_at + LAST_WAIT;
    }

    fn go_on_without_leavers(&mut self, statuses: &Statuses) -> Result<(), Error> {
        let (Some(play), Some(game)) = (&self.play, &mut self.room.game) else {
            return Ok(());
        };
        let leavers: Vec<_> = (play.rollback.present())
            .filter(|&(_, slot)| slot != 0 && statuses[usize::from(slot)].is_none())
            .map(|(player, _)| player)
            .collect();
        if leavers.is_empty() {
            return Ok(());
        }
        let is_match = (self.terms.as_ref()).is_some_and(|terms| terms.mode == Mode::Versus);
        let is_alone = statuses.iter().all(Option::is_none);
        if is_match && is_alone && play.finished.is_none() && self.line.talk().shared.has_dropped {
            return Err(Error::GuestsSilent);
        }
        game.lineup = play.rollback.lineup_without(&leavers);
        Ok(())
    }
}

/// The seed after this one, kept below 2⁶³, so that TOML holds it without quotes.
fn next_seed(seed: u64) -> u64 {
    seed.wrapping_add(1) & (u64::MAX >> 1)
}
