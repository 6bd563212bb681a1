//! The arena and the bodies in it.

use std::f32::consts::TAU;

use deflection_canvas::Line;
use deflection_catalogue::{Explosion, Form};

use crate::{arena::CORNERS, details, gear, hull, prelude::*, shots, terrain, wounds::Wounds};

/// More arcs round a ship than this could not be counted.
const MOST_ARCS: u32 = 8;

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene, wounds: Res<Wounds>) {
    let (mode, setup) = (&*scene.mode, &scene.setup.0);
    let (mut painter, shown) = arena.painter();
    // Behind a menu the edges would only strike through its words.
    if !scene.view.is_background() {
        edges(
            &mut painter,
            scene.settings.high_contrast && !mode.facts().has_sectors,
        );
    }
    for ends in setup.iter().flat_map(|setup| setup.scenario.ropes()) {
        if let [Some(from), Some(to)] = ends.map(|id| Some(shown.position(shown.frame.body(id)?))) {
            let to = painter.torus.nearest_image(from, to);
            painter.line(from, to, palette::QUIET.thin());
        }
    }
    for body in &shown.frame.bodies {
        let ship = (body.kind == Kind::SHIP)
            .then(|| hull::enlarged(body, &painter, shown.frame.sector.is_some()));
        let body = ship.as_ref().unwrap_or(body);
        let (at, pen, heading) = (
            shown.position(body) + wounds.knock(body, &scene),
            shapes::pen(body),
            shown.heading(body),
        );
        let is_bystander = !shown.featured.is_empty() && !shown.featured.contains(&body.id);
        let pen = if is_bystander { pen.dim(0.35) } else { pen };
        let (look, seconds) = (Look::of(body), shown.seconds());
        let pen = wounds.flashed(body, pen, &scene);
        let outline = shapes::outline(body, heading, shown);
        for [from, to] in &outline {
            painter.line(at + from, at + to, pen);
        }
        if ship.is_some() {
            hull::draw(&mut painter, body, &outline, pen, shown);
        } else if look.explodes && body.team != Team::Players {
            shots::core(&mut painter, at);
        }
        details::draw(&mut painter, &scene, body, pen);
        let gear = gear::of(&shown.frame, body);
        match look.form {
            Form::Shot | Form::Slug => shots::draw(&mut painter, body, at, pen),
            // The workbench's planet is a moon that stands still.
            Form::Moon if mode.facts().is_study && body.velocity == Vec2::ZERO => {
                terrain::planet(&mut painter, body, true, seconds)
            }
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
        if body.shielded
            && !look.has_armour()
            && gear.is_none_or(|gear| gear.hull == gear.full_hull)
        {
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

/// Where a camera moves, the grid shows the edges, so they are dashed only if `has_no_grid`.
fn edges(painter: &mut Painter, has_no_grid: bool) {
    let (size, pen) = (painter.torus.size(), palette::QUIET.dim(0.4));
    // The edges need marking only where they are not the window's own.
    let bounds = painter.bounds();
    if painter.is_close_up() {
        if has_no_grid {
            painter.dashed(&[Vec2::X * size.x, Vec2::ZERO, Vec2::Y * size.y], pen);
        }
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

fn exhaust(painter: &mut Painter, look: &Look, at: Vec2, nose: Vec2, length: f32) {
    let (stern, length) = (look.flame.from, look.flame.length * length);
    let flame = [
        vec2(stern, 0.3),
        vec2(stern - length, 0.0),
        vec2(stern, -0.3),
    ];
    painter.path(flame.map(|point| at + nose.rotate(point)), palette::EXHAUST);
}
