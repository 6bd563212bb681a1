//! Slows live play for a moment at a close call, a Deflect or a boss's change. The same ticks are played, only further apart.

use deflection_game::{Deed, frame::BodyView};
use deflection_physics::Torus;
use deflection_platform::Phase;

use crate::{Playback, ShownEvent, ShownFrame, prelude::*};

/// The share of full speed that it drops to, and the real seconds in which it comes back.
const SLOWEST: f32 = 0.3;
const LASTS: f32 = 0.7;
/// The real seconds of play from one slowing until there can be another.
const COOL_DOWN: f32 = 6.0;
/// A dodge is narrow if the shot is within this many units of the ship when it is announced.
const NARROW: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SlowMotion>()
        .add_systems(Update, watch.in_set(Phase::Show));
}

/// How far play is slowed.
#[derive(Resource, Default)]
pub struct SlowMotion {
    /// The real seconds since the last close call, until the cool-down is over.
    since: Option<f32>,
}

impl SlowMotion {
    /// What to multiply the game's speed by.
    pub fn speed(&self) -> f32 {
        match self.since.filter(|since| *since < LASTS) {
            Some(since) => SLOWEST.lerp(1.0, (since / LASTS).powi(3)),
            None => 1.0,
        }
    }
}

fn watch(
    mut slow: ResMut<SlowMotion>,
    shown: Res<ShownFrame>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    // The range has its own control of time, and one player's close call is not another's.
    let is_wanted = settings.slow_motion && shown.frame.range.is_none() && shown.viewer.is_some();
    if !is_wanted || *playback != Playback::Live || shown.is_cut {
        slow.since = None;
        return;
    }
    let since = slow.since.map(|since| since + time.delta_secs());
    slow.since = since.filter(|since| *since < COOL_DOWN);
    for seen in &shown.events {
        let is_boss = |body: &BodyView| {
            shown
                .frame
                .sector
                .is_some_and(|sector| sector.kind.name() == body.kind.name())
        };
        match seen.event {
            Event::Phase { number: 2.., .. } => slow.since = Some(0.0),
            Event::Destroyed { .. } if seen.body.as_ref().is_some_and(is_boss) => {
                slow.since = Some(0.0)
            }
            _ if is_close_call(seen, &shown) => _ = slow.since.get_or_insert(0.0),
            _ => {}
        }
    }
}

fn is_close_call(seen: &ShownEvent, shown: &ShownFrame) -> bool {
    let (own, arena) = (shown.own_player(), shown.frame.arena);
    if let Event::Returned { id, .. } = seen.event {
        return shown.frame.ship(own).is_some_and(|ship| ship.id == id);
    }
    let Event::Outwitted {
        how,
        player,
        position,
        ..
    } = seen.event
    else {
        return false;
    };
    match how {
        _ if player != own => false,
        Deed::Graze => true,
        Deed::Dodge => (seen.body.as_ref())
            .is_some_and(|shot| Torus::new(arena).distance(shot.position, position) < NARROW),
        Deed::Bait => false,
    }
}
