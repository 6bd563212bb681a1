//! The particles that each event throws up.

use std::f32::consts::TAU;

use deflection_catalogue::{Explosion, Ring};

use crate::{
    crossfire::GOLD,
    gear,
    particles::{Form, Particles},
    prelude::*,
};

/// The blasts that run along a boss's hull, and the seconds until it breaks up.
const BLASTS: u8 = 9;
const DEATH_THROES: f32 = 1.3;

pub(super) fn react(mut particles: ResMut<Particles>, scene: Scene) {
    let (particles, shown, settings) = (&mut *particles, &*scene.shown, &*scene.settings);
    // The points that follow a wreck are shown there.
    let mut last_wreck = None;
    for seen in &shown.events {
        match (&seen.event, &seen.body) {
            (Event::Destroyed { .. }, Some(body))
                if Look::of(body).explosion != Explosion::None =>
            {
                let explosion = Look::of(body).explosion;
                match explosion {
                    Explosion::Boss => break_up(particles, body, shown, settings),
                    _ => explode(particles, body, shown, settings),
                }
                chain(particles, body, seen.chain, settings);
                last_wreck = Some(body.position);
            }
            (&Event::Destroyed { by_id, .. }, Some(shot)) => {
                // A shot that something has stopped and survived.
                let target = by_id.and_then(|id| shown.frame.body(id));
                if let Some(target) = target.filter(|body| body.team == Team::Enemies) {
                    let (at, course) = (shot.position, shot.velocity);
                    impact(particles, at, course, target.shielded, settings);
                }
            }
            (&Event::Beam { id, from, to }, _) => {
                let source = shown.frame.body(id);
                let pen = source.map_or(palette::SHIP, shapes::pen).wide(4.5);
                let velocity = source.map_or(Vec2::ZERO, |body| body.velocity);
                particles.add(Form::Beam(to - from), from, velocity, pen, 0.14);
                let torus = Torus::new(shown.frame.arena);
                let is_struck = |body: &&BodyView| {
                    body.id != id && torus.distance(body.position, to) < 1.3 * body.radius
                };
                if let Some(target) = shown.frame.bodies.iter().find(is_struck) {
                    impact(particles, to, to - from, target.shielded, settings);
                }
            }
            (&Event::Blast { position, radius }, _) => {
                particles.place(Form::Ripple(2.5 * radius), position, GOLD, 0.8);
                particles.place(
                    Form::Shock([0.2 * radius, radius]),
                    position,
                    GOLD.wide(5.0),
                    0.45,
                );
                if settings.flashes {
                    particles.place(Form::Glow(1.6 * radius), position, GOLD.dim(0.6), 0.5);
                }
            }
            (&Event::Phase { id, number: 2.. }, _) => {
                if let Some(boss) = shown.frame.body(id) {
                    let shock = Form::Shock([boss.radius, 420.0]);
                    particles.place(shock, boss.position, shapes::pen(boss).wide(5.0), 1.0);
                    sparks(particles, boss, 50.0, 800.0, palette::EXHAUST, settings);
                    particles.jolt(0.9);
                    particles.place(Form::Ripple(1100.0), boss.position, palette::EXHAUST, 1.6);
                    particles.place(Form::Punch(0.12), boss.position, palette::EXHAUST, 1.0);
                    wreckage(particles, boss, shown, false);
                }
            }
            (&Event::Deflected { id, .. }, _) => {
                if let Some(ship) = shown.frame.body(id) {
                    let shock = Form::Shock([2.0 * ship.radius, 5.0 * ship.radius]);
                    let bold = gear::SHIELD.wide(4.0);
                    particles.add(shock, ship.position, ship.velocity, bold, 0.45);
                    sparks(particles, ship, 14.0, 300.0, gear::SHIELD, settings);
                }
            }
            (
                &Event::Salvaged {
                    amount, position, ..
                },
                _,
            ) if amount > 0 => {
                let words = Form::Words(format!("+{amount}"));
                let above = position + Vec2::Y * 24.0;
                particles.add(words, above, Vec2::Y * 50.0, palette::SALVAGE, 1.1);
            }
            (Event::JobEnded { success: true }, _) if shown.frame.is_won() => {
                fireworks(particles, shown, settings)
            }
            (Event::Damaged { .. }, Some(body)) => damage(particles, body, settings),
            (&Event::Scored { points, .. }, _) if points >= 150 && shown.frame.sector.is_none() => {
                if let Some(at) = last_wreck {
                    let words = Form::Words(points.to_string());
                    particles.add(words, at, Vec2::Y * 40.0, palette::HIGHLIGHT, 1.4);
                }
            }
            (Event::Spawned { .. }, Some(body))
                if Look::of(body).rings.contains(&Ring::Appears) =>
            {
                let ring = Form::Ring([7.0 * body.radius, body.radius]);
                particles.add(ring, body.position, body.velocity, shapes::pen(body), 0.45);
            }
            (Event::Removed { .. }, Some(body)) if Look::of(body).rings.contains(&Ring::Leaves) => {
                let ring = Form::Ring([body.radius, 4.0 * body.radius]);
                particles.place(ring, body.position, shapes::pen(body), 0.35);
            }
            _ => {}
        }
    }
}

