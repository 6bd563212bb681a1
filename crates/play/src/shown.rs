//! What is shown and heard. Live play, a replay and the debrief all put their frames here.

use deflection_game::{Kind, Team, frame::BodyView};
use deflection_input::Party;
use deflection_physics::{DT, turn_between};

use crate::{CurrentGame, FIRST_PLAYER, Playback, prelude::*};

/// A kill within this many ticks of the last adds to its chain.
const CHAIN: u64 = 36;

/// The frame on screen, and the events that led to it.
#[derive(Resource, Default)]
pub struct ShownFrame {
    pub frame: Arc<Frame>,
    previous: Arc<Frame>,
    /// How far behind `frame` the picture is, in ticks from 0 to 1.
    pub lag: f32,
    /// What has happened since the last picture.
    pub events: Vec<ShownEvent>,
    /// Whether this picture does not follow from the last.
    pub is_cut: bool,
    /// The middle of the view and its magnification, when it is not the whole arena.
    pub close_up: Option<(Vec2, f32)>,
    /// If there are any, the bodies with other ids are dimmed.
    pub featured: Vec<u64>,
    /// The player whom the picture is for, unless several share this machine.
    pub viewer: Option<usize>,
    /// The length of the last chain of kills, and the tick of its last one.
    chain: (u32, u64),
}

/// An event, with the body that it is about as that last was.
pub struct ShownEvent {
    pub event: Event,
    pub body: Option<BodyView>,
    /// If it is an enemy's end, its place in a chain of kills, from 1. Otherwise it is 0.
    pub chain: u32,
}

impl ShownFrame {
    /// Shows the next tick.
    pub fn advance(&mut self, frame: Arc<Frame>, events: &[Stamped]) {
        self.previous = std::mem::replace(&mut self.frame, frame);
        self.add_events(events, [self.frame.clone(), self.previous.clone()]);
    }

    /// Adds events that belong to another frame than the one on show. `frames` are those after and
    /// before them.
    pub(super) fn add_events<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a Stamped>,
        frames: [Arc<Frame>; 2],
    ) {
        for Stamped { event, .. } in events {
            let id = match event {
                Event::Spawned { id, .. }
                | Event::Destroyed { id, .. }
                | Event::Damaged { id, .. }
                | Event::Outwitted { id, .. }
                | Event::Removed { id, .. } => Some(*id),
                Event::Signalled { shooter, .. } => Some(*shooter),
                _ => None,
            };
            let body = id.and_then(|id| frames.iter().find_map(|frame| frame.body(id)));
            let (event, body) = (event.clone(), body.cloned());
            let is_enemy =
                |body: &BodyView| body.team == Team::Enemies && body.kind != Kind::MISSILE;
            let mut chain = 0;
            if matches!(event, Event::Destroyed { .. }) && body.as_ref().is_some_and(is_enemy) {
                let (length, last) = self.chain;
                chain = if self.frame.tick <= last + CHAIN {
                    length + 1
                } else {
                    1
                };
                self.chain = (chain, self.frame.tick);
            }
            self.events.push(ShownEvent { event, body, chain });
        }
    }

    /// Shows a frame that has nothing to do with the last.
    pub fn cut_to(&mut self, frame: Arc<Frame>) {
        *self = Self {
            previous: frame.clone(),
            frame,
            is_cut: true,
            viewer: self.viewer,
            ..default()
        };
    }

    /// The player whom advice is for.
    pub fn own_player(&self) -> usize {
        self.viewer.unwrap_or(FIRST_PLAYER)
    }

    /// Whether ships and messages must say whose they are.
    pub fn has_several_players(&self) -> bool {
        self.frame.players.len() > 1
    }

    /// A message for one player, after that player's name if there are several.
    pub fn addressed(&self, player: usize, message: &str) -> String {
        if self.has_several_players() {
            format!("Player {}: {message}", player.saturating_add(1))
        } else {
            message.to_owned()
        }
    }

    /// The game's time in the picture, in seconds. It stands still when the game does.
    pub fn seconds(&self) -> f64 {
        (self.frame.tick as f64 - f64::from(self.lag)) * f64::from(DT)
    }

    /// Where to draw a body. It is stepped back along its velocity, rather than toward where it
    /// last was, so that crossing an edge leaves no streak.
    pub fn position(&self, body: &BodyView) -> Vec2 {
        body.position - body.velocity * (self.lag * DT)
    }

    /// Where to point a body: between its last two headings.
    pub fn heading(&self, body: &BodyView) -> Option<f32> {
        let now = body.heading?;
        let before = self.previous.body(body.id).and_then(|body| body.heading);
        Some(now + self.lag * turn_between(now, before.unwrap_or(now)))
    }
}

/// Forgets what the last picture has dealt with.
pub(super) fn begin_frame(mut shown: ResMut<ShownFrame>) {
    shown.events.clear();
    shown.is_cut = false;
}

/// Says whom the picture is for.
pub(super) fn note_viewer(
    mut shown: ResMut<ShownFrame>,
    game: NonSend<CurrentGame>,
    party: Res<Party>,
    playback: Res<Playback>,
) {
    shown.viewer = match *playback {
        Playback::Hidden => Some(FIRST_PLAYER),
        _ => party.members().is_empty().then(|| game.own_player()),
    };
}
