//! What a campaign ship's components show in the arena: on its hull, round it, and ahead of it.

use std::f32::consts::TAU;

use deflection_canvas::{ring, shape};
use deflection_game::frame::GearView;

use crate::{fittings, prelude::*};

/// A shield's bubble, and its radius in the ship's.
pub(super) const SHIELD: Pen = Pen::rgb(0x6FD0FF);
const BUBBLE: f32 = 2.1;
const JAMMER: Pen = Pen::rgb(0xB48CFF).thin();
/// Where a flame starts, in the ship's radii along its heading.
const NOZZLE: f32 = -0.95;
/// A kick's blast is seen until this share of the next has been charged.
const KICK_FADES: f32 = 0.22;
/// Only so many of the collisions that are foreseen are flagged, the soonest first.
const MOST_WARNINGS: usize = 3;

/// A body's components, if it is a ship that has any.
pub(super) fn of<'a>(frame: &'a Frame, body: &BodyView) -> Option<&'a GearView> {
    let player = body.player.filter(|_| body.kind == Kind::SHIP)?;
    frame.players.get(player)?.gear.as_ref()
}

/// The name of the engine's flame among the shapes and the pens, and that pen.
fn flame(gear: &GearView) -> (String, Pen) {
    let engine = gear.components.first().map_or("", String::as_str);
    let name = format!("exhaust-{engine}");
    let pen = palette::named(&name).unwrap_or(palette::EXHAUST);
    match shape(&name).next() {
        Some(_) => (name, pen),
        None => ("plain-exhaust".to_owned(), pen),
    }
}

/// The engine's own flame, stretched to this many of the ship's radii.
pub(super) fn exhaust(painter: &mut Painter, gear: &GearView, at: Vec2, nose: Vec2, length: f32) {
    let (name, pen) = flame(gear);
    let place = |point: Vec2| at + nose.rotate(Vec2::new(NOZZLE + point.x * length, point.y));
    shape(&name).for_each(|[from, to]| painter.line(place(from), place(to), pen));
    let middle = place(Vec2::new(-0.4, 0.0));
    painter.haze(middle, (1.0 + length) * nose.length(), pen.dim(0.35));
}

/// The player's vanes, the fittings, the gun's heat, the engine's charge, the hull after a hit, and the shield.
pub(super) fn draw_on_hull(
    painter: &mut Painter,
    gear: &GearView,
    ship: &BodyView,
    at: Vec2,
    heading: f32,
    pen: Pen,
) {
    let (nose, radius) = (Vec2::from_angle(heading) * ship.radius, ship.radius);
    if let Some(player @ 1..) = ship.player {
        painter.shape(&format!("vanes-{}", player + 1), at, nose, pen.thin());
    }
    for [from, to] in fittings::lines(&gear.components, gear.turret.map(|aim| aim - heading)) {
        let fine = fittings::pen(pen);
        painter.line(at + nose.rotate(from), at + nose.rotate(to), fine);
    }
    painter.haze(at, 3.6 * radius, pen.dim(0.26));
    if let Some((heat, is_cooling)) = gear.heat.filter(|(heat, _)| *heat > 0.05) {
        let pen = if is_cooling {
            palette::DANGER
        } else {
            palette::EXHAUST
        };
        painter.haze(at + nose * 1.5, 1.5 * radius, pen.dim(0.8 * heat));
        let glow = pen.dim(0.4 + 0.6 * heat).wide(2.4);
        painter.arc(at, nose * 2.5, 0.55 * heat, glow);
    }
    if let Some(charge) = gear.kick {
        let (_, pen) = flame(gear);
        let brightness = if charge < 1.0 { 0.5 } else { 1.0 };
        let bold = pen.dim(brightness).wide(2.4);
        painter.arc(at, nose * -1.7, 0.55 * charge, bold);
        let spent = charge / KICK_FADES;
        for rank in [1.0, 2.0, 3.0].into_iter().filter(|_| spent < 1.0) {
            let behind = nose * -(1.2 + rank * (0.3 + 1.5 * spent));
            painter.arc(at, behind, 0.5, pen.dim(1.0 - spent).wide(3.6 - 0.6 * rank));
        }
    }
    // While the ship recovers from a hit, what is left is shown where its player is looking.
    if ship.shielded && gear.hull < gear.full_hull {
        let share = gear.hull as f32 / gear.full_hull as f32;
        let pen = if gear.is_critical() {
            palette::DANGER
        } else {
            pen
        };
        painter.dial(at, 2.6 * radius, share, pen.dim(0.6));
    }
    match gear.shield {
        Some(1.0..) => painter.circle(at, BUBBLE * radius, SHIELD.dim(0.5).thin()),
        Some(charge) => painter.dial(at, BUBBLE * radius, charge, SHIELD.dim(0.35).thin()),
        None => {}
    }
}

