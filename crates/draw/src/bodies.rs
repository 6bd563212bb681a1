//! The arena and the bodies in it.

use std::f32::consts::TAU;

use deflection_canvas::Line;
use deflection_catalogue::{Explosion, Form};

use crate::{arena::CORNERS, details, gear, prelude::*, terrain, wounds::Wounds};

/// A shot with a larger radius than this is drawn at its true size.
const LARGEST_DART: f32 = 10.0;
/// More arcs round a ship than this could not be counted.
const MOST_ARCS: u32 = 8;

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene, wounds: Res<Wounds>) {
    let (mode, setup) = (&*scene.mode, &scene.setup.0);
    let (mut painter, shown) = arena.painter();
    // Behind a menu the edges would only strike through its words.
    // A camera that follows the ship hides them too, and with no gravity they make no difference.
    let are_hidden = mode.facts().has_sectors && !mode.has_planet() && painter.is_close_up();
    if !scene.view.is_background() && !are_hidden {
        edges(&mut painter);
    }
    for ends in setup.iter().flat_map(|setup| setup.scenario.ropes()) {
        if let [Some(from), Some(to)] = ends.map(|id| Some(shown.position(shown.frame.body(id)?))) {
            let to = painter.torus.nearest_image(from, to);
            painter.line(from, to, palette::QUIET.thin());
        }
    }
    for body in &shown.frame.bodies {
        let (at, pen, heading) = (shown.position(body), shapes::pen(body), shown.heading(body));
        let is_bystander = !shown.featured.is_empty() && !shown.featured.contains(&body.id);
        let pen = if is_bystander { pen.dim(0.35) } else { pen };
        let (look, seconds) = (Look::of(body), shown.seconds());
        let pen = wounds.flashed(body, pen, &scene);
        for [from, to] in shapes::outline(body, heading, shown) {
            painter.line(at + from, at + to, pen);
        }
        details::draw(&mut painter, &scene, body, pen);
        let gear = gear::of(&shown.frame, body);
        match look.form {
            Form::Shot | Form::Slug if body.radius > LARGEST_DART => {
                painter.circle(at, body.radius, pen.wide(3.0))
            }
            Form::Shot => missile(&mut painter, body, at, pen),
            Form::Slug => slug(&mut painter, body, at, pen),
            Form::Globe if mode.has_planet() => {
                terrain::planet(&mut painter, body, mode.facts().has_sectors, seconds);
            }
            Form::Globe => terrain::sun(&mut painter, at, body.radius, terrain::YELLOW, seconds),
            Form::Moon => {
                terrain::rail(&mut painter, &shown.frame, body);
                terrain::moon(&mut painter, body, at);
            }
            Form::Star => {
                terrain::rail(&mut painter, &shown.frame, body);
                terrain::star(&mut painter, body, at, seconds);
            }
            // A box round a boss would leave its parts' labels no room.
            Form::Outline if look.explosion == Explosion::Boss => {}
            Form::Outline | Form::Circle => painter.keep_clear(at, 1.15 * body.radius),
            Form::Rock => {}
        }
        if let Some(heading) = heading.filter(|_| body.thrust > 0.0) {
            let flicker = if scene.settings.flashes {
                (shown.frame.tick % 5 + body.id % 5) * 2 % 5
            } else {
                2
            };
            let nose = Vec2::from_angle(heading) * body.radius;
            let length = (0.5 + 1.1 * body.thrust) * (0.8 + 0.1 * flicker as f32);
            match gear {
                Some(gear) => gear::exhaust(&mut painter, gear, at, nose, length),
                None => exhaust(&mut painter, look, at, nose, length),
            }
        }
        if let Some(gear) = gear {
            gear::draw_on_hull(&mut painter, gear, body, at, heading.unwrap_or(0.0), pen);
        } else if body.kind == Kind::SHIP {
            spare_hits(&mut painter, body, at, heading.unwrap_or(0.0), pen);
        }
        if body.shielded && !look.has_armour() {
            painter.dashed_circle(at, 2.0 * body.radius, pen.thin());
        }
    }
    for ship in shown.frame.ships().filter(|_| shown.has_several_players()) {
        if let Some(player) = ship.player {
            number(&mut painter, shown.position(ship), ship.radius, player);
        }
    }
}

/// Writes a player's number beside their ship.
pub(super) fn number(painter: &mut Painter, at: Vec2, radius: f32, player: usize) {
    let away = Vec2::ONE.normalize() * (1.7 * radius * painter.scale + 9.0);
    painter.label_toward(at, away, palette::player(player), &(player + 1).to_string());
}

fn edges(painter: &mut Painter) {
    let (size, pen) = (painter.torus.size(), palette::QUIET.dim(0.4));
    // The edges need marking only where they are not the window's own.
    let bounds = painter.bounds();
    if painter.is_close_up() {
        painter.dashed(&[Vec2::X * size.x, Vec2::ZERO, Vec2::Y * size.y], pen);
    } else if (painter.canvas.half - bounds.max).max_element() > 2.0 {
        let corners = CORNERS.map(|side| bounds.max * side);
        painter.canvas.scenery.extend((0..4).map(|side| Line {
            ends: [corners[side], corners[(side + 1) % 4]],
            pen,
        }));
    }
}

/// An arc round a ship for each hit that it can take and survive.
fn spare_hits(painter: &mut Painter, ship: &BodyView, at: Vec2, heading: f32, pen: Pen) {
    let spare = ship.hull.saturating_sub(1).min(MOST_ARCS);
    let each = TAU / spare.max(2) as f32;
    let radius = 1.5 * ship.radius + painter.fixed(1.0);
    for arc in 0..spare {
        // The gap between two of them is at the nose.
        let middle = Vec2::from_angle(heading + each * (arc as f32 + 0.5)) * radius;
        painter.arc(at, middle, 0.3 * each, pen.dim(0.75));
    }
}

fn missile(painter: &mut Painter, body: &BodyView, at: Vec2, pen: Pen) {
    let along = body.velocity.normalize_or(Vec2::X);
    if body.shot.is_some_and(|shot| shot.expects_hit) && body.team != Team::Players {
        let nose = along * painter.fixed(1.5).max(body.radius);
        return painter.shape("dart", at, nose, palette::DANGER.wide(2.2));
    }
    painter.dot(at, pen.wide(4.2));
    let tail = at - (body.velocity * 0.025).clamp_length_max(16.0);
    painter.line(at, tail, pen.dim(0.6).thin());
    if body.radius * painter.scale > 3.0 {
        painter.circle(at, body.radius, pen);
    }
}

fn slug(painter: &mut Painter, body: &BodyView, at: Vec2, pen: Pen) {
    let back = -body.velocity.normalize_or(Vec2::X);
    let tail = (body.velocity.length() * 0.05).clamp(20.0, 70.0);
    let hot = pen.toward(palette::WHITE_HOT, 0.6).wide(5.5);
    painter.line(at, at + back * 7.0, hot);
    painter.line(at, at + back * tail, pen.dim(0.7));
}

fn exhaust(painter: &mut Painter, look: &Look, at: Vec2, nose: Vec2, length: f32) {
    let (stern, length) = (look.flame.from, look.flame.length * length);
    let flame = [
        vec2(stern, 0.3),
        vec2(stern - length, 0.0),
        vec2(stern, -0.3),
    ];
    painter.path(flame.map(|point| at + nose.rotate(point)), palette::EXHAUST);
}
