//! A craft that takes several hits flashes and is knocked back when it is hit, and shows what is left of its hull.

use std::collections::BTreeMap;

use deflection_catalogue::Explosion;

use crate::prelude::*;

/// The seconds for which a hit body is white.
const FLASH: f64 = 0.16;
/// It flashes no sooner than this many seconds after it last did.
const BETWEEN_FLASHES: f64 = 0.34;
/// How far a hit knocks its outline, in the arena's units.
const KNOCK: f32 = 6.0;
/// The least and the most that a bar is wide, in the canvas's units.
const BAR: [f32; 2] = [26.0, 70.0];

/// Each body that has had more than one point of hull, by id. A ship's hull is on the display instead.
#[derive(Resource, Default)]
pub(super) struct Wounds(BTreeMap<u64, Wound>);

struct Wound {
    /// The most hull that it has been seen with.
    full: u32,
    /// The game's time of its last flash.
    hit_at: Option<f64>,
    /// The game's time of the last shot that it stopped, and that one's direction.
    blow: Option<(f64, Vec2)>,
}

impl Wounds {
    /// How far a body is drawn from its place, because it has just been hit. A boss is too heavy.
    pub fn knock(&self, body: &BodyView, scene: &Scene) -> Vec2 {
        let blow = self.0.get(&body.id).and_then(|wound| wound.blow);
        let is_moved = scene.settings.shake && Look::of(body).explosion != Explosion::Boss;
        blow.filter(|_| is_moved).map_or(Vec2::ZERO, |(then, way)| {
            way * KNOCK * (1.0 - (scene.shown.seconds() - then) / FLASH).clamp(0.0, 1.0) as f32
        })
    }

    /// A body's pen, made whiter if it has just been hit.
    pub fn flashed(&self, body: &BodyView, pen: Pen, scene: &Scene) -> Pen {
        let now = scene.shown.seconds();
        let hit_at = self.0.get(&body.id).and_then(|wound| wound.hit_at);
        match hit_at.map(|then| (1.0 - (now - then) / FLASH).min(1.0) as f32) {
            Some(left) if left > 0.0 && scene.settings.flashes => {
                (pen.toward(palette::WHITE_HOT, left)).wide(pen.width + 1.2 * left)
            }
            _ => pen,
        }
    }
}

pub(super) fn follow(mut wounds: ResMut<Wounds>, shown: Res<ShownFrame>) {
    if shown.is_cut {
        wounds.0.clear();
    }
    for seen in &shown.events {
        if let (
            Event::Destroyed {
                by_id: Some(id), ..
            },
            Some(shot),
        ) = (&seen.event, &seen.body)
            && let Some(wound) = wounds.0.get_mut(id)
        {
            wound.blow = Some((shown.seconds(), shot.velocity.normalize_or_zero()));
        }
        match seen.event {
            Event::Damaged { id, .. } => {
                if let Some(wound) = wounds.0.get_mut(&id)
                    && wound
                        .hit_at
                        .is_none_or(|then| shown.seconds() - then >= BETWEEN_FLASHES)
                {
                    wound.hit_at = Some(shown.seconds());
                }
            }
            Event::Destroyed { id, .. } | Event::Removed { id, .. } => drop(wounds.0.remove(&id)),
            Event::Sector { .. } => wounds.0.clear(),
            _ => {}
        }
    }
    for body in (shown.frame.bodies.iter()).filter(|body| body.hull > 1 && body.kind != Kind::SHIP)
    {
        let (full, hit_at, blow) = (body.hull, None, None);
        let wound = wounds
            .0
            .entry(body.id)
            .or_insert(Wound { full, hit_at, blow });
        wound.full = wound.full.max(full);
    }
}

pub(super) fn draw(mut arena: ArenaCanvas, wounds: Res<Wounds>, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    for (id, wound) in wounds.0.iter().filter(|_| !view.is_background()) {
        let Some(body) = shown.frame.body(*id).filter(|body| body.hull < wound.full) else {
            continue;
        };
        let (at, pen, look) = (shown.position(body), shapes::pen(body), Look::of(body));
        let share = body.hull as f32 / wound.full as f32;
        if look.label.is_some() {
            // A boss's parts are too close together for bars.
            painter.dial(at, 1.25 * body.radius, share, palette::WHITE_HOT.wide(2.6));
        } else if look.explosion == Explosion::Craft {
            let width = painter.fixed((1.8 * body.radius * painter.scale).clamp(BAR[0], BAR[1]));
            let start = at - Vec2::new(width / 2.0, 1.15 * body.radius + painter.fixed(7.0));
            painter.line(start, start + Vec2::X * width, pen.dim(0.35).wide(3.0));
            painter.line(start, start + Vec2::X * width * share, pen.wide(3.0));
        }
    }
}
