//! Online play in the window.
//!
//! The [`CurrentGame`] gets only settled ticks, so its score, its debrief and its replay are never
//! taken back. The picture comes from the peer's predicted game, which answers the keys at once.

use std::mem;

use deflection_game::{Command, frame::RoundPhase};
use deflection_input::{Helm, PlayerInput};
use deflection_net::{Code, Error, Input, News, Peer, is_told_early};
use deflection_platform::{Stopwatch, print_error};

use crate::{
    CurrentGame, EventFile, GameKind, Playback, ShownFrame, StartGame, TickBudget, TickClock,
    prelude::*, unsaved::UnsavedGame,
};

/// The most time that one frame makes up for. After a longer stall the others have waited anyway.
const LONGEST_FRAME: f32 = 0.25;

/// This machine's part in online play, if it has one. It stays on the main thread.
#[derive(Default)]
pub struct Online {
    pub peer: Option<Peer>,
    /// Why it is over, once it is.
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
    /// This peer's part.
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
        }
        news
    }

    /// Whether a game is under way, which others would have to wait for if the window rested.
    pub fn is_playing(&self) -> bool {
        self.peer.as_ref().is_some_and(Peer::is_playing)
    }
}

/// Hears the others, and starts the games that the host starts.
pub(super) fn listen(
    mut online: NonSendMut<Online>,
    mut starts: ParamSet<(MessageReader<StartGame>, MessageWriter<StartGame>)>,
) {
    let is_elsewhere =
        |start: &&StartGame| !matches!(start.0, GameKind::Online { .. } | GameKind::Practice(_));
    let has_left = starts.p0().read().filter(is_elsewhere).count() > 0;
    if has_left && online.has_played {
        *online = default();
    }
    for news in online.update() {
        match news {
            News::Ready => {}
            News::Started { setup, player } => {
                (online.has_played, online.is_pausing) = (true, false);
                let kind = GameKind::Online { setup, player };
                starts.p1().write(StartGame(kind));
            }
            News::Ended(why) => online.ending = Some(why),
        }
    }
}

pub(super) fn run(
    mut online: NonSendMut<Online>,
    mut game: NonSendMut<CurrentGame>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,

    unsaved: Res<UnsavedGame>,
    events: Res<EventFile>,
    mut shown: ResMut<ShownFrame>,
    mut input: PlayerInput,
    budget: Res<TickBudget>,
) {
    let (online, game) = (&mut *online, &mut *game);
    let Some(peer) = &mut online.peer else {
        return;
    };
    let ticks = online.clock.advance(time.delta_secs().min(LONGEST_FRAME));
    let is_on = game.is_online() && !game.has_ended;
    peer.set_pausing(is_on && online.is_pausing);
    if !is_on {
        // The others may still need this player's inputs.
        return (0..ticks).for_each(|_| peer.advance(Input::default()));
    }
    let is_shown = *playback != Playback::Hidden && !game.shows_fatal_moment();

    let tick = |peer: &mut Peer| peer.predicted().map_or(0, |predicted| predicted.tick());
    let stopwatch = Stopwatch::start();
    for _ in (0..ticks).take_while(|_| stopwatch.elapsed() < budget.0) {
        let controls = match *playback {
            Playback::Live => {
                game.controls(&mut input, 0, Helm::of(&shown.frame, game.own_player()))
            }
            _ => default(),
        };
        let commands = (!peer.is_paused()).then(|| mem::take(&mut game.commands));
        let mut commands = commands.into_iter().flatten();
        let choice = commands.find_map(|command| match command {
            Command::Choose { option, .. } => Some(option),
            _ => None,
        });

        let before = tick(peer);
        peer.advance(Input::new(controls, choice));
        online.is_moving = tick(peer) > before;
        let early = peer.take_early_events();
        if let Some(predicted) = peer.predicted().filter(|_| is_shown) {
            shown.advance(as_settled(predicted.frame(), game.games[0].frame()), &early);
        }
    }
    shown.lag = if online.is_moving {
        online.clock.lag()
    } else {
        0.0
    };
    game.now = tick(peer) as f64 - f64::from(shown.lag);

    while !game.is_due_to_end()
        && let Some(inputs) = peer.take_settled()
    {
        let is_own = |command: &Command| matches!(command, Command::Choose { player, .. } if usize::from(*player) == game.own_player());
        game.is_choosing &= !inputs.commands.iter().any(is_own);
        let before = game.games[0].frame().clone();
        game.play_tick(&inputs, &unsaved, &events);
        let moment = game.games[0].latest();
        let events = moment.events.iter();
        let late = events.filter(|stamped| is_shown && !is_told_early(&stamped.event));
        shown.add_events(late, [moment.frame.clone(), before]);
    }
    if game.is_due_to_end() {
        peer.finish();
    } else if online.ending.is_some() || peer.has_finished() || !peer.is_playing() {
        game.is_cut_short = true;
    }
    if let Some(Error::Desync { .. }) = online.ending {
        game.unranked = Some(Unranked::Desync);
        unsaved.mark(Unranked::Desync);
    }
}

/// A predicted frame, with the scores and results that are certain in place of its own.
fn as_settled(mut frame: Frame, settled: &Frame) -> Arc<Frame> {
    for (player, certain) in frame.players.iter_mut().zip(&settled.players) {
        let (status, certain) = (&mut player.status, &certain.status);
        (status.score, status.reserve, status.out) = (certain.score, certain.reserve, certain.out);
    }
    if let (Some(versus), Some(certain)) = (&mut frame.versus, settled.versus)
        && !matches!(versus.phase, RoundPhase::Truce | RoundPhase::Fight)
    {
        versus.phase = certain.phase;
    }
    frame.outcome = settled.outcome;
    frame.into()
}
