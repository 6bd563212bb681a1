//! Sparks, debris, points and shake. They have their own generator, and run on the game's clock.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{Event, frame::BodyView};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{ArenaCanvas, View, shapes};
use crate::{
    appearances::{Explosion, Look, Ring},
    canvas::{Pen, palette},
    play::{ShownEvent, ShownFrame},
    store::Settings,
};

/// No more are made while there are this many.
const MOST: usize = 1500;
/// How far the picture moves at most, in the canvas's units, and how fast the shaking fades.
const SHAKE: f32 = 7.0;
const SHAKE_FADE: f32 = 2.2;

#[derive(Resource)]
pub(super) struct Particles {
    all: Vec<Particle>,
    rng: Xoshiro256PlusPlus,
    clock: f64,
    /// How hard the picture shakes, from 0 to 1.
    shake_strength: f32,
    /// How far the picture is moved in this frame, in the canvas's units.
    pub shake: Vec2,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            clock: 0.0,
            shake_strength: 0.0,
            shake: Vec2::ZERO,
        }
    }
}

struct Particle {
    form: Form,
    position: Vec2,
    velocity: Vec2,
    pen: Pen,
    age: f32,
    life: f32,
}

enum Form {
    Spark,
    /// Half of a line, and its rate of spin.
    Debris(Vec2, f32),
    /// From one radius to another.
    Ring([f32; 2]),
    Words(String),
}

impl Particles {
    fn add(&mut self, form: Form, position: Vec2, velocity: Vec2, pen: Pen, life: f32) {
        if self.all.len() < MOST {
            self.all.push(Particle {
                form,
                position,
                velocity,
                pen,
                age: 0.0,
                life,
            });
        }
    }

    fn scatter(&mut self, speed: f32) -> Vec2 {
        Vec2::from_angle(self.rng.random_range(0.0..TAU)) * speed * self.rng.random_range(0.2..1.0)
    }

    fn explode(&mut self, body: &BodyView, seconds: f64, flashes: bool) {
        let (pen, at, size) = (
            shapes::pen(body),
            body.position,
            body.radius.clamp(4.0, 60.0),
        );
        let look = Look::of(body);
        let is_rock = look.explosion == Explosion::Rock;
        for _ in 0..(6.0 + size / 2.0) as u32 * if is_rock { 1 } else { 2 } {
            let (velocity, life) = (
                self.scatter(130.0 + 3.0 * size),
                self.rng.random_range(0.3..0.9),
            );
            let start = at + velocity.normalize_or_zero() * body.radius / 2.0;
            self.add(
                Form::Spark,
                start,
                velocity + body.velocity / 3.0,
                if is_rock { pen } else { palette::EXHAUST },
                life,
            );
        }
        for [from, to] in shapes::outline(body, body.heading, seconds) {
            let middle = from.midpoint(to);
            let velocity =
                body.velocity / 3.0 + middle.normalize_or_zero() * 45.0 + self.scatter(25.0);
            let form = Form::Debris((to - from) / 2.0, self.rng.random_range(-3.0..3.0));
            // A rock's outline fades at once, or it would be taken for the pieces.
            self.add(
                form,
                at + middle,
                velocity,
                pen,
                if is_rock { 0.3 } else { 1.8 },
            );
        }
        if flashes && !is_rock {
            self.add(
                Form::Ring([body.radius, 6.0 * size]),
                at,
                Vec2::ZERO,
                pen,
                0.45,
            );
        }
        let shake = look.shake.unwrap_or(0.2 + size / 130.0);
        self.shake_strength = self.shake_strength.max(shake);
    }

    /// `last_wreck` is where the points that follow a wreck are shown.
    fn react(
        &mut self,
        seen: &ShownEvent,
        seconds: f64,
        flashes: bool,
        last_wreck: &mut Option<Vec2>,
    ) {
        match (&seen.event, &seen.body) {
            (Event::Destroyed { .. }, Some(body))
                if Look::of(body).explosion != Explosion::None =>
            {
                self.explode(body, seconds, flashes);
                *last_wreck = Some(body.position);
            }
            (
                Event::Scored {
                    points: points @ 150..,
                    ..
                },
                _,
            ) => {
                if let Some(at) = *last_wreck {
                    self.add(
                        Form::Words(points.to_string()),
                        at,
                        Vec2::Y * 40.0,
                        palette::HIGHLIGHT,
                        1.4,
                    );
                }
            }
            (Event::Spawned { .. }, Some(body))
                if Look::of(body).rings.contains(&Ring::Appears) =>
            {
                let ring = Form::Ring([7.0 * body.radius, body.radius]);
                self.add(ring, body.position, body.velocity, shapes::pen(body), 0.45);
            }
            (Event::Removed { .. }, Some(body)) if Look::of(body).rings.contains(&Ring::Leaves) => {
                let ring = Form::Ring([body.radius, 4.0 * body.radius]);
                self.add(ring, body.position, Vec2::ZERO, shapes::pen(body), 0.35);
            }
            _ => {}
        }
    }

    /// Leaves a wake behind the bodies that have one, which shows how they have been turning.
    fn trail(&mut self, shown: &ShownFrame, seconds: f32) {
        for body in shown.frame.bodies.iter().filter(|body| Look::of(body).wake) {
            if self.rng.random::<f32>() < 30.0 * seconds {
                self.add(
                    Form::Spark,
                    shown.position(body),
                    Vec2::ZERO,
                    shapes::pen(body).dim(0.7),
                    1.1,
                );
            }
        }
    }
}

pub(super) fn animate(
    mut particles: ResMut<Particles>,
    shown: Res<ShownFrame>,
    settings: Res<Settings>,
    view: Res<View>,
) {
    let now = shown.seconds();
    let seconds = ((now - std::mem::replace(&mut particles.clock, now)) as f32).clamp(0.0, 0.5);
    if shown.is_cut {
        particles.all.clear();
        particles.shake_strength = 0.0;
    }
    particles.all.retain_mut(|particle| {
        particle.age += seconds;
        particle.position += particle.velocity * seconds;
        particle.velocity /= 1.0 + 1.2 * seconds;
        particle.age < particle.life
    });
    let mut last_wreck = None;
    for seen in &shown.events {
        particles.react(seen, now, settings.flashes, &mut last_wreck);
    }
    particles.trail(&shown, seconds);

    if seconds > 0.0 {
        particles.shake_strength = (particles.shake_strength - SHAKE_FADE * seconds).max(0.0);
        let shakes = settings.shake && !view.is_background();
        let reach = if shakes {
            SHAKE * particles.shake_strength * particles.shake_strength
        } else {
            0.0
        };
        particles.shake = particles.scatter(reach);
    }
}

pub(super) fn draw(mut arena: ArenaCanvas, particles: Res<Particles>) {
    let (mut painter, _) = arena.painter();
    for Particle {
        form,
        position,
        velocity,
        pen,
        age,
        life,
    } in &particles.all
    {
        let (at, spent) = (*position, age / life);
        let pen = pen.dim(1.0 - spent * spent);
        match form {
            Form::Spark => painter.line(at, at - *velocity * 0.03, pen.thin()),
            Form::Debris(half, spin) => {
                let half = Vec2::from_angle(spin * age).rotate(*half);
                painter.line(at - half, at + half, pen);
            }
            Form::Ring([from, to]) => {
                painter.circle(at, from.lerp(*to, spent.sqrt()), pen.dim(0.7).thin())
            }
            Form::Words(words) => painter.label(at, 0.0, pen, words),
        }
    }
}