/// Each kill of a chain is brighter and wider than the last, and every fifth is counted.
fn chain(particles: &mut Particles, body: &BodyView, length: u32, settings: &Settings) {
    let (at, heat) = (body.position, (length as f32 / 10.0).min(1.0));
    let pen = palette::EXHAUST.toward(palette::SUN, heat);
    if length > 0 && settings.flashes {
        particles.place(
            Form::Glow(70.0 + 95.0 * heat),
            at,
            pen.dim(0.3 + 0.2 * heat),
            0.6,
        );
    }
    if length > 0 && length.is_multiple_of(5) {
        particles.place(
            Form::Shock([body.radius, 40.0 + 90.0 * heat]),
            at,
            pen.wide(2.0 + 3.0 * heat),
            0.45,
        );
        particles.count(length, at, pen);
    }
}

fn explode(particles: &mut Particles, body: &BodyView, shown: &ShownFrame, settings: &Settings) {
    let (pen, at, look) = (shapes::pen(body), body.position, Look::of(body));
    let size = body.radius.clamp(4.0, 60.0);
    let shake = look.shake.unwrap_or(0.25 + size / 130.0);
    let is_rock = look.explosion == Explosion::Rock;
    particles.jolt(shake);
    particles.place(
        Form::Ripple(90.0 + 330.0 * shake),
        at,
        pen,
        0.5 + 0.6 * shake,
    );
    wreckage(particles, body, shown, is_rock);
    if is_rock {
        let (count, speed) = (8.0 + size / 2.0, 190.0 + 4.0 * size);
        sparks(particles, body, count, speed, pen.dim(0.85), settings);
        if settings.flashes {
            let shock = Form::Shock([body.radius, 18.0 + 2.2 * size]);
            particles.place(shock, at, pen.dim(0.55).thin(), 0.4);
        }
        return;
    }

    // Whatever shakes the picture harder also throws more, and further.
    let reach = 3.5 * size + 170.0 * shake;
    let flames = palette::EXHAUST;
    sparks(particles, body, reach / 6.0, 3.0 * reach, flames, settings);
    sparks(particles, body, reach / 12.0, 1.3 * reach, pen, settings);
    if settings.flashes {
        let spike = Vec2::from_angle(particles.random(0.0..TAU)) * 0.5 * reach;
        particles.place(Form::Flash(spike), at, palette::WHITE_HOT.wide(2.6), 0.2);
        let [outer, inner] = [1.0, 0.5].map(|share| Form::Shock([body.radius, share * reach]));
        particles.place(outer, at, pen.wide(3.6), 0.45 + 0.45 * shake);
        particles.add(inner, at, body.velocity / 3.0, flames.dim(0.8), 0.7);
    }
}

/// Blasts run along a boss's hull while it glows, and then it bursts.
fn break_up(particles: &mut Particles, body: &BodyView, shown: &ShownFrame, settings: &Settings) {
    let (pen, at, radius) = (shapes::pen(body), body.position, body.radius);
    let still = BodyView {
        velocity: Vec2::ZERO,
        ..body.clone()
    };
    let hull = shapes::outline(body, body.heading, shown);
    for [from, to] in &hull {
        let line = Form::Debris((to - from) / 2.0, 0.0);
        let middle = at + from.midpoint(*to);
        let life = 1.1 * DEATH_THROES;
        particles.place(line, middle, palette::WHITE_HOT.wide(2.6), life);
    }
    particles.place(Form::Rumble(0.6), at, pen, DEATH_THROES);
    for blast in 0..BLASTS {
        let corner = hull.get((particles.random(0.0..1.0) * hull.len() as f32) as usize);
        let spot = BodyView {
            position: at + corner.map_or(Vec2::ZERO, |[from, _]| from * 0.8),
            radius: 10.0,
            ..still.clone()
        };
        let delay = DEATH_THROES * f32::from(blast) / f32::from(BLASTS);
        particles.later(delay, |particles| {
            sparks(particles, &spot, 16.0, 420.0, palette::EXHAUST, settings);
            if settings.flashes {
                let (at, flames) = (spot.position, palette::EXHAUST);
                particles.place(Form::Shock([8.0, 80.0]), at, flames.wide(3.0), 0.5);
                particles.place(Form::Glow(110.0), at, flames.dim(0.7), 0.5);
            }
        });
    }
    particles.later(DEATH_THROES, |particles| {
        particles.place(Form::Rumble(1.0), at, pen, 0.5);
        particles.place(Form::Ripple(1400.0), at, pen, 2.2);
        particles.place(Form::Punch(0.15), at, pen, 1.4);
        wreckage(particles, &still, shown, false);
        sparks(particles, &still, 110.0, 1500.0, palette::EXHAUST, settings);
        sparks(particles, &still, 70.0, 700.0, pen, settings);
        if settings.flashes {
            let (spike, white) = (Vec2::from_angle(0.2) * 520.0, palette::WHITE_HOT);
            particles.place(Form::Flash(spike), at, white.wide(3.6), 0.4);
            particles.place(Form::Glow(480.0), at, pen.toward(white, 0.4).dim(0.8), 1.6);
            for (reach, pen, life) in [
                (540.0, white, 1.0),
                (420.0, pen, 1.7),
                (260.0, palette::EXHAUST, 2.2),
            ] {
                particles.place(Form::Shock([radius, reach]), at, pen.wide(5.0), life);
            }
        }
    });
}

