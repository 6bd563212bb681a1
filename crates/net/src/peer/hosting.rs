//! What only the host decides: when a game starts and is over, and whether the peers still agree.

use std::{net::SocketAddr, time::Duration};

use deflection_game::MAX_PLAYERS;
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
    /// How many people the room is for, from 2 to 4. A saved run is for as many as it has ships.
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
    /// When it last sent ticks to the guests who are catching up.
    pub sent_ticks_at: Duration,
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
        let people = (terms.saved.as_ref()).map_or(hosting.people, |saved| saved.run.ships.len());
        let mut room = Room {
            size: people.clamp(2, MAX_PLAYERS) as u8,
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
            sent_ticks_at: Duration::ZERO,
        });
        peer.listen();
        Ok(peer)
    }

    /// Whether this peer is the host.
    pub fn is_host(&self) -> bool {
        self.host.is_some()
    }

    /// For the host: starts with those who are here, if any is a guest.
    pub fn start(&mut self) {
        let has_company = self.room.members.iter().flatten().count() >= 2;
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
            self.mend_lineup(statuses)?;
            self.send_ticks(statuses);
        }
        Ok(())
    }

    fn start_if_ready(&mut self, statuses: &Statuses) {
        let (mut seats, is_saved_run) = (self.seats(), self.saved_run().is_some());
        let Some(host) = &mut self.host else {
            return;
        };
        let number = self.room.next_game();
        let has_company = statuses.iter().any(Option::is_some);
        host.is_told_to_start &= has_company;
        let is_full = seats.iter().all(Option::is_some);
        let is_wanted = number > 1 || host.is_told_to_start || (host.starts_when_full && is_full);
        let are_ready = self
            .room
            .members
            .iter()
            .flatten()
            .all(|member| member.is_ready);
        if is_wanted && has_company && are_ready && self.status.ready_for == number {
            seats.retain(|seat| seat.is_some() || is_saved_run);
            self.room.game = Some(Match {
                number,
                seed: host.seed,
                roster: seats
                    .iter()
                    .map(|seat| seat.map(|seat| seat.slot))
                    .collect(),
                models: seats
                    .iter()
                    .map(|seat| seat.map_or(0, |seat| seat.wish.model))
                    .collect(),
                lineup: Lineup {
                    start: 0,
                    has: self.room.members.map(|member| member.is_some()),
                },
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
        let playing = (statuses.iter().flatten())
            .filter(|status| status.session_id.game == play.session_id.game);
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
        let Some((finished_at, _)) = play
            .finished
            .filter(|_| play.session_id.game == game.number)
        else {
            return;
        };
        let guests = statuses.iter().flatten().copied();
        let is_done = |status: Status| status.session_id.game == game.number && status.is_done;
        let are_done = guests.chain([self.status]).all(is_done);
        game.is_over = are_done || self.now > finished_at + LAST_WAIT;
    }
}

/// The seed after this one, kept below 2⁶³, so that TOML holds it without quotes.
fn next_seed(seed: u64) -> u64 {
    seed.wrapping_add(1) & (u64::MAX >> 1)
}
