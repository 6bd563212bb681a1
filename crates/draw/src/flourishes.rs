//! A shape and a word for each dodge, graze and bait.

use std::f32::consts::TAU;

use deflection_game::Deed;
use deflection_play::ShownEvent;

use crate::prelude::*;

/// The seconds that a word stays for, and that a shape takes to open and fade.
const WORD_LASTS: f32 = 1.2;
const SHAPE_LASTS: f32 = 0.7;
/// The height of a word, in the canvas's units.
const WORD: f32 = 13.0;
/// With more than this at once, the oldest is dropped.
const MOST: usize = 8;
const GRAZE: Pen = Pen::rgb(0xFFFFFF);

pub(super) struct Flourish {
    shot: u64,
    player: usize,
    how: Deed,
    /// Whether the shot was both dodged and grazed.
    is_narrow: bool,
    /// The wreck, or where the ship last was.
    at: Vec2,
    /// The direction from the ship to the shot's path.
    side: Vec2,
    began: f64,
}

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene, mut all: Local<Vec<Flourish>>) {
    let (mut painter, shown) = arena.painter();
    let age = |flourish: &Flourish| (shown.seconds() - flourish.began).max(0.0) as f32;
    all.retain(|flourish| !shown.is_cut && age(flourish) < WORD_LASTS);
    // The debrief, which features some bodies, is about the shot that was not dodged.
    for seen in shown.events.iter().filter(|_| shown.featured.is_empty()) {
        if let Some(new) = Flourish::of(seen, shown, &painter) {
            add(&mut all, new);
        }
    }
    for flourish in all.iter_mut() {
        let mut radius = painter.fixed(16.0);
        if let Some(ship) = (shown.frame.ship(flourish.player)).filter(|_| !flourish.is_bait()) {
            (flourish.at, radius) = (shown.position(ship), 1.7 * ship.radius);
        }
        let age = age(flourish);
        flourish.draw_shape(
            &mut painter,
            radius,
            age / SHAPE_LASTS,
            scene.settings.flashes,
        );
        // Behind a menu, the word would read as one of its rows. After a run's first sectors it is known.
        if !scene.view.is_background() && shown.frame.sector.is_none_or(|sector| sector.number <= 3)
        {
            flourish.draw_word(&mut painter, radius, age / WORD_LASTS);
        }
    }
}

/// A ship has one flourish at a time, and so has a wreck.
fn add(all: &mut Vec<Flourish>, new: Flourish) {
    let is_rival = |old: &Flourish| match (old.is_bait(), new.is_bait()) {
        (false, false) => old.player == new.player,
        (true, true) => old.shot == new.shot,
        _ => false,
    };
    match all.iter_mut().find(|old| is_rival(old)) {
        Some(old) if old.shot == new.shot => old.is_narrow |= old.how != new.how,
        Some(old) => *old = new,
        None => all.push(new),
    }
    all.drain(..all.len().saturating_sub(MOST));
}

impl Flourish {
    fn of(seen: &ShownEvent, shown: &ShownFrame, painter: &Painter) -> Option<Self> {
        let Event::Outwitted {
            id,
            how,
            player,
            position,
        } = seen.event
        else {
            return None;
        };
        let side = seen.body.as_ref().and_then(|shot| {
            let across = shot.velocity.perp().try_normalize()?;
            Some(across * (across.dot(painter.torus.delta(position, shot.position))).signum())
        });
        Some(Self {
            shot: id,
            player,
            how,
            is_narrow: false,
            at: position,
            side: side.unwrap_or(Vec2::NEG_Y),
            began: shown.seconds(),
        })
    }

    fn is_bait(&self) -> bool {
        self.how == Deed::Bait
    }

    fn pen(&self) -> Pen {
        match self.how {
            _ if self.is_narrow => GRAZE,
            Deed::Dodge => palette::player(self.player),
            Deed::Graze => GRAZE,
            Deed::Bait => palette::HIGHLIGHT,
        }
    }

    /// Without flashes the shape is thin and does not burst open.
    fn draw_shape(&self, painter: &mut Painter, radius: f32, spent: f32, flashes: bool) {
        if spent >= 1.0 {
            return;
        }
        let (open, width) = if flashes {
            (1.0 - (1.0 - spent).powi(3), 2.8 - spent)
        } else {
            (0.7, 1.5)
        };
        let pen = self.pen().dim(1.0 - spent * spent).wide(width);
        let (at, side, unit) = (self.at, self.side, painter.fixed(1.0));
        if self.is_bait() {
            // A star round the wreck.
            let corner = |index: u8| {
                let way = Vec2::from_angle(TAU * f32::from(index) / 10.0 + 0.5 * (1.0 - open));
                let length = (radius + 26.0 * unit * open) * [1.0, 0.48][usize::from(index % 2)];
                at + way.perp() * length
            };
            return painter.path((0..=10).map(corner), pen);
        }
        if self.how == Deed::Graze || self.is_narrow {
            // A bow wave on the side that the shot passed, with sparks struck from it.
            painter.arc(at, side * (radius + 5.0 * unit * open), 1.0, pen);
            for angle in [-0.8, -0.4, 0.0, 0.4, 0.8] {
                let way = Vec2::from_angle(angle).rotate(side);
                let [from, to] = [10.0, 24.0].map(|far| at + way * (radius + far * unit * open));
                painter.line(from, to, pen.thin());
            }
        }
        if self.how == Deed::Dodge || self.is_narrow {
            // Chevrons that point the way that the ship slipped.
            for rank in [0.0, 1.0, 2.0] {
                let tip = at - side * (radius + unit * (7.0 + (4.0 + 11.0 * rank) * open));
                let [back, across] = [side, side.perp() * 1.4].map(|way| way * unit * (8.0 - rank));
                let chevron = [tip + back + across, tip, tip + back - across];
                painter.path(chevron, pen.ranked(Rank::Path).dim(1.0 - 0.2 * rank));
            }
        }
    }

    fn draw_word(&self, painter: &mut Painter, radius: f32, spent: f32) {
        let word = match self.how {
            _ if self.is_narrow => "Close dodge",
            Deed::Dodge => "Dodged",
            Deed::Graze => "Grazed",
            Deed::Bait => "Baited",
        };
        let lift = radius * painter.scale + 42.0 + 10.0 * spent;
        let pen = self.pen().dim((3.0 * (1.0 - spent)).min(1.0));
        painter.exclaim(self.at, Vec2::Y * lift, WORD, pen, word);
    }
}