/// A won run: bursts of every colour round the ship, once the last boss has broken up.
fn fireworks(particles: &mut Particles, shown: &ShownFrame, settings: &Settings) {
    let Some(ship) = shown.frame.ships().next() else {
        return;
    };
    for burst in (0..12_u8).map(f32::from) {
        let position = ship.position
            + Vec2::from_angle(2.4 * burst) * vec2(340.0, 200.0) * particles.random(0.6..1.2);
        let (spot, pen) = (
            BodyView {
                position,
                velocity: Vec2::ZERO,
                ..ship.clone()
            },
            Pen::hsl(67.0 * burst, 1.0, 0.7),
        );
        particles.later(DEATH_THROES + 0.5 + 0.35 * burst, |particles| {
            sparks(particles, &spot, 60.0, 620.0, pen, settings);
            particles.place(Form::Shock([10.0, 150.0]), position, pen.wide(5.0), 1.5);
            particles.place(Form::Ripple(420.0), position, pen, 1.0);
        });
    }
}

/// Sparks that fly back from where a shot struck: more, and cold, off armour.
fn impact(particles: &mut Particles, at: Vec2, course: Vec2, is_armour: bool, settings: &Settings) {
    let back = -course.normalize_or(Vec2::X);
    let (count, pen) = if is_armour {
        (7, palette::ARMOUR.toward(palette::WHITE_HOT, 0.5))
    } else {
        (4, palette::EXHAUST)
    };
    for _ in 0..if settings.high_contrast { 2 } else { count } {
        let thrown = back * 240.0 + particles.scatter(260.0);
        let life = particles.random(0.2..0.5);
        particles.add(Form::Spark, at, thrown, pen, life);
    }
    if is_armour {
        particles.place(Form::Ring([3.0, 16.0]), at, pen, 0.25);
    }
}

/// A hit that a body survives.
fn damage(particles: &mut Particles, body: &BodyView, settings: &Settings) {
    let is_ship = body.kind == Kind::SHIP;
    let count = if is_ship { 22.0 } else { 6.0 };
    sparks(particles, body, count, 330.0, palette::EXHAUST, settings);
    if !is_ship {
        return;
    }
    particles.jolt(0.8);
    particles.place(Form::Ripple(420.0), body.position, palette::DANGER, 0.8);
    // The arc that stood for this hit flies apart.
    for piece in 0..8_u8 {
        let out = Vec2::from_angle(TAU * f32::from(piece) / 8.0);
        let form = Form::Debris(out.perp() * 0.3 * body.radius, particles.random(-6.0..6.0));
        let at = body.position + out * 1.5 * body.radius;
        let velocity = body.velocity + out * 90.0;
        particles.add(form, at, velocity, shapes::pen(body), 0.7);
    }
    if settings.flashes {
        let shock = Form::Shock([body.radius, 5.0 * body.radius]);
        let pen = palette::DANGER.wide(3.2);
        particles.add(shock, body.position, body.velocity, pen, 0.4);
    }
}

fn sparks(
    particles: &mut Particles,
    body: &BodyView,
    count: f32,
    speed: f32,
    pen: Pen,
    settings: &Settings,
) {
    // In high contrast each is as bold as a shot, and many would hide one.
    let share = if settings.high_contrast { 0.3 } else { 1.0 };
    for _ in 0..(count * share) as u32 {
        let (thrown, life) = (particles.scatter(speed), particles.random(0.3..0.9));
        let start = body.position + thrown.normalize_or_zero() * body.radius / 2.0;
        particles.add(Form::Spark, start, thrown + body.velocity / 3.0, pen, life);
    }
}

/// The body's own lines, drifting apart.
fn wreckage(particles: &mut Particles, body: &BodyView, shown: &ShownFrame, is_rock: bool) {
    // A rock's outline fades at once, or it would be taken for the pieces.
    let life = if is_rock { 0.3 } else { 1.2 };
    for [from, to] in shapes::outline(body, body.heading, shown) {
        let middle = from.midpoint(to);
        let velocity =
            body.velocity / 3.0 + middle.normalize_or_zero() * 95.0 + particles.scatter(55.0);
        let form = Form::Debris((to - from) / 2.0, particles.random(-8.0..8.0));
        let at = body.position + middle;
        particles.add(form, at, velocity, shapes::pen(body), life);
    }
}
