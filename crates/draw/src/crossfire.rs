//! What there is to outwit: whatever lies on a signalled line of fire, and each body's condition.

use std::f32::consts::TAU;

use deflection_game::frame::GunView;

use crate::{ghosts, prelude::*};

pub(super) const GOLD: Pen = Pen::rgb(0xFFD24A);
/// About how many seconds a signal lasts.
const SIGNAL: f32 = 0.8;
/// How far past the ghost a line of fire is drawn, unless it meets something further on.
const STUB: f32 = 90.0;

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene) {
    let (mut painter, shown) = arena.painter();
    for body in &shown.frame.bodies {
        condition(&mut painter, &scene, body);
    }
    let rules = scene.setup.rules();
    let Some(rules) = rules.filter(|rules| rules.crossfire.on && scene.settings.ghosts) else {
        return;
    };
    let keys = &rules.crossfire;
    for (gun, progress) in ghosts::signalling(&shown.frame).filter(|(gun, _)| gun.expects_hit) {
        let Some((from, velocity)) = beyond(gun) else {
            continue;
        };
        let velocity = velocity * keys.speed;
        let passes = gun.time + (1.0 - progress) * SIGNAL;
        let mut furthest = STUB;
        for body in shown.frame.bodies.iter().filter(|body| is_craft(body)) {
            let offset = body.position + body.velocity * passes - from;
            let reach = body.radius + keys.radius;
            let met = painter
                .torus
                .first_touch(offset, body.velocity - velocity, reach, keys.life);
            if let Some(seconds) = met {
                furthest = furthest.max(seconds * velocity.length());
                painter.brackets(shown.position(body), body.radius, GOLD);
            }
        }
        let to = from + velocity.normalize() * furthest;
        painter.dashed(&[from, to], GOLD.dim(0.6).thin());
    }
}

fn is_craft(body: &BodyView) -> bool {
    body.team == Team::Enemies && body.kind != Kind::MISSILE && body.steered.is_none()
}

/// Where a shot passes the ghost, and its velocity there.
fn beyond(gun: &GunView) -> Option<(Vec2, Vec2)> {
    let [before, last] = *gun.line_of_fire.last_chunk()?;
    let length: f32 = (gun.line_of_fire.windows(2))
        .map(|ends| ends[0].distance(ends[1]))
        .sum();
    let velocity = (last - before).try_normalize()? * length / gun.time;
    velocity.is_finite().then_some((last, velocity))
}

fn condition(painter: &mut Painter, scene: &Scene, body: &BodyView) {
    let (shown, pen) = (&*scene.shown, shapes::pen(body));
    let at = shown.position(body);
    if let Some(other) = body.condition.link.and_then(|id| shown.frame.body(id)) {
        let (way, distance) = painter
            .torus
            .delta(at, shown.position(other))
            .normalize_and_length();
        let [from, to] = [body.radius, distance - other.radius].map(|along| at + way * along);
        if distance < 4.0 * (body.radius + other.radius) || body.team == Team::Neutral {
            painter.line(from, to, pen.dim(0.7));
        } else {
            painter.line(from, to, pen.dim(0.22).thin());
        }
    }
    if body.condition.is_elite {
        let above = at + Vec2::Y * (1.5 * body.radius + painter.fixed(14.0));
        painter.shape(
            "crown",
            above,
            Vec2::X * painter.fixed(9.0),
            palette::WHITE_HOT,
        );
        painter.haze(at, 3.0 * body.radius, pen.dim(0.35));
    }
    if body.condition.is_exposed {
        let radius = 1.35 * body.radius + painter.fixed(5.0);
        for third in 0..3_u8 {
            let angle = shapes::spun(3.0, shown.seconds()) + TAU * f32::from(third) / 3.0;
            painter.arc(at, Vec2::from_angle(angle) * radius, 0.6, GOLD.wide(2.6));
        }
        if !scene.view.is_background() {
            painter.tag(at, Vec2::X * (radius * painter.scale + 8.0), GOLD, "×3");
        }
    }
}
