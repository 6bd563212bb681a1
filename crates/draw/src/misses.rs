//! On the range: each miss, as what the gun believed against what happened.

use deflection_catalogue::HELP;
use deflection_game::frame::Ghost;

use crate::{
    ghosts::{Incoming, draw_ghosts},
    prelude::*,
};

/// For how many seconds a miss is shown, and how long it takes to fade at the end of that.
const SHOWN_FOR: f32 = 3.0;
const FADE: f32 = 0.4;
/// A shot has missed this many seconds after it was due.
const LATE: f64 = 0.1;
/// A new miss replaces the last only once that has had this many seconds to be read.
const READING_TIME: f32 = 1.8;

/// The miss that is being shown.
#[derive(Resource, Default)]
pub(super) struct LastMiss {
    /// The id of the newest shot that has been judged.
    judged: u64,
    miss: Option<Miss>,
}

struct Miss {
    ghost: Ghost,
    /// Where the ship was then, and its radius.
    ship: (Vec2, f32),
    words: String,
    since: f64,
}

/// Finds the newest miss. It must run before `ghosts::follow`, which forgets the shots that have ended.
pub(super) fn judge(shown: Res<ShownFrame>, incoming: Res<Incoming>, mut last: ResMut<LastMiss>) {
    let (frame, now) = (&*shown.frame, shown.seconds());
    let is_wanted = frame.range.is_some() && !shown.is_cut;
    let Some(ship) = frame.ships().next().filter(|_| is_wanted) else {
        last.miss = None;
        last.judged *= u64::from(!shown.is_cut);
        return;
    };
    for (&id, aimed) in incoming.0.range(last.judged + 1..) {
        let has_expired = (shown.events.iter())
            .any(|seen| matches!(seen.event, Event::Removed { id: of, .. } if of == id));
        if now < aimed.arrives + LATE && !has_expired {
            continue;
        }
        last.judged = id;
        let is_being_read = |miss: &Miss| now - miss.since < READING_TIME.into();
        if last.miss.as_ref().is_some_and(is_being_read) {
            continue;
        }
        let notes = HELP.aimer(aimed.shot.aimer);
        let why = if now < aimed.arrives {
            "you were out of its reach"
        } else if aimed.shot.expects_hit {
            &notes.assumed
        } else {
            &notes.failed
        };
        last.miss = Some(Miss {
            ghost: aimed.ghost,
            ship: (ship.position, ship.radius),
            words: format!("Missed by {:.0}: {why}", aimed.closest),
            since: now,
        });
    }
}

pub(super) fn draw(mut arena: ArenaCanvas, last: Res<LastMiss>, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    let (Some(miss), Hud::Live | Hud::Replay) = (&last.miss, view.hud) else {
        return;
    };
    let brightness = ((SHOWN_FOR - (shown.seconds() - miss.since) as f32) / FADE).min(1.0);
    if brightness <= 0.0 {
        return;
    }
    let (believed, (was, radius)) = (miss.ghost.position, miss.ship);
    let was = painter.torus.nearest_image(believed, was);
    let pen = palette::TEXT.thin().dim(brightness);
    let along = (was - believed).normalize_or(Vec2::X);
    draw_ghosts(&mut painter, &[miss.ghost], radius, pen.dim(0.6));
    painter.circle(was, 0.5 * radius, palette::PATH.dim(brightness));
    if believed.distance(was) > 3.5 * radius {
        let tail = believed + along * 2.2 * radius;
        painter.arrow(tail, was - along * radius, pen.dim(0.6));
    }
    let lift = 2.2 * radius * painter.scale + 14.0;
    painter.label(believed, -lift.copysign(along.y), pen, &miss.words);
}
