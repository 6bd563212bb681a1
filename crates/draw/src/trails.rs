//! Fading lines behind ships, torpedoes and aimed shots, which show how each has been turning.

use std::collections::{BTreeMap, VecDeque};

use deflection_gunnery::Aimer;

use crate::prelude::*;

/// The straight pieces of a trail.
const PIECES: f64 = 10.0;
/// No more trails are begun while there are this many.
const MOST: usize = 48;

pub(super) struct Trail {
    /// Where the body was and when, the newest first.
    points: VecDeque<(Vec2, f64)>,
    pen: Pen,
    /// How many seconds of its past it shows.
    lasts: f64,
    player: Option<usize>,
}

/// A body's trail: its pen, and how long it lasts. High contrast keeps only those of torpedoes.
fn style(body: &BodyView, high_contrast: bool) -> Option<(Pen, f64)> {
    let pen = shapes::pen(body);
    match body.shot.filter(|_| body.team != Team::Players) {
        _ if Look::of(body).wake => Some((pen.dim(0.7), 1.2)),
        _ if high_contrast => None,
        Some(shot) if shot.expects_hit => Some((palette::DANGER.dim(0.7), 0.6)),
        Some(shot) if shot.aimer != Aimer::Random => Some((pen.dim(0.5), 0.3)),
        _ => (body.kind == Kind::SHIP).then_some((pen.dim(0.5), 0.9)),
    }
}

pub(super) fn draw(
    mut arena: ArenaCanvas,
    settings: Res<Settings>,
    mut trails: Local<BTreeMap<u64, Trail>>,
) {
    let (mut painter, shown) = arena.painter();
    let now = shown.seconds();
    trails.retain(|id, trail| {
        // Online, a rollback can give an id to another player's body.
        let is_wanted = |body: &BodyView| {
            body.player == trail.player && style(body, settings.high_contrast).is_some()
        };
        let is_fresh = (trail.points.front()).is_some_and(|(_, then)| now - then < trail.lasts);
        !shown.is_cut && shown.frame.body(*id).map_or(is_fresh, is_wanted)
    });
    for body in &shown.frame.bodies {
        let Some((pen, lasts)) = style(body, settings.high_contrast) else {
            continue;
        };
        if trails.len() < MOST || trails.contains_key(&body.id) {
            let trail = trails.entry(body.id).or_insert_with(|| Trail {
                points: VecDeque::new(),
                pen: pen.ranked(Rank::Path).thin(),
                lasts,
                player: body.player,
            });
            trail.pen = pen.ranked(Rank::Path).thin();
            trail.extend(shown.position(body), now);
        }
    }
    for (id, trail) in trails.iter() {
        let head = (shown.frame.body(*id)).map(|body| (shown.position(body), body.radius));
        trail.draw(&mut painter, head, now);
    }
}

impl Trail {
    fn extend(&mut self, at: Vec2, now: f64) {
        if (self.points.front()).is_none_or(|(_, then)| now - then >= self.lasts / PIECES) {
            self.points.push_front((at, now));
            self.points.truncate(PIECES as usize + 1);
        }
    }

    /// Draws the trail. `head` is the body's position and radius, while it is still there.
    fn draw(&self, painter: &mut Painter, head: Option<(Vec2, f32)>, now: f64) {
        let mut points = self.points.iter().copied();
        let Some((mut from, mut clear)) = head.or_else(|| Some((points.next()?.0, 0.0))) else {
            return;
        };
        for (to, then) in points {
            let left = 1.0 - ((now - then) / self.lasts) as f32;
            let piece = painter.torus.delta(from, to);
            // It starts at the body's rim.
            let length = piece.length();
            if left > 0.05 && length > clear {
                let start = from + piece * (clear / length);
                painter.line(start, from + piece, self.pen.dim(left.min(1.0)));
            }
            (from, clear) = (to, (clear - length).max(0.0));
        }
    }
}