/// What reaches beyond each ship: the ranges of its defences, and what its sensor works out.
pub(super) fn draw_aids(mut arena: ArenaCanvas, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    for ship in shown.frame.ships().filter(|_| !view.is_background()) {
        let Some(gear) = of(&shown.frame, ship) else {
            continue;
        };
        let (at, pen) = (shown.position(ship), shapes::pen(ship).thin());
        if let Some(range) = gear.jammer {
            jamming(&mut painter, shown, at, range);
        }
        match gear.point_defence {
            Some((1.0.., range)) => {
                painter.dashed_circle(at, range, pen.dim(0.4));
                painter.ticks(at, Vec2::X, [range - 7.0, range + 7.0], pen.dim(0.7));
            }
            Some((charge, range)) => painter.dial(at, range, charge, pen.dim(0.2)),
            None => {}
        }
        for (id, point) in &gear.leads {
            if let Some(enemy) = shown.frame.body(*id) {
                lead(&mut painter, shown, ship, enemy, *point);
            }
        }
        plot(&mut painter, shown, gear);
    }
}

/// A rippling circle, and static beside each gun that is inside it.
fn jamming(painter: &mut Painter, shown: &ShownFrame, at: Vec2, range: f32) {
    let turn = Vec2::from_angle(shapes::spun(0.05, shown.seconds()));
    let ripple =
        |(index, way): (usize, Vec2)| at + turn.rotate(way) * (range + [4.0, -4.0][index % 2]);
    let points = ring(Vec2::ZERO, 1.0, 180).enumerate().map(ripple);
    painter.path(points, JAMMER.dim(0.36));
    let guns = shown.frame.guns.iter();
    for body in guns.filter_map(|gun| shown.frame.body(gun.id)) {
        let place = shown.position(body);
        if body.kind != Kind::SHIP && painter.torus.distance(at, place) < range {
            let beside = place + Vec2::from_angle(TAU / 8.0) * (1.2 * body.radius + 8.0);
            painter.shape("static", beside, Vec2::X * painter.fixed(8.0), JAMMER);
        }
    }
}

/// A diamond where the ship should point to hit an enemy. It closes up when the ship does.
fn lead(painter: &mut Painter, shown: &ShownFrame, ship: &BodyView, enemy: &BodyView, point: Vec2) {
    let (from, pen) = (shown.position(enemy), shapes::pen(ship).thin());
    let at = from + painter.torus.delta(enemy.position, point);
    let offset = painter.torus.delta(ship.position, point);
    let nose = Vec2::from_angle(ship.heading.unwrap_or(0.0));
    let is_lined_up = nose.dot(offset) > 0.0 && nose.perp_dot(offset).abs() < enemy.radius;
    let size = painter.fixed(6.0);
    let pen = if is_lined_up {
        pen.wide(2.4)
    } else {
        pen.dim(0.75)
    };
    painter.shape("decoy", at, Vec2::X * size, pen);
    if is_lined_up {
        painter.ticks(at, Vec2::X, [1.2 * size, 2.4 * size], pen);
    }
    let (way, length) = (at - from).normalize_and_length();
    if length > enemy.radius + 2.0 * size {
        let faint = pen.dim(0.4).thin();
        painter.line(from + way * enemy.radius, at - way * 1.5 * size, faint);
    }
}

/// The long path, and brackets round whatever will cross it.
fn plot(painter: &mut Painter, shown: &ShownFrame, gear: &GearView) {
    for (index, [from, to]) in gear.long_path.array_windows().enumerate() {
        let left = 1.0 - 0.65 * index as f32 / gear.long_path.len() as f32;
        let step = painter.torus.delta(*from, *to);
        painter.line(*from, from + step, palette::PATH.dim(0.55 * left));
    }
    let mut warnings = gear.warnings.clone();
    warnings.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (id, seconds) in warnings.into_iter().take(MOST_WARNINGS) {
        if let Some(body) = shown.frame.body(id) {
            let (at, lift) = (shown.position(body), body.radius * painter.scale + 22.0);
            painter.brackets(at, body.radius, palette::DANGER);
            let words = format!("Hits you in {seconds:.1} s");
            painter.label(at, lift, palette::DANGER, &words);
        }
    }
}
